"""Everything that needs Jupyter or a browser: the widgets, the cards and the one script."""

from importlib.resources import files

SCRIPT, STYLE = (files(__name__).joinpath(name).read_text(encoding="utf-8") for name in ("lab.js", "lab.css"))
