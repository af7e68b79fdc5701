"""The rows of a CSV file, or of any text with a separator between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, product

import pandas as pd

from edumetrics.io.errors import OptionNeededError
from edumetrics.io.sources import Row, Source
from edumetrics.io.text import Text
from edumetrics.metrics.labels import clean_text

SEPARATORS = "\t;|, "  # a tie goes to the first, which is the least likely to be part of a value
QUOTED_CELL = r'(?<![^\t;|, \n])"[^"]*(?:""[^"]*)*(?:"|\Z)'
END_OF_FILE = "\uffff"  # a last line of our own, which ends up inside the cell if a quote is never closed


class DelimitedText(Source):
    separator: str

    def __init__(self, text: Text, separator: str) -> None:
        self._text, self.separator = text, separator

    def rows(self) -> Iterator[Row]:
        """Finding the header needs each row's true length, and pandas pads short rows."""
        csv.field_size_limit(max(csv.field_size_limit(), len(self._text.data) + 1))
        reader = csv.reader(chain(self._text.open(), [END_OF_FILE]), delimiter=self.separator, skipinitialspace=True)
        for number, cells in enumerate(reader, start=1):
            if cells == [END_OF_FILE]:
                return
            if cells and cells[-1].endswith(END_OF_FILE):
                raise ValueError(f"Row {number} has a stray quote, which opens a cell that is never closed. Remove it.")
            yield number, cells

    def chunks(self, width: int, size: int) -> Iterator[pd.DataFrame]:
        last_read = 0
        if self.separator.isascii():  # pandas's fast parser takes no other
            _, first_cells = next(self.rows())
            with suppress(pd.errors.ParserError):
                for chunk in pd.read_csv(
                    self._text.open(),
                    sep=self.separator,
                    names=range(max(width, len(first_cells)) + 1),
                    index_col=False,
                    dtype=object,
                    na_filter=False,
                    skip_blank_lines=False,
                    skipinitialspace=True,
                    chunksize=size,
                ):
                    chunk.index += 1
                    last_read += len(chunk)
                    yield chunk
                return
        # pandas stops at an unclosed quote, at a row that is too long, and in version 2 at many short rows.
        # The extra cells may all be empty, so read the remaining rows singly and let the table judge them.
        for chunk in super().chunks(width, size):
            yield chunk.loc[last_read + 1 :]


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
