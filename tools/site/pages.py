"""A chapter as a Markdown page: its text and outputs, with its widgets replaced by cards."""

import ast
import re
from collections.abc import Iterator
from contextlib import redirect_stdout
from html import escape
from io import StringIO
from pathlib import Path
from typing import Any

from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import PHONE_WIDTH
from edumetrics.reports import Workbench
from tools.notebooks import chapters, read
from tools.site import cards, exercises
from tools.site.pictures import picture
from tools.site.wording import for_the_web


def write_home(source: Path, site: Path) -> None:
    """It borrows the first chapter's lab and its map."""
    cells = list(run(chapters()[0]))
    lab = next(shown for _, cell, shown in cells if "lab" in cell.metadata.get("tags", []))
    the_map = next(cell.source for _, cell, _ in cells if cell.source.startswith("## The map"))
    page = Path(__file__).with_name("index.md").read_text(encoding="utf-8")
    page = page.replace("<!-- lab -->", raw(cards.lab_card(lab.with_max_width(PHONE_WIDTH), site)))
    (source / "index.md").write_text(page.replace("<!-- map -->", the_map), encoding="utf-8")


def write_chapter(path: Path, source: Path, site: Path, binder: str | None) -> None:
    blocks, cells = [], read(path).cells
    for index, cell, shown in run(path):
        if "exercise" in cell.metadata.get("tags", []):
            blocks.append(raw(exercises.exercise_card(exercises.setting_of(cells, index))))
        else:
            blocks += blocks_of(cell, shown, site)
        if isinstance(shown, Workbench):
            (site / "downloads/report.html").write_text(report_from(shown), encoding="utf-8")
    page = for_the_web("\n\n".join([*blocks, raw(notebook_links(path, binder))]), path.name[:2])
    (source / f"{path.stem}.md").write_text(page + "\n", encoding="utf-8")


def run(path: Path) -> Iterator[tuple[int, Any, Any]]:
    """Each cell with its number, and the value of its last line if that is an expression."""
    variables: dict[str, Any] = {"__name__": "__main__"}
    for index, cell in enumerate(read(path).cells):
        if "setup" in cell.metadata.get("tags", []):
            continue
        shown, code = None, ast.parse(cell.source if cell.cell_type == "code" else "")
        last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
        with redirect_stdout(StringIO()):
            exec(compile(code, path.name, "exec"), variables)
            if isinstance(last, ast.Expr):
                shown = eval(compile(ast.Expression(last.value), path.name, "eval"), variables)
        yield index, cell, shown


def blocks_of(cell: Any, shown: Any, site: Path) -> list[str]:
    tags, code, item = cell.metadata.get("tags", []), f"```python\n{cell.source}\n```", cards.item_in(cell)
    if "notebook-only" in tags:
        return []
    if "solution" in tags:
        return [f"````````{{container}} solution no-search\n{exercises.CHECK.sub('', cell.source)}\n````````"]
    if cell.cell_type == "markdown":
        return [re.sub(r"(?m)^(Previous|Next): \[.*", "", cell.source)]  # the layout has its own
    if "guess" in tags:
        return [raw(cards.guess_card(shown.guess, item))]
    if "quiz" in tags:
        return [raw(cards.quiz_card(shown.question, item))]
    if "lab" in tags:
        labs = [
            raw(f"<p><b>{name}</b></p>" * bool(name) + cards.lab_card(lab, site, item))
            for name, lab in cards.labs_in(shown)
        ]
        return [code, *labs] if re.search(r"(?m)^\w[\w, ]* = ", cell.source) else labs  # later code may use its names
    outputs = (picture(shown) if is_drawing(shown, output) else saved(output) for output in cell.outputs)
    return [code, *(raw(output, "output") for output in outputs)]


def is_drawing(shown: Any, output: Any) -> bool:
    return isinstance(shown, Drawing) and output.output_type == "execute_result"


def saved(output: Any) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        raise ValueError(f"{data.get('text/plain')} has no alternative text. Show it as a plots.Drawing, which does.")
    if "text/html" in data:
        table = re.sub("<style.*?</style>", "", data["text/html"], flags=re.DOTALL)
        return f'<div class="table" tabindex="0">{table}</div>'
    text = output.get("text") or data["text/plain"]
    has_headings = text.startswith("    ")  # then it scrolls, and otherwise its lines wrap
    return f'<pre tabindex="0" class="{"columns" if has_headings else "lines"}">{escape(text)}</pre>'


def report_from(workbench: Workbench) -> str:
    """The report that chapter 12's steps lead to."""
    workbench.model.value, workbench.fp_cost.value = "logistic", 10
    assert workbench.lab
    workbench.lab.controls["threshold"].value = 0.9
    return workbench.report.html_with_max_width(PHONE_WIDTH)


def notebook_links(path: Path, binder: str | None) -> str:
    ways = f'<a href="downloads/{path.name}" download>download the notebook</a>'
    ways += ' and <a href="install.html">open it in Jupyter</a>'
    if binder:
        ways += f', or <a href="{escape(binder.rpartition("/")[0])}/{path.name}">launch it on Binder</a>'
    return f'<p class="aside notebook">To change this chapter’s code and run it, {ways}.</p>'


def raw(html: str, classes: str = "card") -> str:
    return f"````````{{raw}} html\n:class: {classes} no-search\n\n{html}\n````````"
