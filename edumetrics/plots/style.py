"""The colours, markers and text styles that every picture shares."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text

INK, MUTED, FAINT = "#1c2229", "#56606b", "#d5dae0"
SLATE, GREEN, PURPLE, YELLOW = "#3d4a57", "#00876c", "#7a5cc9", "#ffd21f"
SMALL, NORMAL, LARGE = 9, 10, 15  # font sizes, in points


class CellStyle(NamedTuple):
    """How one cell of the confusion matrix looks, in every picture."""

    name: str
    nickname: str
    colour: str
    tint: str
    ink: str  # for text on `colour`
    marker: str  # the shape shows the actual class, so that no one has to rely on colour


CELL_STYLES = {
    "tn": CellStyle("true negative", "cleared", "#b4bec8", "#f1f3f6", INK, "o"),
    "fp": CellStyle("false positive", "false alarms", "#e08214", "#fdeedb", INK, "o"),
    "fn": CellStyle("false negative", "missed", "#8e1b5b", "#f6e3ed", "white", "D"),
    "tp": CellStyle("true positive", "caught", "#1a6db3", "#e0eefa", "white", "D"),
}
# For lines that stand for models or metrics, which must not look like cells.
LINE_STYLES: list[dict[str, Any]] = [
    {"color": INK, "linestyle": "-"},
    {"color": GREEN, "linestyle": (0, (4, 1.5))},
    {"color": PURPLE, "linestyle": (0, (1, 1))},
    {"color": "#8c6d31", "linestyle": "-."},
]
DASHED: dict[str, Any] = {"color": MUTED, "linewidth": 0.8, "linestyle": "--"}
SHADED: dict[str, Any] = {"facecolor": GREEN, "alpha": 0.18, "linewidth": 0}


def add_text(ax: Axes, x: float, y: float, text: str = "", **options: Any) -> Text:
    """Centred text that appears as typed, dollar signs included."""
    defaults: dict[str, Any] = {"ha": "center", "va": "center", "size": SMALL, "color": INK, "parse_math": False}
    return ax.text(x, y, text, **defaults | options)


def add_title(ax: Axes, text: str) -> Text:
    return ax.set_title(text, size=NORMAL, weight="bold", color=INK, parse_math=False, y=1, pad=7)


def label_axes(ax: Axes, x_label: str, y_label: str, title: str = "") -> None:
    add_title(ax, title)
    ax.set_xlabel(x_label, size=SMALL, color=INK, parse_math=False, labelpad=3)
    ax.set_ylabel(y_label, size=SMALL, color=INK, parse_math=False, labelpad=3)
    ax.tick_params(labelsize=SMALL, colors=MUTED, length=2, pad=2)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)


def unit_square(ax: Axes, x_label: str, y_label: str, title: str = "") -> None:
    """Label axes that both run from 0 to 1."""
    label_axes(ax, x_label, y_label, title)
    ax.set(xlim=(-0.06, 1.06), ylim=(-0.06, 1.06))
    ax.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
    ax.set_yticks([0, 0.5, 1], ["0", "0.5", "1"])


def hide_axes(ax: Axes, xlim: tuple[float, float], ylim: tuple[float, float]) -> None:
    ax.set(xlim=xlim, ylim=ylim)
    ax.set_axis_off()


def add_line(ax: Axes, **style: Any) -> Line2D:
    """A line whose points are set later."""
    return ax.plot([], [], **style)[0]


def add_polygon(ax: Axes, **style: Any) -> Polygon:
    """A polygon whose corners are set later."""
    ax.add_patch(polygon := Polygon([(0, 0)], **style))
    return polygon


def add_markers(ax: Axes, cell: str, size: float, x: Any = (), y: Any = ()) -> Line2D:
    """Cases in the colour and shape of one cell."""
    style = CELL_STYLES[cell]
    size *= 0.85 if style.marker == "D" else 1
    return ax.plot(x, y, style.marker, markersize=size, markerfacecolor=style.colour, color=INK, mew=0.5, zorder=4)[0]


def add_dots(ax: Axes, size: float, **style: Any) -> Line2D:
    """Yellow dots that mark the controls' values on several curves."""
    return add_line(ax, **{"marker": "o", "linestyle": "", "color": INK, "mfc": YELLOW, "markersize": size} | style)


def add_star(ax: Axes) -> Line2D:
    """A yellow star that marks the controls' values on one curve."""
    return add_dots(ax, 17, marker="*", markeredgewidth=0.9, clip_on=False, zorder=6)


def add_legend(ax: Axes, entries: Mapping[str, Artist], **options: Any) -> None:
    defaults: dict[str, Any] = {"fontsize": SMALL, "frameon": False, "labelcolor": INK, "handletextpad": 0.4}
    legend = ax.legend(list(entries.values()), list(entries), borderaxespad=0, **defaults | options)
    for text in legend.get_texts():
        text.set_parse_math(False)


def add_legend_below(ax: Axes, entries: Mapping[str, Artist], gap: float, **options: Any) -> None:
    """A legend in one row. `gap` is its distance below the axes, as a share of their height."""
    add_legend(ax, entries, **{"ncols": len(entries), "loc": "upper center", "bbox_to_anchor": (0.5, -gap)} | options)
