"""A Sphinx extension that fits tables to a phone. Those of figures scroll, and those of sentences are stacked."""

import json
from typing import Any

from docutils import nodes

from tools.site.markup import render

LONG_ROW, LONG_NAME = 70, 24  # letters


def wrap_tables(_app: Any, page: nodes.document, _name: str) -> None:
    for table in list(page.findall(nodes.table)):
        head, *rows = ([cell.astext() for cell in row.children] for row in table.findall(nodes.row))
        is_wordy = len(head) > 2 and sum(len("".join(row)) for row in rows) > LONG_ROW * len(rows)
        has_long_name = any(len(word) > LONG_NAME for row in rows for word in row[0].split())
        css_strings = [json.dumps(heading, ensure_ascii=False) for heading in head]
        start = render("table_start.html", stacked=is_wordy or has_long_name, headings=css_strings)
        opening, closing = (nodes.raw("", str(html), format="html") for html in (start, "</div>"))
        at = table.parent.index(table)
        table.parent[at : at + 1] = [opening, table, closing]


def setup(app: Any) -> None:
    app.connect("doctree-resolved", wrap_tables)
