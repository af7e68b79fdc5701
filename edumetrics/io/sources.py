"""The rows of a workbook or a JSON Lines file. Every cell is text, and rows are numbered as in a spreadsheet."""

import json
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any

import pandas as pd

from edumetrics.io import files
from edumetrics.io.text import Text

Row = tuple[int, list[str]]
DAMAGED_WORKBOOK = f"This is a damaged workbook, or some other zip file. {files.FORMAT_ADVICE}"


class Source(ABC):
    """Rows that can be read again and again, a few at a time, so that only the columns in use stay in memory."""

    separator: str | None = None

    @abstractmethod
    def rows(self) -> Iterator[Row]:
        """Each row's number and its cells. Rows may differ in length."""

    def chunks(self, width: int, size: int) -> Iterator[pd.DataFrame]:
        """Frames of `size` rows, indexed by row number. Cells beyond `width` go into one or more extra columns."""
        rows = (
            (number, [*cells[:width], *[""] * (width - len(cells)), "".join(cells[width:])])
            for number, cells in self.rows()
            if any(cells)
        )
        while chunk := dict(islice(rows, size)):
            yield pd.DataFrame(list(chunk.values()), index=list(chunk), dtype=object)


class Sheet(Source):
    def __init__(self, worksheet: Any) -> None:
        self._worksheet = worksheet
        worksheet.reset_dimensions()  # or one far-off cell would make every row that wide

    def rows(self) -> Iterator[Row]:
        from openpyxl.cell.cell import ERROR_CODES

        blank = {None, *ERROR_CODES}
        try:
            for number, row in enumerate(self._worksheet.values, start=1):
                yield number, ["" if cell in blank else str(cell) for cell in row]
        except Exception as error:
            raise ValueError(DAMAGED_WORKBOOK) from error


def read_sheets(data: bytes) -> dict[str, Sheet]:
    import openpyxl

    try:
        unpacked_size = sum(part.file_size for part in zipfile.ZipFile(BytesIO(data)).infolist())
        if unpacked_size <= files.MAX_FILE_BYTES:
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    except Exception as error:  # openpyxl has no one error for a damaged workbook
        raise ValueError(DAMAGED_WORKBOOK) from error
    files.check_size(unpacked_size)
    return {worksheet.title: Sheet(worksheet) for worksheet in book.worksheets}


class JsonLines(Source):
    """One record on each line, under a row 0 that holds every key."""

    def __init__(self, text: Text, path: str) -> None:
        self._text, self._path = text, path
        first, *second = islice((record for _, record in self._records() if record), 2)
        if not second:  # one object holds the whole table
            raise files.conversion_error("split JSON" if {"columns", "data"} <= first.keys() else "JSON", path)
        self._keys = list({key: None for _, record in self._records() for key in record})

    def rows(self) -> Iterator[Row]:
        yield 0, self._keys
        for number, record in self._records():
            yield number, ["" if value is None else str(value) for value in map(record.get, self._keys)]

    def _records(self) -> Iterator[tuple[int, dict[str, Any]]]:
        for number, line in enumerate(self._text.open(), start=1):
            try:
                record = json.loads(line) if line.strip() else {}
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                broken = ValueError(f"Line {number} is not one whole JSON record. Correct it, or remove it.")
                raise files.conversion_error("JSON", self._path) if number == 1 else broken
            yield number, dict(flatten(record))


def flatten(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict) and value:
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
