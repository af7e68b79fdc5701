"""From a file to its table. The format is judged by the contents, and never by the name."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from edumetrics._text import listed
from edumetrics.io.delimited import exact_rows, find_separator, padded_rows
from edumetrics.io.errors import FORMAT_ADVICE, OptionNeededError, check_size, conversion_error
from edumetrics.io.headers import PREVIEW_ROWS, Preview, RowReader
from edumetrics.io.sources import json_keys, json_rows, read_sheets
from edumetrics.io.tables import Table
from edumetrics.io.text import decode

BINARY_SIGNATURES = (b"\x89", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")  # PNG and HDF5, xls, gzip
NOT_TEXT = f"This does not read as text: it is a binary file. {FORMAT_ADVICE}"
OTHER_TEXT_FORMATS = {"ARFF": r"(?i)(?:\s|%.*\n)*@relation\s", "JSON": r"\s*\[\s*[{\[]"}


def read_bytes(path: str | Path) -> bytes:
    if not isinstance(path, str | Path):
        raise ValueError(f"path is a {type(path).__name__}. Give a file's name or, for columns, use Scores(...).")
    file = Path(path).expanduser()
    if not file.is_file():
        raise ValueError(f"There is no file at {str(path)!r}. Check the spelling. Paths start from {Path.cwd()}.")
    check_size(file.stat().st_size)
    return file.read_bytes()


def read_table(
    data: bytes,
    path: str | Path,
    wanted: Sequence[str] = (),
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
        read_rows = choose_sheet(read_sheets(data), wanted, sheet)
        return Table(Preview(read_rows()), read_rows, path, wanted, header)
    if data.startswith((b"PAR1\x15", b"PAR1\0")):
        raise conversion_error("Parquet", path)
    if data.startswith(BINARY_SIGNATURES):
        raise ValueError(NOT_TEXT)
    text = decode(data, encoding)
    first_lines = "".join(islice(text.open(), PREVIEW_ROWS))
    require_text(first_lines[:10_000])
    if re.match(r'(?m)[^"]*?^```', first_lines):
        raise ValueError("The data is inside a Markdown code fence. Remove the ``` lines, and any text outside them.")
    for kind, opening in OTHER_TEXT_FORMATS.items():
        if re.match(opening, first_lines):
            raise conversion_error(kind, path)
    if re.match(r'\s*\{\s*"', first_lines):
        read_rows = partial(json_rows, text, json_keys(text, path), path)
        return Table(Preview(read_rows(), text=text), read_rows, path, wanted, header=True)
    separator = separator or find_separator(first_lines, wanted)
    preview = Preview(exact_rows(text, separator), separator, text)
    return Table(preview, partial(padded_rows, text, separator), path, wanted, header)


def require_text(start: str) -> None:
    if 4 * start.count("\0") > len(start):
        problem = "This does not read as text. It may be UTF-16 that is damaged, or has no byte-order mark."
        raise OptionNeededError(problem, "encoding", "Name its encoding, as in encoding='utf-16-le'.")
    if 25 * len(re.findall(r"[\x01-\x08\x0e-\x1a\x7f]", start)) > len(start):
        raise ValueError(NOT_TEXT)


def choose_sheet(sheets: dict[str, RowReader], wanted: Sequence[str], chosen: str | None) -> RowReader:
    if chosen is not None and chosen not in sheets:
        raise OptionNeededError(f"There is no sheet called {chosen!r}. The sheets are {listed(sheets, 20)}.", "sheet")
    previews = {name: Preview(read_rows()) for name, read_rows in sheets.items() if chosen in (None, name)}
    with_columns = [name for name, preview in previews.items() if preview.find_row_with(wanted)]
    lengths = {name: [len(cells) for cells in preview.rows.values()] for name, preview in previews.items()}
    with_table = [name for name, rows in lengths.items() if len(rows) > 1 and max(rows) > 1]
    candidates = with_columns or with_table or list(previews)[:1]
    if len(candidates) > 1:
        advice = f"Save it on its own, or name it: sheet={candidates[0]!r}."
        raise OptionNeededError(f"The sheets {listed(candidates)} could each be the one.", "sheet", advice)
    return sheets[candidates[0]]
