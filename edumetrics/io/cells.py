"""Turns a column of text into numbers or into labels, as the person who typed it meant them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from edumetrics._checks import check_choice
from edumetrics._types import Booleans, Floats
from edumetrics.io.files import Unclear

Key = int | str
NO_VALUE = {"na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", "-", "–", "—", "."}
PLAIN = re.compile(r"-?[0-9]+\.?[0-9]*")
SIGNS = str.maketrans("−\xa0\u202f", "-  ")


class Column(NamedTuple):
    name: str
    cells: NDArray[Any]
    rows: NDArray[np.int32]
    """Each cell's row in the file."""

    def first(self, among: Booleans) -> str:
        cell = tidy(self.cells[among.argmax()])
        return f"{repr(cell[:40]) if cell else 'a blank'} in row {self.rows[among.argmax()]}"


def tidy(text: str) -> str:
    """Without stray spaces, including those that cannot be seen."""
    return " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", text)).split())


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\s*[-+−]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+| ?%)?\s*", cell))


def is_fraction(cell: str) -> bool:
    return is_number(cell) and not isinstance(key_of(cell), int)


def written_with(decimal: str) -> re.Pattern[str]:
    """The pattern of a number with this decimal mark, and perhaps the other mark between its thousands."""
    point, thousands = re.escape(decimal), "[, '’]" if decimal == "." else "[. '’]"
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{thousands}[0-9]{{3}})+)"
    return re.compile(rf"[-+]?(?:{whole}(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][-+]?[0-9]+| ?%)?")


def texts(column: Column) -> Iterator[str]:
    return (cell.strip() if cell.isascii() else cell.strip().translate(SIGNS) for cell in column.cells)


def where(column: Column, test: Callable[[str], object]) -> Booleans:
    return np.fromiter(map(bool, map(test, texts(column))), bool)


def numbers(column: Column, separator: str | None, decimal: str | None = None) -> Floats:
    """Each cell's value, or nan where it has none."""
    mark = check_choice(decimal, "decimal mark", (".", ",")) if decimal else decimal_mark(column, separator)
    plain, pattern = str.maketrans(dict.fromkeys(",. '’", "") | {mark: ".", "%": "e-2"}), written_with(mark)

    def value(text: str) -> float:
        if mark == "." and PLAIN.fullmatch(text):  # most are, and need no more work
            return float(text)
        return float(text.translate(plain)) if pattern.fullmatch(text) else np.nan

    values = np.fromiter(map(value, texts(column)), float)
    values[np.isinf(values)] = np.nan
    percentages = (np.strings.find(column.cells, "%") >= 0) & ~np.isnan(values)
    if percentages.any() and (others := ~percentages & ~np.isnan(values)).any():
        raise mixture("percentages and plain numbers", column, percentages, others)
    return values


def decimal_mark(column: Column, separator: str | None) -> str:
    if separator != ";" and not (np.strings.find(column.cells, ",") >= 0).any():
        return "."
    point, comma = (where(column, written_with(mark).fullmatch) for mark in ".,")
    only_point, only_comma = point & ~comma, comma & ~point
    if only_point.any() and only_comma.any():
        raise mixture("decimal points and decimal commas", column, only_point, only_comma)
    if np.array_equal(point, comma) and (either := point & where(column, re.compile("[.,]").search)).any():
        problem = f"In {column.name!r}, {column.first(either)} could have decimals or be in the thousands."
        raise Unclear(problem, "decimal", "Say which mark starts the decimals: decimal=',' or decimal='.'.")
    return "," if only_comma.any() else "."


def mixture(kinds: str, column: Column, some: Booleans, others: Booleans) -> ValueError:
    examples = f"{column.first(some)} and {column.first(others)}"
    return ValueError(f"{column.name!r} mixes {kinds}: {examples}. Write them all alike.")


def key_of(label: object) -> Key:
    """What the spellings of one label have in common: "Spam", "spam." and "'spam' ", or "1", "1.0" and "TRUE"."""
    text = tidy(str(label)).casefold().replace("−", "-")
    if word := re.fullmatch(r"""(['"`]?|\*\*)(\w|\w.*?\w)[.!]*\1[.!]*""", text):
        text = word[2]
    whole = re.fullmatch(r"([-+]?[0-9]{1,15}|(?=[.,]0))(?:[.,]0*(?:e\+0+)?)?", text)
    return int(whole[1] or 0) if whole else {"true": 1, "false": 0}.get(text, text)


def all_spellings_in(counts: Counter[str]) -> dict[Key, list[str]]:
    """Each label but the blank, with its spellings, the most common first."""
    spellings: dict[Key, list[str]] = {}
    for spelling, _ in counts.most_common():
        spellings.setdefault(key_of(spelling), []).append(spelling)
    spellings.pop("", None)
    return spellings


def spellings_in(counts: Counter[str]) -> dict[Key, list[str]]:
    """Each class with its spellings. "NA" and its like are a class only if one is lacking."""
    spellings = all_spellings_in(counts)
    plain = {key: each for key, each in spellings.items() if key not in NO_VALUE}
    return plain if len(plain) >= 2 else spellings
