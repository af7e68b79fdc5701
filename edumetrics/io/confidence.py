"""A column of confidences in the predicted class, which is easily mistaken for a column of scores."""

from collections.abc import Sequence

import numpy as np

from edumetrics._checks import OptionNeededError
from edumetrics._types import Booleans, Floats
from edumetrics.io.sampling import name_matches
from edumetrics.metrics.columns import Column
from edumetrics.metrics.labels import match_labels

CONFIDENCE_NAME = r"(.* )?(conf|confidence|certainty|max prob\w*)( score)?"


def full_scale(values: Floats) -> int:
    return 100 if values.max() > 1 else 1


def could_be_confidence(values: Floats, classes: int) -> bool:
    """The most likely of k classes has a probability of at least 1 / k."""
    return bool(full_scale(values) / max(2, classes) <= values.min() and values.max() <= 100)


def predicted_positive(column: Column, classes: Sequence[object], positive: object) -> Booleans | None:
    """Where a column predicts the positive class, or None if it holds anything but classes."""
    spellings = set(column.cells)
    if len(positions := match_labels(spellings, classes)) < len(spellings):
        return None
    return np.array([classes[positions[cell]] == positive for cell in column.cells])


def refuse_confidence(name: str, values: Floats, predictions: dict[str, Booleans], can_convert: bool) -> None:
    """Refuse it if its name says what it is, or if no threshold on it gives the predictions beside it."""
    contradicted = [
        column
        for column, flagged in predictions.items()
        if not flagged.all() and (values[~flagged].max() >= values[flagged].min(initial=np.inf) or not flagged.any())
    ]
    is_named = name_matches(CONFIDENCE_NAME + "|prediction" * bool(predictions), name)
    if not contradicted and not is_named:
        return
    sources = (contradicted or list(predictions)) if can_convert else []
    choices: dict[str, object] = {f"It is the confidence in “{column}”": column for column in sources}
    advice = f"To convert it, give confidence_in={sources[0]!r}. " if sources else ""
    raise OptionNeededError(
        f"{name!r} is never below {values.min():g}, so it looks like the confidence in whichever class was predicted. "
        "These metrics need the score of the positive class.",
        "confidence_in",
        f"{advice}If it is that score, give confidence_in=False.",
        choices | {"It is the score of the positive class": False},
    )


def confidence_to_score(name: str, values: Floats, flagged: Booleans | None, classes: int) -> Floats:
    if flagged is None or classes > 2 or not could_be_confidence(values, classes):
        raise OptionNeededError(
            f"{name!r} cannot be converted. That needs two classes, one of them predicted in every row, "
            "and confidences from 0.5 to 1.",
            "confidence_in",
            "Check the column that confidence_in= names.",
        )
    shares = values / full_scale(values)
    return np.where(flagged, shares, np.round(1 - shares, 15))  # so that 1 − 0.7 ties with 0.3
