"""A report's numbers as a table, and that table as CSV."""

import math
import re
import unicodedata
from collections.abc import Iterable

import pandas as pd

from edumetrics.reports.report.results import Results

TRUTH_VALUE_OR_DATE = re.compile(r"(?i)true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W\d]*\d")


def results_table(parts: Iterable[tuple[str, str, Results]]) -> pd.DataFrame:
    """Each part has a model's name, a group's name, and the results for them."""
    rows = [
        (model, group, metric, float(value), *(interval if math.isfinite(value) else (math.nan, math.nan)))
        for model, group, results in parts
        for metric, (value, interval) in results.items()
    ]
    return pd.DataFrame(rows, columns=["model", "group", "metric", "estimate", "low", "high"])


def as_csv(table: pd.DataFrame) -> str:
    """Without the byte-order mark at the start, Excel would not read the file as UTF-8."""
    safe = table.assign(model=table["model"].map(spreadsheet_text), group=table["group"].map(spreadsheet_text))
    return "\N{BYTE ORDER MARK}" + str(safe.to_csv(index=False, lineterminator="\r\n"))


def spreadsheet_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading a name as a formula, a number or a date. Quotes do not."""
    first_character = name.removeprefix("(")[:1] or " "
    starts_as_a_word = first_character.isalpha() or unicodedata.category(first_character) == "So"  # "So" has emoji
    return name if starts_as_a_word and not TRUTH_VALUE_OR_DATE.fullmatch(name.strip()) else f"'{name}"
