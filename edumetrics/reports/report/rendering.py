"""What the report's templates can call: formatting functions, pictures and estimates."""

import math
from itertools import combinations

from markupsafe import Markup

from edumetrics import plots
from edumetrics._frames.svg import framed, shapes
from edumetrics._html import render
from edumetrics._text import decimal, listed, percent
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots.matrix import MAX_DRAWN_CLASSES
from edumetrics.plots.page import PHONE_WIDTH
from edumetrics.reports.report import estimates, findings, holdout
from edumetrics.reports.report.models import matrix_of
from edumetrics.reports.report.results import class_score_baselines, metric_name
from edumetrics.reports.report.sizes import sample_sizes

LIMITS = {"max_drawn_classes": MAX_DRAWN_CLASSES, "phone_width": PHONE_WIDTH}


def render_results(template: str, **values: object) -> Markup:
    formatting = (decimal, percent, listed, formula_for, metric_name, math.isnan, math.isinf, combinations, svg)
    by_name = {each.__name__: each for each in (*formatting, class_score_baselines, matrix_of, sample_sizes)}
    modules = {"plots": plots, "estimates": estimates, "findings": findings, "holdout": holdout}
    return render(template, **modules, **by_name, **LIMITS, **values)


def svg(drawing: plots.Drawing) -> Markup:
    return framed(shapes(drawing.figure.axes), drawing.figure.bbox, drawing.description)
