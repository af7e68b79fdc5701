"""Which student in the gradebook each submission belongs to. A mark is filled in only if that is certain."""

import re
import unicodedata
from typing import Literal, NamedTuple

from edumetrics.homework.gradebook import Gradebook, Student
from edumetrics.homework.marking import Marked, file_names
from edumetrics.homework.student import plain_id


class Match(NamedTuple):
    result: Marked
    typed_id: str
    students: list[Student]
    """Everyone whom its file name or its id points to. It is certain if there is exactly one."""


def fill_gradebook(gradebook: Gradebook, results: list[Marked]) -> list[str]:
    """Returns a sentence about each submission and each student that the teacher must look at."""
    senders = [sender_of(each, gradebook) for each in results]
    matches = [match(each, sender, gradebook, any(senders)) for each, sender in zip(results, senders, strict=True)]
    remarks = list(gradebook.remarks)
    for (result, typed_id, students), sender in zip(matches, senders, strict=True):
        if len(students) != 1:
            result.has_other_students_id = bool(students)
            result.teacher_notes.append(f"In the gradebook it {describe(students, typed_id, gradebook)}.")
            remarks.append(f"{result.submission.file} {describe(students, typed_id, gradebook)}.")
        elif sender and typed_id in sender.ids:
            result.may_be_a_copy = False
        elif typed_id and students[0].ids and typed_id not in {*students[0].ids, students[0].platform_id}:
            result.teacher_notes.append(f"The gradebook does not list this id for {students[0].name}.")
        if sender and sender.is_late:
            result.submission.sender = result.submission.sender._replace(is_late=True)
    for student in gradebook.students:
        if reason := fill_in(student, gradebook.column, matches):
            remarks.append(f"{student.name}: {reason}.")
    return remarks


def is_same_name(one: str, other: str) -> bool:
    """In any order of its words. A zip may lose a name's accents, or spoil the letters that have them."""

    def letters(name: str, form: Literal["NFC", "NFD"]) -> list[str]:
        return sorted(re.findall("[a-z]", unicodedata.normalize(form, name).lower()) or plain_id(name))

    return bool(one) and (letters(one, "NFC") == letters(other, "NFC") or letters(one, "NFD") == letters(other, "NFD"))


def sender_of(result: Marked, gradebook: Gradebook) -> Student | None:
    """The student whom the platform names. An ordinary file name, such as ana_12_05_work, can look like Canvas's."""
    sender, typed_id = result.submission.sender, plain_id(result.submission.student_id)
    found = [each for each in gradebook.students if sender.platform_id and each.platform_id == sender.platform_id]
    if len(found) != 1:
        return None
    if "_assignsubmission_" in result.submission.file:
        return found[0] if gradebook.is_worksheet else None
    is_plausible = is_same_name(sender.name, found[0].name) or typed_id in found[0].ids
    return found[0] if gradebook.is_canvas and is_plausible else None


def match(result: Marked, sender: Student | None, gradebook: Gradebook, has_platform_names: bool) -> Match:
    in_name, typed_id = result.submission.sender, plain_id(result.submission.student_id)
    by_id = [each for each in gradebook.students if typed_id in each.ids]
    by_id = by_id or [each for each in gradebook.students if gradebook.is_canvas and typed_id == each.platform_id]
    if sender:
        return Match(result, typed_id, [sender] if sender in by_id else [sender, *by_id])
    if has_platform_names and in_name.platform_id not in {"", *(each.platform_id for each in gradebook.students)}:
        return Match(result, typed_id, [])  # it was sent by someone who is not in this class
    # A name never decides who gets a mark, but it can show that the id is another student's.
    by_name = [each for each in gradebook.students if is_same_name(in_name.name, each.name)]
    return Match(result, typed_id, by_id + by_name if by_id and by_id[0] not in by_name else by_id)


def describe(students: list[Student], typed_id: str, gradebook: Gradebook) -> str:
    if students:
        return f"matches more than one student: {' and '.join(each.name for each in students)}"
    has_lost_zeros = typed_id.startswith("0") and any(typed_id.lstrip("0") in each.ids for each in gradebook.students)
    return "matches no student" + (", perhaps because a spreadsheet removed the id's first zeros" * has_lost_zeros)


def fill_in(student: Student, column: int, matches: list[Match]) -> str:
    """Returns why no mark was written, or "" if one was."""
    own = [each for each in matches if each.students == [student] and not each.result.is_replaced]
    if not own:
        is_in_doubt = any(student in each.students for each in matches)
        return "no submission that is certainly theirs" if is_in_doubt else "no submission"
    # An extra file, such as a PDF, does not matter. A damaged notebook may be the one that should count.
    notebooks = [each for each, _, _ in own if each.submission.answers or each.submission.file.endswith(".ipynb")]
    if not notebooks or any(each.total is None for each in notebooks):
        unmarked = [each for each, _, _ in own if each.total is None]
        return f"{file_names(unmarked)} could not be marked"
    if len({each.total for each in notebooks}) > 1:
        return f"{file_names(notebooks)} have different marks, so choose one"
    unlisted_ids = {each.typed_id for each in own} - {"", student.platform_id, *student.ids}
    if twins := [each.result for each in matches if each.typed_id in unlisted_ids and each.students != [student]]:
        return f"their notebook has the same id as {file_names(twins)}, so it may be a copy"
    total, old = notebooks[0].total, student.row[column].strip()
    if old not in ("", "-") and not re.fullmatch(rf"{total}([.,]0+)?", old):
        return f"the gradebook already has {old!r}, which was kept. The new mark is {total}"
    student.row[column] = str(total)
    return ""
