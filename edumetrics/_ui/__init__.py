"""Everything that needs Jupyter or a browser: the widgets, the cards and their scripts."""

from importlib.resources import files

SCRIPT, TWINS, STYLE = (files(__name__).joinpath(name).read_text("utf-8") for name in ("lab.js", "twins.js", "lab.css"))
