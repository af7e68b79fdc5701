"""The rows of a CSV file, or of any text with a separator between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import chain, groupby, islice, product
from typing import Any

import numpy as np
import pandas as pd

from edumetrics.io.errors import OptionNeededError
from edumetrics.io.headers import PREVIEW_ROWS, Block, Row
from edumetrics.io.text import Text
from edumetrics.metrics.labels import clean_text

SEPARATORS = "\t;|, "  # a tie goes to the first, which is the least likely to be part of a value
QUOTED_CELL = r'(?<![^\t;|, \n])"[^"]*(?:""[^"]*)*(?:"|\Z)'
END_OF_FILE = "\uffff"  # a last line of our own, which ends up inside the cell if a quote is never closed
CHUNK_CHARACTERS = 2_000_000
IS_PANDAS_EXACT = tuple(map(int, pd.__version__.split(".")[:2])) >= (3, 1)  # before that, it rounds the last digit
EXACT_NUMBERS: dict[str, Any] = {} if IS_PANDAS_EXACT else {"float_precision": "round_trip"}


def padded_rows(text: Text, separator: str, numbers: Collection[int] = ()) -> Iterator[Row | Block]:
    """Every row, parsed by pandas a chunk at a time. Short rows may be padded with empty cells.

    The columns at the positions in `numbers` come as numbers in each chunk where that is all they hold.
    """
    first_rows = [cells for _, cells in islice(exact_rows(text, separator), PREVIEW_ROWS)]
    width = max(map(len, first_rows)) + 1
    row_size = sum(map(len, chain(*first_rows))) // len(first_rows) + 10 * width
    number = 0
    # pandas is faster on bytes. It needs valid UTF-8, and does not always end a line at "\r" alone.
    is_plain = (
        text.encoding == "utf-8"
        and text.errors == "strict"
        and (b"\r" not in text.data or not re.search(b"\r(?!\n)", text.data))
    )
    # Padding would hide a missing cell between spaces. pandas needs an ASCII separator, and cuts a cell at a NUL.
    if separator != " " and separator.isascii() and b"\0" not in text.data:
        with suppress(pd.errors.ParserError):
            for chunk in pd.read_csv(
                BytesIO(text.data) if is_plain else text.open(),
                sep=separator,
                names=range(width),
                index_col=False,
                dtype={position: object for position in range(width) if position not in numbers},
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
                chunksize=1 + CHUNK_CHARACTERS // row_size,
                **EXACT_NUMBERS,
            ):
                row_numbers = np.arange(number + 1, number + len(chunk) + 1, dtype=np.int32)
                yield Block(row_numbers, [chunk[position].to_numpy() for position in chunk])
                number += len(chunk)
            return
    # pandas stops at an unclosed quote, at a long row whose extra cells may be empty, and in version 2 at short rows.
    yield from islice(exact_rows(text, separator), number, None)


def exact_rows(text: Text, separator: str) -> Iterator[Row]:
    """Every row at its true length, which pandas does not give and the search for the header needs."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text.data) + 1))
    reader = csv.reader(chain(text.open(), [END_OF_FILE]), delimiter=separator, skipinitialspace=True)
    for number, cells in enumerate(reader, start=1):
        if cells == [END_OF_FILE]:
            return
        if cells and cells[-1].endswith(END_OF_FILE):
            raise ValueError(f"Row {number} has a quotation mark that opens a cell, and is never closed. Remove it.")
        yield number, cells


def find_separator(first_lines: str, wanted: Sequence[str]) -> str:
    """The separator that reveals the wanted column names, or else the one that gives the longest table."""
    names = {clean_text(str(name)).casefold() for name in wanted}
    for separator, line in product(SEPARATORS, first_lines.casefold().split("\n")):
        if names and names <= {cell.strip('" ') for cell in line.split(separator)}:
            return separator
    lines = re.sub(QUOTED_CELL, "x", first_lines).split("\n")
    lines = [line.strip(" ") for line in lines if line.strip() and not line.startswith("# ")]
    shapes = {separator: table_shape(lines, separator) for separator in SEPARATORS}
    if max(shapes.values()) == (0, 0):
        raise OptionNeededError(
            "The file is empty, or seems to have only one column. It needs one of labels and one of predictions.",
            "separator",
            "If it has them, say what divides them: separator=','.",
        )
    return max(shapes, key=shapes.__getitem__)


def table_shape(lines: list[str], separator: str) -> tuple[int, int]:
    """The number of equally long rows in an unbroken run of lines that hold the separator, and its count in each."""
    if separator == " ":
        lines = [re.sub(" +", " ", line) if could_be_space_separated(line) else "" for line in lines]
    runs = [Counter(run) for is_split, run in groupby((line.count(separator) for line in lines), bool) if is_split]
    return max(((rows, count) for run in runs for count, rows in run.items()), default=(0, 0))


def could_be_space_separated(line: str) -> bool:
    """Beside another separator, spaces are part of the values, unless they set a number apart."""
    if re.search(r"\t|[;|,] ", line):
        return False
    return not re.search("[;|,]", line) or any(re.fullmatch(r"-?\d+([.,]\d+)?", word) for word in line.split())
