"""A chapter as a Markdown page: its saved text and outputs, with its widgets replaced by cards."""

import ast
import re
from collections.abc import Iterator
from contextlib import redirect_stdout
from html import escape
from io import StringIO
from pathlib import Path
from typing import Any

from tools.notebooks import read
from tools.site import cards


def write_chapter(path: Path, source: Path, site: Path, binder: str | None) -> None:
    (site / path.name).write_bytes(path.read_bytes())
    blocks = []
    for index, cell, shown in run(path):
        frames = site / "frames" / f"{path.name[:2]}-{index}.frames"
        blocks += blocks_of(cell, shown, frames)
    title, _, rest = "\n\n".join(blocks).partition("\n")
    (source / f"{path.stem}.md").write_text(f"{title}\n\n{raw(banner(path, binder))}\n{rest}\n", encoding="utf-8")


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


def blocks_of(cell: Any, shown: Any, frames: Path) -> list[str]:
    tags, code = cell.metadata.get("tags", []), f"```python\n{cell.source}\n```"
    if "notebook-only" in tags:
        return []
    if cell.cell_type == "markdown":
        return [re.sub(r"(?m)^(Previous|Next): \[.*", "", cell.source)]  # the theme has its own
    if "guess" in tags:
        return [raw(cards.guess_card(shown.guess))]
    if "quiz" in tags:
        return [raw(cards.quiz_card(shown.question))]
    if "lab" in tags:
        card = raw(cards.lab_card(shown, frames), "no-search")
        return [card] if "goal" in tags else [code, card]
    if "exercise" in tags:
        return [code]
    return [code, *(raw(saved(output), "output no-search") for output in cell.outputs)]


def saved(output: Any) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return f'<div tabindex="0">{re.sub("<style.*?</style>", "", data["text/html"], flags=re.DOTALL)}</div>'
    if "image/png" in data:
        raise ValueError(f"{data.get('text/plain')} has no alternative text. Show it as a plots.Drawing, which does.")
    text = output.get("text") or data["text/plain"]
    is_prose = max(map(len, text.splitlines())) > 80  # shorter lines are tables, which scroll
    return f'<pre tabindex="0" class="{"prose" if is_prose else "columns"}">{escape(text)}</pre>'


def banner(path: Path, binder: str | None) -> str:
    ways = f'<a href="{path.name}" download>download the notebook</a> and <a href="install.html">open it in Jupyter</a>'
    if binder:
        ways += f', or <a href="{escape(binder.rpartition("/")[0])}/{path.name}">launch it on Binder</a>'
    return f'<p class="aside">To run the code and have your exercises checked, {ways}.</p>'


def raw(html: str, classes: str = "card-holder") -> str:
    return f"````````{{raw}} html\n:class: {classes}\n\n{html}\n````````"
