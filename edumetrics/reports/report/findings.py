"""The warnings at the top of a report, and the sentence that says where its data came from."""

import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from edumetrics._text import decimal, listed, percent
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores
from edumetrics.metrics.intervals import SMALL_CLASS

MIN_FLAGGED = 10


def constant_baselines(counts: Confusion) -> dict[str, Confusion]:
    """The results of always predicting negative, and of always predicting positive, on the same cases."""
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    return {
        "negative": Confusion(tp=0, fp=0, fn=positives, tn=negatives),
        "positive": Confusion(tp=positives, fp=negatives, fn=0, tn=0),
    }


def are_probabilities(scores: object) -> bool:
    return isinstance(scores, Scores) and bool(scores.values.min() >= 0 and scores.values.max() <= 1)


def describe_source(models: Mapping[str, Scores | Confusion | MulticlassConfusion]) -> str:
    """Which columns and which positive label the results come from."""
    first = next(iter(models.values()))
    cases, kind = (len(first), "scores") if isinstance(first, Scores) else (first.total, "predicted labels")
    columns_by_file: dict[tuple[str, str], list[str]] = {}
    for origin in (model.origin for model in models.values() if model.origin.actual):
        columns_by_file.setdefault((origin.file, origin.actual), []).append(f"“{origin.predicted}”")
    sentences = [
        f"From {cases:,} rows of {file}: the actual class is in “{actual}”, "
        f"and the {kind} are in {' and '.join(columns)}."
        for (file, actual), columns in columns_by_file.items()
    ]
    if first.origin.positive:
        sentences.append(f"The positive label is “{first.origin.positive}”.")
    return " ".join(sentences)


def wrong_column_warnings(models: Mapping[str, object]) -> Iterator[str]:
    """The signs of a wrong column, which should not wait for the report."""
    for name, scores in models.items():
        if isinstance(scores, Scores):
            if scores.auc < 0.45:
                yield f"“{name}” has an AUC of {decimal(scores.auc)}, below 0.5. Is it the score of the other class?"
            if ((scores.values == 0) | (scores.values == 1)).all():
                yield f"“{name}” holds only 0s and 1s. These look like labels, not scores, so its curves show little."


def count_warnings(counts: Confusion, fp_cost: float, fn_cost: float) -> Iterator[str]:
    for size, kind in ((counts.tp + counts.fn, "positive"), (counts.fp + counts.tn, "negative")):
        if size == 0:
            yield f"There are no actual {kind}s, so most metrics are undefined. Check which class is positive."
        elif size < SMALL_CLASS:
            yield (
                f"There {'is only 1 ' + kind if size == 1 else f'are only {size} {kind}s'}. Metrics that depend on "
                "them are uncertain."
            )
    if (flagged := counts.tp + counts.fp) == 0:
        yield "Nothing is flagged, so precision is undefined."
    elif flagged == counts.total:
        yield "Every case is flagged, which is the same as always predicting positive."
    elif flagged < MIN_FLAGGED:
        yield f"Precision is uncertain, because the model flags only {flagged} of the cases."
    for answer, baseline in constant_baselines(counts).items():
        if counts.accuracy < baseline.accuracy:
            figures = f"{percent(counts.accuracy)} against {percent(baseline.accuracy)}"
            yield f"Accuracy is below the baseline that always predicts {answer}: {figures}."
        model_cost, baseline_cost = (each.total_cost(fp_cost=fp_cost, fn_cost=fn_cost) for each in (counts, baseline))
        if model_cost > baseline_cost and fp_cost != fn_cost:  # with equal costs, accuracy has said it
            figures = f"{baseline_cost:,.10g}, which is less than the model's {model_cost:,.10g}"
            yield f"The baseline that always predicts {answer} has a total cost of {figures}."


def score_warnings(name: str, scores: Scores) -> Iterator[str]:
    with warnings.catch_warnings(action="ignore"):  # small classes are reported above
        low, high = scores.auc_interval()
    if scores.values.min() >= 0.5 and scores.values.max() <= 1:
        yield (
            f"“{name}” never falls below 0.5. If it is the confidence in whichever class was predicted, it is not a "
            "score, and these results are wrong. Export the probability of the positive class instead."
        )
        if not scores.auc > 0.999:  # if it is a confidence, any other warning would mislead
            return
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
    elif 0 < (prevalence := float(scores.actual.mean())) < 1 and not np.isin(scores.values, (0, 1)).all():
        low, high = scores.at(0).interval("prevalence", level=0.99)
        if scores.brier > prevalence * (1 - prevalence):
            yield f"As probabilities, the scores of “{name}” are worse than always predicting the prevalence."
        slack = min(0.01, 0.1 * prevalence, 0.1 * (1 - prevalence))  # one point is a lot, where positives are rare
        if not low - slack <= (mean := float(scores.values.mean())) <= high + slack:
            figures = f"its mean score is {percent(mean)}, but {percent(prevalence)} of the cases are positive"
            yield f"“{name}” is not calibrated: {figures}."


def most_common_errors(counts: MulticlassConfusion) -> list[tuple[Any, Any, int]]:
    """The actual class, the predicted class and the count of the ten most common kinds of error."""
    cells = zip(*(each.tolist() for each in counts._cells), strict=True)
    errors = [(counts.labels[row], counts.labels[column], count) for row, column, count in cells if row != column]
    return sorted(errors, key=lambda error: -error[2])[:10]


def multiclass_warnings(counts: MulticlassConfusion) -> Iterator[str]:
    sizes, predicted = counts._actual[: len(counts.classes)], counts._predicted[: len(counts.classes)]
    for applies, fault in [
        ((sizes > 0) & (sizes < SMALL_CLASS), f"under {SMALL_CLASS} cases, so the macro averages are uncertain"),
        (sizes == 0, "no actual cases, so per-class recall and macro recall are undefined"),
        (predicted == 0, "no predictions, so per-class precision and macro precision are undefined"),
    ]:
        if labels := [counts.labels[index] for index in np.flatnonzero(applies)]:
            yield f"{listed(labels, 10)} {'has' if len(labels) == 1 else 'have'} {fault}."
    if counts.accuracy < (baseline := sizes.max() / counts.total):
        figures = f"{percent(counts.accuracy)} against {percent(baseline)}"
        yield f"Accuracy is below the baseline that always predicts “{counts.labels[sizes.argmax()]}”: {figures}."
