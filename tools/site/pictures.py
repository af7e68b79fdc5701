"""A chapter's still pictures as SVG, whose text has the same size as a lab's, on a phone and on a laptop."""

from markupsafe import Markup
from matplotlib.transforms import Bbox

from edumetrics._frames.svg import framed, shapes
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import PHONE_WIDTH
from tools.site.markup import render

LAB_WIDTH, MAX_HEIGHT = 600, 360  # in points
MIN_STRETCHED_WIDTH = 400  # a narrower picture has a square or a matrix in it, and keeps its shape


def picture(shown: Drawing) -> str:
    """The picture is drawn twice, and the page shows the one that fits. The title becomes a caption, which can wrap."""
    narrow = shown.with_max_width(PHONE_WIDTH)
    if len(narrow.ax.get_children()) != len(shown.ax.get_children()):
        raise ValueError(f"“{shown}” loses what its cell added when it is made narrow. Pass max_width={PHONE_WIDTH}.")
    narrow_svg = svg_without_title(narrow, narrow.figure.bbox.width)
    return render("picture.html", title=shown.ax.get_title(), narrow=narrow_svg, wide=wide_svg(shown))


def wide_svg(drawing: Drawing) -> Markup:
    """The figure grows to a lab's width, and its text does not grow."""
    figure = drawing.figure
    width, height = figure.get_size_inches() * 72
    scale = max(1, min(LAB_WIDTH / width, MAX_HEIGHT / height))
    figure.set_size_inches((LAB_WIDTH if width >= MIN_STRETCHED_WIDTH else scale * width) / 72, scale * height / 72)
    svg = svg_without_title(drawing, LAB_WIDTH)
    figure.set_size_inches(width / 72, height / 72)
    return svg


def svg_without_title(drawing: Drawing, width: float) -> Markup:
    """The drawing, in the middle of a frame of this width."""
    ax, page = drawing.ax, drawing.figure.bbox
    ax.title.set_visible(False)
    body = shapes([ax])
    top = min(page.y1, round(ax.get_tightbbox().y1) + 6)  # type: ignore[union-attr]
    return framed(body, Bbox.from_bounds((page.width - width) / 2, 0, width, top), drawing.alternative_text)
