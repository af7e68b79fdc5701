"""Which of a file's first rows names its columns, if any does."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise

from edumetrics.io.cells import NO_VALUE, is_fraction, is_number, tidy
from edumetrics.io.files import Rows

TOP = 200  # the rows in which to look
USUAL_NAME = r"truth|actual|label|target|y|y.true|guess|predicted|prediction|pred|y.pred"
ORANGE_TYPES, ORANGE_ROLES = {"continuous", "discrete", "string", "time", "c", "d", "s"}, {"class", "meta", "ignore"}


class Top:
    """The first rows that hold anything, by number."""

    def __init__(self, read: Rows) -> None:
        filled = ((number, cells) for number, cells in read() if "".join(cells).strip())
        self.rows = {number: [tidy(cell[:500]) for cell in cells] for number, cells in islice(filled, TOP)}
        self.seen = Counter(pair for row in self.rows for pair in self.filled(row))

    def filled(self, row: int) -> list[tuple[int, str]]:
        return [(place, cell.casefold()) for place, cell in enumerate(self.rows[row]) if cell]

    def data_in(self, row: int) -> list[bool]:
        """For each cell that is filled, whether it is a number or a label that recurs."""
        return [self.seen[place, cell] > 1 or is_number(cell) for place, cell in self.filled(row)]

    def row_naming(self, wanted: Sequence[str]) -> int | None:
        names = {tidy(str(name)).casefold() for name in wanted}
        return next((row for row in self.rows if names and names <= {cell for _, cell in self.filled(row)}), None)

    def first_row(self) -> int:
        """The table starts at the first row that is about as full as most, and has data right below it."""
        widths = sorted(len(self.filled(row)) for row in self.rows)
        full = [row for row in self.rows if len(self.filled(row)) >= max(2, widths[len(widths) // 2] - 1)]
        if not full:
            raise ValueError(
                "The file is empty, or has only one column. It needs one of labels and one of predictions."
            )
        if opening := [
            row for row in filter(self.has_usual_name, full) if self.names_numbers(row) or row - 1 not in self.rows
        ]:
            return opening[0]
        row = next((row for row, below in pairwise(full) if any(self.data_in(below))), full[0])
        while row - 1 in full and len(self.filled(row - 1)) >= len(self.filled(row)) and not self.names_numbers(row):
            row -= 1  # among labels alone, the first cases may look like names
        return row

    def has_usual_name(self, row: int) -> bool:
        return any(re.fullmatch(USUAL_NAME, pair[1]) and self.seen[pair] == 1 for pair in self.filled(row))

    def is_unlike_any_case(self, row: int) -> bool:
        """Only then is a copy of this row, further down, sure to be the header again."""
        others = {cell for each in self.rows if self.rows[each] != self.rows[row] for _, cell in self.filled(each)}
        return any(self.rows[row][place].casefold() not in others for place in self.words_in(row))

    def words_in(self, row: int) -> list[int]:
        return [place for place, cell in self.filled(row) if not is_number(cell) and cell not in NO_VALUE]

    def names_numbers(self, row: int) -> bool:
        """Whether a word in this row stands above a column of numbers."""
        kinds = Counter((at, is_number(cell)) for each in self.rows if each > row for at, cell in self.filled(each))
        return any(kinds[place, True] > 2 * kinds[place, False] for place in self.words_in(row))

    def holds_names(self, row: int) -> bool:
        """A score, or a label that recurs, gives a case away."""
        has_data = any(self.seen[pair] > 1 or is_fraction(pair[1]) for pair in self.filled(row))
        return self.names_numbers(row) or self.has_usual_name(row) or (bool(self.words_in(row)) and not has_data)

    def is_orange(self, header: int) -> bool:
        types, roles = ({cell.split()[0] for cell in self.rows.get(header + down, []) if cell} for down in (1, 2))
        return bool(types & ORANGE_TYPES and roles & ORANGE_ROLES)
