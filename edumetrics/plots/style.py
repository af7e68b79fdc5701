"""The colours, sizes, axes, markers and text styles that the pictures share."""

import textwrap
from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, Rectangle
from matplotlib.text import Text

from edumetrics.plots.names import text_width
from edumetrics.plots.page import PHONE_WIDTH, SMALL, Panel, PhoneAxes, omits, size_in_points

INK, MUTED, FAINT = "#1c2229", "#56606b", "#d5dae0"
SLATE, GREEN, PURPLE, YELLOW = "#3d4a57", "#00876c", "#7a5cc9", "#ffd21f"
BROWN, TEAL, RUST = "#8c6d31", "#0b7285", "#a8432b"
NORMAL, LARGE = 10, 15  # font sizes, in points
SQUARE_PANEL = Panel(230, 230, right=16)
KEY_ROW = 14  # the height that each row of a key needs, in points
SIDE_KEY = 80  # on a phone, a key goes in a right margin that is at least this wide
BOLD_TITLE = 1.27  # the width of a title, compared with the same words in small, plain text
MATRIX_PANEL = Panel(290, 220, left=44, bottom=34, right=22)
PAIRS_PANEL = Panel(290, 210, left=48, bottom=36, right=24)
PEOPLE_PANEL = Panel(310, 220, left=2, bottom=2, right=2)


class CellStyle(NamedTuple):
    """How one cell of the confusion matrix looks, in every picture."""

    name: str
    nickname: str
    colour: str
    tint: str
    ink: str  # for text on `colour`
    marker: str  # the shape shows the actual class, so that no one has to rely on colour


CELL_STYLES = {
    "tn": CellStyle("true negative", "not flagged", "#b4bec8", "#f1f3f6", INK, "o"),
    "fp": CellStyle("false positive", "false alarm", "#e08214", "#fdeedb", INK, "o"),
    "fn": CellStyle("false negative", "missed", "#8e1b5b", "#f6e3ed", "white", "D"),
    "tp": CellStyle("true positive", "found", "#1a6db3", "#e0eefa", "white", "D"),
}
# For lines that stand for models or groups, which must not look like cells.
LINE_STYLES: list[dict[str, Any]] = [
    {"color": INK, "linestyle": "-"},
    {"color": GREEN, "linestyle": (0, (4, 1.5))},
    {"color": PURPLE, "linestyle": (0, (1, 1))},
    {"color": BROWN, "linestyle": "-."},
]
# For lines that stand for metrics. Metrics that can share a picture differ in their dashes, and not only in colour.
METRIC_STYLES: dict[str, dict[str, Any]] = {
    "precision": {"color": PURPLE, "linestyle": "-"},
    "recall": {"color": BROWN, "linestyle": (0, (3, 1.2))},
    "f1": {"color": INK, "linestyle": (0, (1, 0.7))},
    "specificity": {"color": TEAL, "linestyle": (0, (5, 1, 1, 1))},
    "accuracy": {"color": INK, "linestyle": (0, (8, 1.2))},
    "balanced_accuracy": {"color": GREEN, "linestyle": (0, (8, 1, 2, 1))},
    "error_rate": {"color": RUST, "linestyle": (0, (6, 3))},
    "false_positive_rate": {"color": RUST, "linestyle": (0, (2, 2))},
    "false_negative_rate": {"color": TEAL, "linestyle": (0, (1, 2))},
    "npv": {"color": GREEN, "linestyle": (0, (4, 1, 1, 1, 1, 1))},
    "prevalence": {"color": MUTED, "linestyle": (0, (1, 4))},
    "flag_rate": {"color": MUTED, "linestyle": (0, (3, 1, 3, 3))},
    "mcc": {"color": PURPLE, "linestyle": (0, (6, 1, 1, 1, 1, 1, 1, 1))},
    "kappa": {"color": RUST, "linestyle": (0, (1, 1, 1, 1, 3, 1, 3, 1))},
    "auc": {"color": TEAL, "linestyle": "-"},
    "brier": {"color": BROWN, "linestyle": "-"},
    "log_loss": {"color": RUST, "linestyle": "-"},
    "exact_match": {"color": GREEN, "linestyle": "-"},
    "hamming_loss": {"color": RUST, "linestyle": (0, (4, 2))},
}
DASHED: dict[str, Any] = {"color": MUTED, "linewidth": 0.8, "linestyle": "--"}
SHADED: dict[str, Any] = {"facecolor": GREEN, "alpha": 0.18, "linewidth": 0}


def add_text(ax: Axes, x: float, y: float, text: str = "", **options: Any) -> Text:
    """Centred text that appears as typed, dollar signs included."""
    defaults: dict[str, Any] = {"ha": "center", "va": "center", "size": SMALL, "color": INK, "parse_math": False}
    return ax.text(x, y, text, **defaults | options)


def wrapped(text: str, room: float) -> str:
    """The text on as few lines as fit this width, in points. The lines are about equally long."""
    attempts = [textwrap.fill(text, length, break_long_words=False) for length in range(1, len(text) + 1)]
    fitting = [each for each in attempts if text_width(each) <= room]
    return min(fitting, key=lambda each: each.count("\n"), default=text)


