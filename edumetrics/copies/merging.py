"""Puts the work from a learner's older copy of a chapter into today's chapter."""

import builtins
import re
from collections import Counter
from dataclasses import dataclass, field

from edumetrics._text import listed
from edumetrics.copies.code_cells import RENAMED_LABS, practice_items, variables_of, with_new_lab_names
from edumetrics.copies.fingerprints import ADDRESS_LINE, History, find_course_ids, fingerprint
from edumetrics.copies.notebook import Cell, new_cell, new_id, tags

END_HEADING = "## Your work from the older copy\n\nToday's chapter has no matching place for these cells."
YOURS_ABOVE = "*You edited the next cell, and the course has changed it too. Your version comes before the new one.*"
YOURS_BELOW = "*You edited the text above in your older copy. This is your version:*"
ALWAYS_DEFINED = {*dir(builtins), "display", "get_ipython"}


@dataclass
class Place:
    """One of today's cells, with the learner's cells that go around it or replace it."""

    cell: Cell
    before: list[Cell] = field(default_factory=list)
    replacement: Cell | None = None
    after: list[Cell] = field(default_factory=list)


class Merge:
    """`cells` is the new copy, and `counts` says how many cells of each kind were carried into it."""

    def __init__(self, old: list[Cell], today: list[Cell], history: History, course_items: set[str]) -> None:
        self.history, self.course_items = history, course_items
        self.places = {cell["id"]: Place(cell) for cell in today}
        self.counts = Counter[str]()
        self.unplaced: list[Cell] = []
        self.place_work([cell for cell in old if cell["source"].strip()], first=self.places[today[0]["id"]])

        self.old_variables = set(RENAMED_LABS)  # which `from edumetrics.labs import *` used to define
        for variables in map(variables_of, old):
            self.old_variables |= variables.defined - variables.blank
        self.defined = set(ALWAYS_DEFINED)
        self.cells: list[Cell] = []
        for place in self.places.values():
            self.write_place(place)
        if self.unplaced:
            self.cells += [new_cell("markdown", END_HEADING), *self.unplaced]

    def place_work(self, old: list[Cell], first: Place) -> None:
        course_ids = find_course_ids(old, self.history)
        self.match_exercises(old, course_ids)
        destination = first.before  # where an added cell goes: after the cell that it followed in the old copy
        for original, cell, course_id in zip(old, with_new_lab_names(old), course_ids, strict=True):
            place = self.place_for(cell, course_id) if course_id else None
            if course_id == "setup" and place:
                place.cell = with_address_of(cell, place.cell)
            if course_id and fingerprint(original) in self.history[course_id]:
                destination = place.after if place else destination
            elif removed := practice_items(cell) - self.course_items:
                self.put_at_end(cell, f"the course no longer has the exercise {listed(sorted(removed))}")
            elif place:
                destination = self.place_edited(cell, place)
            elif course_id:
                self.put_at_end(cell, "the course no longer has the cell that you edited")
            else:
                self.counts["added cell"] += 1
                destination.append(cell | {"id": new_id()})

    def match_exercises(self, old: list[Cell], course_ids: list[str | None]) -> None:
        """An answer whose id has changed is still known by the name in its `practice.check`."""
        matched = [self.place_for(cell, id_) for cell, id_ in zip(old, course_ids, strict=True) if id_]
        for index, cell in enumerate(old):
            place = self.place_with_item(cell)
            if not course_ids[index] and place and "exercise" in tags(place.cell) and place not in matched:
                course_ids[index] = place.cell["id"]
                matched.append(place)

    def place_for(self, cell: Cell, course_id: str) -> Place | None:
        """An exercise is matched by its name first, because its cell may now hold a different exercise."""
        place = self.places.get(course_id)
        if place is None:
            return self.place_with_item(cell)
        ours, theirs = practice_items(place.cell), practice_items(cell)
        return self.place_with_item(cell) if ours and theirs and not ours & theirs else place

    def place_with_item(self, cell: Cell) -> Place | None:
        items = practice_items(cell)
        return next((place for place in self.places.values() if items & practice_items(place.cell)), None)

    def place_edited(self, cell: Cell, place: Place) -> list[Cell]:
        """Returns the list for the cells that the learner added after this one."""
        is_answer = "exercise" in tags(place.cell) and bool(practice_items(cell) & practice_items(place.cell))
        self.counts["answer" if is_answer else "edited cell"] += 1
        if place.replacement is None and (is_answer or self.can_replace(cell, place.cell)):
            place.replacement = cell | {"id": place.cell["id"], "metadata": place.cell["metadata"]}
            return place.after
        own_version = cell | {"id": new_id(), "metadata": {}}
        if place.cell["cell_type"] == "code":  # today's code runs last, so that later cells get the values they expect
            place.before += [new_cell("markdown", YOURS_ABOVE), own_version]
            return place.before
        place.after += [new_cell("markdown", YOURS_BELOW), own_version]
        return place.after

    def can_replace(self, edited: Cell, today: Cell) -> bool:
        """Only a cell that the course has never changed, and only if later cells still get their variables."""
        return (
            self.history[today["id"]] == {fingerprint(today)}
            and edited["cell_type"] == today["cell_type"]
            and variables_of(edited).defined >= variables_of(today).defined
            and not has_failed(edited)
        )

    def put_at_end(self, cell: Cell, reason: str) -> None:
        self.counts["unplaced"] += 1
        if cell["cell_type"] == "code":
            self.unplaced.append(as_text(cell, reason))
        else:
            self.unplaced.append(cell | {"id": new_id(), "metadata": {}})

    def write_place(self, place: Place) -> None:
        for cell in place.before:
            self.write_learners_cell(cell)
        if not (place.replacement and self.write_learners_cell(place.replacement)):
            self.cells.append(place.cell)
            variables = variables_of(place.cell)
            self.defined |= variables.defined
            if "exercise" in tags(place.cell):
                self.defined -= variables.blank
        for cell in place.after:
            self.write_learners_cell(cell)

    def write_learners_cell(self, cell: Cell) -> bool:
        """Returns False if the cell can no longer run here, and so was written as text."""
        variables = variables_of(cell)
        undefined = variables.needed - self.defined
        if lost := undefined & self.old_variables:
            self.counts["as text"] += 1
            self.cells.append(as_text(cell, f"it uses {listed(sorted(lost))}, which no cell above gives a value"))
            return False
        if undefined or has_failed(cell):  # the learner's own unfinished code. With this tag, Run All goes past it
            cell = cell | {"metadata": cell["metadata"] | {"tags": sorted({*tags(cell), "raises-exception"})}}
        self.cells.append(cell)
        self.defined |= variables.defined
        return True


def has_failed(cell: Cell) -> bool:
    saved_an_error = any(output.get("output_type") == "error" for output in cell.get("outputs", []))
    return saved_an_error or variables_of(cell).has_syntax_error


def as_text(cell: Cell, reason: str) -> Cell:
    fence = "```" + max(re.findall("`+", cell["source"]), default="")  # longer than any in the code
    note = f"*Your code is shown as text and does not run, because {reason}.*"
    return new_cell("markdown", f"{note}\n\n{fence}python\n{cell['source']}\n{fence}")


def with_address_of(old_setup: Cell, setup: Cell) -> Cell:
    """Today's setup cell, installing from the address in the old one if that had any."""
    line = ADDRESS_LINE.search(old_setup["source"])
    if line is None or line[0].strip() == 'address = ""':
        return setup
    return setup | {"source": ADDRESS_LINE.sub(lambda _: line[0], setup["source"])}
