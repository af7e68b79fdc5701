"""The warnings at the top of a report, and the sentence that says where its data came from."""

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from edumetrics._text import amount, decimal, listed, percent
from edumetrics.metrics import Confusion, MulticlassConfusion, MulticlassScores, MultilabelConfusion, Scores
from edumetrics.metrics.effective_counts import effective_count
from edumetrics.metrics.intervals import SMALL_CLASS
from edumetrics.reports.report.estimates import constant_baselines, no_labels_baseline
from edumetrics.reports.report.models import Predictions, are_probabilities, row_count
from edumetrics.reports.report.sizes import sample_sizes, units_in_each_class

MIN_FLAGGED = 10


def describe_source(models: Mapping[str, Predictions]) -> str:
    """Which columns and which positive label the results come from, and what the rows stand for."""
    first = next(iter(models.values()))
    kind = "scores" if isinstance(first, Scores | MulticlassScores) else "predicted labels"
    truth = "labels are" if isinstance(first, MultilabelConfusion) else "class is"
    columns_by_file: dict[tuple[str, str], list[str]] = {}
    for origin in (model.origin for model in models.values() if model.origin.actual):
        columns_by_file.setdefault((origin.file, origin.actual), []).append(f"“{origin.predicted}”")
    sentences = [
        f"From {row_count(first):,} rows of {file}: the actual {truth} in “{actual}”, "
        f"and the {kind} are in {' and '.join(columns)}."
        for (file, actual), columns in columns_by_file.items()
    ]
    if first.origin.positive:
        sentences.append(f"The positive label is “{first.origin.positive}”.")
    for name in first.sampling.given:
        if column := getattr(first.origin, name):
            sentences.append(f"The {name} are in “{column}”.")
    if first.sampling.given:
        sizes = " in ".join(counted(size, name) for name, size in sample_sizes(first).items())
        sentences.append(f"The test set has {sizes}, written in {counted(row_count(first), 'rows')}.")
    if first.sampling.weights is not None:
        sentences.append("The cases have sampling weights.")
    return " ".join(sentences)


def counted(number: float, plural: str) -> str:
    return f"1 {plural.removesuffix('s')}" if number == 1 else f"{number:,.0f} {plural}"


def cost_text(cost: float, is_weighted: bool = False) -> str:
    """A weighted cost is an estimate, so its last digits would mean nothing."""
    return amount(cost) if is_weighted else f"{cost:,.10g}"


def is_below(one: float, other: float) -> bool:
    """Sums of weights have rounding errors, which must not decide a tie."""
    return one < other and not math.isclose(one, other, rel_tol=1e-12)


def weight_warnings(model: Predictions) -> Iterator[str]:
    if (sampling := model.sampling).weights is not None:
        everything = np.ones(row_count(model), bool)
        if (worth := effective_count(sampling, everything)) < SMALL_CLASS <= (units := sampling.units(everything)):
            yield (
                f"A few of the {units:,} {sampling.unit_name} have most of the weight. The test set is worth only "
                f"about {worth:.0f} of equal weight, so every metric is uncertain."
            )


def wrong_column_warnings(models: Mapping[str, object]) -> Iterator[str]:
    """The signs of a wrong column, which should not wait for the report."""
    for name, scores in models.items():
        if isinstance(scores, Scores):
            if scores.auc < 0.45:
                yield f"“{name}” has an AUC of {decimal(scores.auc)}, below 0.5. Is it the score of the other class?"
            if has_only_0_and_1(scores):
                yield f"“{name}” holds only 0s and 1s. These look like labels, not scores, so its curves show little."


def has_only_0_and_1(scores: Scores) -> bool:
    return not scores.sampling.used((scores.values != 0) & (scores.values != 1)).any()


def count_warnings(counts: Confusion, fp_cost: float, fn_cost: float) -> Iterator[str]:
    has_clusters = counts.sampling.clusters is not None
    for cells, kind in (({"tp", "fn"}, "positives"), ({"fp", "tn"}, "negatives")):
        if (size := counts._units_in(cells)) == 0:
            yield f"There are no actual {kind}, so most metrics are undefined. Check which class is positive."
        elif size < SMALL_CLASS:
            few = f"{counted(size, 'clusters')} with {kind}" if has_clusters else counted(size, kind)
            yield f"There {'is' if size == 1 else 'are'} only {few}. Metrics that depend on them are uncertain."
    if (flagged := counts._units_in({"tp", "fp"})) == 0:
        yield "Nothing is flagged, so precision is undefined."
    elif counts.fn + counts.tn == 0:
        yield "Every case is flagged, which is the same as always predicting positive."
    elif flagged < MIN_FLAGGED:
        few = f"cases in only {flagged:.0f} of the clusters" if has_clusters else f"only {flagged:.0f} of the cases"
        yield f"Precision is uncertain, because the model flags {few}."
    for answer, baseline in constant_baselines(counts).items():
        if is_below(counts.accuracy, baseline.accuracy):
            figures = f"{percent(counts.accuracy)} against {percent(baseline.accuracy)}"
            yield f"Accuracy is below the baseline that always predicts {answer}: {figures}."
        model_cost, baseline_cost = (each.total_cost(fp_cost=fp_cost, fn_cost=fn_cost) for each in (counts, baseline))
        if is_below(baseline_cost, model_cost) and fp_cost != fn_cost:  # with equal costs, accuracy has said it
            less, more = (cost_text(each, counts.sampling.weights is not None) for each in (baseline_cost, model_cost))
            figures = f"{less}, which is less than the model's {more}"
            yield f"The baseline that always predicts {answer} has a total cost of {figures}."


