"""Turns a column of text into numbers or into labels, as the person who typed it meant them."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable

import pandas as pd

from edumetrics.io.tables import tidy
from edumetrics.metrics import inputs

Key = int | str
NO_VALUE = {"na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", "-", "–", "—", "."}


def written_with(decimal: str) -> str:
    """The pattern of a number with this decimal mark, and perhaps the other mark between its thousands."""
    point, thousands = re.escape(decimal), "[, '’]" if decimal == "." else "[. '’]"
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{thousands}[0-9]{{3}})+)"
    return rf"[-+]?(?:{whole}(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][-+]?[0-9]+| ?%)?"


def numbers(cells: "pd.Series[str]", separator: str | None, decimal: str | None = None) -> "pd.Series[float]":
    """Each cell's value, or nan where it has none."""
    text = cells.str.strip().str.replace("−", "-").str.replace("[\xa0\u202f]", " ", regex=True)
    mark = inputs.choice(decimal, "decimal mark", (".", ",")) if decimal else decimal_mark(text, separator)
    text = text[text.str.fullmatch(written_with(mark))]
    if (percentages := text.str.endswith("%")).any() and not percentages.all():
        raise mixture("percentages and plain numbers", text[percentages], text[~percentages])
    plain = text.str.translate(str.maketrans(dict.fromkeys(",. '’", "") | {mark: ".", "%": "e-2"}))
    values = plain.astype(object).astype(float)
    return values[values.abs() < float("inf")].reindex(cells.index)


def decimal_mark(text: "pd.Series[str]", separator: str | None) -> str:
    if separator != ";" and not text.str.contains(",", regex=False).any():
        return "."
    point, comma = (text.str.fullmatch(written_with(mark)) for mark in ".,")
    only_point, only_comma = text[point & ~comma], text[comma & ~point]
    if len(only_point) and len(only_comma):
        raise mixture("decimal points and decimal commas", only_point, only_comma)
    either = text[point & comma].loc[lambda each: each.str.contains("[.,]")]
    if len(either) and not len(only_point) and not len(only_comma):
        raise ValueError(
            f"In {text.name!r}, {first_of(either)} could have decimals or be in the thousands. "
            "Say which mark starts the decimals: decimal=',' or decimal='.'."
        )
    return "," if len(only_comma) else "."


def mixture(kinds: str, some: "pd.Series[str]", others: "pd.Series[str]") -> ValueError:
    return ValueError(f"{some.name!r} mixes {kinds}: {first_of(some)} and {first_of(others)}. Write them all alike.")


def first_of(cells: "pd.Series[str]") -> str:
    cell = tidy(cells.iloc[0])
    return f"{repr(cell[:40]) if cell else 'a blank'} in row {cells.index[0]}"


def key_of(label: object) -> Key:
    """What the spellings of one label have in common: "Spam" and "spam ", or "1", "1.0" and "TRUE"."""
    text = tidy(str(label)).casefold().replace("−", "-")
    whole = re.fullmatch(r"([-+]?[0-9]{1,15})(?:[.,]0*(?:e\+0+)?)?", text)
    return int(whole[1]) if whole else {"true": 1, "false": 0}.get(text, text)


def spellings_in(columns: Iterable["pd.Series[str]"]) -> dict[Key, list[str]]:
    """Each class with its spellings, the most common first. "NA" and its like are a class only if one is lacking."""
    counts: Counter[str] = Counter()
    for column in columns:
        counts.update(column.tolist())
    spellings: dict[Key, list[str]] = {}
    for spelling, _ in counts.most_common():
        spellings.setdefault(key_of(spelling), []).append(spelling)
    spellings.pop("", None)
    plain = {key: each for key, each in spellings.items() if key not in NO_VALUE}
    return plain if len(plain) >= 2 else spellings


def warn_of_merges(spellings: dict[Key, list[str]]) -> None:
    for each in spellings.values():
        if len(each) > 1:
            warnings.warn(f"The spellings {inputs.listed(each)} were merged into one label.", stacklevel=5)
