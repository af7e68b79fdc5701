"""The HTML inside the site's pages, from the templates in `templates/chapter/`."""

from pathlib import Path

from jinja2 import FileSystemLoader
from markupsafe import Markup

from edumetrics._html import environment

TEMPLATES = environment().overlay(loader=FileSystemLoader(Path(__file__).parent / "templates/chapter"))


def render(template: str, /, **values: object) -> Markup:
    return Markup(TEMPLATES.get_template(template).render(values).strip())
