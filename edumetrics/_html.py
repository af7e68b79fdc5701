"""HTML, from the Jinja2 templates in `templates/`. Every value is escaped unless it is `Markup`."""

import re
from functools import cache
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup

NEUTRAL, RIGHT, WRONG = "#7b8794", "#00876c", "#e08214"
PLAIN_TEXT = "mathjax_ignore tex2jax_ignore"  # so that no version of MathJax reads dollar signs as formulas
TEXT = "font-size:var(--jp-content-font-size1,1em);line-height:1.5;overflow-wrap:anywhere"


@cache
def environment() -> "Environment":
    import jinja2  # here, so that importing a metric needs only NumPy

    return jinja2.Environment(
        loader=jinja2.PackageLoader("edumetrics"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def render(template: str, /, **values: object) -> "Markup":
    """Fill in a template. The result can be passed to another template without being escaped again."""
    from markupsafe import Markup

    return Markup(environment().get_template(template).render(values))


def inline(text: str) -> str:
    """Text as HTML, with `backticks` for code and nothing else special."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text)).replace("\n", "<br>")


def note(lead: str, text: str, colour: str = NEUTRAL, extra: str = "") -> str:
    """A block that opens with a few bold words, so that its colour never carries the meaning."""
    style = f"{TEXT};border-left:4px solid {colour};padding:4px 10px;margin:4px 0;max-width:var(--note-width,590pt)"
    return f'<div class="{PLAIN_TEXT}" style="{style}"><b>{escape(lead)}</b> {inline(text)}{extra}</div>'


def missed(shortfall: str) -> str:
    return note("Not there yet.", shortfall, "transparent")


def announced(html: str) -> str:
    return f'<div role="alert">{html}</div>'
