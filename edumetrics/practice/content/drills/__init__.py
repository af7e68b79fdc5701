"""Each chapter's kinds of drill question. The website stores a kind's name, such as "04-recall", so never change one."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from edumetrics.practice.drill_questions import Kind

CHAPTER_TITLES = {
    "02": "The confusion matrix",
    "03": "Accuracy",
    "04": "Precision and recall",
    "05": "F1 and the mean",
    "06": "ROC and AUC",
    "07": "Rare positives",
    "08": "Costs and thresholds",
    "09": "Calibration",
    "10": "Uncertainty",
    "11": "Many classes",
    "13": "Groups",
    "14": "Choosing a model",
    "15": "Imperfect labels",
    "16": "Weights and clusters",
    "17": "Many scores and labels",
}


def kinds_of(chapter: str) -> "dict[str, Kind]":
    kinds = import_module(f"{__name__}.chapter{chapter}").KINDS
    return {f"{chapter}-{name}": kind for name, kind in kinds.items()}
