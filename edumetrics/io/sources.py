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
from edumetrics.io.headers import Row, RowReader
from edumetrics.io.text import Text

DAMAGED_WORKBOOK = f"This is a damaged workbook, or some other zip file. {errors.FORMAT_ADVICE}"


def read_sheets(data: bytes) -> dict[str, RowReader]:
    import openpyxl

    try:
        unpacked_size = sum(part.file_size for part in zipfile.ZipFile(BytesIO(data)).infolist())
        if unpacked_size <= errors.MAX_FILE_BYTES:
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    except Exception as error:  # openpyxl has no one error for a damaged workbook
        raise ValueError(DAMAGED_WORKBOOK) from error
    errors.check_size(unpacked_size)
    return {worksheet.title: partial(sheet_rows, worksheet) for worksheet in book.worksheets}


def sheet_rows(worksheet: Any) -> Iterator[Row]:
    from openpyxl.cell.cell import ERROR_CODES

    worksheet.reset_dimensions()  # or one far-off cell would make every row that wide
    blank = {None, *ERROR_CODES}
    try:
        for number, row in enumerate(worksheet.values, start=1):
            yield number, ["" if cell in blank else str(cell) for cell in row]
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
