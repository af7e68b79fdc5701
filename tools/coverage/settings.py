"""The settings in which each interval is tried. Every interval comes from the package's own code."""

import math
import warnings
from collections.abc import Callable, Iterator
from itertools import product
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from edumetrics import (
    Confusion,
    Scores,
    bootstrap,
    compare_auc,
    compare_groups,
    compare_labels,
    corrected_rate,
    datasets,
)
from edumetrics.metrics.intervals import Interval
from edumetrics.reports.report.estimates import bootstrap_averages
from tools.coverage.populations import SHAPES, Model, as_matrix, class_shares

RESAMPLES = 300  # fewer than the default, to save time. That lowers the coverage a little
Random = np.random.Generator


class Result(NamedTuple):
    coverage: float
    """Among the intervals that were given."""
    withheld: float


class Setting(NamedTuple):
    description: str
    is_ordinary: bool
    """Whether each class has about 100 cases or more, and the model makes more than a few errors."""
    truths: dict[str, float]
    trial: Callable[[Random], dict[str, Interval]]
    """Draws one test set, and gives an interval for each of the true values."""
    test_sets: int

    def run(self, test_sets: int | None = None) -> dict[str, Result]:
        random = np.random.default_rng(list(self.description.encode()))
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # from withheld intervals
            trials = [self.trial(random) for _ in range(test_sets or self.test_sets)]
        results = {}
        for name, truth in self.truths.items():
            given = [each[name] for each in trials if not math.isnan(each[name].low)]
            covered = sum(low <= truth <= high for low, high in given)
            results[name] = Result(covered / len(given) if given else math.nan, 1 - len(given) / len(trials))
        return results


def one_auc(shape: str, auc: float, positives: int, negatives: int, **options: Any) -> Setting:
    model, actual = Model(shape, auc), np.repeat([True, False], [positives, negatives])

    def trial(random: Random) -> dict[str, Interval]:
        return {"AUC": model.scores(actual, random.normal(size=len(actual))).auc_interval(**options)}

    is_ordinary = positives >= 100 and auc <= 0.95 and shape != "mostly tied"
    return Setting(
        f"{shape}, AUC {auc}, {positives} and {negatives}", is_ordinary, {"AUC": model.true_auc}, trial, 1000
    )


def two_aucs(shape: str, aucs: tuple[float, float], positives: int, negatives: int, **options: Any) -> Setting:
    first, second = (Model(shape, auc) for auc in aucs)
    actual = np.repeat([True, False], [positives, negatives])

    def trial(random: Random) -> dict[str, Interval]:
        noise, other_noise = random.normal(size=(2, len(actual)))
        a, b = first.scores(actual, noise), second.scores(actual, 0.6 * noise + 0.8 * other_noise)
        return {"difference": compare_auc(a, b, **options).interval}

    truths, is_ordinary = {"difference": first.true_auc - second.true_auc}, positives >= 100 and min(aucs) <= 0.9
    return Setting(f"{shape}, AUCs {aucs}, {positives} and {negatives}", is_ordinary, truths, trial, 800)


def similar_aucs(missed: float, noise: float, positives: int, negatives: int) -> Setting:
    """The second model is the first with a little noise, but it ranks a small share of the positives last."""
    actual = np.repeat([True, False], [positives, negatives])

    def trial(random: Random) -> dict[str, Interval]:
        a = random.normal(size=len(actual)) + 2 * actual
        is_missed = actual & (random.random(len(actual)) < missed)
        b = np.where(is_missed, -100, a + noise * random.normal(size=len(actual)))
        return {"difference": compare_auc(Scores(actual, a), Scores(actual, b)).interval}

    first, second = (NormalDist().cdf(2 / math.sqrt(2 + 2 * each**2)) for each in (0, noise))
    description = f"{missed} missed, noise {noise}, {positives} and {negatives}"
    return Setting(description, False, {"difference": first - (1 - missed) * second}, trial, 1000)


def share(truth: float, cases: int) -> Setting:
    def trial(random: Random) -> dict[str, Interval]:
        tp = random.binomial(cases, truth)
        return {"recall": Confusion(tp=tp, fn=cases - tp, fp=0, tn=0).interval("recall")}

    return Setting(
        f"recall {truth} of {cases}", cases >= 100 and cases * (1 - truth) >= 10, {"recall": truth}, trial, 2000
    )


def gap(truths: tuple[float, float], sizes: tuple[int, int]) -> Setting:
    groups, chances = np.repeat([0, 1], sizes), np.repeat(truths, sizes)

    def trial(random: Random) -> dict[str, Interval]:
        found = compare_groups(np.ones(len(groups), bool), random.random(len(groups)) < chances, groups)
        return {"gap": found.gap("recall", 0, 1).interval}

    is_ordinary = min(sizes) >= 100 and max(truths) <= 0.95
    return Setting(f"recalls {truths} of {sizes}", is_ordinary, {"gap": truths[0] - truths[1]}, trial, 1000)


