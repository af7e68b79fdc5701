"""Tells the course's text from a learner's, by a short hash of every text that each course cell has ever had.

`make notebooks` adds today's cells to fingerprints.json. Never remove an entry, because learners keep old copies.
"""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from edumetrics.copies.notebook import Cell, Notebook, plain_source, read_notebook, short_hash

RECORD = Path(__file__).with_name("fingerprints.json")
ADDRESS_LINE = re.compile(r"(?m)^address *=.*")
History = dict[str, set[str]]
"""The fingerprints that each of one chapter's cells has had, by cell id."""


def fingerprint(cell: Cell) -> str:
    """The setup cell's address is left out, because `make badge` changes it in every published copy."""
    return short_hash(ADDRESS_LINE.sub("address =", plain_source(cell)), length=10)


def record_key(file_name: str) -> str:
    """A chapter's number, or the whole name of a notebook that has none."""
    return file_name.partition("-")[0]


def read_record() -> dict[str, History]:
    """The history of each notebook, by its `record_key`."""
    saved = json.loads(RECORD.read_bytes())
    return {number: {id_: set(texts.split()) for id_, texts in cells.items()} for number, cells in saved.items()}


def add_edition(history: History, chapter: Notebook) -> None:
    for cell in [*chapter.cells, *chapter.without_solutions().cells]:
        history.setdefault(cell["id"], set()).add(fingerprint(cell))


def record_fingerprints(chapters: Iterable[Path]) -> None:
    record = read_record()
    for path in chapters:
        add_edition(record.setdefault(record_key(path.name), {}), read_notebook(path))
    text = json.dumps(record, indent=1, sort_keys=True, default=lambda texts: " ".join(sorted(texts)))
    RECORD.write_bytes(f"{text}\n".encode())


def find_course_ids(cells: list[Cell], history: History) -> list[str | None]:
    """For each cell of a copy, the id of the course cell that it came from, or None if the learner added it.

    Editors may replace the ids, and learners duplicate cells. So the surest matches are made first, and each course
    cell is matched only once.
    """
    found: list[str | None] = [None] * len(cells)
    same_id = [{cell["id"]} & history.keys() for cell in cells]
    same_text = [{id_ for id_, texts in history.items() if text in texts} for text in map(fingerprint, cells)]
    same_id_and_text = [ids & others for ids, others in zip(same_id, same_text, strict=True)]
    for candidates in (same_id_and_text, same_text, same_id):
        for index, ids in enumerate(candidates):
            found[index] = found[index] or min(ids.difference(found), default=None)
    return found
