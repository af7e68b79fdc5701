"""The table in a file: its columns, and its rows of cases."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np

from edumetrics._text import listed
from edumetrics.io import files
from edumetrics.io.cells import Column, is_number, tidy
from edumetrics.io.files import Rows, Unclear
from edumetrics.io.headers import Top

SAMPLE = 50  # different values, from each column
TOTALS = r"(?i)(grand )?totals?:?|sum|mean|average|median|count|min|max|all|overall"
FOREIGN = {"Parquet": r"PAR1[\x15\0]", "ARFF": r"(?i)(?:\s|%.*\n)*@relation\s", "JSON": r"\s*\[\s*[{\[]"}


def read_table(
    data: bytes,
    path: str,
    wanted: Sequence[str] = (),
    *,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> "Table":
    """The table in a file's contents. The names of `wanted` columns help to find its sheet and its header."""
    encoding = files.known_encoding(encoding) if encoding else None
    if separator is not None and not (isinstance(separator, str) and re.fullmatch(r'[^\w"\r\n]', separator)):
        raise Unclear(f"{separator!r} cannot be a separator.", "separator", "Give one mark, such as separator=';'.")
    if data.startswith(b"PK\x03\x04"):
        return Table(choose_sheet(files.sheets(data), wanted, sheet), path, None, wanted, header)
    start = "".join(islice(files.lines_of(data, encoding), min(200, 3 + data.count(b"\n", 0, 200_000))))
    for kind, opening in FOREIGN.items():
        if re.match(opening, start):
            raise files.needs_converting(kind, path)
    if "\0" in start.partition("\n")[0] or data.startswith(b"\x89"):
        advice = "Or name its encoding, as in encoding='utf-16-le'."
        raise Unclear(f"This does not read as text. {files.FORMATS}", "encoding", advice)
    if re.match(r'\s*\{\s*"', start):
        return Table(files.json_rows(data, encoding, path), path, None, wanted, header=True)
    separator = separator or files.separator_in(start)
    return Table(partial(files.divided_rows, data, encoding, separator), path, separator, wanted, header)


def choose_sheet(sheets: dict[str, Rows], wanted: Sequence[str], sheet: str | None) -> Rows:
    if sheet is not None and sheet not in sheets:
        raise Unclear(f"There is no sheet called {sheet!r}. The sheets are {listed(sheets, 20)}.", "sheet")
    tops = {name: Top(rows) for name, rows in sheets.items() if sheet in (None, name)}
    named = [name for name, top in tops.items() if top.row_naming(wanted)]
    tables = [name for name, top in tops.items() if len(top.rows) > 1 and max(map(len, top.rows.values())) > 1]
    if len(fitting := named or tables or list(tops)[:1]) > 1:
        advice = f"Save it on its own, or name it: sheet={fitting[0]!r}."
        raise Unclear(f"The sheets {listed(fitting)} could each be the one.", "sheet", advice)
    return sheets[fitting[0]]


