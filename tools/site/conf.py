"""Sphinx's settings."""

import json

from tools.notebooks import chapters, read
from tools.site.cards import item_in
from tools.site.exercises import setting_of

project = html_title = "edumetrics"
extensions = ["myst_parser", "tools.site.formulas", "tools.site.tables", "tools.site.terms"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
smartquotes = False

html_theme = "basic"  # for its search: the layout and the styles are our own
templates_path = ["templates"]
html_static_path = ["static"]
html_math_renderer = "svg"
html_copy_source = html_use_index = html_permalinks = False

practice = {  # what counts towards each chapter's mark of progress
    path.stem: [
        item_in(cell)
        for index, cell in enumerate(cells)
        if item_in(cell) and not ("exercise" in cell.metadata.tags and setting_of(cells, index).needs_notebook)
    ]
    for path, cells in ((path, read(path).cells) for path in chapters())
}
html_context = {"practice": json.dumps(practice)}
