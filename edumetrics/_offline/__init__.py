"""Labs on a page with no Python behind it: a saved lab, or the website."""

from importlib.resources import files

TWINS = files(__name__).joinpath("twins.js").read_text("utf-8")
