"""The table in a file: its column names, and which of its rows are cases."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from edumetrics._text import listed
from edumetrics.io import files
from edumetrics.io.columns import Column, looks_like_number
from edumetrics.io.errors import OptionNeededError
from edumetrics.io.headers import PREVIEW_CELL_LENGTH, Preview
from edumetrics.io.sources import Source
from edumetrics.metrics.labels import clean_text

SAMPLE_SIZE = 50  # distinct values from each column
CHUNK_CHARACTERS = 2_000_000
SUMMARY_ROW = r"(?i)(grand )?totals?:?|sum|mean|average|median|count|min|max|all|overall"


class Table:
    """Keeps only the columns last asked for. `notes` holds what is uncertain about the layout, by topic."""

    def __init__(self, source: Source, path: str, wanted: Sequence[str], header: bool | None) -> None:
        self.file, self.separator = Path(path).name, source.separator
        self.notes: dict[str, str] = {}
        self._source, self._preview = source, Preview(source)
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

    def _find_header(self, path: str, wanted: Sequence[str], header: bool | None) -> None:
        preview = self._preview
        named_row = None if header is False else preview.find_row_with(wanted)
        first = preview.find_table_start() if named_row is None else named_row
        if preview.is_orange_format(first):
            raise files.conversion_error("Orange", path)
        if header is None and named_row is None and not preview.is_clearly_header(first):
            header = preview.could_be_header(first)
            if header:
                self.notes["header"] = f"Row {first} was taken to name the columns, and was not counted as a case."
            else:
                self.notes["header"] = f"Row {first} was read as a case, since the file seems to have no header."
        has_header = header is None or header
        self._header = preview.rows[first] if has_header else []
        self._first_case = first + 1 if has_header else first
        self._header_can_repeat = has_header and preview.has_unique_word(first)
        if above := [row for row in preview.rows if row < first and preview.count_data_cells(row) >= 2]:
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
            chunks = [(rows, cells[:, positions]) for rows, cells in self._cases()]
            if not chunks:
                raise ValueError("There are no cases below the header.")
            rows, cells = (np.concatenate(parts) for parts in zip(*chunks, strict=True))
            for index, position in enumerate(positions):
                self._loaded[position] = Column(self._names[position], cells[:, index], rows)
        for name, (first, *duplicates) in zip(names, matches, strict=True):
            if any((self._loaded[first].cells != self._loaded[other].cells).any() for other in duplicates):
                raise ValueError(f"More than one column is called {name!r}. Rename all but the one that you mean.")
        return [self._loaded[first] for first, *_ in matches]

    def samples(self) -> dict[str, Counter[str]]:
        """Each column's first few distinct values, counted. A sorted file may keep its second class until the end."""
        counts = {position: Counter[str]() for position in self._names}
        for _, cells in self._cases():
            for position, seen in counts.items():
                for cell in cells[:, position]:
                    if len(seen) == SAMPLE_SIZE:
                        break
                    seen[cell[:PREVIEW_CELL_LENGTH]] += 1
        return dict(zip(self.names, counts.values(), strict=True))

    def _cases(self) -> Iterator[tuple[NDArray[np.int32], NDArray[np.object_]]]:
        """The row numbers and the cells of the cases, a chunk at a time."""
        self._refuse_short_rows()
        width = max(self._names) + 1
        row_size = self._preview.characters // len(self._preview.rows) + 10 * width
        remarks: defaultdict[str, list[int]] = defaultdict(list)
        last_row, last_cells = 0, []
        for chunk in self._source.chunks(width, size=1 + CHUNK_CHARACTERS // row_size):
            rows, cells = chunk.index.to_numpy(np.int32), chunk.to_numpy(object)
            is_case = rows >= self._first_case
            for index in np.flatnonzero(is_case & self._are_unusual(cells)):
                is_case[index] = self._is_case(int(rows[index]), cells[index].tolist(), remarks)
            if is_case.any():
                rows, cells = rows[is_case], cells[is_case]
                last_row, last_cells = rows[-1], cells[-1].tolist()
                yield rows, cells
        self._note_summary_row(last_row, last_cells)
        for reason in ("with nothing under the header", "repeating the header"):
            if remarks[reason]:
                self._note_left_out(remarks[reason], reason)
        if quoted := remarks["quoted"]:
            others = f", as do {len(quoted) - 1:,} more" if len(quoted) > 1 else ""
            self.notes["quoted"] = (
                f"A quoted cell in row {quoted[0]} holds lines that look like rows{others}. "
                "If the quote is a stray one, those cases were not counted: remove it."
            )

    def _are_unusual(self, cells: NDArray[np.object_]) -> NDArray[np.bool_]:
        """A quick test for the few rows that `_is_case` must look at."""
        name = max(self._header, key=len) if self._header_can_repeat else "\n"
        texts = map("".join, zip(*cells.T.tolist(), strict=True))
        has_unusual_text = np.array([not text.strip() or "\n" in text or name in text for text in texts], bool)
        has_extra_cells = cells[:, self._width :].astype(bool).any(axis=1)
        return np.asarray(has_unusual_text | has_extra_cells)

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
        if self.separator and "\n" in inside and self._hides_rows(cells[: self._width], self.separator):
            remarks["quoted"].append(row)
        pairs = zip_longest(cells, self._header, fillvalue="")
        if self._header_can_repeat and all(clean_text(cell) == name for cell, name in pairs):
            remarks["repeating the header"].append(row)
            return False
        return True

    def _refuse_short_rows(self) -> None:
        if self.separator != " ":
            return
        for row, cells in self._source.rows():
            if row >= self._first_case and len(cells) < self._width and "".join(cells).strip():
                problem = f"Row {row} is short of cells. With spaces between them, there is no telling which is empty."
                raise OptionNeededError(f"{problem} {files.FORMAT_ADVICE}", "separator")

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
        else:
            self.notes[reason] = f"{len(rows):,} rows {reason} were left out, the first being row {rows[0]}."
