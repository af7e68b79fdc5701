"""A notebook file as plain data. Every cell's source is one string."""

import hashlib
import json
import re
import secrets
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

Cell = dict[str, Any]
UPDATED_SUFFIX = re.compile(r"-updated(-\d+)?(?=\.ipynb|\.md)")
HINT, SOLUTION = "<details><summary>Hint", "<details><summary>Solution"


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    metadata: dict[str, Any]

    @property
    def edition(self) -> str | None:
        """The stamp from `make notebooks`. The first release has none, and some editors remove it."""
        edition: str | None = self.metadata.get("edumetrics", {}).get("edition")
        return edition

    @property
    def updated_from(self) -> list[str]:
        """The `digest` of each older copy whose work was carried into this one."""
        return list(self.metadata.get("edumetrics", {}).get("updated_from", []))

    @property
    def content(self) -> list[object]:
        """What is written in the cells. Running or saving the notebook does not change it."""
        return [(plain_source(cell), cell.get("attachments") or {}) for cell in self.cells if plain_source(cell)]

    @property
    def digest(self) -> str:
        return short_hash([self.edition, self.content], length=16)

    @property
    def has_hints_only(self) -> bool:
        text = "".join(cell["source"] for cell in self.cells)
        return HINT in text and SOLUTION not in text

    def without_solutions(self) -> "Notebook":
        """The hints stay."""
        cells = []
        for cell in self.cells:
            if "solution" in tags(cell):
                hint = cell["source"].partition(SOLUTION)[0].strip()
                cells.append(cell | {"source": hint, "metadata": {"tags": ["hint"]}})
            elif "model-answer" not in tags(cell):
                cells.append(cell)
        return replace(self, cells=cells)

    def to_bytes(self) -> bytes:
        cells = [cell | {"source": cell["source"].splitlines(keepends=True)} for cell in self.cells]
        data = {"cells": cells, "metadata": self.metadata, "nbformat": 4, "nbformat_minor": 5}
        return f"{json.dumps(data, indent=1, ensure_ascii=False)}\n".encode(errors="backslashreplace")


def read_notebook(path: Path) -> Notebook:
    """Raises ValueError if the file does not hold a notebook."""
    try:
        data = json.loads(path.read_bytes())
        notebook = Notebook([read_cell(cell) for cell in data["cells"]], dict(data.get("metadata", {})))
        _ = notebook.edition, notebook.updated_from  # so that a damaged stamp is found here
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("it is damaged, or it is not a notebook") from error
    return notebook


def read_cell(saved: Cell) -> Cell:
    metadata = dict(saved.get("metadata", {}))
    colab_id = metadata.pop("id", "")
    if "tags" in metadata:
        metadata["tags"] = [str(tag) for tag in metadata["tags"] or []]
    cell = new_cell(saved["cell_type"], "".join(saved["source"]).replace("\r\n", "\n"))
    cell |= {"id": str(saved.get("id", colab_id)), "metadata": metadata}
    if saved["cell_type"] == "code":
        outputs = [dict(output) for output in saved.get("outputs", [])]
        cell |= {"execution_count": saved.get("execution_count"), "outputs": outputs}
    elif saved.get("attachments"):
        cell["attachments"] = saved["attachments"]
    return cell


def new_cell(cell_type: str, source: str) -> Cell:
    return {"cell_type": cell_type, "id": new_id(), "metadata": {}, "source": source}


def new_id() -> str:
    return secrets.token_hex(8)


def tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", []))


def plain_source(cell: Cell) -> str:
    """The source without trailing spaces, which editors remove, or the changes that an update makes to links."""
    lines = [line.rstrip() for line in cell["source"].strip().splitlines()]
    return UPDATED_SUFFIX.sub("", "\n".join(lines))


def short_hash(value: object, length: int) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:length]
