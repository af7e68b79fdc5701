"""Run the chapters and save them with their outputs, ready to commit. Give paths to run only some."""

import hashlib
import json
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from edumetrics._ui.saving import WIDGET
from edumetrics.cli import chapters as chapters
from edumetrics.cli import course_notebooks as course_notebooks
from edumetrics.copies.fingerprints import record_fingerprints
from edumetrics.homework.writing import COURSE_LINES, course_lines, line_hash
from tools.glossary import copy_reference_pages

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "mimetype": "text/x-python"},
}


def read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)


def tags_of(cell: Any) -> list[str]:
    return list(cell.metadata.get("tags", []))


def tagged(notebook: Any, tag: str) -> list[Any]:
    return [cell for cell in notebook.cells if tag in tags_of(cell)]


def count_labs(path: Path) -> int:
    return len(tagged(read(path), "lab"))


def digest(notebook: Any) -> str:
    """Names an edition of a chapter. The setup cell is left out, since `make badge` rewrites it."""
    sources = [cell.source for cell in notebook.cells if cell not in tagged(notebook, "setup")]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:12]


def refresh(path: Path) -> None:
    notebook = read(path)
    NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True).execute()
    notebook.metadata = nbformat.from_dict(METADATA | {"edumetrics": {"edition": digest(notebook)}})
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)  # with no kernel behind it, a widget shows as an error
    nbformat.write(notebook, path)


def record_assignment_lines() -> None:
    """The marker leaves these lines out of a student's writing. Students may have any release, so none is removed."""
    cells = [cell for path in NOTEBOOKS.glob("assignments/*.ipynb") for cell in read(path).cells]
    hashes = {line_hash(line) for cell in cells for line in cell.source.splitlines()}
    COURSE_LINES.write_text("".join(f"{each}\n" for each in sorted(course_lines() | hashes)))


if __name__ == "__main__":
    copy_reference_pages()
    for chapter in [Path(name) for name in sys.argv[1:]] or course_notebooks():
        refresh(chapter)
        print(f"{chapter.name}: {chapter.stat().st_size // 1000} KB")
    record_fingerprints(course_notebooks())
    record_assignment_lines()
