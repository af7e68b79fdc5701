"""The pictures. Each function draws on the axes given as `ax=`, or on a figure of its own, and returns a `Drawing`."""

from edumetrics.plots.bars import bars, intervals
from edumetrics.plots.cases import cases
from edumetrics.plots.curves import by_threshold, cost_curve, pr, roc
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.drawing import Parts as Parts
from edumetrics.plots.formula import formula
from edumetrics.plots.matrix import class_matrix, matrix
from edumetrics.plots.metric_map import metric_map
from edumetrics.plots.pairs import pairs
from edumetrics.plots.people import class_balance, people, scatter
from edumetrics.plots.reliability import reliability

__all__ = [
    "Drawing",
    "bars",
    "by_threshold",
    "cases",
    "class_balance",
    "class_matrix",
    "cost_curve",
    "formula",
    "intervals",
    "matrix",
    "metric_map",
    "pairs",
    "people",
    "pr",
    "reliability",
    "roc",
    "scatter",
]
