"""A copy of Canvas's or Moodle's gradebook, with the marks filled in. A mark goes in only if its student is certain."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from edumetrics._text import listed
from edumetrics.homework.marking import POINTS, Marked, file_names
from edumetrics.homework.record import VARIABLES
from edumetrics.homework.sheet import as_csv
from edumetrics.homework.student import plain_id
from edumetrics.io.text import decode

ID_HEADING = re.compile(r"(?i)\b(id|login|username|e-?mail|student number)\b")
NAME_HEADING = re.compile(r"(?i)student|(full|first|last|sur)? ?name")
ASSIGNMENT_HEADING = re.compile(r".+ \((\d+|Real)\)")  # Canvas adds the assignment's number, and Moodle adds "Real"
MOST_MARKS = POINTS * len(VARIABLES)


class Student(NamedTuple):
    row: list[str]
    name: str
    platform_id: str
    ids: set[str]
    """Everything that this student could have typed as their id."""


class Gradebook:
    """Canvas's gradebook export, Moodle's grading worksheet, or Moodle's gradebook export."""

    def __init__(self, path: Path, part: int, column: str | None) -> None:
        content = path.read_bytes()
        if content.startswith(b"PK") or not (text := decode(content, None).open().read()).strip():
            raise ValueError(f"{path} is not a CSV file with a class list. Export the gradebook as CSV.")
        self._start = "\N{BYTE ORDER MARK}" if content.startswith(b"\xef\xbb\xbf") else ""
        self._delimiter = max(",;\t", key=text.splitlines()[0].count)
        self._headings, *self._rows = filter(any, csv.reader(text.splitlines(keepends=True), delimiter=self._delimiter))
        if uneven := [row for row in self._rows if len(row) > len(self._headings)]:
            raise ValueError(f"In {path}, the row of {uneven[0][0]!r} has more cells than there are headings.")
        for row in self._rows:
            row += [""] * (len(self._headings) - len(row))
        self._is_canvas = "ID" in self._headings[:3] and "Section" in self._headings
        # A worksheet's rows start with "Participant 123", or the same in another language.
        words = {re.sub(r"(?<=\D{5})\d+$", "#", row[0]) for row in self._rows}
        self._is_worksheet = len(words) == 1 and words.pop().endswith("#") and len(self._headings) >= 6
        self.students = [each for each in map(self._student, self._rows) if each.platform_id or each.ids]
        if not self.students:
            raise ValueError(f"{path} has no students with an id. Its columns are {listed(self._headings, 12)}.")
        self._column = self._find_column(part, column)
        self.remarks = self._check_maximum()

    def _student(self, row: list[str]) -> Student:
        cells = list(zip(self._headings, row, strict=True))
        name = " ".join(cell for heading, cell in cells if NAME_HEADING.fullmatch(heading)) or row[self._is_worksheet]
        platform_id = dict(cells)["ID"] if self._is_canvas else re.sub(r"\D", "", row[0]) if self._is_worksheet else ""
        ids = [
            cell
            for heading, cell in cells
            if (ID_HEADING.search(heading) or "@" in cell)
            and not ASSIGNMENT_HEADING.fullmatch(heading)
            and not (self._is_canvas and heading == "ID")
        ]
        return Student(
            row,
            name.strip(),
            platform_id.strip(),
            {plain_id(each) for cell in ids for each in (cell, cell.split("@")[0])} - {""},
        )

    def _find_column(self, part: int, wanted: str | None) -> int:
        assignments = [
            each for each in self._headings if ASSIGNMENT_HEADING.fullmatch(each) and "total (Real)" not in each
        ]
        if wanted:
            found = [each for each in self._headings if wanted in (each, each.rpartition(" (")[0])]
        elif not assignments:
            found = [each for each in self._headings if each == "Grade"]
        else:
            found = [
                each for each in assignments if re.search(rf"(?i)\b(assignment|homework|hw)[ _-]*0?{part}\b", each)
            ]
        if not (wanted or found) and len(assignments) == 1:
            column = self._headings.index(assignments[0])
            found = assignments if all(each.row[column].strip() in ("", "-") for each in self.students) else []
        if len(found) != 1 or self._headings.count(found[0]) > 1:
            raise ValueError(
                f"Say which column of the gradebook is assignment {part}, with --column. "
                f"The columns are {listed(assignments or self._headings, 30)}."
            )
        return self._headings.index(found[0])

    def _check_maximum(self) -> list[str]:
        cells = [row[self._column] for row in self._rows if "Points Possible" in row[0]]
        cells += [
            row[at]
            for row in self._rows[:1]
            for at, each in enumerate(self._headings)
            if each.lower() == "maximum grade"
        ]
        if (
            not (cells and re.fullmatch(r"\d+([.,]\d+)?", cells[0]))
            or (most := float(cells[0].replace(",", "."))) == MOST_MARKS
        ):
            return []
        difference = f"The questions have {MOST_MARKS} marks, but {self._headings[self._column]!r} is out of {most:g}."
        if most < MOST_MARKS:
            raise ValueError(f"{difference} Change that on the platform, and export the gradebook again.")
        return [f"{difference} The marks were not scaled, and do not include the recommendation."]

    def fill(self, results: list[Marked]) -> list[str]:
        """Write in the marks that are certain. Returns a sentence about everything else."""
        remarks, owners = list(self.remarks), [self._owners(each) for each in results]
        for result, (sure, possible) in zip(results, owners, strict=True):
            if sure is None:
                names = " and ".join(each.name for each in possible)
                fault = f"matches more than one student: {names}" if possible[1:] else "matches no student"
                result.has_other_students_id = len(possible) > 1
                result.teacher_notes.append(f"In the gradebook it {fault}.")
                remarks.append(f"{result.submission.file} {fault}.")
            elif (
                result.submission.student_id
                and sure.ids
                and plain_id(result.submission.student_id) not in {*sure.ids, sure.platform_id}
            ):
                result.teacher_notes.append(f"It is from {sure.name}, but its id is not theirs in the gradebook.")
            if sure and self._is_worksheet and any(re.search(r" - .* late\b", cell) for cell in sure.row):
                result.submission.sender = result.submission.sender._replace(is_late=True)
        for student in self.students:
            own = [each for each, (sure, _) in zip(results, owners, strict=True) if sure is student]
            if reason := self._fill_one(student, own, results):
                remarks.append(f"{student.name}: {reason}.")
        return remarks

    def _owners(self, result: Marked) -> tuple[Student | None, list[Student]]:
        """The student whose submission this certainly is, or None. Then all the students that it points to."""
        sender, typed = result.submission.sender, plain_id(result.submission.student_id)
        by_id = [each for each in self.students if typed in each.ids]
        by_id = by_id or [each for each in self.students if self._is_canvas and typed == each.platform_id]
        if sender.platform_id and (self._is_canvas or self._is_worksheet):
            senders = [each for each in self.students if each.platform_id == sender.platform_id]
            is_certain = len(senders) == 1 and (not by_id or senders[0] in by_id)
            return (senders[0] if is_certain else None), (
                senders + [each for each in by_id if each not in senders] if senders else []
            )
        # A name never decides who gets a mark, but it can show that the id is another student's.
        by_name = [each for each in self.students if sender.name and plain_id(sender.name) == plain_id(each.name)]
        possible = by_id if not by_id or not by_name or by_id[0] in by_name else by_id + by_name
        return (possible[0] if len(possible) == 1 else None), possible

    def _fill_one(self, student: Student, own: list[Marked], everyone: list[Marked]) -> str:
        """Returns why no mark was written, or "" if one was."""
        counted = [each for each in own if each.submission.answers and not each.is_replaced]
        totals, old = {each.total for each in counted}, student.row[self._column].strip()
        if not own:
            return (
                "no submission that is certainly theirs"
                if self._has_doubtful_file(student, everyone)
                else "no submission"
            )
        if not counted or None in totals:
            return f"{file_names(counted or own)} could not be marked"
        if len(totals) > 1:
            return f"{file_names(counted)} have different marks, so choose one"
        borrowed = {plain_id(each.submission.student_id) for each in counted} - {*student.ids, student.platform_id}
        others = [each for each in everyone if not each.is_replaced and not any(each is mine for mine in own)]
        if twins := [each for each in others if plain_id(each.submission.student_id) in borrowed]:
            return f"their notebook has the same id as {file_names(twins)}, so it may be a copy"
        if old not in ("", "-") and not re.fullmatch(rf"{counted[0].total}([.,]0+)?", old):
            return f"the gradebook already has {old!r}, which was kept. The new mark is {counted[0].total}"
        student.row[self._column] = str(counted[0].total)
        return ""

    def _has_doubtful_file(self, student: Student, results: list[Marked]) -> bool:
        return any(student in self._owners(each)[1] for each in results)

    def as_csv(self) -> str:
        return self._start + as_csv([self._headings, *self._rows], self._delimiter)
