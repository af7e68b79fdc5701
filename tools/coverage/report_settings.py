"""The settings for the intervals that only a report gives: class scores, label sets, grades and the jackknife."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from scipy.special import expit, ndtri, softmax

from edumetrics import MulticlassConfusion, MulticlassScores, MultilabelConfusion, Scores
from edumetrics._types import Floats
from edumetrics.metrics.effective_counts import effective_count
from edumetrics.metrics.intervals import Interval
from edumetrics.reports.report import estimates
from edumetrics.reports.report.large_samples import distinct_rows, jackknife
from tools.coverage.settings import RESAMPLES, Random, Setting

DESIGNS = ("simple", "weights", "clusters")
POPULATION, CLUSTER_SIZE = 1_000_000, 4
Make = Callable[..., Any]  # from standard normal numbers, and any weights= or clusters=, to a test set


def sample(make: Make, columns: int, cases: int, design: str, random: Random) -> Any:
    """With weights, a case whose first number is high is kept less often. In a cluster, the cases are alike."""
    if design == "clusters":
        clusters = np.arange(cases) // CLUSTER_SIZE
        shared, own = random.normal(size=(2, cases, columns))
        return make(0.8 * shared[clusters] + 0.6 * own, clusters=clusters)
    if design == "weights":
        noise = random.normal(size=(4 * cases, columns))
        weights = np.where(noise[:, 0] > 0, 5.0, 1.0)
        kept = np.flatnonzero(random.random(len(weights)) < 1 / weights)[:cases]
        return make(noise[kept], weights=weights[kept])
    return make(random.normal(size=(cases, columns)))


def classes_from(noise: Floats, classes: int, imbalance: float) -> Any:
    sizes = np.geomspace(imbalance, 1, classes)
    return ndtri(sizes.cumsum()[:-1] / sizes.sum()).searchsorted(noise)


def class_scores(classes: int, skill: float, imbalance: float, noise: Floats, **sampling: Any) -> MulticlassScores:
    """The scores are rounded, so that some of them tie."""
    actual = classes_from(noise[:, -1], classes, imbalance)
    logits = noise[:, :-1] + skill * np.eye(classes)[actual]
    return MulticlassScores(actual, softmax(skill * (2 * logits).round() / 2, axis=1), np.arange(classes), **sampling)


def label_sets(shares: Floats, skill: float, noise: Floats, **sampling: Any) -> MultilabelConfusion:
    errors, truth = np.split(noise, 2, axis=1)
    actual = truth < ndtri(shares)
    return MultilabelConfusion.from_labels(actual, errors + skill * actual > 0.65 * skill, **sampling)


def grades(spread: float, wild: float, noise: Floats, **sampling: Any) -> MulticlassConfusion:
    """Five grades. Most errors are small, but a share `wild` of the predictions ignore the case."""
    actual, guess = (classes_from(noise[:, column], 5, 4) for column in (1, 2))
    near = np.clip(actual + (spread * noise[:, 0]).round().astype(int), 0, 4)
    predicted = np.where(noise[:, 3] < ndtri(wild), guess, near)
    return MulticlassConfusion.from_labels(actual, predicted, labels=np.arange(5), **sampling)


def risks(prevalence: float, skill: float, noise: Floats, **sampling: Any) -> Scores:
    actual = noise[:, 1] < ndtri(prevalence)
    log_odds = skill * (noise[:, 0] + skill * (actual - 0.5)) + np.log(prevalence / (1 - prevalence))
    return Scores(actual, expit(log_odds), **sampling)


def setting(
    description: str,
    draw: Callable[[int, str, Random], Any],
    measure: Callable[[Any], dict[str, float]],
    intervals: Callable[[Any], dict[str, Interval]],
    cases: int,
    design: str,
    is_ordinary: bool,
    test_sets: int = 200,
) -> Setting:
    truths = measure(draw(POPULATION, "simple", np.random.default_rng(0)))

    def trial(random: Random) -> dict[str, Interval]:
        return intervals(draw(cases, design, random))

    return Setting(f"{description}, {cases} cases, {design}", is_ordinary, truths, trial, test_sets)


def of_class_scores(classes: int, skill: float, imbalance: float, cases: int, design: str) -> Setting:
    def measure(scores: MulticlassScores) -> dict[str, float]:
        aucs = {f"{how} AUC": float(scores.average("auc", how)) for how in ("macro", "weighted")}
        return aucs | {f"top-{k}": scores.top_k_accuracy(k) for k in (1, 2)}

    def intervals(scores: MulticlassScores) -> dict[str, Interval]:
        aucs = {f"{how} AUC": estimates.average_auc_interval(scores, how) for how in ("macro", "weighted")}
        return aucs | {f"top-{k}": estimates.credit_interval(scores.sampling, scores._top_k_credit(k)) for k in (1, 2)}

    draw = partial(sample, partial(class_scores, classes, skill, imbalance), classes + 1)
    description = f"{classes} classes, skill {skill}, imbalance {imbalance}"
    return setting(description, draw, measure, intervals, cases, design, cases >= 100 * classes * imbalance, 400)


def of_label_sets(labels: int, rarest: float, skill: float, cases: int, design: str) -> Setting:
    def measure(tags: MultilabelConfusion) -> dict[str, float]:
        return estimates.label_averages(tags) | {"exact_match": tags.exact_match}

    def intervals(tags: MultilabelConfusion) -> dict[str, Interval]:
        return estimates.label_intervals(tags, RESAMPLES) | {"exact_match": estimates.accuracy_interval(tags)}

    draw = partial(sample, partial(label_sets, np.geomspace(0.4, rarest, labels), skill), 2 * labels)
    description = f"{labels} labels, the rarest {rarest}, skill {skill}"
    return setting(description, draw, measure, intervals, cases, design, cases * rarest >= 100)


def of_grades(spread: float, wild: float, cases: int, design: str) -> Setting:
    def measure(counts: MulticlassConfusion) -> dict[str, float]:
        return {f"{each}_weighted_kappa": counts.weighted_kappa(each) for each in estimates.KAPPA_WEIGHTS}

    intervals = partial(estimates.bootstrap_averages, resamples=RESAMPLES, ordered=True)
    draw = partial(sample, partial(grades, spread, wild), 4)
    return setting(f"spread {spread}, {wild} wild", draw, measure, intervals, cases, design, cases >= 1000)


def of_the_jackknife(prevalence: float, skill: float, cases: int, design: str) -> Setting:
    """A report uses the jackknife only on more cases than these, but the size of the smaller class matters most."""

    def measure(scores: Scores) -> dict[str, float]:
        return {metric: getattr(scores, metric) for metric in ("average_precision", "brier", "log_loss")}

    def intervals(scores: Scores) -> dict[str, Interval]:
        units = effective_count(scores.sampling, scores.actual)
        return jackknife(distinct_rows(scores), measure, dict.fromkeys(measure(scores), units))

    draw = partial(sample, partial(risks, prevalence, skill), 2)
    return setting(f"prevalence {prevalence}, skill {skill}", draw, measure, intervals, cases, design, skill < 3)


def report_settings() -> Iterator[tuple[str, list[Setting]]]:
    scores = [(3, 1.0, 1, 40), (3, 3.0, 1, 60), (5, 2.0, 10, 150), (10, 2.0, 1, 100), (3, 1.5, 1, 600)]
    yield (
        "Average AUC and top-k accuracy",
        [of_class_scores(*each, design) for each, design in product(scores, DESIGNS)],
    )
    tags = [(3, 0.2, 2.5, 40), (4, 0.1, 4.5, 100), (10, 0.02, 3.0, 300), (4, 0.2, 2.5, 600)]
    yield "Averages of several labels", [of_label_sets(*each, design) for each, design in product(tags, DESIGNS)]
    raters = [(0.7, 0.0, 40), (0.3, 0.05, 60), (0.3, 0.02, 200), (0.7, 0.1, 1000)]
    yield "Weighted kappa", [of_grades(*each, design) for each, design in product(raters, DESIGNS)]
    large = [(0.1, 1.5, 3000), (0.1, 4.0, 3000), (0.04, 2.5, 3000)]
    yield (
        "The jackknife, in a large report",
        [of_the_jackknife(*each, design) for each, design in product(large, DESIGNS)],
    )
