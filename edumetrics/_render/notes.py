"""How questions and messages look on the page: a block of text with a coloured edge."""

import re
from html import escape

NEUTRAL, RIGHT, WRONG = "#7b8794", "#00876c", "#e08214"
PLAIN_TEXT = "mathjax_ignore tex2jax_ignore"  # so that no version of MathJax reads dollar signs as formulas
TEXT = "font-size:var(--jp-content-font-size1,1em);line-height:1.5;overflow-wrap:anywhere"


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
