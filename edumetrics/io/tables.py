"""Finds the table in a file: its header, its columns and its rows."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import pandas as pd

from edumetrics.io import files
from edumetrics.metrics import inputs

TOP = 200  # the rows in which to look for a header


def tidy(text: str) -> str:
    """Without stray spaces, including those that cannot be seen."""
    return " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", text)).split())


@dataclass(frozen=True)
class Table:
    names: list[str]
    rows: pd.DataFrame
    """The cells as text, indexed by their row in the file."""
    separator: str | None

    def column(self, name: str) -> "pd.Series[str]":
        wanted = tidy(str(name))
        places = [place for place, each in enumerate(self.names) if each == wanted]
        places = places or [place for place, each in enumerate(self.names) if each.casefold() == wanted.casefold()]
        if not places:
            raise ValueError(f"There is no column called {name!r}. The columns are {inputs.listed(self.names, 50)}.")
        if len(places) > 1:
            raise ValueError(f"More than one column is called {name!r}. Rename all but the one that you mean.")
        return self.rows.iloc[:, places[0]].rename(self.names[places[0]])


def read_table(
    data: bytes,
    wanted: Sequence[str] = (),
    *,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Table:
    """The table in a file's contents. The names of `wanted` columns help to find its sheet and its header."""
    if files.is_workbook(data):
        return table_in(choose_sheet(files.sheets(data), wanted, sheet), wanted, None)
    if separator is not None and not (isinstance(separator, str) and re.fullmatch(r'[^\w"\r\n]', separator)):
        raise ValueError(f"separator is {separator!r}. Give one mark, such as ',' or ';' or '\\t'.")
    text = files.decoded(data, encoding)
    separator = separator or files.separator_in(text)
    return table_in(files.grid_of(text, separator), wanted, separator)


def choose_sheet(sheets: dict[str, pd.DataFrame], wanted: Sequence[str], sheet: str | None) -> pd.DataFrame:
    if sheet is not None:
        return sheets[inputs.choice(sheet, "sheet", sheets)]
    named = [name for name, grid in sheets.items() if row_naming(wanted, top_of(grid))]
    fitting = named or [name for name, grid in sheets.items() if min(grid.shape) > 1] or list(sheets)[:1]
    if len(fitting) > 1:
        raise ValueError(
            f"The sheets {inputs.listed(fitting)} could each be the one. "
            f"Save it on its own, or name it: sheet={fitting[0]!r}."
        )
    return sheets[fitting[0]]


def table_in(grid: pd.DataFrame, wanted: Sequence[str], separator: str | None) -> Table:
    filled = grid.apply(lambda cells: cells.str.strip() != "")
    grid = grid.loc[filled.any(axis=1), filled.any(axis=0)]
    top = top_of(grid)
    header = row_naming(wanted, top) or likely_header(top)
    names, rows = top[header], grid.loc[header + 1 :]
    if rows.empty:
        raise ValueError(f"There are no rows below the header, which is row {header}.")
    if separator and not names[-1]:
        names = aligned(names, rows, separator)
    return Table([name or f"column {place}" for place, name in enumerate(names, 1)], rows, separator)


def top_of(grid: pd.DataFrame) -> dict[int, list[str]]:
    return {row: list(map(tidy, cells)) for row, *cells in grid.head(TOP).itertuples()}


def row_naming(wanted: Sequence[str], top: dict[int, list[str]]) -> int | None:
    names = {tidy(str(name)).casefold() for name in wanted}
    return next((row for row, cells in top.items() if names and names <= set(map(str.casefold, cells))), None)


def likely_header(top: dict[int, list[str]]) -> int:
    """The first row that is about as full as most, and has data right below it."""
    seen = Counter((place, cell.casefold()) for cells in top.values() for place, cell in enumerate(cells))

    def data_in(cells: list[str]) -> list[bool]:
        """For each cell that is filled, whether it is a number or a label that recurs."""
        filled = [(place, cell.casefold()) for place, cell in enumerate(cells) if cell]
        return [seen[place, cell] > 1 or bool(re.fullmatch(r"[-+\d.,e%]*\d%?", cell)) for place, cell in filled]

    widths = sorted(len(data_in(cells)) for cells in top.values())
    full = [row for row, cells in top.items() if len(data_in(cells)) >= max(2, widths[len(widths) // 2] - 1)]
    if not full:
        raise ValueError("The file is empty, or has only one column. It needs one of labels and one of predictions.")
    header = next((row for row, below in pairwise(full) if any(data_in(top[below]))), full[0])
    if all(data_in(top[header])):
        raise ValueError(f"Row {header} looks like data. Add a row above it that names each column.")
    return header


def aligned(names: list[str], rows: pd.DataFrame, separator: str) -> list[str]:
    """R leaves its row names out of the header. Any other header that is too short is a sign of trouble."""
    first, longer = rows.iloc[:, 0], rows.iloc[:, -1].str.strip() != ""
    if separator != "," and longer.all() and first.is_unique and first.str.fullmatch(r"\d+").all():
        warnings.warn("The header is one name short, so the first column was taken to be row numbers.", stacklevel=5)
        return ["", *names[:-1]]
    if longer.any():
        raise ValueError(
            f"Row {longer.idxmax()} has more cells than the header has names. Either a column has no name, or a value "
            f"holds {separator!r} with no quotes around it, as a decimal comma might. Name the column, or save as xlsx."
        )
    return names
