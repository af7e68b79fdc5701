"""HTML, from the Jinja2 templates in `templates/`. Every value is escaped unless it is `Markup`."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal

from edumetrics._text import amount

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup

Tone = Literal["neutral", "right", "wrong", "none"]


@cache
def environment() -> "Environment":
    import jinja2  # here, so that importing a metric needs only NumPy

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("edumetrics"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["thousands"] = amount
    templates.filters["split_at_code"] = re.compile("`([^`]+)`").split
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates


def render(template: str, /, **values: object) -> "Markup":
    """Fill in a template. The result can be passed to another template without being escaped again."""
    from markupsafe import Markup

    return Markup(environment().get_template(template).render(values).strip())


def note(
    lead: str, text: str = "", tone: Tone = "neutral", *, lines: Sequence[str] = (), alert: bool = False
) -> "Markup":
    """A message with a bold `lead`. Backticks mark code in `text`, but not in `lines`, which may quote a user."""
    return render("note.html", lead=lead, text=text, tone=tone, lines=lines, alert=alert)
