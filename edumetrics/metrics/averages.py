"""A metric's average over several classes or labels."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from edumetrics._text import decimal, listed
from edumetrics.metrics.confusion import CELLS, Confusion, share

PER_CLASS_METRICS = ("precision", "recall", "f1", "specificity", "false_positive_rate", "false_negative_rate", "npv")


class Average(float):
    """A number that also says which `classes` it covers, when it is shown."""

    classes: list[Any]
    description: str

    def __repr__(self) -> str:
        return self.description

    def __str__(self) -> str:
        return str(float(self))


def described(value: float, name: str, classes: Sequence[Any], remark: str = "") -> Average:
    result = Average(value)
    result.classes = list(classes)
    result.description = f"{name}: {decimal(value)}{remark}\nclasses: {listed(classes, 20) if classes else 'no class'}"
    return result


def add_matrices(matrices: Sequence[Confusion]) -> Confusion:
    """The sum of the one-vs-rest matrices, from which a micro average is computed."""
    return Confusion._from_totals([sum(getattr(each, cell) for each in matrices) for cell in CELLS])


def mean_over_classes(
    values: Mapping[Any, float], supports: Sequence[float], how: str, name: str, undefined_because: str
) -> Average:
    """The macro or the weighted average. It is undefined if the value is undefined for a class that it covers."""
    if how == "weighted":
        weights = {label: support for label, support in zip(values, supports, strict=True) if support}
    else:
        weights = dict.fromkeys(values, 1)
    mean = share(sum(weights[label] * values[label] for label in weights), of=sum(weights.values()))
    undefined = [label for label in weights if math.isnan(values[label])]
    remark = f", because for {listed(undefined)} {undefined_because}" if undefined else ""
    return described(mean, f"{how} {name}", list(weights), remark)