def two_accuracies(only_a: float, only_b: float, cases: int) -> Setting:
    def trial(random: Random) -> dict[str, Interval]:
        kind = random.choice(3, cases, p=[only_a, only_b, 1 - only_a - only_b])
        return {"difference": compare_labels(np.ones(cases, bool), kind != 1, kind != 0).interval}

    description = f"only a is right for {only_a}, only b for {only_b}, of {cases}"
    return Setting(description, cases * (only_a + only_b) >= 20, {"difference": only_a - only_b}, trial, 1000)


def judged_rate(rate: float, recall: float, fpr: float, checked: tuple[int, int], total: int) -> Setting:
    def trial(random: Random) -> dict[str, Interval]:
        flagged, tp, fp = random.binomial([total, *checked], [rate * recall + (1 - rate) * fpr, recall, fpr])
        judge = Confusion(tp=tp, fn=checked[0] - tp, fp=fp, tn=checked[1] - fp)
        return {"rate": corrected_rate(flagged, total, judge).interval}

    description = f"rate {rate}, recall {recall}, FPR {fpr}, {checked} checked, {total} new"
    return Setting(description, min(checked) >= 100 and rate >= 0.1 and fpr >= 0.1, {"rate": rate}, trial, 800)


def of_counts(metric: str, recall: float, fpr: float, prevalence: float, cases: int) -> Setting:
    shares = np.array([[1 - fpr, fpr], [1 - recall, recall]]) * [[1 - prevalence], [prevalence]]

    def measure(counts: Confusion) -> float:
        return counts.expected_cost(fp_cost=1, fn_cost=10) if metric == "cost" else getattr(counts, metric)

    def trial(random: Random) -> dict[str, Interval]:
        tn, fp, fn, tp = random.multinomial(cases, shares.ravel())
        counts, seed = Confusion(tp=tp, fp=fp, fn=fn, tn=tn), random.integers(2**32)
        return {metric: bootstrap(counts, measure, resamples=RESAMPLES, seed=int(seed)).interval}

    description = f"{metric}, recall {recall}, FPR {fpr}, prevalence {prevalence}, {cases} cases"
    truth = measure(as_matrix(shares * 1e9).one_vs_rest(1))
    return Setting(description, cases * shares.min() >= 10, {metric: truth}, trial, 300)


def of_scores(metric: str, shape: str, auc: float, prevalence: float, cases: int) -> Setting:
    model = Model(shape, auc)

    def measure(scores: Any) -> float:
        return float(scores.at(0.3).f1 if metric == "F1 at 0.3" else getattr(scores, metric))

    def trial(random: Random) -> dict[str, Interval]:
        scores, seed = model.probabilities(cases, prevalence, random), random.integers(2**32)
        return {metric: bootstrap(scores, measure, resamples=RESAMPLES, seed=int(seed)).interval}

    description = f"{metric}, {shape}, AUC {auc}, prevalence {prevalence}, {cases} cases"
    truth = measure(model.probabilities(1_000_000, prevalence, np.random.default_rng(0)))
    return Setting(description, cases * prevalence >= 100, {metric: truth}, trial, 250)


def real_log_loss(data: str, model: str, cases: int) -> Setting:
    """A bundled model's scores are the population. They are clipped, so that the true value is finite."""
    scores = getattr(datasets, data)().scores(model)
    population = Scores(scores.actual, scores.values.clip(2e-16, 1 - 2e-16))

    def trial(random: Random) -> dict[str, Interval]:
        sample, seed = population.take(random.integers(len(population), size=cases)), int(random.integers(2**32))
        return {"log loss": bootstrap(sample, "log_loss", resamples=RESAMPLES, seed=seed).interval}

    return Setting(f"{data}, {model}, {cases} cases", False, {"log loss": population.log_loss}, trial, 200)


def of_classes(classes: int, cases: int, accuracy: float, imbalance: float = 1) -> Setting:
    shares = class_shares(classes, accuracy, imbalance)
    population = as_matrix(shares * 1e12)
    truths = {"kappa": population.kappa}
    for how, metric in product(["macro", "weighted"], ["precision", "recall", "f1"]):
        truths[f"{how}_{metric}"] = float(population.average(metric, how))
    del truths["weighted_recall"]  # it is the accuracy, so the report uses Wilson's interval

    def trial(random: Random) -> dict[str, Interval]:
        cells = random.multinomial(cases, shares.ravel()).reshape(shares.shape)
        return bootstrap_averages(as_matrix(cells.astype(float)), RESAMPLES)

    description = f"{classes} classes, {cases} cases, accuracy {accuracy}, imbalance {imbalance}"
    return Setting(description, cases * shares.sum(axis=1).min() >= 99, truths, trial, 200)


