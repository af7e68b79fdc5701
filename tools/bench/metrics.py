"""The metrics beside scikit-learn's, input checks included."""

from collections.abc import Callable, Iterator
from statistics import median
from timeit import timeit

import numpy as np
from scipy.special import softmax
from sklearn import metrics

from edumetrics import Confusion, MulticlassConfusion, MulticlassScores, MultilabelConfusion, Scores
from tools.bench.results import Result, faster

CASES = 1_000_000


def in_turns(ours: Callable[[], object], theirs: Callable[[], object]) -> tuple[float, float]:
    np.testing.assert_allclose(np.asarray(ours()), np.asarray(theirs()))
    times = [(1000 * timeit(ours, number=1), 1000 * timeit(theirs, number=1)) for _ in range(9)]
    return median(pair[0] for pair in times), median(pair[1] for pair in times)


def measure() -> Iterator[Result]:
    random = np.random.default_rng(0)
    for prevalence in (0.085, 0.5):
        actual = (random.random(CASES) < prevalence).astype(int)
        yield from on(actual, random.normal(actual), f"1,000,000 cases, {prevalence:.1%} positive")
    yield from with_weights(actual, random.normal(actual), random.lognormal(size=CASES))
    yield from for_each_class(random)


def on(actual: np.ndarray, scores: np.ndarray, cases: str) -> Iterator[Result]:
    predicted = (scores > 0.5).astype(int)
    auc = in_turns(lambda: Scores(actual, scores).auc, lambda: metrics.roc_auc_score(actual, scores))
    counts = in_turns(
        lambda: Confusion.from_labels(actual, predicted).matrix, lambda: metrics.confusion_matrix(actual, predicted)
    )
    yield faster(f"`Scores(...).auc` against `roc_auc_score`, {cases}", *auc, 10)
    yield faster(f"`Confusion.from_labels` against `confusion_matrix`, {cases}", *counts, 10)


def with_weights(actual: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> Iterator[Result]:
    predicted = (scores > 0.5).astype(int)
    pairs = {
        "AUC": in_turns(
            lambda: Scores(actual, scores, weights=weights).auc,
            lambda: metrics.roc_auc_score(actual, scores, sample_weight=weights),
        ),
        "average precision": in_turns(
            lambda: Scores(actual, scores, weights=weights).average_precision,
            lambda: metrics.average_precision_score(actual, scores, sample_weight=weights),
        ),
        "confusion matrix": in_turns(
            lambda: Confusion.from_labels(actual, predicted, weights=weights).matrix,
            lambda: metrics.confusion_matrix(actual, predicted, sample_weight=weights),
        ),
    }
    yield from (faster(f"Weighted {name} against scikit-learn", *times, 3) for name, times in pairs.items())


def for_each_class(random: np.random.Generator, classes: int = 5) -> Iterator[Result]:
    actual, labels = random.integers(classes, size=CASES), range(classes)
    table = softmax(random.normal(np.eye(classes)[actual]), axis=1)
    has, tagged, predicted = table > 0.3, table[:, ::-1] > 0.2, table.argmax(axis=1)
    pairs = {
        "Macro AUC": in_turns(
            lambda: MulticlassScores(actual, table, labels).average("auc"),
            lambda: metrics.roc_auc_score(actual, table, multi_class="ovr"),
        ),
        "Top-2 accuracy": in_turns(
            lambda: MulticlassScores(actual, table, labels).top_k_accuracy(2),
            lambda: metrics.top_k_accuracy_score(actual, table, k=2),
        ),
        "Log loss": in_turns(
            lambda: MulticlassScores(actual, table, labels).log_loss, lambda: metrics.log_loss(actual, table)
        ),
        "Multilabel macro F1": in_turns(
            lambda: MultilabelConfusion.from_labels(has, tagged).average("f1"),
            lambda: metrics.f1_score(has, tagged, average="macro"),
        ),
        "Weighted kappa": in_turns(
            lambda: MulticlassConfusion.from_labels(actual, predicted).weighted_kappa(),
            lambda: metrics.cohen_kappa_score(actual, predicted, weights="quadratic"),
        ),
    }
    yield from (faster(f"{name} against scikit-learn, {classes} classes", *times, 3) for name, times in pairs.items())
