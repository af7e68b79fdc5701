"""Finds the copies of chapters in a learner's folder, and writes an updated copy beside each older one."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

from edumetrics._files import write_if_absent
from edumetrics.copies.code_cells import practice_items, with_new_lab_names
from edumetrics.copies.fingerprints import add_edition, find_course_ids, read_record, record_key
from edumetrics.copies.merging import Merge
from edumetrics.copies.notebook import UPDATED_SUFFIX, Notebook, read_notebook

CHAPTER_LINK = re.compile(r"(?<=\]\()(\d\d-[\w-]+|revision)\.ipynb")
PAGE_LINK = re.compile(r"(?<=\]\()\w+\.md")


@dataclass
class Copy:
    path: Path
    chapter: str
    """The file name of the chapter that it is a copy of."""
    notebook: Notebook


class CourseFolder:
    def __init__(self, folder: Path, chapters: list[Path]) -> None:
        self.folder = folder
        self.chapters = {path.name: read_notebook(path) for path in chapters}
        record = read_record()
        self.histories = {name: record.get(record_key(name), {}) for name in self.chapters}
        self.course_cell_ids = {cell["id"] for chapter in self.chapters.values() for cell in chapter.cells}
        self.course_items: set[str] = set()
        for name, chapter in self.chapters.items():
            add_edition(self.histories[name], chapter)
            self.course_items.update(*map(practice_items, chapter.cells))

        self.copies: list[Copy] = []
        self.skipped: dict[str, str] = {}
        for path in sorted(folder.glob("*.ipynb"), key=lambda path: (len(path.name), path.name)):  # -9 before -10
            try:
                notebook = read_notebook(path)
                self.copies.append(Copy(path, self.recognise(path, notebook), notebook))
            except (OSError, ValueError) as error:
                self.skipped[path.name] = getattr(error, "strerror", None) or str(error)

    def recognise(self, path: Path, notebook: Notebook) -> str:
        """The chapter is known by its cells. If few of them are left, the file's name must agree."""
        shares = {}
        for name, history in self.histories.items():
            matches = sum(map(bool, find_course_ids(notebook.cells, history)))
            shares[name] = matches / len(self.chapters[name].cells)
        best = max(shares, key=lambda name: shares[name])
        if shares[best] > 0.4:
            return best
        if shares.get(original_name(path)):
            return original_name(path)
        raise ValueError("it is not a copy of a chapter")

    def merge(self, copy: Copy, solutions: bool = True) -> Merge:
        today = self.chapters[copy.chapter]
        if copy.notebook.has_hints_only or not solutions:
            today = today.without_solutions()
        return Merge(copy.notebook.cells, today.cells, self.histories[copy.chapter], self.course_items)

    def is_current(self, copy: Copy) -> bool:
        notebook = copy.notebook
        if notebook.edition is None:
            return Notebook(self.merge(copy).cells, {}).content == notebook.content
        calls_old_labs = with_new_lab_names(notebook.cells) != notebook.cells
        return notebook.edition == self.chapters[copy.chapter].edition and not calls_old_labs

    def successor(self, copy: Copy) -> Copy | None:
        """The newest other copy that has been given all the work in this one."""
        others = [other for other in reversed(self.copies) if other.chapter == copy.chapter and other is not copy]
        return next((other for other in others if copy.notebook.digest in other.notebook.updated_from), None)

    def newest_name(self, chapter: str) -> str:
        """The file to open for a chapter: its latest updated copy, or else the file with the chapter's own name."""
        names = [copy.path.name for copy in self.copies if original_name(copy.path) == chapter]
        return names[-1] if names else chapter

    def update(self, solutions: bool, pages: list[Path]) -> Iterator[str]:
        """Write the updated copies, and yield a line about each file."""
        for name, reason in self.skipped.items():
            yield f"Skipped {name}: {reason}"
        planned = []
        for copy in sorted(self.copies, key=lambda copy: copy.path.name):
            if self.is_current(copy):
                yield f"{copy.path.name} is up to date"
            elif successor := self.successor(copy):
                yield f"{copy.path.name} is older, and its work is already in {successor.path.name}"
            else:
                planned.append(self.plan_update(copy, solutions))
        page_names = {}
        for page in pages:  # only now are all the chapters' names known, which the links need
            path, content = self.copy_of_page(page)
            page_names[page.name] = path.name
            if write_if_absent(path, content):
                yield f"Copied {page.name}" if path.name == page.name else f"Wrote {path.name} beside your {page.name}"
        for new, report in planned:
            if not write_if_absent(new.path, self.with_newest_links(new.notebook, page_names).to_bytes()):
                report = f"Did not write {new.path.name}, because a file of that name has appeared. Run this again"
            yield report

    def plan_update(self, old: Copy, solutions: bool) -> tuple[Copy, str]:
        merge, today = self.merge(old, solutions), self.chapters[old.chapter]
        stamp = {"edition": today.edition, "updated_from": [*old.notebook.updated_from, old.notebook.digest]}
        metadata = today.metadata | {"edumetrics": stamp}
        if "kernelspec" in old.notebook.metadata:
            metadata["kernelspec"] = old.notebook.metadata["kernelspec"]
        new = Copy(self.free_path(old.path), old.chapter, Notebook(merge.cells, metadata))
        report = f"Wrote {new.path.name} from {old.path.name}: {describe(merge)}"
        for other in self.copies:
            is_sibling = other is not old and original_name(other.path) == original_name(old.path)
            if is_sibling and other.notebook.updated_from and self.is_current(other):
                report += f". Any work that you did in {other.path.name} is still there, and is not in the new file"
        self.copies.append(new)
        return new, report

    def free_path(self, old: Path) -> Path:
        taken = [copy.path for copy in self.copies]
        return next(path for path in updated_paths(old) if path not in taken and not os.path.lexists(path))

    def copy_of_page(self, page: Path) -> tuple[Path, bytes]:
        """Today's glossary or reference for this folder, with the file that already holds it or else a free name."""
        content = self.with_newest_chapters(page.read_text(encoding="utf-8")).encode()
        paths = chain([self.folder / page.name], updated_paths(self.folder / page.name))
        return next(path for path in paths if not os.path.lexists(path) or holds(path, content)), content

    def with_newest_chapters(self, markdown: str) -> str:
        return CHAPTER_LINK.sub(lambda link: self.newest_name(link[0]), markdown)

    def with_newest_links(self, notebook: Notebook, page_names: dict[str, str]) -> Notebook:
        cells = []
        for cell in notebook.cells:
            if cell["cell_type"] == "markdown":
                source = self.with_newest_chapters(cell["source"])
                if cell["id"] in self.course_cell_ids:  # a learner's own link may mean their own file
                    source = PAGE_LINK.sub(lambda link: page_names.get(link[0], link[0]), source)
                cell = cell | {"source": source}
            cells.append(cell)
        return replace(notebook, cells=cells)


def updated_paths(old: Path) -> Iterator[Path]:
    stem = Path(original_name(old)).stem
    return (old.with_stem(f"{stem}-updated-{n}" if n > 1 else f"{stem}-updated") for n in count(1))


def holds(path: Path, content: bytes) -> bool:
    return path.is_file() and os.access(path, os.R_OK) and path.read_bytes() == content


def original_name(path: Path) -> str:
    return UPDATED_SUFFIX.sub("", path.name)


def describe(merge: Merge) -> str:
    def number_of(noun: str, number: int) -> str:
        return f"{number} {noun}{'' if number == 1 else 's'}"

    counts = merge.counts
    parts = [number_of(kind, counts[kind]) for kind in ("answer", "added cell", "edited cell") if counts[kind]]
    if counts["unplaced"]:
        parts.append(f"{number_of('cell', counts['unplaced'])} at the end, with no matching place")
    if not parts:
        return "it had no answers, added cells or edited cells"
    text = f"carried over {', '.join(parts)}"
    if counts["as text"]:
        text += f". {number_of('cell', counts['as text'])} could no longer run, so the code is shown as text"
    return text
