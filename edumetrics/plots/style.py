"""The colours, shapes and lettering that every picture shares."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text

INK, MUTED, FAINT = "#1c2229", "#56606b", "#d5dae0"
SMALL, NORMAL, LARGE = 9, 10, 15  # points


class CellStyle(NamedTuple):
    name: str
    nickname: str
    colour: str
    tint: str
    ink: str  # for text on `colour`
    marker: str  # the shape gives the actual class, so colour never has to


CELL = {
    "tn": CellStyle("true negative", "cleared", "#b4bec8", "#f1f3f6", INK, "o"),
    "fp": CellStyle("false positive", "false alarms", "#e08214", "#fdeedb", INK, "o"),
    "fn": CellStyle("false negative", "missed", "#8e1b5b", "#f6e3ed", "white", "D"),
    "tp": CellStyle("true positive", "caught", "#1a6db3", "#e0eefa", "white", "D"),
}
POSITIVE = CELL["tp"]

# For lines that stand for models or metrics, which must not look like cells.
LINES: list[dict[str, Any]] = [
    {"color": INK, "linestyle": "-"},
    {"color": "#00876c", "linestyle": (0, (4, 1.5))},
    {"color": "#7a5cc9", "linestyle": (0, (1, 1))},
    {"color": "#8c6d31", "linestyle": "-."},
]
HIGHLIGHT: dict[str, Any] = {"marker": "*", "markersize": 17, "markerfacecolor": "#ffd21f", "color": INK}


def write(ax: Axes, x: float, y: float, text: str = "", **options: Any) -> Text:
    """Centred text that appears as typed, dollar signs included."""
    plain: dict[str, Any] = {"ha": "center", "va": "center", "size": SMALL, "color": INK, "parse_math": False}
    return ax.text(x, y, text, **plain | options)


def heading(ax: Axes, text: str) -> Text:
    return ax.set_title(text, size=NORMAL, weight="bold", color=INK, parse_math=False, y=1, pad=7)


def label_axes(ax: Axes, x: str, y: str) -> None:
    ax.set_xlabel(x, size=SMALL, color=INK, parse_math=False, labelpad=3)
    ax.set_ylabel(y, size=SMALL, color=INK, parse_math=False, labelpad=3)
    ax.tick_params(labelsize=SMALL, colors=MUTED, length=2, pad=2)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)


def unit_square(ax: Axes, x: str, y: str) -> None:
    label_axes(ax, x, y)
    ax.set(xlim=(-0.06, 1.06), ylim=(-0.06, 1.06))
    ax.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
    ax.set_yticks([0, 0.5, 1], ["0", "0.5", "1"])


def marks(ax: Axes, cell: str, size: float, x: Any = (), y: Any = ()) -> Line2D:
    """Cases in the colour and shape of one cell."""
    style = CELL[cell]
    size *= 0.85 if style.marker == "D" else 1
    return ax.plot(x, y, style.marker, markersize=size, markerfacecolor=style.colour, color=INK, mew=0.5, zorder=4)[0]


def highlight(ax: Axes) -> Line2D:
    """The star that marks where the sliders are."""
    return ax.plot([], [], linestyle="", clip_on=False, zorder=6, markeredgewidth=0.9, **HIGHLIGHT)[0]


def key(ax: Axes, entries: Mapping[str, Artist], **options: Any) -> None:
    plain: dict[str, Any] = {"fontsize": SMALL, "frameon": False, "labelcolor": INK, "handletextpad": 0.4}
    legend = ax.legend(list(entries.values()), list(entries), borderaxespad=0, **plain | options)
    for text in legend.get_texts():
        text.set_parse_math(False)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def clipped(name: str, most: int) -> str:
    """A long name without its middle, since models' names often differ only at the end."""
    name, half = " ".join(name.split()), max(3, most // 2)
    return name if len(name) <= 2 * half else f"{name[:half]}…{name[1 - half :]}"


def short_and_distinct(names: Iterable[str], most: int) -> list[str]:
    """Where clipping would make names alike, they keep the part in which they differ, or else get a number."""
    full = [" ".join(name.split()) for name in names]
    short = [clipped(name, most) for name in full]
    for twin in {name for name in short if short.count(name) > 1}:
        twins = {at: full[at] for at, name in enumerate(short) if name == twin}
        same = next((at for at, letters in enumerate(zip_longest(*twins.values())) if len(set(letters)) > 1), 0)
        parts = {at: shorten("…" + name[max(0, same - most // 4) :], max(6, most)) for at, name in twins.items()}
        for at, name in twins.items():
            is_enough = list(parts.values()).count(parts[at]) == 1 and parts[at] not in short
            short[at] = parts[at] if is_enough else f"{at + 1}: {clipped(name, most - 3)}"
    return short
