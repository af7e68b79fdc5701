"""A Sphinx extension that fits tables to a phone. Those of figures scroll, and those of sentences are stacked."""

import json
from html import escape
from typing import Any

from docutils import nodes

LONG_ROW, LONG_NAME = 70, 24  # letters


def wrap_tables(_app: Any, page: nodes.document, _name: str) -> None:
    for table in list(page.findall(nodes.table)):
        head, *rows = ([cell.astext() for cell in row.children] for row in table.findall(nodes.row))
        is_wordy = len(head) > 2 and sum(len("".join(row)) for row in rows) > LONG_ROW * len(rows)
        has_long_name = any(len(word) > LONG_NAME for row in rows for word in row[0].split())
        labels = ";".join(f"--label-{at}:{json.dumps(text, ensure_ascii=False)}" for at, text in enumerate(head, 1))
        look = f'class="table stacked" style="{escape(labels)}"' if is_wordy or has_long_name else 'class="table"'
        opening, closing = (nodes.raw("", html, format="html") for html in (f'<div {look} tabindex="0">', "</div>"))
        at = table.parent.index(table)
        table.parent[at : at + 1] = [opening, table, closing]


def setup(app: Any) -> None:
    app.connect("doctree-resolved", wrap_tables)
