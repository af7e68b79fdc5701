"""What a report says about each group of cases."""

import math
from collections.abc import Iterator

import numpy as np

from edumetrics import plots
from edumetrics._text import decimal, listed
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores, Words
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.groups import RATES, Groups
from edumetrics.metrics.intervals import SMALL_CLASS, Interval
from edumetrics.metrics.membership import MISSING, Membership
from edumetrics.plots.intervals import MAX_INTERVALS
from edumetrics.reports.markup import Part, heading, paragraph, table
from edumetrics.reports.sections import span

MOST_GROUPS = 200


class ByGroup:
    """One model's results in each group. With more than two classes, only accuracy has a meaning."""

    def __init__(self, model: Scores | Confusion | MulticlassConfusion, threshold: float, members: Membership) -> None:
        self._binary, self._notes = not isinstance(model, MulticlassConfusion), members.notes
        if isinstance(model, Scores):
            actual, flagged = model.actual, model.values >= model.values.dtype.type(threshold)
        elif model.origin.cases:
            classes, right = model.origin.cases
            actual = classes if self._binary else np.ones(len(right), bool)
            flagged = actual == right
        else:
            raise ValueError("Counts alone cannot be split into groups. Make the matrix with from_labels.")
        self._groups = Groups(actual, flagged, members, Words())
        self._metrics = (*RATES, "flag_rate") if self._binary else ("accuracy",)

    def warnings(self) -> Iterator[str]:
        yield from self._notes
        for kind, row in ({"positives": 1, "negatives": 0} if self._binary else {"cases": 1}).items():
            if small := [str(name) for name, each in self._groups.items() if each.matrix[row].sum() < SMALL_CLASS]:
                yield (
                    f"Groups with fewer than {SMALL_CLASS} {kind}: {listed(small)}. The figures "
                    f"that rest on those {kind} are rough, or undefined if there are none."
                )

    def table(self) -> str:
        titles = [formula_for(metric).name.capitalize() for metric in self._metrics]
        rows = [
            [str(name), f"{each.total:,}", *[f"{each.tp + each.fn:,}"] * self._binary]
            + [with_interval(getattr(each, metric), each.interval(metric)) for metric in self._metrics]
            for name, each in self._groups.items()
        ]
        return table(["Group", "Cases", *["Positives"] * self._binary, *titles], rows)

    def section(self, caption: str) -> Iterator[Part]:
        groups, main = self._groups, self._metrics[0]
        yield heading("Each group")
        yield paragraph(f"{caption}, with 95% intervals.")
        yield self.table()
        for metric in self._metrics:
            if names := [str(name) for name, each in groups.items() if math.isnan(getattr(each, metric))]:
                name, *_, reason = formula_for(metric)
                yield paragraph(f"For {listed(names)}, {name} is undefined, because {reason}.")
        if len(groups) < 2:
            return
        if len(groups) <= MAX_INTERVALS:
            rows = {str(name): (getattr(each, main), each.interval(main)) for name, each in groups.items()}
            yield [plots.intervals(rows, main, title=f"{main.capitalize()} in each group")]
        largest = max(groups, key=lambda name: (name != MISSING, groups[name].total))
        gaps = [
            [str(name), *(with_interval(*groups.gap(metric, name, largest)) for metric in self._metrics)]
            for name in groups
            if name != largest
        ]
        yield paragraph(f"Each gap is a group's figure minus that of the largest group, “{largest}”.")
        yield table(["Group", *(f"Gap in {formula_for(metric).name}" for metric in self._metrics)], gaps)
        yield paragraph(
            "The intervals on gaps are Newcombe's. One that includes 0 does not show that the groups are treated "
            "alike, and among many gaps some will leave out 0 by luck. These figures cannot say why a gap exists, or "
            "whether it is fair."
        )


def with_interval(value: float, interval: Interval) -> str:
    return "undefined" if math.isnan(value) else f"{decimal(value)}\n({span(interval)})"
