"""Which of a file's first rows names its columns, if any does."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from edumetrics.io.columns import looks_like_number, looks_like_score
from edumetrics.io.text import Text
from edumetrics.metrics.labels import MISSING_MARKERS, clean_text

Row = tuple[int, list[str]]  # its number, and its cells


class Block(NamedTuple):
    """Many rows of equal length, which can be checked together."""

    row_numbers: NDArray[np.int32]
    columns: Sequence[NDArray[Any]]

    def row(self, position: int) -> list[str]:
        return [str(column[position]) for column in self.columns]

    def take(self, rows: slice | NDArray[np.bool_]) -> "Block":
        return Block(self.row_numbers[rows], [column[rows] for column in self.columns])


RowReader = Callable[[], Iterator[Row]]  # reads a file again, so that only the columns in use stay in memory
PREVIEW_ROWS, PREVIEW_CELL_LENGTH = 200, 500
COMMON_COLUMN_NAME = r"truth|actual|label|target|y|y.true|guess|predicted|prediction|pred|y.pred"
ORANGE_TYPES, ORANGE_ROLES = {"continuous", "discrete", "string", "time", "c", "d", "s"}, {"class", "meta", "ignore"}


class Preview:
    """The first rows that are not blank, by row number."""

    def __init__(self, rows: Iterator[Row], separator: str | None = None, text: Text | None = None) -> None:
        self.separator, self.text = separator, text
        first_rows = islice(((row, cells) for row, cells in rows if "".join(cells).strip()), PREVIEW_ROWS)
        self.rows = {row: [clean_text(cell[:PREVIEW_CELL_LENGTH]) for cell in cells] for row, cells in first_rows}
        # Each row's cells that are not blank, in lower case, by column position.
        self.filled = {
            row: {column: cell.casefold() for column, cell in enumerate(cells) if cell}
            for row, cells in self.rows.items()
        }
        self.occurrences = Counter(item for cells in self.filled.values() for item in cells.items())

    def count_data_cells(self, row: int) -> int:
        """How many cells hold a number, or a label that recurs in its column."""
        cells = self.filled[row].items()
        return sum(self.occurrences[column, cell] > 1 or looks_like_number(cell) for column, cell in cells)

    def find_row_with(self, names: Sequence[str]) -> int | None:
        wanted = {clean_text(str(name)).casefold() for name in names}
        return next((row for row, cells in self.filled.items() if wanted and wanted <= set(cells.values())), None)

    def find_table_start(self) -> int:
        """The first row that is about as full as most, and has data right below it."""
        if 0 in self.rows:  # the keys of JSON Lines
            return 0
        widths = {row: len(cells) for row, cells in self.filled.items()}
        median_width = sorted(widths.values())[len(widths) // 2] if widths else 0
        full_rows = [row for row, width in widths.items() if width >= max(2, median_width - 1)]
        if not full_rows:
            raise ValueError(
                "The file is empty, or has only one column. It needs one of labels and one of predictions."
            )
        for row in filter(self.has_common_name, full_rows):
            if self.has_word_above_numbers(row) or row - 1 not in self.rows:
                return row
        row = next((row for row, below in pairwise(full_rows) if self.count_data_cells(below)), full_rows[0])
        while row - 1 in full_rows and widths[row - 1] >= widths[row] and not self.has_word_above_numbers(row):
            row -= 1  # in a file of labels alone, the first cases may look like names
        return row

    def could_be_header(self, row: int) -> bool:
        """Whether the row has words, and neither a score nor a label that recurs."""
        cells = self.filled[row].items()
        has_data = any(self.occurrences[column, cell] > 1 or looks_like_score(cell) for column, cell in cells)
        return bool(self.words(row)) and not has_data

    def has_common_name(self, row: int) -> bool:
        cells = self.filled[row].items()
        return any(re.fullmatch(COMMON_COLUMN_NAME, cell) and self.occurrences[at, cell] == 1 for at, cell in cells)

    def has_word_above_numbers(self, row: int) -> bool:
        for column in self.words(row):
            below = [cells[column] for other, cells in self.filled.items() if other > row and column in cells]
            if 3 * sum(map(looks_like_number, below)) > 2 * len(below):
                return True
        return False

    def has_recurring_word(self, column: int) -> bool:
        cells = (cell for (at, cell), count in self.occurrences.items() if at == column and count > 1)
        return not all(map(looks_like_number, cells))

    def has_unique_word(self, row: int) -> bool:
        """Only then is a copy of this row, further down, sure to be the header again and not a case."""
        other_rows = [other for other in self.rows if self.rows[other] != self.rows[row]]
        return bool(set(self.words(row).values()).difference(*(self.filled[other].values() for other in other_rows)))

    def words(self, row: int) -> dict[int, str]:
        cells = self.filled[row].items()
        return {column: cell for column, cell in cells if not looks_like_number(cell) and cell not in MISSING_MARKERS}

    def is_orange_format(self, header: int) -> bool:
        types, roles = ({cell.split()[0] for cell in self.rows.get(header + step, []) if cell} for step in (1, 2))
        return bool(types & ORANGE_TYPES and roles & ORANGE_ROLES)
