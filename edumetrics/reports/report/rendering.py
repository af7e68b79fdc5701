"""What the report's templates can call: formatting functions, pictures and estimates."""

import math
from itertools import combinations

from markupsafe import Markup

from edumetrics import plots
from edumetrics._frames.svg import framed, shapes
from edumetrics._html import render
from edumetrics._text import decimal, listed, percent
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.intervals import wilson
from edumetrics.plots.matrix import MAX_DRAWN_CLASSES
from edumetrics.plots.page import PHONE_WIDTH
from edumetrics.reports.report import estimates, findings

LIMITS = {"max_drawn_classes": MAX_DRAWN_CLASSES, "phone_width": PHONE_WIDTH}


def render_results(template: str, **values: object) -> Markup:
    functions = (decimal, percent, listed, formula_for, math.isnan, math.isinf, combinations, wilson, svg)
    by_name = {function.__name__: function for function in functions}
    return render(template, plots=plots, estimates=estimates, findings=findings, **by_name, **LIMITS, **values)


def svg(drawing: plots.Drawing) -> Markup:
    return framed(shapes(drawing.figure.axes), drawing.figure.bbox, drawing.description)
