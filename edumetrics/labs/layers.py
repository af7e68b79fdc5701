"""A lab's picture as two layers of SVG: what stands still, sent once, and what moves, sent on every move."""

from collections.abc import Mapping
from html import escape

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from edumetrics._render.svg import svg
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Page


def still_panel(drawing: Drawing, box: Bbox) -> str:
    showing = [artist for artist in drawing.moving.values() if artist.get_visible()]
    for artist in showing:
        artist.set_visible(False)
    try:
        return svg([drawing.ax], box, 'aria-hidden="true"')
    finally:
        for artist in showing:
            artist.set_visible(True)


def moving_panel(drawing: Drawing, box: Bbox) -> str:
    artists = sorted(drawing.moving.values(), key=Artist.get_zorder)
    return svg(artists, box, f'role="img" aria-label="{escape(drawing.alternative_text)}"')


def arrange(page: Page, panels: Mapping[Axes, str], background: str) -> str:
    """Panels in the page's rows. Both layers are arranged alike, so they line up at any width."""
    row_style = "display:flex;flex-wrap:wrap;justify-content:center;align-items:center"
    rows = "".join(f'<div style="{row_style}">{"".join(panels[ax] for ax in row)}</div>' for row in page.rows)
    return f'<div class="mathjax_ignore" style="background:{background};border-radius:4px">{rows}</div>'
