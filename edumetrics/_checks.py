"""Checks on arguments. Each returns a clean value, or raises a ValueError that says what to do."""

import math
import operator
from collections.abc import Collection, Iterable
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._text import listed
from edumetrics._types import Floats

T = TypeVar("T")
CONVERSIONS = {  # by the name of the type that was given
    "MulticlassScores": " Its .one_vs_rest(label) gives one class's Scores, and its .confusion gives its matrix.",
    "MulticlassConfusion": " Its .one_vs_rest(label) gives one class's Confusion.",
    "MultilabelConfusion": " Its .one_vs_rest(label) gives one label's Confusion.",
}


class OptionNeededError(ValueError):
    """A problem that the argument `option` would settle.

    The workbench shows `problem` as a question. `choices` holds the possible answers, each with the argument's value.
    """

    def __init__(self, problem: str, option: str, advice: str = "", choices: dict[str, Any] | None = None) -> None:
        super().__init__(f"{problem} {advice}".strip())
        self.problem, self.option, self.choices = problem, option, choices or {}


def check_count(value: object, name: str) -> int:
    """A count as a Python integer, which cannot overflow as NumPy's can."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise ValueError(f"{name} is {value!r}, but it counts cases. Give one whole number, such as {name}=12.")
    if not math.isfinite(value) or value < 0 or value % 1:
        raise ValueError(
            f"{name} is {value}, but it counts cases. Give a whole number, 0 or more: round() an estimate."
        )
    return operator.index(math.floor(value))


def check_number(value: object, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    if not isinstance(value, Real) or math.isnan(value):
        raise ValueError(f"{name} is {value!r}, which is not a number. Give one number, such as 0.5.")
    if not low <= float(value) <= high:
        raise ValueError(f"{name} is {value}. Give a number from {low:g} to {high:g}.")
    return float(value)


def check_whole_number(least: int, value: object, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} is {value!r}. Give a whole number, {least} or more.")
    return int(value)


def check_level(value: object) -> float:
    if not 0 < (share := check_number(value, "level")) < 1:
        raise ValueError(f"level is {value}. Give a share between 0 and 1, such as 0.95 for a 95% interval.")
    return share


def check_costs(fp_cost: object, fn_cost: object) -> tuple[float, float]:
    return check_number(fp_cost, "fp_cost", 0, 1e100), check_number(fn_cost, "fn_cost", 0, 1e100)


def check_probabilities(scores: Floats) -> Floats:
    if scores.min() < 0 or scores.max() > 1:
        raise ValueError(
            f"The scores run from {scores.min():g} to {scores.max():g}, so these are not probabilities. Pass "
            "predict_proba's column for the positive class, or divide percentages by 100."
        )
    return scores.astype(float, copy=False)


def check_rows(picks: ArrayLike, size: int, as_positions: bool = False) -> NDArray[Any]:
    picked = np.asarray(picks)
    is_mask = picked.dtype.kind == "b" and picked.shape == (size,) and picked.any()
    are_positions = picked.dtype.kind in "iu" and picked.ndim == 1 and picked.size > 0
    if not is_mask and not (are_positions and picked.min() >= 0 and picked.max() < size):
        raise ValueError(f"Pick at least one case: by positions from 0 to {size - 1:,}, or by {size:,} booleans.")
    if are_positions and picked.size == size > 2 and picked.max() <= 1 and not as_positions:
        raise ValueError(
            "These 0s and 1s could be positions, or could say which cases to keep. To keep the cases with a 1, pass "
            "np.asarray(rows) == 1. To repeat the first two cases, add as_positions=True."
        )
    return picked


def check_choice(value: object, name: str, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"There is no {name} called {value!r}. Choose from {listed(options, most=20)}.")
    return value


def check_choices(values: Iterable[str], name: str, options: Collection[str]) -> list[str]:
    """One option or several, without repeats."""
    several = isinstance(values, Iterable) and not isinstance(values, str)
    chosen = [check_choice(value, name, options) for value in (values if several else [values])]
    if not chosen:
        raise ValueError(f"No {name} was given. Choose from {listed(options, most=20)}.")
    return list(dict.fromkeys(chosen))


def check_type(value: object, kind: type[T], example: str) -> T:
    if not isinstance(value, kind):
        given = type(value).__name__
        advice = f"Pass {example}.{CONVERSIONS.get(given, '')}"
        raise ValueError(f"This needs a {kind.__name__}, and was given a {given}. {advice}")
    return value
