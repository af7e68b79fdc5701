"""The marks, as a CSV file for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from edumetrics.homework.marking import Marked

FORMULA = re.compile(r"\s*([=@]|[-+](?![\d.,]*$))")  # a number such as -1.5, or a lone dash, is harmless
COLUMNS = ["file", "id", "name", "total", "q1", "q2", "q3", "q4", "q5", "mistakes", "note", "recommendation", "late"]


def as_text(cell: object) -> object:
    """An apostrophe stops a spreadsheet from running a text as a formula. Every other value stays as it is."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def as_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def mark_sheet(results: list[Marked]) -> str:
    """Without the byte-order mark at the start, Excel would not read the file as UTF-8."""
    return "\N{BYTE ORDER MARK}" + as_csv([COLUMNS, *(map(as_text, row_for(each)) for each in results)])


def row_for(result: Marked) -> list[object]:
    submission = result.submission
    mistakes = "; ".join(f"q{number}: {each}" for number, each in enumerate(result.mistakes, start=1) if each)
    note, late = " ".join(result.teacher_notes + result.notes), "yes" if submission.sender.is_late else ""
    who = submission.file, submission.student_id, submission.name
    return [*who, result.total, *result.marks, mistakes, note, submission.recommendation, late]
