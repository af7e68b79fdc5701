"""Artists as compact SVG, to go inline in a page.

matplotlib's own SVG renderer writes whole documents, and takes over twice as long for a move of a slider.
Text is written as text and not as outlines, which keeps it small and sharp.
"""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, BboxBase, Transform

from edumetrics._html import render
from edumetrics.plots.names import measure

ANCHORS = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}
COMMANDS = {int(Path.MOVETO): "M", int(Path.LINETO): "L", int(Path.CURVE3): "Q", int(Path.CURVE4): "C"}
POINTS_IN_STEP = {"M": 1, "L": 1, "Q": 2, "C": 3}
FLIP = Affine2D().scale(1, -1)  # SVG counts downwards


def shapes(artists: Iterable[Artist]) -> str:
    renderer = Renderer()
    for artist in artists:
        artist.draw(renderer)
    return renderer.body()


def framed(body: str, box: BboxBase, description: str) -> Markup:
    """An `<svg>` element that shows the shapes inside `box`, with a description for screen readers."""
    return render("picture.html", shapes=body, view=view_of(box), width=box.width, description=description)


def view_of(box: BboxBase) -> str:
    return f"{box.x0:g} {-box.y1:g} {box.width:g} {box.height:g}"


class Renderer(RendererBase):
    """Lines, shapes and text, which is all that the course draws. Anything else is refused."""

    def __init__(self) -> None:
        super().__init__()
        self._elements: list[tuple[str, str]] = []  # each with the view that clips it

    def body(self) -> str:
        groups = ((view, "".join(each for _, each in run)) for view, run in groupby(self._elements, itemgetter(0)))
        window = '<svg x="{}" y="{}" width="{}" height="{}" viewBox="{}">{}</svg>'
        return "".join(window.format(*view.split(), view, shapes) if view else shapes for view, shapes in groups)

    def _add(self, gc: GraphicsContextBase, element: str) -> None:
        if gc.get_hatch() or gc.get_clip_path()[0] is not None:
            refuse("hatching, or clip to anything but a rectangle")
        clip = gc.get_clip_rectangle()
        self._elements.append((view_of(clip) if clip else "", element))

    def draw_image(self, *_: Any, **__: Any) -> None:
        refuse("images")

    def draw_gouraud_triangles(self, *_: Any, **__: Any) -> None:
        refuse("smooth shading")

    def flipy(self) -> bool:
        return False

    def draw_path(self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None) -> None:
        if data := outline(path, transform, simplify=path.should_simplify and rgbFace is None):
            self._add(gc, f'<path d="{data}"{paint(gc, rgbFace)}/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        points, shape = trans.transform(path.vertices), as_steps(outline(marker_path, marker_trans))
        points = points[np.isfinite(points).all(axis=1)]
        marks = "".join(f'<path d="M{x:.2f} {-y:.2f}{shape}"/>' for x, y in points)
        self._add(gc, f"<g{paint(gc, rgbFace)}>{marks}</g>")

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:  # as on a log axis: matplotlib draws its outlines
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        # Anchored as it is aligned, the text stays in place in a font of another width.
        anchor, share = ANCHORS[mtext.get_horizontalalignment() if mtext and not angle else "center"]
        along = share * self.get_text_width_height_descent(s, prop, ismath)[0]
        x, y = x + along * math.cos(math.radians(angle)), -y - along * math.sin(math.radians(angle))
        place = f'x="{x:.2f}" y="{y:.2f}"' + (f' transform="rotate({-angle:g} {x:.2f} {y:.2f})"' if angle else "")
        font = f'font-size="{prop.get_size_in_points():g}" font-weight="{prop.get_weight()}" text-anchor="{anchor}"'
        font += "" if prop.get_style() == "normal" else f' font-style="{prop.get_style()}"'
        self._add(gc, f"<text {place} {font}{colour('fill', gc.get_rgb())}>{escape(s, quote=False)}</text>")

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> tuple[float, float, float]:
        if ismath:
            return text_to_path.get_text_width_height_descent(s, prop, ismath)
        if not s:
            return 0, 0, 0
        size, weight = prop.get_size_in_points(), prop.get_weight()
        widths, ascents, descents = zip(*(measure(letter, size, weight) for letter in s), strict=True)
        return sum(widths), max(ascents) + max(descents), max(descents)


def refuse(what: str) -> None:
    raise ValueError(f"The course's own pictures cannot draw {what}. Show the figure with matplotlib instead.")


def outline(path: Path, transform: Transform, simplify: bool = False) -> str:
    clean = path.cleaned(transform + FLIP, remove_nans=True, simplify=simplify, curves=True)
    parts, previous = [], ""
    for (x, y), code in zip(
        np.asarray(clean.vertices).round(2).tolist(), np.asarray(clean.codes).tolist(), strict=True
    ):
        if command := COMMANDS.get(code, ""):
            parts.append(f"{' ' if command == previous != 'M' else command}{x:g} {y:g}")
        elif code == Path.CLOSEPOLY:
            parts.append("z")
        previous = command
    return "".join(parts)


@lru_cache
def as_steps(shape: str) -> str:
    """An outline as steps from any starting point. A browser paints these faster than a translated shape."""
    steps, here, start = [], np.zeros(2), np.zeros(2)
    for command, numbers in re.findall("([MLQCz])([^MLQCz]*)", shape):
        if command == "z":
            steps.append("z")
            here = start
            continue
        for points in np.array(numbers.split(), dtype=float).reshape(-1, POINTS_IN_STEP[command], 2):
            steps.append(command.lower() + " ".join(f"{each:g}" for each in (points - here).flat))
            here = points[-1]
        if command == "M":
            start = here
    return "".join(steps)


def paint(gc: GraphicsContextBase, face: Any) -> str:
    if face is not None and gc.get_forced_alpha():
        face = (*face[:3], gc.get_alpha())
    style = ' fill="none"' if face is None else colour("fill", face)
    if width := gc.get_linewidth():
        cap, dashes = gc.get_capstyle().replace("projecting", "square"), gc.get_dashes()[1]
        style += f'{colour("stroke", gc.get_rgb())} stroke-width="{width:g}"'
        style += "" if cap == "butt" else f' stroke-linecap="{cap}"'
        style += "" if gc.get_joinstyle() == "round" else f' stroke-linejoin="{gc.get_joinstyle()}"'
        style += "" if dashes is None else f' stroke-dasharray="{" ".join(f"{each:g}" for each in np.asarray(dashes))}"'
    return style


def colour(part: str, rgba: Any) -> str:
    opacity = f' {part}-opacity="{rgba[3]:g}"' if len(rgba) == 4 and rgba[3] < 1 else ""
    return f' {part}="{to_hex(tuple(rgba[:3]))}"{opacity}'
