"""A file's rows, as text. They are read one at a time, so that memory follows the columns that are kept."""

import codecs
import csv
import json
import re
import secrets
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import Any

import clevercsv
from bs4.dammit import UnicodeDammit

Rows = Callable[[], Iterator[tuple[int, list[str]]]]
"""Starts from the top each time, and numbers the rows as a spreadsheet would."""

MOST_BYTES = 500_000_000
FORMATS = "Save it as CSV, TSV or xlsx."
CONVERSIONS = {
    "Parquet": "pd.read_parquet({path})",
    "ARFF": "from scipy.io import arff; pd.DataFrame(arff.loadarff({path})[0])"
    ".map(lambda cell: cell.decode() if isinstance(cell, bytes) else cell)",
    "Orange": "pd.read_csv({path}, sep=None, engine='python', skiprows=[1, 2])",
    "JSON": "pd.read_json({path})",
    "split JSON": "pd.read_json({path}, orient='split')",
}


class Unclear(ValueError):
    """A problem that one more argument would settle. The workbench has a field for each, and gives its own advice."""

    def __init__(self, problem: str, argument: str = "", advice: str = "") -> None:
        super().__init__(f"{problem} {advice}".strip())
        self.problem, self.argument = problem, argument


def contents(path: str | Path) -> bytes:
    if not isinstance(path, str | Path):
        raise ValueError(f"path is a {type(path).__name__}. Give a file's name or, for columns, use Scores(...).")
    file = Path(path).expanduser()
    if not file.is_file():
        raise ValueError(f"There is no file at {str(path)!r}. Check the spelling. Paths start from {Path.cwd()}.")
    refuse_large(file.stat().st_size)
    return file.read_bytes()


def refuse_large(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"The file holds {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:,.0f} MB. "
            "Keep only the labels and the scores, or take a random sample of the rows."
        )


def needs_converting(kind: str, path: str) -> ValueError:
    fault = "in Orange's format, which has two more header rows" if kind == "Orange" else f"in the {kind} format"
    line = f"import pandas as pd; {CONVERSIONS[kind].format(path=repr(path))}.to_csv('converted.csv', index=False)"
    return ValueError(f"This file is {fault}. Run this line in a cell, and then open converted.csv:\n{line}")


def sheets(data: bytes) -> dict[str, Rows]:
    import openpyxl
    from openpyxl.cell.cell import ERROR_CODES

    damaged, blank = ValueError(f"This is a damaged workbook, or some other zip file. {FORMATS}"), {None, *ERROR_CODES}
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(BytesIO(data)).infolist())
        if unpacked <= MOST_BYTES:
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    except Exception as error:  # openpyxl has no one error for a damaged workbook
        raise damaged from error
    refuse_large(unpacked)

    def rows_of(sheet: Any) -> Iterator[tuple[int, list[str]]]:
        sheet.reset_dimensions()  # or one far-off cell would make every row that wide
        try:
            for number, row in enumerate(sheet.values, start=1):
                yield number, ["" if cell in blank else str(cell) for cell in row]
        except Exception as error:
            raise damaged from error

    return {sheet.title: partial(rows_of, sheet) for sheet in book.worksheets}


def lines_of(data: bytes, encoding: str | None) -> Iterator[str]:
    sample = next(filterfalse(bytes.isascii, BytesIO(data)), b"ASCII reads alike in all of them")
    sample += bytes(-len(sample) % 4)  # a whole number of characters, in UTF-16 and UTF-32 too
    found = UnicodeDammit(sample, [encoding] if encoding else [], user_encodings=["utf-8", "cp1252"]).original_encoding
    text = TextIOWrapper(BytesIO(data), found, errors="backslashreplace")
    return chain([text.readline().removeprefix("\ufeff")], text)


def known_encoding(name: str) -> str:
    try:
        return codecs.lookup(TextIOWrapper(BytesIO(), name).encoding).name
    except (LookupError, TypeError):
        raise Unclear(f"There is no encoding called {name!r}.", "encoding", "Try encoding='cp1250'.") from None


def separator_in(top: str) -> str:
    outline = re.sub(r'[^,;\t| "\n]+', "1", top)  # what the words say would only mislead it
    if not (dialect := clevercsv.Sniffer().sniff(outline, delimiters=",;\t| ")) or not dialect.delimiter:
        raise Unclear(
            "The file is empty, or seems to have only one column. It needs one of labels and one of predictions.",
            "separator",
            "If it has them, say what divides them: separator=','.",
        )
    return str(dialect.delimiter)


def divided_rows(data: bytes, encoding: str | None, separator: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(data)))
    end = secrets.token_hex()  # a line of our own, which a quote that is never closed will swallow
    lines = chain(lines_of(data, encoding), [end])
    for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), start=1):
        if row == [end]:
            return
        if row and row[-1].endswith(end):
            raise ValueError(f"Row {number} has a stray quote, which opens a cell that is never closed. Remove it.")
        yield number, row


def json_rows(data: bytes, encoding: str | None, path: str) -> Rows:
    """JSON Lines, under a row 0 that holds every key."""

    def records() -> Iterator[tuple[int, dict[str, Any]]]:
        for number, line in enumerate(lines_of(data, encoding), start=1):
            try:
                record = json.loads(line) if line.strip() else {}
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                broken = ValueError(f"Line {number} is not one whole JSON record. Mend it, or remove it.")
                raise needs_converting("JSON", path) if number == 1 else broken
            yield number, dict(flattened(record))

    def rows() -> Iterator[tuple[int, list[str]]]:
        yield 0, keys
        for number, record in records():
            yield number, ["" if (cell := record.get(key)) is None else str(cell) for key in keys]

    first, *second = islice((record for _, record in records() if record), 2)
    if not second:  # one object that holds the whole table
        raise needs_converting("split JSON" if {"columns", "data"} <= first.keys() else "JSON", path)
    keys = list({key: None for _, record in records() for key in record})
    return rows


def flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        yield from flattened(value, f"{prefix}{key}.") if isinstance(value, dict) and value else [(prefix + key, value)]
