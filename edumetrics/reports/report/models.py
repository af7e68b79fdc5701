"""The kinds of model that a report takes, and what they have in common."""

from collections.abc import Mapping
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from edumetrics._checks import check_type
from edumetrics._text import listed
from edumetrics._types import Booleans
from edumetrics.metrics import Confusion, MulticlassConfusion, MulticlassScores, MultilabelConfusion, Scores
from edumetrics.metrics.columns import require_same_cases
from edumetrics.metrics.labels import label_key
from edumetrics.metrics.multiclass import numeric_grades
from edumetrics.metrics.origin import require_same_rows
from edumetrics.metrics.rounding import written_threshold
from edumetrics.metrics.sampling import require_same_sampling

Matrix = Confusion | MulticlassConfusion | MultilabelConfusion
Predictions = Scores | MulticlassScores | Matrix
UNNAMED = "the model"
MAX_GRADES = 101


def check_models(predictions: Any) -> dict[str, Any]:
    """The models by name, if they are all of one kind and on the same cases."""
    given = predictions if isinstance(predictions, Mapping) else {UNNAMED: predictions}
    example = 'Scores(actual, scores), a confusion matrix, or several by name: {"tree": Scores(actual, scores)}'
    if not given:
        raise ValueError(f"No models were given. Pass {example}.")
    first = next(iter(given.values()))
    kind = kind_of(first)
    models = {str(name): check_type(model, kind, example) for name, model in given.items()}
    for other in list(models.values())[1:]:
        if not (has_rows(first) and has_rows(other)):
            raise ValueError("Counts alone cannot be compared case by case. Make each matrix with from_labels.")
        if kind is MultilabelConfusion and first.labels != other.labels:
            raise ValueError(
                f"One model has the labels {listed(first.labels, 10)}, and another has {listed(other.labels, 10)}. "
                "Their averages could not be compared, so give both the same labels=."
            )
        require_same_rows(first.origin, other.origin)
        require_same_sampling(first.sampling, other.sampling)
        require_same_cases(actual_classes(first), actual_classes(other))
    return models


def kind_of(model: object) -> type[Any]:
    return next((each for each in get_args(Predictions) if isinstance(model, each)), Scores)


def has_rows(model: Predictions) -> bool:
    """A matrix that was typed in has only its counts."""
    return not isinstance(model, Confusion | MulticlassConfusion) or model.cases is not None


def row_count(model: Predictions) -> int:
    if isinstance(model, Confusion | MulticlassConfusion):
        return len(model.cases.actual) if model.cases else int(model.total)
    return len(model)


def actual_classes(model: Any) -> NDArray[Any]:
    """By name, because two models may list their classes in different orders."""
    actual = getattr(model, "cases", model).actual
    if actual.dtype != bool:
        actual = np.array([label_key(label) for label in model.labels], dtype=object)[actual]
    return np.asarray(actual[model.sampling.used(np.ones(len(actual), bool))])


def matrix_of(model: Predictions, threshold: float = 0.5) -> Matrix:
    if isinstance(model, Scores):
        return model.at(threshold)
    return model.confusion if isinstance(model, MulticlassScores) else model


def is_correct(model: Predictions) -> Booleans:
    """Whether each row's predicted class is right. With several labels on a case, all of them must be right."""
    matrix = matrix_of(model)
    if isinstance(matrix, MultilabelConfusion):
        return np.asarray((matrix.actual == matrix.predicted).all(axis=1))
    assert matrix.cases
    return matrix.cases.is_correct


def are_probabilities(scores: object) -> bool:
    return isinstance(scores, Scores) and bool(scores.values.min() >= 0 and scores.values.max() <= 1)


def default_threshold(scores: Predictions) -> float:
    """0.5 means nothing on another scale. The choice there ignores which cases are positive, so it is not tuned."""
    if not isinstance(scores, Scores) or are_probabilities(scores):
        return 0.5
    candidates = np.union1d(scores.negatives, scores.positives)
    distance = np.abs(scores.of_negatives.flagged(candidates) - scores.of_positives.unflagged(candidates))
    is_closest = np.isclose(distance, distance.min(), rtol=1e-12, atol=0)  # sums of weights have rounding errors
    return float(written_threshold(candidates[is_closest.argmax()], scores, digits=2))


def has_ordered_classes(matrix: Matrix, ordered: bool | None) -> bool:
    """Whether to give weighted kappa. Numbers may be grades, but a list of names does not show an order."""
    has_a_scale = isinstance(matrix, MulticlassConfusion) and len(matrix.labels) <= MAX_GRADES
    if ordered and not has_a_scale:
        raise ValueError(
            f"ordered=True needs a MulticlassConfusion or a MulticlassScores with up to {MAX_GRADES} classes. "
            "Leave it out."
        )
    if not (isinstance(matrix, MulticlassConfusion) and has_a_scale):
        return False
    if ordered is None:
        numbers = numeric_grades(matrix.labels) or []
        return len(numbers) > 2 and numbers in (sorted(numbers), sorted(numbers, reverse=True))
    if ordered:
        matrix.weighted_kappa()  # it says what to do if the order is not known
    return bool(ordered)
