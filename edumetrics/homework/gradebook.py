"""Canvas's gradebook export, Moodle's grading worksheet or Moodle's gradebook export, and a copy of it with marks."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from edumetrics._text import listed
from edumetrics.homework.marking import POINTS
from edumetrics.homework.record import VARIABLES
from edumetrics.homework.sheet import as_csv, as_text
from edumetrics.homework.student import plain_id
from edumetrics.io.text import decode

ID_HEADING = re.compile(r"(?i)\b(id|login|username|e-?mail|student number)\b")
NAME_HEADING = re.compile(r"(?i)student|(full|first|last|sur)? ?name")
ASSIGNMENT_HEADING = re.compile(r".+ \((\d+|Real)\)")  # Canvas adds the assignment's number, and Moodle adds "Real"
PARTICIPANT = re.compile(r"(\D{5,})(\d+)")  # a worksheet's first cell: "Participant 123", in the site's language
MOST_MARKS = POINTS * len(VARIABLES)


@dataclass(eq=False)
class Student:
    row: list[str]
    name: str
    platform_id: str
    ids: set[str]
    """Everything that this student could have typed as their id."""
    is_late: bool


class Gradebook:
    def __init__(self, path: Path, part: int, column: str | None) -> None:
        self._read(path)
        self.is_canvas = "ID" in self._headings[:3] and "Section" in self._headings
        words = Counter(found[1] for row in self._rows if (found := PARTICIPANT.fullmatch(row[0])))
        self.is_worksheet = len(self._headings) >= 6 and 2 * max(words.values(), default=0) > len(self._rows)
        self.students = [each for each in map(self._student, self._rows) if each.platform_id or each.ids]
        if not self.students:
            raise ValueError(f"{path} has no students with an id. Its columns are {listed(self._headings, 12)}.")
        self.heading = self._find_column(part, column)
        self.column = self._headings.index(self.heading)
        self.remarks = self._check_maximum()

    def _read(self, path: Path) -> None:
        content = path.read_bytes()
        lines = [] if content.startswith(b"PK") else decode(content, None).open().readlines()
        while lines and re.fullmatch(r"(sep=.|[\s,;]*)\s*", lines[0]):  # Excel may add these
            lines.pop(0)
        if not lines:
            raise ValueError(f"{path} is not a CSV file with a class list. Export the gradebook as CSV.")
        self._start = "\N{BYTE ORDER MARK}" if content.startswith(b"\xef\xbb\xbf") else ""
        self._delimiter = max(",;\t", key=lines[0].count)
        headings, *self._rows = filter(any, csv.reader(lines, delimiter=self._delimiter))
        self._headings = [each.strip() for each in headings]
        for row in self._rows:
            if len(row) > len(headings):
                raise ValueError(f"In {path}, the row of {row[0]!r} has more cells than there are headings.")
            row += [""] * (len(headings) - len(row))

    def _student(self, row: list[str]) -> Student:
        cells = {heading: cell.strip().removesuffix(".0") for heading, cell in zip(self._headings, row, strict=True)}
        platform_id = cells.pop("ID") if self.is_canvas else ""
        if self.is_worksheet and (found := PARTICIPANT.fullmatch(row[0])):
            platform_id = found[2]
        name = " ".join(cell for heading, cell in cells.items() if NAME_HEADING.fullmatch(heading))
        about_student = {heading: cell for heading, cell in cells.items() if not ASSIGNMENT_HEADING.fullmatch(heading)}
        ids = [cell for heading, cell in about_student.items() if ID_HEADING.search(heading) or "@" in cell]
        forms = {plain_id(each) for cell in ids for each in (cell, cell.split("@")[0])} - {""}
        is_late = self.is_worksheet and bool(re.search(r" - .* late\b", cells.get("Status", "")))
        return Student(row, name or row[1 if self.is_worksheet else 0], platform_id, forms, is_late)

    def _find_column(self, part: int, wanted: str | None) -> str:
        assignments = [each for each in self._headings if ASSIGNMENT_HEADING.fullmatch(each)]
        titles = {each: each.rpartition(" (")[0] for each in assignments if not re.search("(?i)recomm|total", each)}
        named = re.compile(rf"(?i)\b(assignment|homework|hw)[ _-]*0?{part}\b")
        if wanted:
            found = [each for each in self._headings if wanted in (each, each.rpartition(" (")[0])]
        elif assignments:
            found = [each for each, title in titles.items() if named.search(title)]
        else:
            found = [each for each in self._headings if each == "Grade"]
        if not (wanted or found) and len(titles) == 1:
            ((only, title),) = titles.items()
            is_empty = all(each.row[self._headings.index(only)].strip() in ("", "-") for each in self.students)
            found = [only] if is_empty and not re.search(r"\d", title) else []
        if len(found) != 1 or self._headings.count(found[0]) > 1:
            raise ValueError(
                f"Say which column of the gradebook is assignment {part}, with --column. "
                f"The columns are {listed(assignments or self._headings, 30)}."
            )
        return found[0]

    def _check_maximum(self) -> list[str]:
        first_row = dict(zip(map(str.lower, self._headings), self._rows[0], strict=True))
        on_canvas = (row[self.column] for row in self._rows if "Points Possible" in row[0])
        written = next(on_canvas, first_row.get("maximum grade", "")).replace(",", ".")
        if not re.fullmatch(r"\d+(\.\d+)?", written) or float(written) == MOST_MARKS:
            return []
        difference = f"The questions have {MOST_MARKS} marks, but {self.heading!r} is out of {float(written):g}."
        if float(written) < MOST_MARKS:
            raise ValueError(f"{difference} Change that on the platform, and export the gradebook again.")
        return [f"{difference} The marks were not scaled, and do not include the recommendation."]

    def as_csv(self) -> str:
        """The platform imports the feedback cells again, so those must stay exactly as they were."""
        is_feedback = [bool(re.search("(?i)feedback|comment", heading)) for heading in self._headings]
        rows = (
            [cell if keep else as_text(cell) for cell, keep in zip(row, is_feedback, strict=True)] for row in self._rows
        )
        return self._start + as_csv([self._headings, *rows], self._delimiter)
