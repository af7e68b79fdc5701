"""Which format a file is in, judged by its contents and never by its name."""

import re
from collections.abc import Sequence
from itertools import islice

from edumetrics._text import listed
from edumetrics.io import files
from edumetrics.io.delimited import DelimitedText, find_separator
from edumetrics.io.errors import OptionNeededError
from edumetrics.io.headers import PREVIEW_ROWS, Preview
from edumetrics.io.sources import JsonLines, Sheet, read_sheets
from edumetrics.io.tables import Table
from edumetrics.io.text import decode

BINARY_SIGNATURES = (b"\x89", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")  # PNG and HDF5, xls, gzip
OTHER_TEXT_FORMATS = {"ARFF": r"(?i)(?:\s|%.*\n)*@relation\s", "JSON": r"\s*\[\s*[{\[]"}


def read_table(
    data: bytes,
    path: str,
    wanted: Sequence[str] = (),
    *,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Table:
    """The table in a file's contents. The names of `wanted` columns help to find its sheet and its header."""
    if separator is not None and not (isinstance(separator, str) and re.fullmatch(r'[^\w"\r\n]', separator)):
        advice = "Give one character, such as separator=';'."
        raise OptionNeededError(f"{separator!r} cannot be a separator.", "separator", advice)
    if data.startswith(b"PK\x03\x04"):
        return Table(choose_sheet(read_sheets(data), wanted, sheet), path, wanted, header)
    if data.startswith((b"PAR1\x15", b"PAR1\0")):
        raise files.conversion_error("Parquet", path)
    if data.startswith(BINARY_SIGNATURES) or "\0" in (text := decode(data, encoding)).open().readline():
        advice = "Or name its encoding, as in encoding='utf-16-le'."
        raise OptionNeededError(f"This does not read as text. {files.FORMAT_ADVICE}", "encoding", advice)
    first_lines = "".join(islice(text.open(), PREVIEW_ROWS))
    for kind, opening in OTHER_TEXT_FORMATS.items():
        if re.match(opening, first_lines):
            raise files.conversion_error(kind, path)
    if re.match(r'\s*\{\s*"', first_lines):
        return Table(JsonLines(text, path), path, wanted, header=True)
    return Table(DelimitedText(text, separator or find_separator(first_lines, wanted)), path, wanted, header)


def choose_sheet(sheets: dict[str, Sheet], wanted: Sequence[str], chosen: str | None) -> Sheet:
    if chosen is not None and chosen not in sheets:
        raise OptionNeededError(f"There is no sheet called {chosen!r}. The sheets are {listed(sheets, 20)}.", "sheet")
    previews = {name: Preview(sheet) for name, sheet in sheets.items() if chosen in (None, name)}
    with_columns = [name for name, preview in previews.items() if preview.find_row_with(wanted)]
    lengths = {name: [len(cells) for cells in preview.rows.values()] for name, preview in previews.items()}
    with_table = [name for name, rows in lengths.items() if len(rows) > 1 and max(rows) > 1]
    candidates = with_columns or with_table or list(previews)[:1]
    if len(candidates) > 1:
        advice = f"Save it on its own, or name it: sheet={candidates[0]!r}."
        raise OptionNeededError(f"The sheets {listed(candidates)} could each be the one.", "sheet", advice)
    return sheets[candidates[0]]
