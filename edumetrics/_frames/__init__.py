"""A lab without its widgets: a scene, its controls, and the SVG of each frame."""

from importlib.resources import files

SCRIPT, STYLE = (files(__name__).joinpath(name).read_text("utf-8") for name in ("lab.js", "lab.css"))
