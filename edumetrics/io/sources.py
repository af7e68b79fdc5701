"""The rows of a workbook or a JSON Lines file. Every cell is text, and rows are numbered as in a spreadsheet."""

import json
import zipfile
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

from edumetrics.io import errors
from edumetrics.io.headers import PREVIEW_ROWS, Row, RowReader
from edumetrics.io.text import Text

MAX_LIST_ITEMS = 20  # or a list of a thousand numbers would become a thousand columns
UNSAVED_FORMULA = "=(no value)"
DAMAGED_WORKBOOK = f"This is a damaged workbook, or some other zip file. {errors.FORMAT_ADVICE}"


def read_sheets(data: bytes) -> dict[str, RowReader]:
    import openpyxl

    load = partial(openpyxl.load_workbook, read_only=True, keep_links=False)
    try:
        archive = zipfile.ZipFile(BytesIO(data))
        unpacked_size = sum(part.file_size for part in archive.infolist())
        if unpacked_size <= errors.MAX_FILE_BYTES:
            formulas = {sheet.title: find_formulas(sheet) for sheet in load(BytesIO(data)).worksheets}
            book = load(BytesIO(data), data_only=True)
            # A program that writes formulas does not compute them. It saves no value, or saves 0 and sets this flag.
            has_flag = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
            for sheet in book.worksheets:
                saved = {row[at] for number, row in first_rows(sheet) for at in formulas[sheet.title].get(number, ())}
                if not saved <= ({None, 0} if has_flag else {None}):
                    formulas[sheet.title] = {}
    except Exception as error:  # openpyxl has no one error for a damaged workbook
        raise ValueError(DAMAGED_WORKBOOK) from error
    errors.check_size(unpacked_size)
    return {sheet.title: partial(sheet_rows, sheet, formulas[sheet.title]) for sheet in book.worksheets}


def first_rows(worksheet: Any) -> Iterator[tuple[int, Any]]:
    worksheet.reset_dimensions()  # or one far-off cell would make every row that wide
    return enumerate(islice(worksheet.values, PREVIEW_ROWS), start=1)


def find_formulas(worksheet: Any) -> dict[int, list[int]]:
    """The positions of the formulas in each of the first rows."""
    rows = first_rows(worksheet)
    return {number: [at for at, cell in enumerate(row) if str(cell).startswith("=")] for number, row in rows}


def sheet_rows(worksheet: Any, unsaved_formulas: dict[int, list[int]]) -> Iterator[Row]:
    try:
        for number, row in enumerate(worksheet.values, start=1):
            cells = ["" if cell is None else str(cell) for cell in row]
            for at in unsaved_formulas.get(number, ()):
                cells[at] = UNSAVED_FORMULA
            yield number, cells
    except Exception as error:
        raise ValueError(DAMAGED_WORKBOOK) from error


def json_keys(text: Text, path: str | Path) -> list[str]:
    first, *second = islice(filter(None, json_records(text, path)), 2)
    if not second:  # one object holds the whole table
        raise errors.conversion_error("split JSON" if {"columns", "data"} <= first.keys() else "JSON", path)
    return list({key: None for record in json_records(text, path) for key in record})


def json_rows(text: Text, keys: list[str], path: str | Path) -> Iterator[Row]:
    """A row for each line, under a row 0 that holds the keys."""
    yield 0, keys
    for number, record in enumerate(json_records(text, path), start=1):
        yield number, ["" if value is None else str(value) for value in map(record.get, keys)]


def json_records(text: Text, path: str | Path) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(text.open(), start=1):
        try:
            yield dict(flatten(json.loads(line))) if line.strip() else {}
        except (ValueError, RecursionError, AttributeError):  # a list or a number has no items()
            broken = ValueError(f"Line {number} is not one whole JSON record. Correct it, or remove it.")
            raise errors.conversion_error("JSON", path) if number == 1 else broken from None


def flatten(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict) and value:
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
            if isinstance(value, list):
                yield from flatten({str(at): each for at, each in enumerate(value[:MAX_LIST_ITEMS])}, f"{prefix}{key}.")
