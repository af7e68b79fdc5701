"""Columns of counts and of sampling weights. They are read if the user names them, and are never guessed."""

import math
import re
from collections.abc import Sequence

import numpy as np

from edumetrics._types import Booleans, Floats
from edumetrics.io import names
from edumetrics.io.columns import looks_like_number, looks_like_score, parse_numbers
from edumetrics.io.errors import OptionNeededError
from edumetrics.io.names import name_matches
from edumetrics.metrics.columns import Column

COUNT_OR_WEIGHT = f"{names.COUNT_NAME}|{names.WEIGHT_NAME}"
MAYBE_COUNT_OR_WEIGHT = f"{names.MAYBE_COUNT}|{names.MAYBE_SHARE}"
THOUSANDS = r"[1-9]\d{0,2}([.,]\d{3})+"
MEANINGS = {"counts": "how many cases each row stands for", "weights": "each row's sampling weight"}


def read_amounts(column: Column, option: str, kept: Booleans, separator: str | None, decimal: str | None) -> Floats:
    """The counts or the weights of the rows that are kept. `option` says which of the two they are."""
    values = parse_numbers(column, separator, decimal)
    faults = [
        (np.isnan(values), "Give every row a number, or remove the rows that have none."),
        (values < 0, "A row cannot stand for fewer than 0 cases."),
        ((values % 1 > 0) & (option == "counts"), "A count is a whole number. These may be sampling weights."),
    ]
    for is_bad, advice in faults:
        if (is_bad & kept).any():
            found = column.describe_first(is_bad & kept)
            raise OptionNeededError(f"The {option} in {column.name!r} include {found}. {advice}", option)
    if not values[kept].any():
        raise OptionNeededError(f"The {option} in {column.name!r} are 0 in every row, so there are no cases.", option)
    return values[kept]


def possible_amounts(others: dict[str, list[str]], chosen: Sequence[list[str]], has_amounts: bool) -> list[str]:
    """The other columns that may hold counts or weights, judging by their names and their first rows."""
    suspects = [name for name in others if name_matches(COUNT_OR_WEIGHT, name)]
    if suspects or has_amounts:
        return suspects
    vague = [name for name in others if name_matches(MAYBE_COUNT_OR_WEIGHT, name)]
    features = {
        name: cells
        for name, cells in others.items()
        if not (name in vague or is_row_number(cells) or name_matches(f"{names.ID_NAME}|{names.PERCENT_NAME}", name))
    }
    if vague:
        is_alone = len(vague) == 1 and not features
        return vague if is_alone or is_frequency_table(chosen, list(features.values())) else []
    # A confusion matrix with a row for each cell holds counts, whatever the column is called.
    if len(features) != 1 or not is_frequency_table(chosen, []):
        return []
    [(name, cells)] = features.items()
    is_feature = set(cells) <= set(chosen[0]) or name_matches(f"{names.FEATURE_NAME}|group|site", name)
    return [name] if all(map(str.isdigit, cells)) and not is_feature else []


def is_frequency_table(chosen: Sequence[list[str]], groups: Sequence[list[str]]) -> bool:
    """Whether there is one row for each combination of a class, a prediction and the groups, with few gaps."""
    rows = list(zip(*chosen, *groups, strict=True))
    combinations = len(set(zip(*chosen, strict=True))) * math.prod(len(set(cells)) for cells in groups)
    has_repeats = all(1 < len(set(cells)) <= 0.75 * len(rows) for cells in chosen)
    return has_repeats and len(set(rows)) == len(rows) and combinations < 1.5 * len(rows)


def is_row_number(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and bool(np.all(np.diff([int(cell[:18]) for cell in cells]) == 1))


def ask_about_amounts(column: Column, open_options: Sequence[str]) -> None:
    """Ask whether a column holds counts or weights, unless the user has said, or no answer could change a result."""
    cells = set(column.cells)
    numbers = [cell.strip() for cell in cells if looks_like_number(cell)]
    is_weight_name = name_matches(f"{names.WEIGHT_NAME}|{names.MAYBE_SHARE}", column.name)
    has_fractions = any(looks_like_score(cell) and not re.fullmatch(THOUSANDS, cell) for cell in numbers)
    option = "weights" if is_weight_name or has_fractions else "counts"
    changes_nothing = len(cells) == 1 if option == "weights" else cells <= {"1", "1.0"}
    if numbers and option in open_options and not changes_nothing:
        raise OptionNeededError(
            f"The column {column.name!r} may say {MEANINGS[option]}. Or it may be an ordinary feature.",
            option,
            f"If it holds {option}, give {option}={column.name!r}. If the file has no {option}, give {option}=False.",
        )
