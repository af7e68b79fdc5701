"""What the report's templates are given besides the numbers: formatting functions and pictures."""

import math

from markupsafe import Markup

from edumetrics._frames.svg import framed, shapes
from edumetrics._html import render
from edumetrics._text import decimal, listed, percent
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots import Drawing
from edumetrics.plots.page import PHONE_WIDTH


def render_results(template: str, **values: object) -> Markup:
    functions = (decimal, percent, listed, formula_for, math.isnan, math.isinf, svg, phone_svg)
    return render(template, **{function.__name__: function for function in functions}, **values)


def svg(drawing: Drawing) -> Markup:
    return framed(shapes(drawing.figure.axes), drawing.figure.bbox, drawing.description)


def phone_svg(drawing: Drawing) -> Markup:
    return svg(drawing.with_max_width(PHONE_WIDTH))
