"""A chapter as a Markdown page. Each cell's tags say what the page shows for it: see docs/maintaining.md."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from edumetrics.plots.drawing import Drawing
from tools.cells import run_cell
from tools.notebooks import chapters, read, tags_of
from tools.site import cards, exercises
from tools.site.gallery import ChapterLabs, shared_card
from tools.site.markup import render
from tools.site.pictures import picture

FENCE = "`" * 8  # longer than any fence inside a cell
HEADING = re.compile(r"(?m)^#{1,3} (.+)")


def write_home(source: Path, site: Path) -> None:
    """The home page shows the first chapter's lab and its map."""
    cells = list(run(read(chapters()[0]).cells))
    lab = next(shown for cell, shown in cells if "lab" in tags_of(cell))
    course_map = next(cell.source for cell, _ in cells if "map" in tags_of(cell))
    entry = ChapterLabs(site, chapters()[0].stem, HEADING.findall(cells[0][0].source)).entry_for(lab)
    card = shared_card(lab, cards.lab_card(lab, site), entry)
    page = Path(__file__).with_name("index.md").read_text(encoding="utf-8")
    page = page.replace("<!-- lab -->", raw(card)).replace("<!-- map -->", course_map)
    (source / "index.md").write_text(page, encoding="utf-8")


def write_chapter(path: Path, source: Path, site: Path, binder: str | None) -> ChapterLabs:
    blocks, cells, labs = [], read(path).cells, ChapterLabs(site, path.stem)
    for index, (cell, shown) in enumerate(run(cells)):
        if cell.cell_type == "markdown" and "solution" not in tags_of(cell):
            labs.headings += HEADING.findall(cell.source)
        if "exercise" in tags_of(cell):
            blocks.append(raw(exercises.exercise_card(exercises.setting_of(cells, index))))
        elif "drill" in tags_of(cell):
            blocks.append(raw(render("drill_link.html", chapter=path.name[:2])))
        elif "notebook-only" not in tags_of(cell):
            blocks += text_blocks(cell) if cell.cell_type == "markdown" else code_blocks(cell, shown, labs)
    blocks.append(raw(render("notebook_links.html", file=path.name, binder=binder)))
    (source / f"{path.stem}.md").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    return labs


def write_gallery(source: Path, labs_by_chapter: list[ChapterLabs]) -> None:
    blocks = [Path(__file__).with_name("gallery.md").read_text(encoding="utf-8")]
    for labs in labs_by_chapter:
        blocks += [f"## {labs.headings[0]}", raw(render("gallery.html", entries=labs.entries))]
    (source / "gallery.md").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


def write_saving(source: Path) -> None:
    """The page that exports and imports answers, and saves the course for offline use."""
    page = Path(__file__).with_name("saving.md").read_text(encoding="utf-8")
    page = page.replace("<!-- answers -->", raw(render("answers_file.html")))
    page = page.replace("<!-- offline -->", raw(render("offline_copy.html")))
    (source / "saving.md").write_text(page, encoding="utf-8")


def run(cells: list[Any]) -> Iterator[tuple[Any, Any]]:
    """Run a chapter. Yields each cell with the value of its last line, or None."""
    variables: dict[str, Any] = {"__name__": "__main__"}
    for cell in cells:
        yield cell, run_cell(cell.source, variables).value if cell.cell_type == "code" else None


def text_blocks(cell: Any) -> list[str]:
    if "solution" in tags_of(cell):
        return [f"{FENCE}{{container}} solution no-search\n{exercises.CHECK.sub('', cell.source)}\n{FENCE}"]
    if "writing" in tags_of(cell):
        return [raw(render("writing.html", name=cell.metadata.item)), cell.source]
    return [cell.source]


def code_blocks(cell: Any, shown: Any, labs: ChapterLabs) -> list[str]:
    tags, name, code = tags_of(cell), cards.item_in(cell), f"```python\n{cell.source}\n```"
    if "guess" in tags or "quiz" in tags:
        card = render("card.html", card=shown.html(name), is_guess="guess" in tags)
        return [raw(card, "card folding" if "guess" in tags else "card")]
    if "goal" in tags:
        return [raw(render("goal.html", name=name, lab=labs.add(shown.lab, cards.lab_card(shown.lab, labs.site))))]
    if "workbench" in tags:
        return [raw(cards.workbench_card(shown, cell.metadata.report, labs))]
    if "lab" in tags:
        lab = raw(labs.add(shown, cards.lab_card(shown, labs.site)))
        defines_names = re.search(r"(?m)^\w[\w, ]* = ", cell.source)  # later code may use them, so it is shown
        return [code, lab] if defines_names else [lab]
    outputs = (picture(shown) if is_drawing(shown, output) else saved(output) for output in cell.outputs)
    return [code, *(raw(output, "output") for output in outputs)]


def is_drawing(shown: Any, output: Any) -> bool:
    return isinstance(shown, Drawing) and output.output_type == "execute_result"


def saved(output: Any) -> str:
    """The HTML for an output that the notebook has saved."""
    data = output.get("data", {})
    if "image/png" in data:
        raise ValueError(f"{data.get('text/plain')} has no alternative text. Show it as a plots.Drawing, which does.")
    if "text/html" in data:
        return render("output.html", table=re.sub("<style.*?</style>", "", data["text/html"], flags=re.DOTALL))
    return render("output.html", text=output.get("text") or data["text/plain"])


def raw(html: str, classes: str = "card") -> str:
    return f"{FENCE}{{raw}} html\n:class: {classes} no-search\n\n{html}\n{FENCE}"
