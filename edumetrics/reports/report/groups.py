"""What a report says about each group of cases."""

import math
from collections.abc import Iterator

import numpy as np

from edumetrics import plots
from edumetrics._text import listed
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores, Words
from edumetrics.metrics.cases import Cases
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.groups import RATES, Groups
from edumetrics.metrics.intervals import SMALL_CLASS
from edumetrics.metrics.membership import MISSING, Membership
from edumetrics.plots.bars import MAX_INTERVALS
from edumetrics.reports.report.privacy import POOL, pool_small_groups

MAX_GROUPS = 200


class GroupResults:
    """One model's results in each group, after pooling the small ones.

    With more than two classes, only accuracy has a meaning.
    """

    def __init__(self, model: Scores | Confusion | MulticlassConfusion, threshold: float, members: Membership) -> None:
        members = pool_small_groups(members)
        self.is_all_pooled = members.names == [POOL]
        self.is_binary, self.notes = not isinstance(model, MulticlassConfusion), members.notes
        if isinstance(model, Scores):
            cases = Cases(model.actual, model.values >= model.values.dtype.type(threshold), model.sampling)
        elif model.cases is None:
            raise ValueError("Counts alone cannot be split into groups. Make the matrix with from_labels.")
        elif self.is_binary:
            cases = model.cases
        else:
            cases = Cases(np.ones(len(model.cases.actual), bool), model.cases.is_correct, model.sampling)
        self.groups = Groups(cases, members, Words())
        self.metrics = (*RATES, "flag_rate") if self.is_binary else ("accuracy",)
        self.metric_names = [formula_for(metric).name for metric in self.metrics]
        self.gap_names = [f"Difference in {name}" for name in self.metric_names]
        self.largest = max(self.groups, key=lambda name: (name not in (MISSING, POOL), self.groups[name].total))

    def warnings(self) -> Iterator[str]:
        for kind, row in ({"positives": 1, "negatives": 0} if self.is_binary else {"cases": 1}).items():
            if small := [str(name) for name, each in self.groups.items() if each.matrix[row].sum() < SMALL_CLASS]:
                yield (
                    f"Groups with fewer than {SMALL_CLASS} {kind}: {listed(small)}. The metrics "
                    f"that use those {kind} are uncertain, or undefined if there are none."
                )

    def where_undefined(self, metric: str) -> list[str]:
        return [str(name) for name, counts in self.groups.items() if math.isnan(getattr(counts, metric))]

    def picture(self) -> plots.Drawing | None:
        if len(self.groups) > MAX_INTERVALS:
            return None
        metric = self.metrics[0]
        rows = {str(name): (getattr(counts, metric), counts.interval(metric)) for name, counts in self.groups.items()}
        return plots.intervals(rows, metric, title=f"{metric.capitalize()} in each group")
