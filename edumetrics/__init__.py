"""The metrics, pictures and sliders behind a course on classification metrics.

`datasets`, `plots` and `labs` load when you import them: `from edumetrics import labs`.
"""

from typing import TYPE_CHECKING, Any

from edumetrics.metrics import (
    Confusion,
    MulticlassConfusion,
    MulticlassScores,
    MultilabelConfusion,
    Scores,
    Words,
    bootstrap,
    compare_auc,
    compare_groups,
    compare_labels,
    corrected_rate,
)

if TYPE_CHECKING:
    from edumetrics.io.readers import read_class_scores, read_classes, read_labels, read_multilabel, read_scores

__all__ = [
    "Confusion",
    "MulticlassConfusion",
    "MulticlassScores",
    "MultilabelConfusion",
    "Scores",
    "Words",
    "bootstrap",
    "compare_auc",
    "compare_groups",
    "compare_labels",
    "corrected_rate",
    "read_class_scores",
    "read_classes",
    "read_labels",
    "read_multilabel",
    "read_scores",
]


def __getattr__(name: str) -> Any:
    """The readers need more than NumPy, so they load on first use."""
    if name not in __all__:
        raise AttributeError(f"module 'edumetrics' has no attribute {name!r}")
    from edumetrics.io import readers

    return getattr(readers, name)
