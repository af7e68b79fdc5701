"""The object that every plot function returns. Import the parts that a plot is built from here too."""

import warnings
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, cast

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from edumetrics._html import render
from edumetrics.plots.names import needs_browser_fonts
from edumetrics.plots.page import NO_LIMIT, Panel, axes_for, resizable, size_in_points

Parts = dict[str, Any]  # matplotlib artists, by name


@dataclass(eq=False, repr=False)
class Drawing:
    """A picture on matplotlib axes. To show it, put it on the last line of a notebook cell.

    Every function in `edumetrics.plots` returns one.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
        The axes that hold the picture. You can draw more on them.
    description : str
        What the picture shows, for a reader who cannot see it.
    moving : dict of str to matplotlib.artist.Artist, optional
        The artists that `show` changes, by name.
    show : callable, optional
        Changes those artists without drawing the rest again. Each plot function says what its `show` takes.

    Examples
    --------
    >>> from edumetrics import Confusion, plots
    >>> drawing = plots.formula(Confusion(tp=6, fp=3, fn=2, tn=9), "recall")
    >>> drawing.show(Confusion(tp=1, fp=0, fn=7, tn=12))
    >>> drawing.description
    'recall = TP / (TP + FN) = 1 / (1 + 7) = 0.125.'
    """

    ax: Axes
    description: str
    moving: Parts = field(default_factory=dict)
    show: Callable[..., None] = lambda: None
    _repeat_call: Callable[..., "Drawing"] | None = field(default=None, init=False)  # set by @resizable

    @property
    def figure(self) -> Figure:
        """The matplotlib figure that holds the axes. Use its `savefig` to write a file."""
        return cast(Figure, self.ax.get_figure(root=True))

    @property
    def alternative_text(self) -> str:
        """The description. A title that `show` changes comes first, unless the description includes it."""
        title = self.moving["title"].get_text() if "title" in self.moving else ""
        return self.description if title in self.description else f"{title}. {self.description}"

    def with_max_width(self, max_width: float) -> "Drawing":
        """Draw the same plot again for a narrow screen.

        Parameters
        ----------
        max_width : float
            The greatest width of the figure, in points. 294 suits a phone.

        Returns
        -------
        Drawing
            This drawing, if it fits already or if no plot function made it. Otherwise a new one on a figure of its
            own, which does not have any changes that were made to this one.

        Examples
        --------
        >>> from edumetrics import datasets, plots
        >>> narrow = plots.cases(datasets.ten_people()).with_max_width(294)
        >>> round(narrow.figure.get_figwidth() * 72)
        294
        """
        if self._repeat_call is None or self.figure.get_figwidth() <= max_width / 72:
            return self
        return self._repeat_call(ax=None, max_width=max_width)

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        shown_by_pyplot = self.figure.canvas.manager is not None
        return {} if shown_by_pyplot else png_bundle(self.figure, self.alternative_text)


def png_bundle(figure: Figure, description: str) -> dict[str, str]:
    """The figure as a PNG, and again in HTML, which unlike a bare image can carry alternative text."""
    full_colour, compact, svg = BytesIO(), BytesIO(), BytesIO()
    with browser_text(figure) as has_browser_text:
        figure.savefig(full_colour, format="png", dpi=144, pil_kwargs={"compress_level": 0})
        if has_browser_text:
            figure.savefig(svg, format="svg", metadata={"Date": None})
    Image.open(full_colour).convert("RGB").quantize(64, Image.Quantize.MAXCOVERAGE).save(compact, format="png")
    return as_image(compact.getvalue(), round(figure.get_figwidth() * 96), description, svg.getvalue())


@contextmanager
def browser_text(figure: Figure) -> Iterator[bool]:
    """If matplotlib's fonts lack a character, make its SVG hold text, which a browser draws in its own fonts."""
    is_needed = needs_browser_fonts(figure)
    with warnings.catch_warnings(), rc_context({"svg.fonttype": "none" if is_needed else "path"}):
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield is_needed


def as_image(png: bytes, width: int, description: str, svg: bytes = b"") -> dict[str, str]:
    kind, content = "svg+xml" if svg else "png", b64encode(svg or png).decode()
    html = render("image.html", kind=kind, content=content, width=width, description=description)
    return {"image/png": b64encode(png).decode(), "text/html": html}
