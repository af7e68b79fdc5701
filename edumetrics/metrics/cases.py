"""From lists or arrays to checked cases. Text follows the label rule, and numbers are taken as they are."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._text import listed
from edumetrics._types import Booleans, Floats, Label
from edumetrics.metrics.classes import ClassifiedCases, find_positive
from edumetrics.metrics.columns import Column, check_paired_columns, index_of, refuse_where, split_off_missing
from edumetrics.metrics.labels import MAX_CLASSES, MISSING_CODES, are_small_integers, check_label_count, label_key
from edumetrics.metrics.origin import Origin
from edumetrics.metrics.sampling import Sampling
from edumetrics.metrics.words import Words


class Cases(NamedTuple):
    """The rows that a matrix was counted from. It needs them for groups, comparisons, weights and clusters."""

    actual: NDArray[Any]
    predicted: NDArray[Any]
    """Each row's two classes: True or False, or their positions among the matrix's labels."""
    sampling: Sampling

    @property
    def is_correct(self) -> Booleans:
        return np.asarray(self.actual == self.predicted)

    def take(self, rows: NDArray[Any]) -> "Cases":
        return Cases(self.actual[rows], self.predicted[rows], self.sampling.take(rows))


class BinaryCases(NamedTuple):
    actual: Booleans
    predicted: NDArray[Any]
    """Whether each case is predicted positive, or its score."""
    words: Words
    origin: Origin
    kept: Booleans | slice = slice(None)


def label_pairs(
    actual: ArrayLike,
    predicted: ArrayLike,
    positive: Label | None,
    labels: ArrayLike | None = None,
    other_answers: str | None = None,
) -> BinaryCases:
    """Which cases are positive, and which are predicted positive."""
    truth, guesses, classes = checked_pairs(actual, predicted, labels, other_answers)
    return binary_cases([truth, guesses], classes, positive, labels, other_answers, index_of(actual, predicted))


def class_pairs(
    actual: ArrayLike, predicted: ArrayLike, labels: ArrayLike | None = None, other_answers: str | None = None
) -> tuple[list[Any], NDArray[Any], NDArray[Any], tuple[str, ...], Booleans | slice]:
    """The labels of a matrix, each kept case's row and column in it, notes, and which cases are kept."""
    truth, guesses, classes = checked_pairs(actual, predicted, labels, other_answers)
    if classes:
        return classes, positions_in(classes, truth), positions_in(classes, guesses), (), slice(None)
    cases = classified([truth, guesses], labels, other_answers, None, is_binary=False)
    return *cases.multiclass(), tuple(cases.notes), cases.kept


def correct_cases(
    actual: ArrayLike, models: list[ArrayLike], labels: ArrayLike | None, other_answers: str | None
) -> tuple[list[Booleans], Booleans | slice]:
    """For each model, whether it predicts each kept case correctly, and which cases are kept for all the models."""
    pairs = [checked_pairs(actual, each, labels, other_answers) for each in models]
    truth, guesses = pairs[0][0], [pair[1] for pair in pairs]
    if all(classes for *_, classes in pairs):
        return [each == truth for each in guesses], slice(None)
    is_binary = len(set(truth.tolist())) == 1
    cases = classified([truth, *guesses], labels, other_answers, None, is_binary)
    return [(each == cases.actual)[cases.kept] for each in cases.predicted], cases.kept


def scored_cases(actual: ArrayLike, scores: ArrayLike, positive: Label | None, labels: ArrayLike | None) -> BinaryCases:
    """Which cases are positive, and their scores."""
    truth, values = check_paired_columns(actual, scores, "scores")
    values = check_scores(values)
    classes = numeric_classes(truth) if labels is None and truth.dtype.kind != "U" else []
    cases = binary_cases([truth], classes, positive, labels, None, index_of(actual, scores))
    if values[0] in (0, 1) and np.all((values == 0) | (values == 1)):
        warnings.warn(
            "Every score is 0 or 1: these look like labels, not scores. "
            "Pass model.predict_proba(X)[:, 1] in place of model.predict(X).",
            stacklevel=3,
        )
    return cases._replace(predicted=values)


def check_scores(values: NDArray[Any]) -> Floats:
    if values.dtype.kind == "U":
        raise ValueError(
            f"scores holds text, such as {str(values[0])!r}. Convert it to numbers or, if these are "
            "predicted labels, use Confusion.from_labels(actual, predicted)."
        )
    if values.dtype.kind in "iu" and max(int(values.max()), -int(values.min())) > 2**53:
        raise ValueError("scores holds integers too large to compare exactly. Subtract the smallest from each.")
    values = values.copy() if values.dtype.kind == "f" else values.astype(float)
    refuse_where(np.isinf(values), "scores", "infinite", "Replace them with finite numbers, as np.clip does.")
    return values


