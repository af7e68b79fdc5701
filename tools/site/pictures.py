"""A chapter's still pictures as SVG, whose text stays sharp and large enough on a phone."""

from matplotlib.transforms import Bbox

from edumetrics._frames.svg import framed, shapes
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import PHONE_WIDTH
from tools.site.markup import render


def picture(shown: Drawing) -> str:
    """The title becomes a caption, which can wrap."""
    drawing = shown.with_max_width(PHONE_WIDTH)
    if len(drawing.ax.get_children()) != len(shown.ax.get_children()):
        raise ValueError(f"“{shown}” loses what its cell added when it is made narrow. Pass max_width={PHONE_WIDTH}.")
    ax, page, description = drawing.ax, drawing.figure.bbox, drawing.alternative_text
    ax.title.set_visible(False)
    body = shapes([ax])
    box = Bbox.from_extents(page.x0, page.y0, page.x1, min(page.y1, round(ax.get_tightbbox().y1) + 6))  # type: ignore[union-attr]
    return render("picture.html", title=ax.get_title(), svg=framed(body, box, description))
