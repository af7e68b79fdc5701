"""Write the chapters without their solutions, to build/handout or to the folder given. The hints stay."""

import sys
from pathlib import Path

import nbformat

from edumetrics.copies import write_new
from tools.notebooks import NOTEBOOKS, chapters, read

SOLUTION = "<details><summary>Solution</summary>"


def write_handout(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in chapters():
        notebook = read(path)
        for cell in notebook.cells:
            if "solution" in cell.metadata.get("tags", []):
                cell.source, cell.metadata = cell.source[: cell.source.index(SOLUTION)].strip(), {"tags": ["hint"]}
        if write_new(folder / path.name, f"{nbformat.writes(notebook)}\n".encode()):
            print(f"Wrote {folder / path.name}")
        else:
            print(f"Kept {folder / path.name}. Delete it for a fresh copy.")


if __name__ == "__main__":
    write_handout(Path(sys.argv[1]) if len(sys.argv) > 1 else NOTEBOOKS.parent / "build" / "handout")
