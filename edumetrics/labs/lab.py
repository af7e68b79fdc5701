"""The object that every lab function returns. Import the parts that a lab is built from here too."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from matplotlib.figure import Figure

from edumetrics._files import save_under_free_name
from edumetrics._frames.controls import Control, DragHandle, Slider, Switch, Values
from edumetrics._frames.scene import JsRenderer, Scene, describe_error
from edumetrics.plots.page import NO_LIMIT, Page, Panel, PhonePanel, resizable

if TYPE_CHECKING:
    from edumetrics._notebook.live import LiveLab


class Lab:
    """Controls, with a picture and a sentence that follow them.

    The functions in `edumetrics.labs` make labs. To show one, put it on the last line of a notebook cell.

    Parameters
    ----------
    scene : Scene
        The controls, the drawings and the function that moves them.

    Attributes
    ----------
    summary : str
        The sentence under the picture, or the error if the last move raised one.
    drawings : dict of str to Drawing
        The picture's panels, by name.
    error : Exception or None
        What the last move raised, if anything. The lab also shows it under its controls.

    Examples
    --------
    >>> from edumetrics import labs
    >>> lab = labs.beta()
    >>> lab.controls["beta"].value = 2
    >>> lab.values
    {'beta': 2.0}
    >>> lab.summary.endswith("Model 1 has the highest value, 0.500.")
    True
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.drawings = scene.drawings
        self.summary = scene.move_to(scene.start)
        self.error: Exception | None = None
        self._values = scene.start
        self._repeat_call: Callable[..., Lab] | None = None  # set by @resizable

    @property
    def figure(self) -> Figure:
        """The matplotlib figure, at the controls' present values."""
        return self.scene.figure_at(self._values)

    @property
    def values(self) -> dict[str, Any]:
        """Each control's value, by name."""
        return dict(self._values)

    @property
    def controls(self) -> dict[str, Any]:
        """Each control's ipywidget, by name. Set its `.value` to move the lab."""
        return self._live.controls

    @property
    def widget(self) -> Any:
        """The whole lab as one ipywidget, which can go inside another."""
        return self._live.widget

    def reset(self) -> None:
        """Move every control back to its starting value.

        Examples
        --------
        >>> from edumetrics import labs
        >>> lab = labs.beta()
        >>> lab.controls["beta"].value = 2
        >>> lab.reset()
        >>> lab.values
        {'beta': 1.0}
        """
        for name, value in self.scene.start.items():
            self.controls[name].value = value

    def with_max_width(self, max_width: float) -> "Lab":
        """Make the same lab again for a narrow screen.

        Parameters
        ----------
        max_width : float
            The greatest width of a panel, in points. At 294 or less, the panels are arranged to fit a phone's screen.

        Returns
        -------
        Lab
            A new lab at its starting values, with the same data and goal. A lab from `labs.custom` has one picture
            that scales as a whole, so it is returned unchanged.

        Examples
        --------
        >>> from edumetrics import labs
        >>> narrow = labs.separation().with_max_width(294)
        >>> narrow.values
        {'separation': 1.0}
        """
        if self._repeat_call is None:
            return self
        lab = self._repeat_call(max_width=max_width)
        lab.scene.goal = self.scene.goal
        return lab

    def save(self, path: str | Path = "lab.html", *, title: str | None = None) -> Path:
        """Write a web page on which the lab works offline, starting at its present values.

        Parameters
        ----------
        path : str or Path, default "lab.html"
            Where to write the page. If a file has this name already, a number is added to the name.
        title : str, optional
            The page's heading. By default it describes the lab.

        Returns
        -------
        Path
            The file that was written.

        Examples
        --------
        >>> from tempfile import TemporaryDirectory
        >>> from edumetrics import labs
        >>> with TemporaryDirectory() as folder:
        ...     labs.agreement().save(f"{folder}/kappa.html").name
        'kappa.html'
        """
        from edumetrics._offline.page import offline_page

        return save_under_free_name(path, lambda: offline_page(self.scene, self._values, title or self._title()))

    def _title(self) -> str:
        """The first line of the lab function's docstring. A custom lab is named after its controls."""
        if isinstance(self._repeat_call, partial) and (docstring := self._repeat_call.func.__doc__):
            return docstring.strip().splitlines()[0].removesuffix(".")
        return f"The effect of {', '.join(self.scene.controls).replace('_', ' ')}"

    @cached_property
    def _live(self) -> "LiveLab":
        from edumetrics._notebook.live import LiveLab  # a lab needs no widgets until it is shown

        return LiveLab(self.scene, self._move_to)

    def _move_to(self, values: Values) -> None:
        self._values = values
        try:
            self.summary, self.error = self.scene.move_to(values), None
        except Exception as error:  # the picture shows it
            self.summary, self.error = describe_error(error), error

    def __repr__(self) -> str:
        return self.summary

    def _repr_mimebundle_(self, **_: object) -> Any:
        return self._live.bundle(self.summary)
