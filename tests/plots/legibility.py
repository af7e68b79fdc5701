"""Finds text that is hard to read, when matplotlib really draws the figure."""

from functools import lru_cache
from itertools import combinations

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text

from tests.plots.colours import contrast

shared_renderer = lru_cache(4)(RendererAgg)  # matplotlib remembers the sizes of text for each renderer


def text_faults(figure, boxes=None, min_contrast=4.5):
    """Text that leaves its box, overlaps other text, or is too faint against what is drawn behind it.

    `boxes` maps each axes to its panel. By default, that is the whole figure.
    """
    renderer = shared_renderer(*figure.bbox.size.round(), figure.dpi)
    figure.patch.draw(renderer)
    drawn = {ax: draw_without_text(ax, renderer) for ax in figure.axes}
    pixels = np.asarray(renderer.buffer_rgba())[::-1, :, :3]
    faults = []
    for ax, texts in drawn.items():
        panel = boxes[ax] if boxes else figure.bbox
        extents = [(text, text.get_window_extent(renderer)) for text in texts]
        inner = [(text.get_text(), box.padded(-0.5).frozen()) for text, box in extents]
        faults += [f"{text!r} is cut off" for text, box in inner if panel.count_contains(box.corners()) < 4]
        faults += [f"{a!r} overlaps {b!r}" for (a, one), (b, other) in combinations(inner, 2) if one.overlaps(other)]
        for text, box in extents if min_contrast else []:
            if (ratio := contrast(text.get_color(), colour_behind(text, box, pixels))) < min_contrast:
                faults.append(f"{text.get_text()!r} has a contrast of {ratio:.1f}")
    return faults


def misplaced_text(figure, boxes=None):
    return text_faults(figure, boxes, min_contrast=0)


def draw_without_text(ax, renderer):
    """Draw everything else, and return the text that would have been drawn."""
    drawn, labels = [], [text for text in ax.findobj(Text) if text.get_text()]
    for text in labels:
        text.draw = lambda renderer, text=text: text.get_visible() and drawn.append(text)
    ax.draw(renderer)
    for text in labels:
        del text.draw
    return drawn


def colour_behind(text, box, pixels):
    if background := text.get_bbox_patch():
        return background.get_facecolor()
    left, bottom, right, top = box.extents.round().astype(int).clip(0)
    return tuple(np.median(pixels[bottom:top, left:right], axis=(0, 1)) / 255)
