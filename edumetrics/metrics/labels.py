"""What a label is, which classes there are, and which of them is positive.

`label_key` is the one rule for when two spellings are the same label. The file readers merge such spellings, with a
note. Lists keep them apart, with the warning from `spelling_warnings`.
"""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._text import listed
from edumetrics._types import Booleans, Floats, Label
from edumetrics.metrics.columns import check_paired_columns, is_missing, refuse_where
from edumetrics.metrics.words import Words

LabelKey = int | str
MISSING_MARKERS = {"na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", "-", "–", "—", "."}
DECORATED_WORD = re.compile(r"""(['"`]?|\*\*)(?P<word>\w|\w.*?\w)[.!]*\1[.!]*""")  # 'yes', **yes** or yes!
WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,15}|(?=[.,]0))(?:[.,]0*(?:e\+0+)?)?")  # 1, 1.0, .00 or 1.0e+00


def clean_text(text: str) -> str:
    """The text without extra spaces, including invisible ones, and with accents in one standard form."""
    visible = re.sub("[\u200b\ufeff]", "", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def label_key(label: object) -> LabelKey:
    """What the spellings of one label have in common: "Spam", "spam." and "'spam' ", or "1", "1.0" and "TRUE"."""
    text = clean_text(str(label)).casefold().replace("−", "-")
    if decorated := DECORATED_WORD.fullmatch(text):
        text = decorated["word"]
    if number := WHOLE_NUMBER.fullmatch(text):
        return int(number[1] or 0)
    return {"true": 1, "false": 0}.get(text, text)


def group_spellings(labels: Iterable[Any]) -> dict[LabelKey, list[Any]]:
    """Each label's spellings, the most common first. A blank is not a label."""
    spellings: dict[LabelKey, list[Any]] = {}
    for spelling, _ in Counter(labels).most_common():
        spellings.setdefault(label_key(spelling), []).append(spelling)
    spellings.pop("", None)
    return spellings


def class_spellings(labels: Iterable[str]) -> dict[LabelKey, list[str]]:
    """Each class's spellings. A marker such as "NA" is a class only if there would otherwise be fewer than two."""
    spellings = group_spellings(labels)
    without_markers = {key: each for key, each in spellings.items() if key not in MISSING_MARKERS}
    return without_markers if len(without_markers) >= 2 else spellings


def spelling_warnings(labels: list[Any], kind: str) -> list[str]:
    """A warning, if some of these distinct labels are spellings of the same one."""
    if not (found := [listed(each) for each in group_spellings(labels).values() if len(each) > 1]):
        return []
    return [
        f"Some labels differ only in case, spaces, punctuation or number format: {'; '.join(found[:5])}. "
        f"They were counted as different {kind}. If they are the same, spell them in the same way."
    ]


def label_pairs(
    actual: ArrayLike, predicted: ArrayLike, positive: Label | None
) -> tuple[Booleans, Booleans, Words, str]:
    """Which cases are positive, which were flagged, what to call them, and the positive label."""
    truth, guesses, classes = class_pairs(actual, predicted)
    positive = positive_class(classes, positive)
    return truth == positive, guesses == positive, words_for(classes, positive), spelling_in_data(positive, classes)


def class_pairs(actual: ArrayLike, predicted: ArrayLike) -> tuple[NDArray[Any], NDArray[Any], list[Any]]:
    """Two columns of labels, and the classes that occur in either."""
    truth, guesses = check_paired_columns(actual, predicted, "predicted")
    true_classes, guessed_classes = classes_in(truth), classes_in(guesses)
    if isinstance(true_classes[0], str) != isinstance(guessed_classes[0], str):
        raise ValueError(
            f"actual holds {kind_of(true_classes[0])} ({listed(true_classes)}) but predicted holds "
            f"{kind_of(guessed_classes[0])} ({listed(guessed_classes)}). Convert one, so that both use the same labels."
        )
    if any(map(is_fraction, set(guessed_classes) - set(true_classes))):
        raise ValueError(
            f"predicted holds {listed(guessed_classes)}, which look like scores, not labels. "
            "Choose a threshold: Scores(actual, scores).at(0.5)."
        )
    return truth, guesses, check_classes(sorted({*true_classes, *guessed_classes}))


def scored_cases(actual: ArrayLike, scores: ArrayLike, positive: Label | None) -> tuple[Booleans, Floats, Words, str]:
    """Which cases are positive, their scores, what to call them, and the positive label."""
    truth, values = check_paired_columns(actual, scores, "scores")
    if values.dtype.kind == "U":
        raise ValueError(
            f"scores holds text, such as {str(values[0])!r}. Convert it to numbers or, if these are "
            "predicted labels, use Confusion.from_labels(actual, predicted)."
        )
    if values.dtype.kind in "iu" and max(int(values.max()), -int(values.min())) > 2**53:
        raise ValueError("scores holds integers too large to compare exactly. Subtract the smallest from each.")
    values = values.copy() if values.dtype.kind == "f" else values.astype(float)
    refuse_where(np.isinf(values), "scores", "infinite", "Replace them with finite numbers, as np.clip does.")
    classes = check_classes(classes_in(truth))
    positive = positive_class(classes, positive)
    if values[0] in (0, 1) and np.all((values == 0) | (values == 1)):
        warnings.warn(
            "Every score is 0 or 1: these look like labels, not scores. "
            "Pass model.predict_proba(X)[:, 1] in place of model.predict(X).",
            stacklevel=3,
        )
    return truth == positive, values, words_for(classes, positive), spelling_in_data(positive, classes)


def classes_in(labels: NDArray[Any]) -> list[Any]:
    """The distinct labels. The usual one or two are found without sorting the cases."""
    is_first = labels == labels[0]
    first, second = labels[0], labels[is_first.argmin()]
    at_most_two = np.all(is_first | (labels == second))
    return list(np.unique([first, second] if at_most_two else labels).tolist())


def positive_class(classes: list[Any], positive: Label | None) -> Any:
    if len(classes) > 2:
        example = positive if isinstance(positive, str | Real) else classes[-1]
        raise ValueError(
            f"There are {len(classes):,} classes ({listed(classes)}), and these metrics need two. Correct any wrong "
            f"labels, use MulticlassConfusion, or use one-vs-rest: np.asarray(labels) == {example!r}."
        )
    if positive is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return 1
        options = " or ".join(f"positive={label!r}" for label in classes)
        raise ValueError(f"The labels are {listed(classes)}, so name the class that you are looking for: {options}.")
    is_label = isinstance(positive, str | Real | np.bool_) and not is_missing(positive)
    if is_label and (positive in classes or (len(classes) == 1 and is_another_class(positive, classes[0]))):
        return positive
    raise ValueError(f"positive={positive!r} is not among the labels, which are {listed(classes)}. Name one of them.")


def is_another_class(label: object, known: object) -> bool:
    """Whether `label` could be a second class, and not `known` in another type or spelling."""
    return kind_of(label) == kind_of(known) and str(label).strip().casefold() != str(known).strip().casefold()


def check_classes(classes: list[Any]) -> list[Any]:
    if len(classes) > 2 and any(map(is_fraction, classes)):
        raise ValueError(f"actual holds {listed(classes)}, which look like scores. Put the true classes first.")
    for note in spelling_warnings(classes, "classes"):
        warnings.warn(note, stacklevel=4)
    return classes


def spelling_in_data(positive: Any, classes: list[Any]) -> str:
    return str(next((label for label in classes if label == positive), positive))


def is_fraction(label: object) -> bool:
    return isinstance(label, float) and label % 1 != 0


def words_for(classes: list[Any], positive: Any) -> Words:
    if not isinstance(positive, str):
        return Words()
    others = [f"“{label}” cases" for label in classes if label != positive]
    return Words(positives=f"“{positive}” cases", negatives=others[0] if others else "other cases")


def kind_of(label: object) -> str:
    return "text" if isinstance(label, str) else "numbers"
