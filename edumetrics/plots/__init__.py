"""The pictures. Each function draws on the axes given as `ax=`, or on a figure of its own, and returns a `Drawing`."""

from edumetrics.plots.bars import bars, class_balance
from edumetrics.plots.cases import cases
from edumetrics.plots.class_matrix import class_matrix
from edumetrics.plots.cost_curve import cost_curve
from edumetrics.plots.curves import by_threshold, pr, roc
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.formula import formula
from edumetrics.plots.intervals import intervals
from edumetrics.plots.matrix import matrix
from edumetrics.plots.metric_map import metric_map
from edumetrics.plots.pairs import pairs
from edumetrics.plots.people import people
from edumetrics.plots.reliability import reliability
from edumetrics.plots.scatter import scatter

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