def checked_pairs(
    actual: ArrayLike, predicted: ArrayLike, labels: ArrayLike | None, other_answers: str | None
) -> tuple[NDArray[Any], NDArray[Any], list[Any]]:
    """Two columns of labels, and their classes if these are numbers that need no rule."""
    filled, is_gap = split_off_missing(predicted) if other_answers else (predicted, None)
    truth, guesses = check_paired_columns(actual, filled, "predicted", index_of(predicted))
    kinds = ["text" if each.dtype.kind == "U" else "numbers" for each in (truth, guesses)]
    if kinds[0] != kinds[1]:
        raise ValueError(
            f"actual holds {kinds[0]} ({listed(classes_in(truth))}) but predicted holds {kinds[1]} "
            f"({listed(classes_in(guesses))}). Convert one, so that both use the same labels."
        )
    if is_gap is not None:
        return truth, np.where(is_gap, "", guesses.astype(object)), []
    if kinds[0] == "text" or labels is not None:
        return truth, guesses, []
    true_classes, guessed_classes = numeric_classes(truth), classes_in(guesses)
    if any(map(is_fraction, set(guessed_classes) - set(true_classes))):
        raise ValueError(
            f"predicted holds {listed(guessed_classes)}, which look like scores, not labels. "
            "Choose a threshold: Scores(actual, scores).at(0.5)."
        )
    classes = sorted({*true_classes, *guessed_classes[: MAX_CLASSES + 1]})
    check_label_count("predicted", classes)
    return truth, guesses, classes if MISSING_CODES.isdisjoint(classes) else []


def binary_cases(
    columns: list[NDArray[Any]],
    classes: list[Any],
    positive: Label | None,
    labels: ArrayLike | None,
    other_answers: str | None,
    row_labels: Any,
) -> BinaryCases:
    if 0 < len(classes) <= 2 and MISSING_CODES.isdisjoint(classes):
        label = find_positive(classes, positive)
        origin = Origin(str(label), row_labels=row_labels)
        return BinaryCases(columns[0] == label, columns[-1] == label, Words(), origin)
    cases = classified(columns, labels, other_answers, positive, is_binary=True)
    label, actual, flags = cases.binary()
    origin = Origin(str(label), notes=tuple(cases.notes), row_labels=row_labels)
    return BinaryCases(actual, [actual, *flags][-1], words_for(cases.classes, label), origin, cases.kept)


def classified(
    arrays: list[NDArray[Any]],
    labels: ArrayLike | None,
    other_answers: str | None,
    positive: Label | None,
    is_binary: bool,
) -> ClassifiedCases:
    columns = [Column("predicted" if at else "actual", each) for at, each in enumerate(arrays)]
    cases = ClassifiedCases(columns, labels, other_answers, positive, is_binary=is_binary)
    if is_binary:
        cases.require_two_classes("use MulticlassConfusion")
    cases.leave_out_missing(None)
    cases.settle_other_answers()
    for note in cases.notes:
        warnings.warn(note, stacklevel=4 + is_binary)
    return cases


def numeric_classes(truth: NDArray[Any]) -> list[Any]:
    classes = classes_in(truth)
    if len(classes) > 2 and any(map(is_fraction, classes)):
        raise ValueError(f"actual holds {listed(classes)}, which look like scores. Put the true classes first.")
    check_label_count("actual", classes[: MAX_CLASSES + 1])
    return classes


def classes_in(labels: NDArray[Any]) -> list[Any]:
    """The distinct labels. The usual one or two are found without sorting the cases."""
    is_first = labels == labels[0]
    first, second = labels[0], labels[is_first.argmin()]
    at_most_two = np.all(is_first | (labels == second))
    if not at_most_two and are_small_integers(labels):
        return list(np.flatnonzero(np.bincount(labels)).tolist())
    return list(np.unique([first, second] if at_most_two else labels).tolist())


def positions_in(sorted_classes: list[Any], labels: NDArray[Any]) -> NDArray[np.intp]:
    """Each label's position among the classes. Looking it up in a table is much faster than searching."""
    if are_small_integers(labels):
        return np.searchsorted(sorted_classes, np.arange(int(labels.max()) + 1)).take(labels)
    return np.searchsorted(sorted_classes, labels)


def is_fraction(label: object) -> bool:
    return isinstance(label, float) and label % 1 != 0


def words_for(classes: list[Any], positive: Any) -> Words:
    if all(isinstance(label_key(label), int) for label in [*classes, positive]):
        return Words()
    others = [f"“{label}” cases" for label in classes if label != positive]
    return Words(positives=f"“{positive}” cases", negatives=others[0] if len(others) == 1 else "other cases")
