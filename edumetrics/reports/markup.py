"""The pieces of a report's HTML. All text is escaped here, so a label such as <b> appears as typed."""

from collections.abc import Iterable, Sequence
from html import escape

from edumetrics._frames.svg import framed, shapes
from edumetrics.plots import Drawing

Part = str | list[Drawing]  # HTML, or the drawings of one figure

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2229; background: white; max-width: 59em; margin: 2em auto;
  padding: 0 1em; overflow-wrap: break-word }
h2 { margin-top: 1.8em; border-bottom: 1px solid #d5dae0; break-after: avoid }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; display: block; overflow-x: auto }
th, td { text-align: left; padding: 0.25em 1.4em 0.25em 0; border-bottom: 1px solid #d5dae0 }
td { white-space: pre-line }
tbody th { font-weight: normal }
figure { display: flex; flex-wrap: wrap; align-items: center; margin: 1em 0; break-inside: avoid }
@media screen and (width < 600px) { figure { justify-content: center; margin-inline: -1em } }
ul { border-left: 4px solid #e08214; background: #fdeedb; padding: 0.6em 1em 0.6em 2em }
"""


def heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def bullets(items: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    top = "".join(f'<th scope="col">{escape(name)}</th>' for name in header)
    body = "\n".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in cells)}</tr>'
        for name, *cells in rows
    )
    return f'<table tabindex="0"><thead><tr>{top}</tr></thead>\n<tbody>{body}</tbody></table>'


def figure(*drawings: Drawing) -> str:
    pictures = (framed(shapes(each.figure.axes), each.figure.bbox, each.description) for each in drawings)
    return f"<figure>{''.join(pictures)}</figure>"
