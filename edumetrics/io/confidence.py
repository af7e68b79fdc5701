"""A column of confidences in the predicted class, which is easily mistaken for a column of scores."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from edumetrics._types import Booleans, Floats
from edumetrics.io.columns import looks_like_score
from edumetrics.io.errors import OptionNeededError
from edumetrics.io.names import PREDICTED_NAME, name_matches
from edumetrics.metrics.labels import match_labels

CONFIDENCE_NAME = r"(.* )?(conf|confidence|certainty|max prob\w*)( score)?"


def full_scale(values: Floats) -> int:
    return 100 if values.max() > 1 else 1


def could_be_confidence(values: Floats, classes: int) -> bool:
    """The most likely of k classes has a probability of at least 1 / k."""
    return bool(full_scale(values) / max(2, classes) <= values.min() and values.max() <= 100)


def prediction_columns(others: dict[str, list[str]], classes: Sequence[object], values: Floats) -> list[str]:
    """The columns that may hold the predicted classes for these values."""
    # A column of 0s and 1s may be a feature, and so may a yes-or-no column beside a measurement such as blood pressure.
    needs_name = not isinstance(classes[0], str) or values.max() > 1
    return [
        name
        for name, cells in others.items()
        if (name_matches(f"{PREDICTED_NAME}|label|class", name) and not any(map(looks_like_score, cells)))
        or (not needs_name and match_labels(cells[:1], classes))
    ]


def predicted_positive(cells: NDArray[np.object_], classes: Sequence[object], positive: object) -> Booleans | None:
    """Where a column predicts the positive class, or None if it holds anything but classes."""
    spellings = set(cells)
    if len(positions := match_labels(spellings, classes)) < len(spellings):
        return None
    return np.array([classes[positions[cell]] == positive for cell in cells])


def is_threshold(values: Floats, flagged: Booleans | None) -> bool:
    return flagged is not None and bool(flagged.any() and (values[~flagged] < values[flagged].min()).all())


def refuse_confidence(name: str, values: Floats, predictions: dict[str, Booleans | None], can_convert: bool) -> None:
    """Refuse it if its name, the predictions beside it, or values that are all from 0.5 to 1 suggest so."""
    contradicted = [column for column, flagged in predictions.items() if not is_threshold(values, flagged)]
    is_named = name_matches(CONFIDENCE_NAME + "|prediction" * bool(predictions), name)
    is_always_high = not predictions and 0.5 <= values.min() <= values.max() <= 1
    if not (contradicted or is_named or is_always_high):
        return
    sources = [column for column in contradicted or predictions if can_convert and predictions[column] is not None]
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