class Table:
    """Keeps only the columns last asked for. `notes` say what is doubtful in its layout."""

    def __init__(self, read: Rows, path: str, separator: str | None, wanted: Sequence[str], header: bool | None):
        self.file, self.separator, self._read, self._top = Path(path).name, separator, read, Top(read)
        top, named = self._top, None if header is False else self._top.row_naming(wanted)
        first = next(iter(top.rows), 0) if 0 in top.rows else top.first_row() if named is None else named
        if top.is_orange(first):
            raise files.needs_converting("Orange", path)
        self.has_header = (named is not None or top.holds_names(first)) if header is None else header
        self._header, self._start = top.rows[first] if self.has_header else [], first + self.has_header
        below = [cells for number, cells in top.rows.items() if number >= self._start]
        if not below:
            raise ValueError(f"There are no rows below the header, which is row {first}.")
        self.notes: dict[str, str] = {}
        names = self._names_over(below)
        used = [place for place, cells in enumerate(zip_longest(names, *below)) if any(cells)]
        self._width = max(place for place in used if not names or any(names[place:])) + 1
        names = names + [""] * (used[-1] + 1 - len(names))
        self.names, self._places = [names[at] or f"column {n}" for n, at in enumerate(used, start=1)], used
        if header is None and not self.has_header:
            self.notes["header"] = f"Row {first} was read as a case, since the file seems to have no header."
        elif header is None and named is None and not (top.names_numbers(first) or top.has_usual_name(first)):
            self.notes["header"] = f"Row {first} was taken to name the columns, and was not counted as a case."
        self._may_repeat = self.has_header and top.is_unlike_any_case(first)
        if above := [row for row in top.rows if row < first and sum(top.data_in(row)) >= 2]:
            self.notes["above"] = left_out(above, "above the header")
        self._kept: dict[int, Column] = {}

    def _names_over(self, below: list[list[str]]) -> list[str]:
        """R leaves its row names out of the header, and NumPy starts it with a #."""
        if self._header[:1] == ["#"] and {len(cells) for cells in below} == {len(self._header) - 1}:
            return self._header[1:]
        firsts = {cells[0] for cells in below if len(cells) == len(self._header) + 1 and cells[-1]}
        are_row_names = len(firsts) == len(below) and (self.separator == " " or all(map(str.isdigit, firsts)))
        if self._header and self.separator not in (",", None) and are_row_names:
            self.notes["R"] = "The header is one name short, so the first column was taken to be row numbers."
            return ["", *self._header]
        return self._header

    def places_of(self, name: str) -> list[int]:
        wanted, pairs = tidy(str(name)), list(zip(self._places, self.names, strict=True))
        places = [place for place, each in pairs if each == wanted]
        if places := places or [place for place, each in pairs if each.casefold() == wanted.casefold()]:
            return places
        names = listed(self.names, 50)
        if not self.has_header:
            problem = f"Row {self._start} looks like data, so there seems to be no header, and no column {name!r}."
            raise Unclear(f"{problem} Add a row of names, or choose from {names}.", "header")
        raise ValueError(f"There is no column called {name!r}. The columns are {names}.")

    def columns(self, names: Sequence[str]) -> list[Column]:
        """Each column in full, from one pass through the file."""
        wanted = [self.places_of(name) for name in names]
        places = list(dict.fromkeys(place for each in wanted for place in each))
        if not set(places) <= set(self._kept):
            self._kept = {}
            picked = ([str(number), *(cells[place] for place in places)] for number, cells in self._cases())
            blocks = [np.array(block, "T") for block in iter(lambda: list(islice(picked, 5000)), [])]
            if not blocks:
                raise ValueError("There are no cases below the header.")
            rows = np.concatenate([block[:, 0].astype(np.int32) for block in blocks])
            for at, place in enumerate(places, start=1):
                name = self.names[self._places.index(place)]
                self._kept[place] = Column(name, np.concatenate([block[:, at] for block in blocks]), rows)
        for name, (first, *twins) in zip(names, wanted, strict=True):
            if any((self._kept[first].cells != self._kept[twin].cells).any() for twin in twins):
                raise ValueError(f"More than one column is called {name!r}. Rename all but the one that you mean.")
        return [self._kept[first] for first, *_ in wanted]

    def samples(self) -> dict[str, Counter[str]]:
        """Each column's first few different values, counted. A sorted file may keep its second class until the end."""
        counts = {place: Counter[str]() for place in self._places}
        unfinished = dict(counts)
        for _, cells in self._cases():
            for place, seen in list(unfinished.items()):
                seen[cells[place][:500]] += 1
                if len(seen) == SAMPLE:
                    del unfinished[place]
        return dict(zip(self.names, counts.values(), strict=True))

    def _cases(self) -> Iterator[tuple[int, list[str]]]:
        strays, repeats, merged, width = list[int](), list[int](), list[int](), self._width
        last = 0, list[str]()
        for number, cells in self._read():
            if number < self._start or not (text := "".join(cells)).strip():
                continue
            if self.separator and "\n" in text and self._hides_rows(cells):
                merged.append(number)
            if self.separator and len(cells) != width:
                self._refuse_uneven(number, cells)
            if self._may_repeat and self._header[-1] in text and list(map(tidy, cells)) == self._header:
                repeats.append(number)
            elif len(cells) > width and not "".join(cells[:width]).strip():
                strays.append(number)
            else:
                yield (last := (number, cells + [""] * (self._places[-1] + 1 - len(cells))))
        opening = next((cell for cell in last[1] if cell), "").strip()
        if (
            re.fullmatch(TOTALS, opening)
            and sum(n for (_, cell), n in self._top.seen.items() if cell == opening.casefold()) < 2
        ):
            self.notes["totals"] = f"Row {last[0]} starts with {opening!r}. If it sums up the others, remove it."
        for rows, reason in ((strays, "with nothing under the header"), (repeats, "repeating the header")):
            if rows:
                self.notes[reason] = left_out(rows, reason)
        if merged:
            self.notes["merged"] = (
                f"A quoted cell in row {merged[0]} holds lines that look like rows"
                f"{f', as do {len(merged) - 1:,} more' if merged[1:] else ''}. "
                "If the quote is a stray one, those cases were not counted: remove it."
            )

    def _refuse_uneven(self, number: int, cells: list[str]) -> None:
        if "".join(cells[self._width :]).strip():
            raise Unclear(
                f"Row {number} has more cells than there are columns. Either a column has no name, or a value holds a "
                f"stray quote, or holds {self.separator!r} with no quotes around it, as a decimal comma might. "
                "Mend that, or save as xlsx.",
                "separator",
            )
        if self.separator == " " and len(cells) < self._width:
            problem = f"Row {number} is short of cells. With spaces between them, there is no telling which is empty."
            raise Unclear(f"{problem} {files.FORMATS}", "separator")

    def _hides_rows(self, cells: list[str]) -> bool:
        """Whether, without its quotes, this row would be several that fit the table."""

        def fits(line: list[str]) -> bool:
            pairs = enumerate(zip(cells, line, strict=False))
            alike = sum(is_number(b) if is_number(a) else (at, b.casefold()) in self._top.seen for at, (a, b) in pairs)
            return len(line) == len(cells) and alike >= max(2, sum(map(is_number, cells)))

        mark = str(self.separator)
        lines = [line.split(mark) for line in mark.join(cells).split("\n")]
        return sum(fits(line) for line in lines if len(line) == len(cells)) >= 2


def left_out(rows: list[int], reason: str) -> str:
    if len(rows) == 1:
        return f"Row {rows[0]}, {reason}, was left out."
    return f"{len(rows):,} rows {reason} were left out, the first being row {rows[0]}."
