"""A CSV, TSV or xlsx file as grids of text, with the rows numbered as a spreadsheet numbers them."""

import csv
import re
import zipfile
from io import BytesIO, StringIO
from itertools import islice
from pathlib import Path

import pandas as pd
from bs4.dammit import UnicodeDammit

MOST_BYTES = 500_000_000
FORMATS = "Save it as CSV, TSV or xlsx."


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


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def sheets(data: bytes) -> dict[str, pd.DataFrame]:
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(BytesIO(data)).infolist())
        if unpacked <= MOST_BYTES:
            found = pd.read_excel(BytesIO(data), None, header=None, dtype=str, na_filter=False, engine="openpyxl")
    except Exception as error:  # openpyxl has no one error for a damaged workbook
        raise ValueError(f"This is a damaged workbook, or some other zip file. {FORMATS}") from error
    refuse_large(unpacked)
    return {str(name): numbered(grid) for name, grid in found.items()}


def decoded(data: bytes, encoding: str | None) -> str:
    text = UnicodeDammit(data, [encoding] if encoding else [], user_encodings=["utf-8", "cp1252"]).unicode_markup
    if text is None or "\0" in text:
        raise ValueError(f"This does not read as text. {FORMATS} Or name its encoding, as in encoding='utf-16-le'.")
    return text


def separator_in(text: str) -> str:
    lines = [line[:500] for line in text[:1_000_000].splitlines()[:100] if re.search("[,;\t|]", line)]
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", ";", "|", ","]  # beside any of the others, a comma is a decimal comma
    try:
        return sniffer.sniff("\n".join(lines[len(lines) // 2 :]), delimiters=",;\t|").delimiter  # below any title
    except csv.Error:
        raise ValueError(
            "The file is empty, has only one column, or has rows of uneven length. It needs a column of labels and "
            "one of predictions. If it has them, say what divides them: separator=','."
        ) from None


def grid_of(text: str, separator: str) -> pd.DataFrame:
    try:
        rows = csv.reader(StringIO(text[:1_000_000], newline=None), delimiter=separator, skipinitialspace=True)
        width = max(map(len, islice(rows, 1000)), default=1)
        options = {"sep": separator, "skip_blank_lines": False, "skipinitialspace": True, "na_filter": False}
        stream = BytesIO(f"{separator * width}\n{text}".encode())  # a blank row 0 sets the width
        return numbered(pd.read_csv(stream, header=None, dtype=str, **options).iloc[1:])  # type: ignore[call-overload]
    except (csv.Error, pd.errors.ParserError) as error:
        fault = re.sub(r"(?<=in line )\d+", lambda line: str(int(line[0]) - 1), str(error).strip())
        raise ValueError(f"A row has a stray quote or separator, so the file cannot be split. {fault}") from None


def numbered(grid: pd.DataFrame) -> pd.DataFrame:
    return grid.fillna("").set_axis(range(1, len(grid) + 1))