def add_title(ax: Axes, text: str) -> Text:
    if isinstance(ax, PhoneAxes) and ax.panel.width < PHONE_WIDTH:  # the title needs the margins too
        text = wrapped(text, (ax.panel.width - 2) / BOLD_TITLE)
        ax.title.set_x((ax.panel.width / 2 - ax.panel.left) / size_in_points(ax)[0])
    return ax.set_title(text, size=NORMAL, weight="bold", color=INK, parse_math=False, y=1, pad=7)


def label_axes(ax: Axes, x_label: str, y_label: str, title: str = "", **settings: Any) -> None:
    """Style and label the axes. The `settings`, such as `xlim` or `yticks`, go to `ax.set`."""
    add_title(ax, title)
    if isinstance(ax, PhoneAxes):
        panel, (width, height) = ax.panel, size_in_points(ax)
        x_label = "" if omits(ax, "x label") else wrapped(x_label, width + 2 * min(panel.left, panel.right))
        y_label = "" if omits(ax, "y label") else wrapped(y_label, height + 2 * min(panel.top, panel.bottom) - 10)
    ax.set_xlabel(x_label, size=SMALL, color=INK, parse_math=False, labelpad=3)
    ax.set_ylabel(y_label, size=SMALL, color=INK, parse_math=False, labelpad=3)
    ax.tick_params(labelsize=SMALL, colors=MUTED, length=2, pad=2)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)
    ax.set(**settings)


def unit_square(ax: Axes, x_label: str, y_label: str, title: str = "") -> None:
    """Label axes that both run from 0 to 1."""
    label_axes(ax, x_label, y_label, title, xlim=(-0.06, 1.06), ylim=(-0.06, 1.06))
    ax.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
    ax.set_yticks([0, 0.5, 1], ["0", "0.5", "1"])


def roc_axes(ax: Axes, title: str) -> None:
    unit_square(ax, "false positive rate", "true positive rate (recall)", title)
    ax.plot([0, 1], [0, 1], **DASHED)


def pr_axes(ax: Axes, title: str) -> None:
    unit_square(ax, "recall", "precision", title)
    ax.set_ylim(bottom=-0.13 if isinstance(ax, PhoneAxes) else -0.09)  # room for a label under the lowest baseline


def threshold_axis(ax: Axes, low: float, high: float, margin: float = 0) -> None:
    ticks = np.linspace(low, high, 6)
    ax.set_xlim(low - margin, high + margin)
    ax.set_xticks(ticks, [f"{tick:.3g}" for tick in ticks])


def hide_axes(ax: Axes, title: str = "", *, xlim: tuple[float, float], ylim: tuple[float, float]) -> None:
    add_title(ax, title)
    ax.set(xlim=xlim, ylim=ylim)
    ax.set_axis_off()


def add_line(ax: Axes, **style: Any) -> Line2D:
    """A line whose points are set later."""
    return ax.plot([], [], **style)[0]


def add_curves(
    ax: Axes, x: Any, curves: Mapping[str, Any], styles: Iterable[dict[str, Any]] = LINE_STYLES
) -> dict[str, Line2D]:
    """A line for each named list of y values, each in its own style. Returns the entries for a legend."""
    return {name: ax.plot(x, y, linewidth=1.8, **style)[0] for (name, y), style in zip(curves.items(), cycle(styles))}


def add_rectangle(ax: Axes, corner: tuple[float, float], width: float, height: float, **style: Any) -> Artist:
    return ax.add_patch(Rectangle(corner, width, height, **style))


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


def with_key(panel: Panel, rows: int = 1) -> Panel:
    """The panel, with room under its axis label for `add_key`."""
    room = KEY_ROW * rows + 2
    return panel._replace(height=panel.height + room, bottom=panel.bottom + room)


def add_key(ax: Axes, entries: Mapping[str, Artist], rows: int = 1, **options: Any) -> None:
    """A legend that says what each marker means. It goes under the x axis or, on a phone, in a wide right margin."""
    spacing = {"handlelength": 1.6, "columnspacing": 1, "labelspacing": 0.4, "markerscale": 0.7}
    if isinstance(ax, PhoneAxes) and ax.panel.right >= SIDE_KEY:
        room = ax.panel.right - SMALL * (options.get("handlelength", spacing["handlelength"]) + 1.4)
        place = {"loc": "center left", "bbox_to_anchor": (1 + 4 / size_in_points(ax)[0], 0.5)}
        return add_legend(
            ax, {wrapped(name, room): each for name, each in entries.items()}, **spacing | options | place
        )
    add_legend_below(ax, entries, 27 / size_in_points(ax)[1], ncols=-(-len(entries) // rows), **spacing | options)


def add_legend_below(ax: Axes, entries: Mapping[str, Artist], gap: float, **options: Any) -> None:
    """A legend in one row. `gap` is its distance below the axes, as a share of their height."""
    if not omits(ax, "key"):
        place = {"ncols": len(entries), "loc": "upper center", "bbox_to_anchor": (ax.title.get_position()[0], -gap)}
        add_legend(ax, entries, **place | options)