def all_settings() -> Iterator[tuple[str, list[Setting]]]:
    """Each row of the table in the docs, with its settings."""
    yield "`interval`", [share(*each) for each in product([0.5, 0.8, 0.97, 0.995], [4, 10, 30, 200])]
    recalls = [(0.5, 0.5), (0.95, 0.3), (0.8, 0.97)]
    yield "`gap`", [gap(*each) for each in product(recalls, [(10, 10), (300, 5), (100, 100)])]
    wins = [(0.01, 0.01), (0.1, 0.0), (0.2, 0.15)]
    yield "`compare_labels`", [two_accuracies(*each, cases) for each, cases in product(wins, [10, 30, 300])]
    judges = product([0.005, 0.3], [(0.8, 0.1), (0.9, 0.012), (0.6, 0.4)], [(10, 10), (500, 50), (200, 200)])
    yield "`corrected_rate`", [judged_rate(rate, *judge, checked, 10_000) for rate, judge, checked in judges]

    sizes = [(5, 45), (10, 10), (30, 30), (30, 970), (100, 100)]
    for shape in SHAPES:
        yield f"`auc_interval`, {shape}", [one_auc(shape, a, *size) for a, size in product([0.6, 0.85, 0.98], sizes)]
    delong = [one_auc("equal spreads", a, *size, method="delong") for a, size in product([0.6, 0.85, 0.98], sizes)]
    yield '`auc_interval(method="delong")`, equal spreads', delong
    pairs = product(["equal spreads", "wide positives", "two grades"], [(0.8, 0.8), (0.95, 0.7), (0.99, 0.93)])
    sizes = [(5, 5), (10, 200), (30, 30), (100, 100)]
    yield "`compare_auc`", [two_aucs(*pair, *size) for pair, size in product(pairs, sizes)]

    alike = [(0.001, 0.003, 200, 500), (0.008, 0.03, 200, 500), (0.012, 0.01, 200, 500), (0.02, 0.1, 100, 1000)]
    alike += [(0.05, 0.1, 40, 1000), (0.06, 0.01, 40, 1000), (0.1, 0.1, 20, 500), (0.25, 0.1, 8, 500)]
    yield "`compare_auc`, models that rank almost alike", [similar_aucs(*each) for each in alike]

    models = [(0.85, 0.15, 0.5, 20), (0.97, 0.03, 0.5, 60), (0.6, 0.05, 0.1, 50), (0.8, 0.2, 0.2, 500)]
    models += [(0.978, 0.001, 0.2, 500)]
    metrics = ["f1", "mcc", "balanced_accuracy", "cost"]
    yield "`bootstrap` of counts", [of_counts(metric, *model) for metric, model in product(metrics, models)]
    scores = [
        ("average_precision", "equal spreads", 0.85, 0.1, 50),
        ("average_precision", "equal spreads", 0.65, 0.05, 200),
        ("average_precision", "equal spreads", 0.85, 0.4, 250),
        ("auc", "wide positives", 0.98, 0.5, 60),
        ("brier", "equal spreads", 0.85, 0.05, 100),
        ("log_loss", "equal spreads", 0.98, 0.5, 40),
        ("log_loss", "equal spreads", 0.85, 0.4, 250),
        ("F1 at 0.3", "equal spreads", 0.9, 0.1, 80),
    ]
    yield "`bootstrap` of scores", [of_scores(*each) for each in scores]
    real = product(["heart", "spam"], ["logistic", "knn", "tree", "naive_bayes"])
    yield "`bootstrap` of log loss, on the bundled models", [real_log_loss(*each, 150) for each in real]
    few = [(3, 30, 0.9, 1), (3, 300, 0.8, 1), (5, 300, 0.9, 20), (10, 200, 0.7, 1), (10, 1000, 0.99, 1)]
    yield "Kappa and averages, 3 to 10 classes", [of_classes(*each) for each in few]
    many = [
        (30, 300, 0.95, 1),
        (100, 2000, 0.7, 50),
        (30, 600, 0.7, 1),
        (30, 3000, 0.7, 1),
        (100, 1000, 0.7, 1),
        (200, 1000, 0.7, 1),
    ]
    yield "Kappa and averages, 30 to 200 classes", [of_classes(*each) for each in many]

    from tools.coverage.report_settings import report_settings  # here, because that module imports this one

    yield from report_settings()
