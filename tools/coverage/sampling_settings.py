"""Settings whose rows have weights or clusters. The true values come from a very large sample of the same design."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from edumetrics import Confusion, Scores, bootstrap, compare_auc, compare_groups, compare_labels
from edumetrics._types import Booleans, Floats
from edumetrics.metrics.intervals import Interval
from tools.coverage.settings import RESAMPLES, Random, Setting


class Rows(NamedTuple):
    actual: Booleans
    first: Floats
    second: Floats
    """Two models' probabilities."""
    groups: Booleans
    sampling: dict[str, Any]


class Weighted(NamedTuple):
    """A population with 10% positives, whose cases have unequal chances of being kept."""

    kept_by: str
    separation: float

    def draw(self, rows: int, random: Random) -> Rows:
        actual = random.random(25 * rows) < 0.1
        noise, other = random.normal(size=(2, len(actual)))
        first, second = probabilities(actual, self.separation, noise, other)
        chances = {
            "class": np.where(actual, 1, 0.05),
            "prediction": np.where(first >= 0.5, 1, 0.1),
            "score band": np.select([first >= 0.68, first >= 0.44], [1, 0.1], 0.01),
            "a feature": np.minimum(1, 0.15 * np.exp(0.7 * other + 0.4 * noise + actual)),
        }[self.kept_by]
        kept = np.flatnonzero(random.random(len(actual)) < chances)[:rows]
        return Rows(actual[kept], first[kept], second[kept], kept % 2 == 0, {"weights": 1 / chances[kept]})


class Clustered(NamedTuple):
    """Patients with unequal numbers of rows. If `is_mixed`, a patient can have rows of both classes."""

    mean_rows: int
    correlation: float
    is_mixed: bool
    separation: float = 1.5
    has_weights: bool = False
    are_large_ones_hard: bool = False

    def draw(self, patients: int, random: Random) -> Rows:
        hardness = random.normal(size=patients) * self.are_large_ones_hard
        sizes = np.ceil(random.geometric(1 / self.mean_rows, patients) * np.exp(0.8 * hardness)).clip(max=500)
        patient = np.arange(patients).repeat(sizes.astype(int))
        chances = random.beta(1, 1.5, patients) if self.is_mixed else random.random(patients) < 0.4
        actual = random.random(len(patient)) < chances[patient]
        shared, own = random.normal(size=(2, patients))[:, patient], random.normal(size=(2, len(patient)))
        noise = np.sqrt(self.correlation) * shared + np.sqrt(1 - self.correlation) * own
        noise -= 0.6 * hardness[patient] * (actual - 0.5)
        sampling: dict[str, Any] = {"clusters": patient}
        if self.has_weights:
            sampling["weights"] = random.lognormal(0, 0.6, patients)[patient]
        groups = random.random(len(patient)) < 0.5 if self.is_mixed else patient % 2 == 0
        return Rows(actual, *probabilities(actual, self.separation, *noise), groups, sampling)


def probabilities(actual: Booleans, separation: float, noise: Floats, other: Floats) -> tuple[Floats, Floats]:
    signal = separation * (actual - 0.5)
    return expit(signal + noise), expit(0.7 * signal + 0.6 * noise + 0.8 * other)


Results = dict[str, tuple[float, Interval]]


def shares(rows: Rows, _seed: int) -> Results:
    counts = Confusion.from_labels(rows.actual, rows.first >= 0.5, **rows.sampling)
    return {name: (getattr(counts, name), counts.interval(name)) for name in ("precision", "recall", "accuracy")}


def aucs(rows: Rows, _seed: int) -> Results:
    first, second = (Scores(rows.actual, each, **rows.sampling) for each in (rows.first, rows.second))
    return {"AUC": (first.auc, first.auc_interval()), "difference in AUC": compare_auc(first, second)[:2]}


def differences(rows: Rows, _seed: int) -> Results:
    labels = compare_labels(rows.actual, rows.first >= 0.5, rows.second >= 0.5, **rows.sampling)
    groups = compare_groups(rows.actual, rows.first >= 0.5, rows.groups, **rows.sampling)
    return {"difference in accuracy": labels[:2], "gap in accuracy": groups.gap("accuracy", False, True)}


def resampled(rows: Rows, seed: int) -> Results:
    scores = Scores(rows.actual, rows.first, **rows.sampling)
    results = {}
    for data, name in ((scores.at(0.5), "f1"), (scores, "average_precision")):
        interval = bootstrap(data, name, resamples=RESAMPLES, seed=seed).interval if seed else Interval(0, 1)
        results[name] = getattr(data, name), interval
    return results


@cache
def population(design: Weighted | Clustered) -> Rows:
    return design.draw(
        200_000 if isinstance(design, Weighted) else 500_000 // design.mean_rows, np.random.default_rng(0)
    )


def with_sampling(design: Weighted | Clustered, units: int, measure: Callable[[Rows, int], Results]) -> Setting:
    def trial(random: Random) -> dict[str, Interval]:
        results = measure(design.draw(units, random), int(random.integers(1, 2**32)))
        return {name: interval for name, (_, interval) in results.items()}

    truths = {name: estimate for name, (estimate, _) in measure(population(design), 0).items()}
    is_ordinary = units >= (1000 if isinstance(design, Weighted) else 300) and design.separation < 2
    return Setting(f"{design}, {units} units", is_ordinary, truths, trial, 150 if measure is resampled else 500)


def sampling_settings() -> Iterator[tuple[str, list[Setting]]]:
    designs = product(["class", "prediction", "score band", "a feature"], [(1.5, 60), (4, 200), (1.5, 1000)])
    weighted = [(Weighted(kept_by, separation), rows) for kept_by, (separation, rows) in designs]
    clustered = [
        (Clustered(10, correlation, is_mixed), patients)
        for correlation, is_mixed, patients in product([0, 0.5], [False, True], [12, 40, 300])
    ]
    clustered += [(Clustered(20, 0.9, False, separation=3), 30), (Clustered(3, 0.5, True, has_weights=True), 60)]
    clustered += [(Clustered(5, 0.1, True, separation=2.5, are_large_ones_hard=True), 100)]
    rows = {"`interval`": shares, "`auc_interval` and `compare_auc`": aucs, "`compare_labels` and `gap`": differences}
    for name, measure in (rows | {"`bootstrap`": resampled}).items():
        yield f"With weights: {name}", [with_sampling(*each, measure) for each in weighted]
        yield f"With clusters: {name}", [with_sampling(*each, measure) for each in clustered]
