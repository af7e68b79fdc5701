"""The numbers, with no drawing."""

from edumetrics.metrics.comparison import compare_auc, compare_labels
from edumetrics.metrics.confusion import Confusion
from edumetrics.metrics.correction import corrected_rate
from edumetrics.metrics.groups import compare_groups
from edumetrics.metrics.multiclass import MulticlassConfusion
from edumetrics.metrics.multiclass_scores import MulticlassScores
from edumetrics.metrics.multilabel import MultilabelConfusion
from edumetrics.metrics.resampling import bootstrap
from edumetrics.metrics.scores import Scores
from edumetrics.metrics.words import Words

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
]
