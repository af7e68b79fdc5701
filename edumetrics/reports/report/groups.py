"""What a report says about each group of cases."""

import math
from collections.abc import Iterator

import numpy as np

from edumetrics import plots
from edumetrics._text import listed
from edumetrics.metrics import Confusion, MultilabelConfusion, Scores, Words
from edumetrics.metrics.cases import Cases
from edumetrics.metrics.groups import RATES, Groups
from edumetrics.metrics.intervals import SMALL_CLASS
from edumetrics.metrics.membership import MISSING, Membership
from edumetrics.plots.bars import MAX_INTERVALS
from edumetrics.reports.report.models import Predictions, has_rows, is_correct
from edumetrics.reports.report.privacy import POOL, pool_small_groups
from edumetrics.reports.report.results import Estimate, Results, metric_name, size_results

MAX_GROUPS = 200


class GroupResults:
    """One model's results in each group, after pooling the small ones.

    With more than two classes, only accuracy has a meaning. With several labels on a case, exact match takes its place.
    """

    def __init__(self, model: Predictions, threshold: float, members: Membership) -> None:
        if not has_rows(model):
            raise ValueError("Counts alone cannot be split into groups. Make the matrix with from_labels.")
        self.sampling, self.is_binary = model.sampling, isinstance(model, Scores | Confusion)
        members = pool_small_groups(members, model.sampling)
        self.is_all_pooled, self.notes = members.names == [POOL], members.notes
        self.groups = Groups(binary_cases(model, threshold), members, Words())
        # Each metric's name in the report, and the metric of a group's Confusion that gives its value.
        self.metrics = {"exact_match" if isinstance(model, MultilabelConfusion) else "accuracy": "accuracy"}
        if self.is_binary:
            self.metrics = {metric: metric for metric in (*RATES, "flag_rate")}
        self.results = {name: self._results_of(counts) for name, counts in self.groups.items()}
        self.largest = max(
            self.groups, key=lambda name: (name not in (MISSING, POOL), self.results[name]["cases"].value)
        )
        keys = self.results[self.largest]
        self.headings = ["Actual positives" if key == "positives" else metric_name(key).capitalize() for key in keys]
        self.gap_names = [f"Difference in {metric_name(key)}" for key in self.metrics]

    def _results_of(self, counts: Confusion) -> Results:
        rates = {
            key: Estimate(getattr(counts, metric), counts.interval(metric)) for key, metric in self.metrics.items()
        }
        return size_results(counts, with_positives=self.is_binary) | rates

    def warnings(self) -> Iterator[str]:
        kinds = {"positives": {"tp", "fn"}, "negatives": {"fp", "tn"}} if self.is_binary else {"cases": {"tp", "fn"}}
        for kind, cells in kinds.items():
            if small := [str(name) for name, each in self.groups.items() if each._units_in(cells) < SMALL_CLASS]:
                units = kind if self.sampling.clusters is None else f"clusters that have {kind}"
                yield (
                    f"Groups with fewer than {SMALL_CLASS} {units}: {listed(small)}. The metrics "
                    f"that use those {kind} are uncertain, or undefined if there are none."
                )

    def where_undefined(self, key: str) -> list[str]:
        return [str(name) for name, results in self.results.items() if math.isnan(results[key].value)]

    def picture(self) -> plots.Drawing | None:
        if len(self.groups) > MAX_INTERVALS:
            return None
        key = next(iter(self.metrics))
        rows = {str(name): results[key] for name, results in self.results.items()}
        return plots.intervals(rows, metric_name(key), title=f"{metric_name(key).capitalize()} in each group")


def binary_cases(model: Predictions, threshold: float) -> Cases:
    """With more classes, every case is a positive that the model finds if it is right."""
    if isinstance(model, Scores):
        return Cases(model.actual, model.values >= model.values.dtype.type(threshold), model.sampling)
    if isinstance(model, Confusion) and model.cases:
        return model.cases
    correct = is_correct(model)
    return Cases(np.ones(len(correct), bool), correct, model.sampling)
