"""Fitting the names of models, groups and classes into a picture, in any script."""

import unicodedata
import warnings
from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from edumetrics._text import amount
from edumetrics.plots.page import SMALL

DIGIT_WIDTH = 5.7  # in points
JOINER = "\N{ZERO WIDTH JOINER}"


@lru_cache(maxsize=4096)
def measure(character: str, size: float = SMALL, weight: str | int = "normal") -> tuple[float, float, float]:
    """A character's width, ascent and descent. The numbers in a lab are always new, but their digits are not."""
    category = unicodedata.category(character)
    if category in ("Mn", "Cf"):  # an accent, or a character that is not drawn
        return 0, 0, 0
    # A browser draws these in a font of its own, so their sizes are estimates.
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return (1.25 if category == "So" else 1) * size, 0.85 * size, 0.2 * size  # "So" includes emoji
    if not is_in_font(character, "DejaVu Sans"):
        return 0.75 * size, 0.85 * size, 0.2 * size
    font = FontProperties(family="DejaVu Sans", size=size, weight=weight)
    with warnings.catch_warnings(action="ignore"):  # the bold font lacks a few of the regular font's characters
        (width, height, descent), (bare, _, _) = (
            text_to_path.get_text_width_height_descent(text, font, False) for text in (f"nn{character}nn", "nnnn")
        )
    return width - bare, height - descent, descent


def is_in_font(character: str, family: str) -> bool:
    return bool(get_font(findfont(FontProperties(family=[family]))).get_char_index(ord(character)))


def needs_browser_fonts(figure: Figure) -> bool:
    """Whether matplotlib would draw any of the figure's characters as an empty box."""
    texts = [text for text in figure.findobj(Text) if not text.get_text().isascii()]
    return not all(
        any(is_in_font(character, family) for family in text.get_fontfamily())
        for text in texts
        for character in set(text.get_text()) - {"\n"}
    )


def text_width(text: str) -> float:
    """The width of the longest line, in points."""
    return max(sum(measure(character)[0] for character in line) for line in text.split("\n"))


def letters_of(text: str) -> list[str]:
    """The text on one line, in pieces that must not be divided: a letter with its accents, or a joined emoji."""
    letters: list[str] = []
    for character in " ".join(text.split()):
        is_attached = unicodedata.category(character) in ("Mn", "Mc", "Sk", "Cf")
        if letters and (is_attached or letters[-1].endswith(JOINER)):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def count_that_fit(letters: list[str], length: float) -> int:
    """How many of the first letters fit in the room for `length` ordinary ones. Wide letters need more room."""
    count = min(len(letters), int(length))
    while count > 1 and text_width("".join(letters[:count])) > length * DIGIT_WIDTH + 2:
        count -= 1
    return count


def truncate(text: str, length: int) -> str:
    letters = letters_of(text)
    if count_that_fit(letters, length) == len(letters):
        return "".join(letters)
    return "".join(letters[: count_that_fit(letters, length - 1)]) + "…"


def ending(letters: list[str], length: int) -> str:
    return "…" + "".join(letters[-count_that_fit(letters[::-1], length - 1) :])


def truncate_middle(name: str, length: int) -> str:
    """A long name without its middle, since models' names often differ only at the end."""
    letters, half = letters_of(name), max(3, length // 2)
    if count_that_fit(letters, 2 * half) == len(letters):
        return "".join(letters)
    return "".join(letters[: count_that_fit(letters, half)]) + ending(letters, half)


def on_two_lines(name: str, length: int) -> str:
    """A name that is broken at a space if possible. If it is still too long, it loses its middle."""
    letters = letters_of(name)
    if (end := count_that_fit(letters, length)) == len(letters):
        return "".join(letters)
    end = max((index for index in range(1, end + 1) if letters[index] == " "), default=end)
    rest = letters_of("".join(letters[end:]))
    second_line = "".join(rest) if count_that_fit(rest, length) == len(rest) else ending(rest, length)
    return "".join(letters[:end]) + "\n" + second_line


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
    """At most four characters, such as 950, 1.2k or 34M. A sum of weights may be 0.25 or 3e-4."""
    if 0 < count < 0.0095:
        return f"{count:.0e}".replace("e-0", "e-")
    if count % 1 and count < 9.95:
        return f"{count:.2f}"
    for unit in ("", "k", "M", "G", "T", "P"):
        if count < 999.5:
            return f"{count:.1f}{unit}" if unit and count < 9.95 else f"{count:.0f}{unit}"
        count /= 1000
    return f"{count:.1f}E" if count < 9.95 else f"{count * 1e18:.0e}".replace("+", "")


def count_within(count: float, length: float) -> str:
    """The count in full if it has at most `length` characters, and otherwise rounded."""
    return amount(count) if len(amount(count)) <= length else short_count(count)
