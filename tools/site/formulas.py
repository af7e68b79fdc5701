"""A Sphinx extension that draws formulas at build time, so that they need no script and no font."""

import re
from typing import Any
from xml.etree import ElementTree

import ziamath
from docutils import nodes
from latex2mathml.converter import convert

from tools.site.markup import render

SIZE = 17  # pixels, beside text of 16


def drawn(latex: str, inline: bool) -> dict[str, str]:
    ziamath.config.svg2, ziamath.config.precision = False, 2
    formula = ziamath.Latex(latex, size=SIZE, color="currentColor", inline=inline)
    svg = formula.svgxml()
    _, top, width, height = map(float, svg.attrib["viewBox"].split())
    # A long formula shrinks a little on a phone, and then scrolls.
    style = f"vertical-align:{-top - height:.1f}px" + ("" if inline else f";max-width:max(100%,{0.7 * width:.0f}px)")
    svg.attrib |= {"style": style, "aria-hidden": "true"}
    return {"svg": ElementTree.tostring(svg, encoding="unicode"), "mathml": convert(latex)}


def sides(equation: str) -> list[str]:
    """An equation that is too wide for a phone may wrap before each equals sign."""
    is_wide = ziamath.Latex(equation, size=SIZE).getsize()[0] > 340
    return re.split(r" (?== |\\approx )", equation) if is_wide else [equation]


def visit_inline(writer: Any, node: nodes.math) -> None:
    writer.body.append(render("formula.html", inline=drawn(node.astext(), inline=True)))
    raise nodes.SkipNode


def visit_block(writer: Any, node: nodes.math_block) -> None:
    side_by_side = filter(str.strip, node.astext().split(r"\qquad"))  # drawn apart, they can wrap on a phone
    equations = [[drawn(side, inline=False) for side in sides(equation)] for equation in side_by_side]
    writer.body.append(render("formula.html", equations=equations))
    raise nodes.SkipNode


def setup(app: Any) -> None:
    app.add_html_math_renderer("svg", (visit_inline, None), (visit_block, None))
