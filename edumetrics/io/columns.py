"""A column of text, and the numbers in it, whichever way a country writes them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from babel import Locale
from babel.numbers import NumberFormatError, parse_decimal
from numpy.typing import NDArray

from edumetrics._checks import check_choice
from edumetrics._types import Booleans, Floats
from edumetrics.io.errors import OptionNeededError
from edumetrics.metrics.columns import Column
from edumetrics.metrics.labels import label_key

LOCALES = {".": Locale("en"), ",": Locale("de")}  # by decimal mark
OTHER_MARK = {".": ",", ",": "."}
NUMBER_PARTS = re.compile(r"([-+−]?)([0-9.,][0-9., \xa0\u202f'’]*?)(?:([eE][-+−]?[0-9]+)|\s?(%))?")
ALL_DIGITS_TO_ONE = str.maketrans("0123456789", "1" * 10)


def looks_like_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\s*[-+−]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+| ?%)?\s*", cell))


def looks_like_score(cell: str) -> bool:
    return looks_like_number(cell) and not isinstance(label_key(cell), int)


def parse_numbers(column: Column, separator: str | None, decimal: str | None = None) -> Floats:
    """Each cell's value, or nan where it has none."""
    if column.cells.dtype != object:
        return column.cells
    mark = check_choice(decimal, "decimal mark", (".", ",")) if decimal else "."
    if not decimal and (separator == ";" or "," in "".join(column.cells.tolist())):  # 1.234 may then be 1234
        mark = find_decimal_mark(column)
    cells = (
        column.cells
        if mark == "."
        else np.array([cell.replace(".", "?").replace(",", ".") for cell in column.cells], object)
    )
    if (plain := plain_numbers(cells)) is not None:
        return plain
    values = np.array([parse_number(cell, mark) for cell in column.cells])
    has_value = np.isfinite(values)
    if not decimal and are_numbers(column.cells[~has_value], OTHER_MARK[mark]).any():
        points, commas = are_numbers(column.cells, "."), are_numbers(column.cells, ",")
        refuse_mixture("decimal points and decimal commas", column, points & ~commas, commas & ~points)
    has_percent = np.array(["%" in cell for cell in column.cells])
    refuse_mixture("percentages and plain numbers", column, has_value & has_percent, has_value & ~has_percent)
    return np.where(has_value, values, np.nan)


def plain_numbers(cells: NDArray[Any]) -> Floats | None:
    """All the values at once, or None unless float() makes a finite number of every cell."""
    with suppress(ValueError, TypeError):
        if cells.dtype.kind in "fi" or "_" not in "".join(cells.tolist()):
            values = cells.astype(float)
            return values if np.isfinite(values).all() else None
    return None


def are_numbers(cells: NDArray[np.object_], decimal_mark: str) -> Booleans:
    return np.isfinite([parse_number(cell, decimal_mark) for cell in cells])


def parse_number(cell: str, decimal_mark: str) -> float:
    """The value, or nan. Most cells need no more than float(), which is ten times as fast as Babel."""
    if OTHER_MARK[decimal_mark] in cell or "_" in cell:
        return parse_local_number(cell, decimal_mark)
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return parse_local_number(cell, decimal_mark)


@lru_cache(maxsize=2**14)
def parse_local_number(cell: str, decimal_mark: str) -> float:
    """A number that may have thousands marks or a percent sign, or nan if it is not written with this decimal mark."""
    if not (parts := NUMBER_PARTS.fullmatch(cell.strip().removeprefix("*"))):  # Weka stars the highest probability
        return np.nan
    sign, digits, exponent, percent = parts.groups("")
    digits = re.sub("[^0-9.,]", OTHER_MARK[decimal_mark], digits)
    layout = digits[0] + digits[1:].translate(ALL_DIGITS_TO_ONE)
    if not is_well_formed(layout + "1" if layout.endswith("1" + decimal_mark) else layout, decimal_mark):
        return np.nan
    value = parse_decimal(digits, LOCALES[decimal_mark])
    return float(f"{sign}{value:f}{'e-2' if percent else exponent}".replace("−", "-"))


@lru_cache
def is_well_formed(digits: str, decimal_mark: str) -> bool:
    """Whether any thousands marks are in the right places. Babel's check is slow, so it runs once for each layout."""
    try:
        parse_decimal(digits, LOCALES[decimal_mark], strict=True)
    except (NumberFormatError, ArithmeticError):
        return False
    return True


def find_decimal_mark(column: Column) -> str:
    """The mark in the first cell that can be read in only one way."""
    is_ambiguous = np.zeros(len(column.cells), bool)
    for position, cell in enumerate(column.cells):
        if "." in cell or "," in cell:
            marks = [mark for mark in ".," if not np.isnan(parse_number(cell, mark))]
            if len(marks) == 1:
                return marks[0]
            is_ambiguous[position] = len(marks) == 2
    if is_ambiguous.any():
        raise OptionNeededError(
            f"In {column.name!r}, {column.describe_first(is_ambiguous)} could have decimals or be in the thousands.",
            "decimal",
            "Say which mark starts the decimals: decimal=',' or decimal='.'.",
        )
    return "."


def shown_decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark of all the cells that can be read in only one way, if there are some and they agree."""
    readings = {"".join(mark for mark in ".," if not np.isnan(parse_number(cell, mark))) for cell in cells}
    marks = readings & set(LOCALES)
    return marks.pop() if len(marks) == 1 else None


def refuse_mixture(kinds: str, column: Column, some: Booleans, others: Booleans) -> None:
    if some.any() and others.any():
        examples = f"{column.describe_first(some)} and {column.describe_first(others)}"
        raise ValueError(f"{column.name!r} mixes {kinds}: {examples}. Write them all in the same way.")
