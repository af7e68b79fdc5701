"""Fitting the names of models, groups and classes into a picture."""

from collections.abc import Iterable
from itertools import zip_longest

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path

from edumetrics.plots.style import SMALL

DIGIT_WIDTH = 5.7  # in points


def text_width(text: str) -> float:
    """The width of the longest line, in points."""
    font = FontProperties(size=SMALL)
    return max(text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] for line in text.split("\n"))


def drawable(text: str) -> str:
    """The text on one line, with a question mark for each character that matplotlib's fonts lack."""
    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in FontProperties().get_family()]
    characters = " ".join(text.split())
    return "".join(each if any(font.get_char_index(ord(each)) for font in fonts) else "?" for each in characters)


def truncate(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def truncate_middle(name: str, length: int) -> str:
    """A long name without its middle, since models' names often differ only at the end."""
    name, half = " ".join(name.split()), max(3, length // 2)
    return name if len(name) <= 2 * half else f"{name[:half]}…{name[1 - half :]}"


def distinct_short_names(names: Iterable[str], length: int) -> list[str]:
    """Truncate the names. Any that would then look alike show the part where they differ, or else get a number."""
    full = [" ".join(name.split()) for name in names]
    short = [truncate_middle(name, length) for name in full]
    for repeated in {name for name in short if short.count(name) > 1}:
        alike = {index: full[index] for index, name in enumerate(short) if name == repeated}
        start = max(0, first_difference(alike.values()) - length // 4)
        parts = [truncate("…" + name[start:], max(6, length)) for name in alike.values()]
        for (index, name), part in zip(alike.items(), parts, strict=True):
            is_distinct = parts.count(part) == 1 and part not in short
            short[index] = part if is_distinct else f"{index + 1}: {truncate_middle(name, length - 3)}"
    return short


def first_difference(names: Iterable[str]) -> int:
    return next((index for index, letters in enumerate(zip_longest(*names)) if len(set(letters)) > 1), 0)


def short_count(count: float) -> str:
    """At most four characters, such as 950, 1.2k or 34M."""
    for unit in ("", "k", "M", "G", "T", "P"):
        if count < 999.5:
            return f"{count:.1f}{unit}" if unit and count < 9.95 else f"{count:.0f}{unit}"
        count /= 1000
    return f"{count:.1f}E"
