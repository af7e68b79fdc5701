"""The table in a file: its column names, and which of its rows are cases."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby, islice, zip_longest
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from edumetrics._text import listed
from edumetrics._types import Booleans
from edumetrics.io.columns import looks_like_number, plain_numbers
from edumetrics.io.delimited import exact_rows
from edumetrics.io.errors import FORMAT_ADVICE, OptionNeededError, conversion_error
from edumetrics.io.headers import PREVIEW_CELL_LENGTH, Block, Preview, Row
from edumetrics.io.sources import UNSAVED_FORMULA
from edumetrics.io.totals import MAX_SUMMARY_ROWS, TOTAL_ANYWHERE, count_summary_rows, refuse_totals_among_cases
from edumetrics.metrics.columns import Column
from edumetrics.metrics.labels import MAX_CLASSES, check_label_count, clean_text

SAMPLE_SIZE = 50  # distinct values from each column
BLOCK_CELLS = 20_000


class Table:
    """Keeps only the columns last asked for. `notes` holds what is uncertain about the layout, by topic."""

    def __init__(
        self,
        preview: Preview,
        read_rows: Callable[..., Iterator[Row | Block]],
        path: str | Path,
        wanted: Sequence[str],
        header: bool | None,
    ) -> None:
        self.file, self.separator = Path(path).name, preview.separator
        self.notes: dict[str, str] = {}
        self._preview, self._read_rows = preview, read_rows
        self._has_quotes = bool(preview.text and b'"' in preview.text.data)
        self._known_cells = {cell for _, cell in preview.occurrences}
        self._loaded: dict[int, Column] = {}
        self._empty_cases: set[int] = set()
        self._find_header(path, wanted, header)
        cases = [cells for row, cells in self._preview.rows.items() if row >= self._first_case]
        if not cases:
            raise ValueError(f"There are no rows below the header, which is row {self._first_case - 1}.")
        self._first_cases = cases
        names = self._align_header(cases)
        in_use = [position for position, cells in enumerate(zip_longest(names, *cases)) if any(cells)]
        self._width = max(position for position in in_use if not names or any(names[position:])) + 1
        if self._has_unnamed_scores(names, cases):
            self._width = in_use[-1] + 1
        names = names + [""] * (in_use[-1] + 1 - len(names))
        self._names = {position: names[position] or f"column {n}" for n, position in enumerate(in_use, start=1)}
        self.names = list(self._names.values())
        self._simplest_column = self._find_simplest_column()

    def _find_simplest_column(self) -> int:
        """The quickest column to check: if possible, one with a name, no blanks and few different values."""
        values = [set(cells) for cells in zip_longest(*self._first_cases, fillvalue="")][: self._width]
        costs = [(not any(self._header[at : at + 1]), "" in each, len(each)) for at, each in enumerate(values)]
        return costs.index(min(costs))

    def _find_header(self, path: str | Path, wanted: Sequence[str], header: bool | None) -> None:
        preview = self._preview
        named_row = None if header is False else preview.find_row_with(wanted)
        first = preview.find_table_start() if named_row is None else named_row
        if preview.is_orange_format(first):
            raise conversion_error("Orange", path)
        is_clearly_header = named_row is not None or preview.has_word_above_numbers(first)
        if header is None and not is_clearly_header and not preview.has_common_name(first):
            has_header = preview.could_be_header(first)
            if not has_header:
                self.notes["header"] = f"Row {first} was read as a case, since the file seems to have no header."
        else:
            has_header = header is not False
        self._header = preview.rows[first] if has_header else []
        self._first_case = first + 1 if has_header else first
        self._header_can_repeat = has_header and preview.has_unique_word(first)
        self._longest_name = max(self._header, key=len, default="")
        above = [row for row in preview.rows if row < first and preview.count_data_cells(row) >= 2]
        if header is None and first - 1 in above and preview.filled[first - 1].keys() == preview.filled[first].keys():
            raise OptionNeededError(
                f"Row {first - 1} looks like a case, but is above the header. Move the header to the top.",
                "header",
                "To leave out the rows above it, give header=True.",
                {"Leave out the rows above the header": True},
            )
        self._note_left_out(above, "above the header")

    def _has_unnamed_scores(self, names: list[str], cases: list[list[str]]) -> bool:
        """Weka names only the first of its probability columns. Digits alone could be the rest of a decimal comma."""
        extra = [cell for cells in cases for cell in cells[self._width : len(names)] if cell]
        return (
            len(extra) >= len(cases)
            and not all(map(str.isdigit, extra))
            and all(looks_like_number(cell.lstrip("*")) for cell in extra)
        )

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

    def name_at(self, position: int) -> str:
        return self._names[position]

    def first_rows(self, chosen: Sequence[int]) -> tuple[list[list[str]], dict[str, list[str]]]:
        """The first cells of the columns at the chosen positions, and of the others by name."""
        cases = self._first_cases[: len(self._first_cases) - count_summary_rows(self._first_cases, self._preview)]
        cells = {at: [row[at] if at < len(row) else "" for row in cases] for at in self._names}
        if unsaved := [self._names[at] for at in chosen if UNSAVED_FORMULA in cells[at]]:
            raise ValueError(
                f"{unsaved[0]!r} holds formulas whose values were never saved. Open the file in a spreadsheet "
                "program, such as Excel or LibreOffice, and save it again."
            )
        uses = Counter(self.names)
        others = {name: cells[at] for at, name in self._names.items() if at not in chosen and uses[name] == 1}
        return [cells[at] for at in chosen], others

    def count_empty_rows_as_cases(self, should_count: bool) -> int:
        """With several labels in a cell, a row of empty cells is a case that has none. This returns their number."""
        text, rows = self._preview.text, set[int]()
        if should_count and text and self.separator:  # a line with no separator is only a blank line
            lines = exact_rows(text, self.separator)
            rows = {row for row, cells in lines if len(cells) > 1 and not "".join(cells).strip()}
        elif should_count and not text:  # a workbook does not show where its last empty rows end
            filled = {row for row, cells in cast("Iterator[Row]", self._read_rows()) if "".join(cells).strip()}
            rows = set(range(max(filled))) - filled
        rows = {row for row in rows if row >= self._first_case}
        if rows != self._empty_cases:
            self._empty_cases, self._loaded = rows, {}
        return len(rows)

    def require_readable(self, name: str, labels: Iterable[str]) -> None:
        for label in labels:
            if "\0" in label:
                raise ValueError(f"{name!r} has {label[:40]!r}, with a NUL character. Remove it, or export again.")
            if self._preview.text:
                self._preview.text.require_readable(name, label)

    def columns(self, names: Sequence[str], scores: Sequence[str] = ()) -> list[Column]:
        """Each column in full, as text. One of `scores` may come as numbers, which is faster."""
        matches = [self.positions_of(name) for name in names]
        positions = sorted(set().union(*matches))
        # Beside semicolons, 1.234 may be 1234.
        numbers = {self.positions_of(name)[0] for name in scores if self.separator not in (";", None)}
        numbers -= {self._simplest_column, *matches[0], *(at for each in matches if len(each) > 1 for at in each)}
        if any(
            at not in self._loaded or (self._loaded[at].cells.dtype != object and at not in numbers) for at in positions
        ):
            self._loaded = {}
            self._loaded = self._load(positions, matches[0][0], numbers) or self._load(positions, matches[0][0], set())
        for name, (first, *duplicates) in zip(names, matches, strict=True):
            if any((self._loaded[first].cells != self._loaded[other].cells).any() for other in duplicates):
                raise ValueError(f"More than one column is called {name!r}. Rename all but the one that you mean.")
        return [self._loaded[first] for first, *_ in matches]

    def _load(self, positions: list[int], classes: int, numbers: set[int]) -> dict[int, Column]:
        """One pass through the file. It gives nothing if one of `numbers` holds anything but plain numbers."""
        row_numbers, labels = [], set[str]()
        parts: dict[int, list[NDArray[Any]]] = {position: [] for position in positions}
        for block in self._cases(numbers):
            row_numbers.append(block.row_numbers)
            for position, so_far in parts.items():
                cells = block.columns[position]
                if (part := plain_numbers(cells) if position in numbers else cells) is None:
                    return {}
                so_far.append(part)
            known = len(labels)
            labels.update(block.columns[classes][: 2 * MAX_CLASSES].tolist())
            if len(labels) > known:
                check_label_count(self._names[classes], labels)
        if not sum(map(len, row_numbers)):
            raise ValueError("There are no cases below the header.")
        rows = np.concatenate(row_numbers)
        return {at: Column(self._names[at], np.concatenate(each), rows) for at, each in parts.items()}

    def samples(self) -> dict[str, Counter[str]]:
        """Each column's first few distinct values, counted. A sorted file may keep its second class until the end."""
        counts = {position: Counter[str]() for position in self._names}
        for block in self._cases():
            for position, seen in counts.items():
                for cell in block.columns[position] if len(seen) < SAMPLE_SIZE else ():
                    seen[cell[:PREVIEW_CELL_LENGTH]] += 1
                    if len(seen) == SAMPLE_SIZE:
                        break
        return dict(zip(self.names, counts.values(), strict=True))

    def _cases(self, numbers: Collection[int] = ()) -> Iterator[Block]:
        """The rows that are cases, each with a cell for every column."""
        remarks: defaultdict[str, list[int]] = defaultdict(list)
        held: list[Block] = []  # until it is known whether these are the last rows, which may be totals
        for block in self._blocks(remarks, numbers):
            if len(block.row_numbers) > MAX_SUMMARY_ROWS:
                yield from held
                held = []
            held.append(block)
        ends = [block.take(slice(-MAX_SUMMARY_ROWS, None)) for block in held]
        last_rows = {int(row): end.row(at) for end in ends for at, row in enumerate(end.row_numbers)}
        totals = list(last_rows)[len(last_rows) - count_summary_rows(list(last_rows.values()), self._preview) :]
        refuse_totals_among_cases(remarks, totals)
        self._note_left_out(totals, "summing up the others")
        yield from (block.take(~np.isin(block.row_numbers, totals)) for block in held)
        for reason in ("with nothing under the header", "repeating the header"):
            self._note_left_out(remarks[reason], reason)

    def _blocks(self, remarks: defaultdict[str, list[int]], numbers: Collection[int]) -> Iterator[Block]:
        width = max(self._names) + 1
        source = self._read_rows(numbers) if numbers else self._read_rows()
        for is_block, parts in groupby(source, lambda part: isinstance(part, Block)):
            if is_block:
                for block in cast("Iterator[Block]", parts):
                    is_case = block.row_numbers >= self._first_case
                    for at in np.flatnonzero(is_case & self._is_unusual(block)).tolist():
                        is_case[at] = self._is_case(int(block.row_numbers[at]), block.row(at), remarks)
                    yield block if is_case.all() else block.take(is_case)
                continue
            cases = (
                (row, (cells + [""] * width)[:width])
                for row, cells in cast("Iterator[Row]", parts)
                if row >= self._first_case and self._is_case(row, cells, remarks)
            )
            while batch := list(islice(cases, 1 + BLOCK_CELLS // width)):
                row_numbers, rows = zip(*batch, strict=True)
                yield Block(np.array(row_numbers, np.int32), [column.copy() for column in np.array(rows, object).T])

    def _is_unusual(self, block: Block) -> Booleans:
        """The rows that `_is_case` must look at. Whole columns are tested first, because that is much faster."""
        is_unusual: Booleans = np.zeros(len(block.row_numbers), bool)
        for column in block.columns[self._width :]:
            if np.count_nonzero(column):
                is_unusual |= column != ""
        for column in block.columns[: self._width] if self._has_quotes else ():
            if isinstance(column[0], str) and "\n" in "".join(column.tolist()):
                is_unusual |= ["\n" in cell for cell in column]
        first = block.columns[min(self._names)]
        if isinstance(first[0], str) and "total" in "".join(first.tolist()).lower():
            is_unusual |= [bool(TOTAL_ANYWHERE.fullmatch(cell)) for cell in first]
        # Any one column shows where a row may be empty or may repeat the header.
        cells = block.columns[self._simplest_column].tolist()
        name = "".join(self._header[self._simplest_column : self._simplest_column + 1])
        if suspects := {cell for cell in set(cells) if not cell.strip() or (name and name in cell)}:
            is_unusual |= [cell in suspects for cell in cells]
        return is_unusual

    def _is_case(self, row: int, cells: list[str], remarks: defaultdict[str, list[int]]) -> bool:
        inside, beyond = "".join(cells[: self._width]), "".join(cells[self._width :])
        if self.separator and beyond.strip():
            raise OptionNeededError(
                f"Row {row} has more cells than there are columns. Either a column has no name, or a value holds a "
                f"quotation mark, or holds {self.separator!r} with no quotes around it, as a decimal comma might. "
                "Correct that, or save as xlsx.",
                "separator",
            )
        if not inside.strip():
            if beyond.strip():
                remarks["with nothing under the header"].append(row)
            return row in self._empty_cases
        if self.separator == " " and len(cells) < self._width:
            problem = f"Row {row} is short of cells. With spaces between them, there is no telling which is empty."
            raise OptionNeededError(f"{problem} {FORMAT_ADVICE}", "separator")
        if self.separator and "\n" in inside and self._hides_rows(cells[: self._width], self.separator):
            raise ValueError(
                f"A quoted cell in row {row} holds lines that look like rows, so those cases would not be counted. "
                "Remove the quotation mark that opens it. If the lines do belong in that cell, save the table as xlsx."
            )
        if TOTAL_ANYWHERE.fullmatch(opening := "".join(cells[min(self._names) :][:1])):
            remarks[opening.strip()].append(row)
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
                looks_like_number(new) if looks_like_number(old) else new.strip().casefold() in self._known_cells
                for old, new in zip(cells, line, strict=False)
            )
            return similar_cells >= max(2, sum(map(looks_like_number, cells)))

        return sum(fits(line.split(separator)) for line in separator.join(cells).split("\n")) >= 2

    def _note_left_out(self, rows: list[int], reason: str) -> None:
        if len(rows) == 1:
            self.notes[reason] = f"Row {rows[0]}, {reason}, was left out."
        elif rows:
            self.notes[reason] = f"{len(rows):,} rows {reason} were left out, the first being row {rows[0]}."
