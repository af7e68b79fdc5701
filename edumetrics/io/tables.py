"""The table in a file: its column names, and which of its rows are cases."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np

from edumetrics._text import listed
from edumetrics.io.columns import Column, looks_like_number
from edumetrics.io.errors import FORMAT_ADVICE, OptionNeededError, conversion_error
from edumetrics.io.headers import PREVIEW_CELL_LENGTH, Preview, Row, RowReader
from edumetrics.metrics.labels import clean_text

SAMPLE_SIZE = 50  # distinct values from each column
SUMMARY_ROW = r"(?i)(grand )?totals?:?|sum|mean|average|median|count|min|max|all|overall"


class Table:
    """Keeps only the columns last asked for. `notes` holds what is uncertain about the layout, by topic."""

    def __init__(
        self, preview: Preview, read_rows: RowReader, path: str | Path, wanted: Sequence[str], header: bool | None
    ) -> None:
        self.file, self.separator = Path(path).name, preview.separator
        self.notes: dict[str, str] = {}
        self._preview, self._read_rows = preview, read_rows
        self._loaded: dict[int, Column] = {}
        self._find_header(path, wanted, header)
        cases = [cells for row, cells in self._preview.rows.items() if row >= self._first_case]
        if not cases:
            raise ValueError(f"There are no rows below the header, which is row {self._first_case - 1}.")
        names = self._align_header(cases)
        in_use = [position for position, cells in enumerate(zip_longest(names, *cases)) if any(cells)]
        self._width = max(position for position in in_use if not names or any(names[position:])) + 1
        names = names + [""] * (in_use[-1] + 1 - len(names))
        self._names = {position: names[position] or f"column {n}" for n, position in enumerate(in_use, start=1)}
        self.names = list(self._names.values())

    def _find_header(self, path: str | Path, wanted: Sequence[str], header: bool | None) -> None:
        preview = self._preview
        named_row = None if header is False else preview.find_row_with(wanted)
        first = preview.find_table_start() if named_row is None else named_row
        if preview.is_orange_format(first):
            raise conversion_error("Orange", path)
        is_clearly_header = named_row is not None or preview.has_word_above_numbers(first)
        if header is None and not is_clearly_header and not preview.has_common_name(first):
            header = preview.could_be_header(first)
            as_names = f"Row {first} was taken to name the columns, and was not counted as a case."
            as_case = f"Row {first} was read as a case, since the file seems to have no header."
            self.notes["header"] = as_names if header else as_case
        has_header = header is None or header
        self._header = preview.rows[first] if has_header else []
        self._first_case = first + 1 if has_header else first
        self._header_can_repeat = has_header and preview.has_unique_word(first)
        self._longest_name = max(self._header, key=len, default="")
        above = [row for row in preview.rows if row < first and preview.count_data_cells(row) >= 2]
        self._note_left_out(above, "above the header")

    def _align_header(self, cases: list[list[str]]) -> list[str]:
        """NumPy starts the header with a #, and R leaves its column of row names out of it."""
        if self._header[:1] == ["#"] and {len(cells) for cells in cases} == {len(self._header) - 1}:
            return self._header[1:]
        firsts = {cells[0] for cells in cases if len(cells) == len(self._header) + 1 and cells[-1]}
        are_row_names = len(firsts) == len(cases) and (self.separator == " " or all(map(str.isdigit, firsts)))
        if self._header and self.separator not in (",", None) and are_row_names:
            self.notes["R"] = "The header is one name short, so the first column was taken to be row numbers."
            return ["", *self._header]
        return self._header

    def positions_of(self, name: str) -> list[int]:
        wanted = clean_text(str(name))
        exact = [position for position, each in self._names.items() if each == wanted]
        any_case = [position for position, each in self._names.items() if each.casefold() == wanted.casefold()]
        if any_case:
            return exact or any_case
        names = listed(self.names, 50)
        if self._header:
            raise ValueError(f"There is no column called {name!r}. The columns are {names}.")
        problem = f"Row {self._first_case} looks like data, so there seems to be no header, and no column {name!r}."
        raise OptionNeededError(f"{problem} Add a row of names, or choose from {names}.", "header")

    def columns(self, names: Sequence[str]) -> list[Column]:
        """Each column in full, from one pass through the file."""
        matches = [self.positions_of(name) for name in names]
        positions = sorted(set().union(*matches))
        if not set(positions) <= set(self._loaded):
            self._loaded = {}
            chosen = ((row, [cells[position] for position in positions]) for row, cells in self._cases())
            cases = np.fromiter(chosen, dtype=[("row", np.int32), ("cells", object, (len(positions),))])
            if not cases.size:
                raise ValueError("There are no cases below the header.")
            for position, cells in zip(positions, cases["cells"].T, strict=True):
                self._loaded[position] = Column(self._names[position], cells, cases["row"])
        for name, (first, *duplicates) in zip(names, matches, strict=True):
            if any((self._loaded[first].cells != self._loaded[other].cells).any() for other in duplicates):
                raise ValueError(f"More than one column is called {name!r}. Rename all but the one that you mean.")
        return [self._loaded[first] for first, *_ in matches]

    def samples(self) -> dict[str, Counter[str]]:
        """Each column's first few distinct values, counted. A sorted file may keep its second class until the end."""
        counts = {position: Counter[str]() for position in self._names}
        for _, cells in self._cases():
            for position, seen in counts.items():
                if len(seen) < SAMPLE_SIZE:
                    seen[cells[position][:PREVIEW_CELL_LENGTH]] += 1
        return dict(zip(self.names, counts.values(), strict=True))

    def _cases(self) -> Iterator[Row]:
        """The rows that are cases, each with a cell for every column."""
        remarks: defaultdict[str, list[int]] = defaultdict(list)
        last_row, last_cells, full_width = 0, [], max(self._names) + 1
        for row, cells in self._read_rows():
            if row >= self._first_case and self._is_case(row, cells, remarks):
                last_row, last_cells = row, cells + [""] * (full_width - len(cells))
                yield last_row, last_cells
        self._note_summary_row(last_row, last_cells)
        for reason in ("with nothing under the header", "repeating the header"):
            self._note_left_out(remarks[reason], reason)
        if quoted := remarks["quoted"]:
            others = f", as do {len(quoted) - 1:,} more" if len(quoted) > 1 else ""
            self.notes["quoted"] = (
                f"A quoted cell in row {quoted[0]} holds lines that look like rows{others}. "
                "If the quote is a stray one, those cases were not counted: remove it."
            )

    def _is_case(self, row: int, cells: list[str], remarks: defaultdict[str, list[int]]) -> bool:
        inside, beyond = "".join(cells[: self._width]), "".join(cells[self._width :])
        if self.separator and beyond.strip():
            raise OptionNeededError(
                f"Row {row} has more cells than there are columns. Either a column has no name, or a value holds a "
                f"stray quote, or holds {self.separator!r} with no quotes around it, as a decimal comma might. "
                "Correct that, or save as xlsx.",
                "separator",
            )
        if not inside.strip():
            if beyond.strip():
                remarks["with nothing under the header"].append(row)
            return False
        if self.separator == " " and len(cells) < self._width:
            problem = f"Row {row} is short of cells. With spaces between them, there is no telling which is empty."
            raise OptionNeededError(f"{problem} {FORMAT_ADVICE}", "separator")
        if self.separator and "\n" in inside and self._hides_rows(cells[: self._width], self.separator):
            remarks["quoted"].append(row)
        could_be_header = self._header_can_repeat and self._longest_name in inside
        if could_be_header and all(clean_text(a) == b for a, b in zip_longest(cells, self._header, fillvalue="")):
            remarks["repeating the header"].append(row)
            return False
        return True

    def _hides_rows(self, cells: list[str], separator: str) -> bool:
        """Whether, without its quotes, this row would be several that fit the table."""

        def fits(line: list[str]) -> bool:
            if len(line) < len(cells) or any(line[len(cells) :]):
                return False
            similar_cells = sum(
                looks_like_number(new) if looks_like_number(old) else (at, new.casefold()) in self._preview.occurrences
                for at, (old, new) in enumerate(zip(cells, line, strict=False))
            )
            return similar_cells >= max(2, sum(map(looks_like_number, cells)))

        return sum(fits(line.split(separator)) for line in separator.join(cells).split("\n")) >= 2

    def _note_summary_row(self, row: int, cells: list[str]) -> None:
        opening = next(filter(None, cells), "").strip()
        uses = sum(count for (_, cell), count in self._preview.occurrences.items() if cell == opening.casefold())
        if re.fullmatch(SUMMARY_ROW, opening) and uses < 2:
            self.notes["summary"] = f"Row {row} starts with {opening!r}. If it sums up the others, remove it."

    def _note_left_out(self, rows: list[int], reason: str) -> None:
        if len(rows) == 1:
            self.notes[reason] = f"Row {rows[0]}, {reason}, was left out."
        elif rows:
            self.notes[reason] = f"{len(rows):,} rows {reason} were left out, the first being row {rows[0]}."
