"""A scene that is drawn afresh for each frame, by any matplotlib code, and rendered by matplotlib itself."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping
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

from edumetrics._frames.controls import Slider, Switch, Values
from edumetrics._frames.scene import DRAWING, Layers, Scene
from edumetrics.plots.drawing import as_image
from edumetrics.plots.page import Page, Panel

WIDTH, HEIGHT = 500, 310
MARGINS = {"left": 0.12, "right": 0.96, "bottom": 0.14, "top": 0.91, "wspace": 0.2, "hspace": 0.2}
MOST_SHAPES = 1000  # an artist with more becomes pixels, which are quicker to send and to paint


class CustomScene(Scene):
    """`draw(ax, **values)` returns a sentence. It may be slow, so it runs only when a picture is needed."""

    most_stored = 400

    def __init__(self, controls: Mapping[str, Slider | Switch], draw: Callable[..., str]) -> None:
        super().__init__(controls, Page([Panel(WIDTH, HEIGHT)]), {}, draw)
        self._sentences: dict[tuple[Any, ...], str] = {}
        self._salt = secrets.token_hex(4)  # so that two labs on a page share no ids

    def pose(self, values: Values) -> str:
        with DRAWING:
            if (key := tuple(values.values())) not in self._sentences:
                self.figure_at(values)
            return self._sentences[key]

    @contextmanager
    def restoring_figure(self) -> Iterator[None]:
        with DRAWING:  # `figure_at` draws again if it has to, so there is nothing to put back
            yield

    def figure_at(self, values: Values) -> Figure:
        figure = self.page.figure
        with DRAWING:
            if not self._posed or self._posed[0] != values:
                self._posed = None
                for old in figure.axes:  # or `clear` would spend time on emptying each
                    figure.delaxes(old)
                figure.clear()
                figure.set_size_inches(WIDTH / 72, HEIGHT / 72)
                figure.set_layout_engine(None)
                figure.subplotpars.update(**MARGINS)
                with as_current(figure):
                    sentence = self.update(ax := figure.add_subplot(), **values)
                arrange(figure, ax)
                self._posed, self._sentences[tuple(values.values())] = (dict(values), sentence), sentence
        return figure

    def still(self, values: Values) -> dict[str, str]:
        with DRAWING:
            figure, png = self.figure_at(values), BytesIO()
            figure.savefig(png, format="png", dpi=144, bbox_inches=with_overhang(figure))
            return as_image(png.getvalue(), round(WIDTH * 4 / 3), self.pose(values))

    def _panels(self, values: Values) -> list[Layers]:
        figure, svg = self.figure_at(values), StringIO()
        for artist in filter(is_heavy, (each for ax in figure.axes for each in ax.get_children())):
            artist.set_rasterized(True)
        with matplotlib.rc_context({"svg.hashsalt": self._salt, "svg.fonttype": "path", "svg.image_inline": True}):
            unsigned = dict.fromkeys(["Creator", "Date", "Format", "Type"])
            figure.savefig(svg, format="svg", dpi=96, bbox_inches=with_overhang(figure), metadata=unsigned)
        view, shapes = re.findall(r'(?s)<svg [^>]*viewBox="(.*?)"[^>]*>(.*)</svg>', svg.getvalue())[0]
        # Its style sheet would restyle the whole page, so the same rule goes on the picture alone.
        shapes = re.sub(r"\s*\n\s*", " ", re.sub(r"(?s)<style.*?</style>", "", shapes, count=1))
        place = f'y="-{HEIGHT}" width="{WIDTH}" height="{HEIGHT}" viewBox="{view}"'
        return [Layers("", f'<svg {place} stroke-linejoin="round">{shapes}</svg>', self.pose(values))]


@contextmanager
def as_current(figure: Figure) -> Iterator[None]:
    """Lets `plt.title` and its like find this figure, without leaving it for pyplot to show."""
    others = set(Gcf.figs)
    Gcf.set_active(FigureManagerBase(figure.canvas, -1))
    try:
        yield
    finally:
        Gcf.figs.pop(-1, None)
        figure.canvas.manager = None
        for number in (strays := set(Gcf.figs) - others):
            Gcf.destroy(number)
    if strays:
        raise ValueError(
            "The function made a figure of its own, which the lab cannot show. Draw on the ax that it is given. "
            "For several panels, use ax.figure.subplots(1, 2)."
        )


def is_blank(ax: Axes) -> bool:
    return not (ax.has_data() or ax.texts or ax.tables or ax.artists or ax.child_axes or ax.get_title())


def arrange(figure: Figure, given: Axes) -> None:
    """Where the function made panels of its own, drop the one that it was given, and keep their labels apart."""
    twins = {*given.get_shared_x_axes().get_siblings(given), *given.get_shared_y_axes().get_siblings(given)}
    if given in figure.axes and len(figure.axes) > len(twins) == 1 and is_blank(given):
        given.remove()
    panels = [ax for ax in figure.axes if ax.get_label() != "<colorbar>"]
    left_to_us = not figure.get_layout_engine() and all(getattr(figure.subplotpars, k) == v for k, v in MARGINS.items())
    if left_to_us and (len(panels) > 1 or figure.get_suptitle()):
        TightLayoutEngine().execute(figure)


def with_overhang(figure: Figure) -> Bbox:
    """The figure's own box, which stands still, grown to hold any label or legend that sticks out."""
    return Bbox.union([figure.bbox_inches, figure.get_tightbbox().padded(0.03)])


def is_heavy(artist: Any) -> bool:
    if isinstance(artist, QuadMesh | TriMesh):
        return True
    if isinstance(artist, Collection):
        return max(len(np.asarray(artist.get_offsets())), len(artist.get_paths())) > MOST_SHAPES
    return isinstance(artist, Line2D) and artist.get_marker() != "None" and np.size(artist.get_xdata()) > MOST_SHAPES
