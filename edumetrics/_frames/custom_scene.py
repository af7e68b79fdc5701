"""A scene that is drawn afresh for each frame, by any matplotlib code, and rendered by matplotlib itself."""

import re
import secrets
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO, StringIO
from typing import Any

import matplotlib
import numpy as np
from matplotlib._pylab_helpers import Gcf
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.collections import Collection, QuadMesh, TriMesh
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from edumetrics._frames.controls import Control, Values
from edumetrics._frames.scene import DRAWING_LOCK, Frame, Layers, Scene, describe_error
from edumetrics.plots.drawing import as_image, browser_text
from edumetrics.plots.page import Page, Panel

WIDTH, HEIGHT = 500, 310
MARGINS = {"left": 0.12, "right": 0.96, "bottom": 0.14, "top": 0.91, "wspace": 0.2, "hspace": 0.2}
MAX_SHAPES = 1000  # an artist with more becomes pixels, which are quicker to send and to paint


class CustomScene(Scene):
    """`draw(ax, **values)` returns a sentence. It may be slow, so it runs only when a picture is needed."""

    max_stored_frames = 400

    def __init__(self, controls: Mapping[str, Control], draw: Callable[..., str]) -> None:
        super().__init__(controls, Page([Panel(WIDTH, HEIGHT)]), {}, draw)
        self._sentences: dict[tuple[Any, ...], str] = {}
        self._salt = secrets.token_hex(4)  # so that two labs on a page share no ids

    def move_to(self, values: Values) -> str:
        with DRAWING_LOCK:
            if (key := tuple(values.values())) not in self._sentences:
                self.figure_at(values)
            return self._sentences[key]

    @contextmanager
    def restoring_figure(self) -> Iterator[None]:
        with DRAWING_LOCK:  # `figure_at` draws again if it has to, so there is nothing to put back
            yield

    def render_each(self, many_values: Sequence[Values]) -> list[Frame]:
        """This can take minutes. So it reports its progress, and a setting that raises an error does not stop it."""
        frames, failed = [], []
        for number, values in enumerate(many_values, start=1):
            print(f"\rDrawing picture {number:,} of {len(many_values):,}.", end="", flush=True)
            try:
                frames.append(self.render(values))
            except Exception as error:
                frames.append(Frame([], describe_error(error), ""))
                failed.append(f"{dict(values)}: {type(error).__name__}: {error}")
        print()
        if failed:
            warnings.warn(
                f"The function raised an error at {len(failed):,} of {len(frames):,} settings, so the page shows "
                f"the error there. The first was at {failed[0]}",
                stacklevel=2,
            )
        return frames

    def figure_at(self, values: Values) -> Figure:
        figure = self.page.figure
        with DRAWING_LOCK:
            if self._drawn_values != values:
                self._drawn_values = None
                for old in figure.axes:  # or `clear` would spend time on emptying each
                    figure.delaxes(old)
                figure.clear()
                figure.set_size_inches(WIDTH / 72, HEIGHT / 72)
                figure.set_layout_engine(None)
                figure.subplotpars.update(**MARGINS)
                with as_current_figure(figure):
                    ax = figure.add_subplot()
                    sentence = self.update(ax, **values)
                arrange_panels(figure, ax)
                self._sentences[tuple(values.values())] = sentence
                self._drawn_values = dict(values)
        return figure

    def png_bundle(self, values: Values) -> dict[str, str]:
        with DRAWING_LOCK:
            figure, png = self.figure_at(values), BytesIO()
            with browser_text(figure):
                figure.savefig(png, format="png", dpi=144, bbox_inches=box_with_labels(figure))
            return as_image(png.getvalue(), round(WIDTH * 4 / 3), self.move_to(values))

    def _panels(self, values: Values) -> list[Layers]:
        figure, svg = self.figure_at(values), StringIO()
        for artist in filter(has_many_shapes, (each for ax in figure.axes for each in ax.get_children())):
            artist.set_rasterized(True)
        with browser_text(figure), matplotlib.rc_context({"svg.hashsalt": self._salt, "svg.image_inline": True}):
            no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
            figure.savefig(svg, format="svg", dpi=96, bbox_inches=box_with_labels(figure), metadata=no_metadata)
        view, shapes = re.findall(r'(?s)<svg [^>]*viewBox="(.*?)"[^>]*>(.*)</svg>', svg.getvalue())[0]
        # Its style sheet would restyle the whole page, so the same rule goes on the picture alone.
        shapes = re.sub(r"\s*\n\s*", " ", re.sub(r"(?s)<style.*?</style>", "", shapes, count=1))
        place = f'y="-{HEIGHT}" width="{WIDTH}" height="{HEIGHT}" viewBox="{view}"'
        return [Layers("", f'<svg {place} stroke-linejoin="round">{shapes}</svg>', self.move_to(values))]


@contextmanager
def as_current_figure(figure: Figure) -> Iterator[None]:
    """Lets `plt.title` and its like find this figure, without leaving it for pyplot to show."""
    others = set(Gcf.figs)
    Gcf.set_active(FigureManagerBase(figure.canvas, -1))
    try:
        yield
    finally:
        Gcf.figs.pop(-1, None)
        figure.canvas.manager = None
        for number in (new_figures := set(Gcf.figs) - others):
            Gcf.destroy(number)
    if new_figures:
        raise ValueError(
            "The function made a figure of its own, which the lab cannot show. Draw on the ax that it is given. "
            "For several panels, use ax.figure.subplots(1, 2)."
        )


def is_blank(ax: Axes) -> bool:
    return not (ax.has_data() or ax.texts or ax.tables or ax.artists or ax.child_axes or ax.get_title())


def arrange_panels(figure: Figure, given: Axes) -> None:
    """Where the function made panels of its own, drop the one that it was given, and separate their labels."""
    shared = {*given.get_shared_x_axes().get_siblings(given), *given.get_shared_y_axes().get_siblings(given)}
    if given in figure.axes and len(figure.axes) > len(shared) == 1 and is_blank(given):
        given.remove()
    panels = [ax for ax in figure.axes if ax.get_label() != "<colorbar>"]
    has_default_margins = all(getattr(figure.subplotpars, name) == value for name, value in MARGINS.items())
    if has_default_margins and not figure.get_layout_engine() and (len(panels) > 1 or figure.get_suptitle()):
        TightLayoutEngine().execute(figure)


def box_with_labels(figure: Figure) -> Bbox:
    """The figure's own box, enlarged to hold any label or legend that sticks out."""
    return Bbox.union([figure.bbox_inches, figure.get_tightbbox().padded(0.03)])


def has_many_shapes(artist: Any) -> bool:
    if isinstance(artist, QuadMesh | TriMesh):
        return True
    if isinstance(artist, Collection):
        return max(len(np.asarray(artist.get_offsets())), len(artist.get_paths())) > MAX_SHAPES
    return isinstance(artist, Line2D) and artist.get_marker() != "None" and np.size(artist.get_xdata()) > MAX_SHAPES