def score_warnings(name: str, scores: Scores) -> Iterator[str]:
    with warnings.catch_warnings(action="ignore"):  # small classes are reported above
        low, high = scores.auc_interval()
    yield from wrong_column_warnings({name: scores})
    if high < 0.5:
        yield f"“{name}” ranks the cases in reverse: the whole confidence interval for its AUC is below 0.5."
    elif low <= 0.5:
        yield f"“{name}” may rank no better than chance: the confidence interval for its AUC contains 0.5."
    if scores.auc > 0.999:
        yield (
            f"“{name}” ranks almost perfectly. Check that it was not trained "
            "on these cases, and that no feature reveals the actual class (data leakage)."
        )
    if not are_probabilities(scores):
        yield f"“{name}” has scores outside 0 to 1. They are not probabilities, so calibration is not shown."
    elif 0 < (prevalence := scores.prevalence) < 1 and not has_only_0_and_1(scores):
        low, high = scores.at(0).interval("prevalence", level=0.99)
        if is_below(prevalence * (1 - prevalence), scores.brier):
            yield f"As probabilities, the scores of “{name}” are worse than always predicting the prevalence."
        slack = min(0.01, 0.1 * prevalence, 0.1 * (1 - prevalence))  # one point is a lot, where positives are rare
        if not low - slack <= (mean := scores.sampling.mean(scores.values)) <= high + slack:
            figures = f"its mean score is {percent(mean)}, but {percent(prevalence)} of the cases are positive"
            yield f"“{name}” is not calibrated: {figures}."


def most_common_errors(counts: MulticlassConfusion) -> list[tuple[Any, Any, float, float]]:
    """The ten most common kinds of error: the two classes, the total, and its share of the actual class."""
    cells = zip(*(each.tolist() for each in counts._cells), strict=True)
    errors = [
        (counts.labels[row], counts.labels[column], total, total / counts._actual[row])
        for row, column, total in cells
        if row != column
    ]
    return sorted(errors, key=lambda error: -round(error[2] / counts.total, 14))[:10]


def majority_class(counts: MulticlassConfusion) -> tuple[Any, float]:
    """The largest class, and its share of the cases."""
    shares = counts._actual / counts.total
    return counts.labels[shares.round(14).argmax()], float(shares.max())


def class_warnings(
    labels: Sequence[Any], units: Sequence[int], predicted: Sequence[float], unit_name: str
) -> Iterator[str]:
    """`units` and `predicted` have a value for each label."""
    faults = {
        f"under {SMALL_CLASS} {unit_name}, so the macro averages are uncertain": [0 < n < SMALL_CLASS for n in units],
        "no actual cases, so per-class recall and macro recall are undefined": [n == 0 for n in units],
        "no predictions, so per-class precision and macro precision are undefined": [n == 0 for n in predicted],
    }
    for fault, applies in faults.items():
        if names := list(compress(labels, applies)):
            yield f"{listed(names, 10)} {'has' if len(names) == 1 else 'have'} {fault}."


def multiclass_warnings(counts: MulticlassConfusion) -> Iterator[str]:
    units, predicted = units_in_each_class(counts).tolist(), counts._predicted.tolist()
    yield from class_warnings(counts.classes, units, predicted, counts.sampling.unit_name)
    label, baseline = majority_class(counts)
    if is_below(counts.accuracy, baseline):
        figures = f"{percent(counts.accuracy)} against {percent(baseline)}"
        yield f"Accuracy is below the baseline that always predicts “{label}”: {figures}."


def multilabel_warnings(tags: MultilabelConfusion) -> Iterator[str]:
    units, predicted = ([tags.sampling.units(rows) for rows in table.T] for table in (tags.actual, tags.predicted))
    yield from class_warnings(tags.labels, units, predicted, tags.sampling.unit_name)
    baseline = no_labels_baseline(tags)
    if is_below(tags.exact_match, baseline["exact_match"]):
        figures = f"{percent(tags.exact_match)} against {percent(baseline['exact_match'])}"
        yield f"Exact match is below the baseline that predicts no labels: {figures}."
    if is_below(baseline["hamming_loss"], tags.hamming_loss):
        figures = f"{decimal(tags.hamming_loss)} against {decimal(baseline['hamming_loss'])}"
        yield f"The Hamming loss is worse than that of the baseline that predicts no labels: {figures}."


def class_score_warnings(name: str, scores: MulticlassScores) -> Iterator[str]:
    is_highest = scores.probabilities == scores.probabilities.max(axis=1, keepdims=True)
    if ties := scores.sampling.cases(is_highest.sum(axis=1) > 1):
        yield (
            f"In {counted(ties, 'cases')}, “{name}” gives its highest score to more than one class. The predicted "
            "label is then the first of those classes. Top-k accuracy shares the credit between them."
        )
    aucs = scores.per_class("auc")
    if empty := [label for at, label in enumerate(scores.labels) if not scores.sampling.total(scores.actual == at)]:
        yield f"There is no AUC for a class with no actual cases: {listed(empty, 10)}. So the macro AUC is undefined."
    if reversed_labels := [label for label, auc in aucs.items() if auc < 0.45]:
        yield f"“{name}” has an AUC below 0.5 for {listed(reversed_labels, 10)}. Does each column match its class?"
    if not scores.are_probabilities:
        yield f"The scores of “{name}” are not probabilities that add up to 1 for each case, so log loss is not shown."
