"""The marks, as a CSV file for a spreadsheet."""

import csv
import io
import re

from edumetrics.homework import plain_id
from edumetrics.homework.marking import Marked
from edumetrics.homework.submissions import Submission

POINTS = 2  # for each question, as in the master notebooks
# What a spreadsheet would take for a formula, a number, a truth value or a date.
NOT_TEXT = re.compile(r"(?i)[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d")


def as_text(value: str) -> str:
    return f"'{value}" if NOT_TEXT.match(value) else value


def mark_sheet(rows: list[tuple[Submission, Marked]], questions: int) -> str:
    text = io.StringIO("\ufeff")  # without which Excel garbles accents
    text.seek(1)
    sheet = csv.writer(text, lineterminator="\n")
    question_columns = [f"q{number}" for number in range(1, questions + 1)]
    sheet.writerow(["file", "id", "name", "total", *question_columns, "mistakes", "note", "recommendation"])
    for submission, (mistakes, note) in rows:
        marks = [0 if mistake else POINTS for mistake in mistakes]
        mark_cells = [sum(marks), *marks] if marks else [""] * (questions + 1)
        named = [f"q{number}: {mistake}" for number, mistake in enumerate(mistakes, start=1) if mistake]
        same_id = [other for other, _ in rows if plain_id(other.student_id) == plain_id(submission.student_id)]
        if submission.student_id and (duplicates := [other.file for other in same_id if other is not submission]):
            note = f"The same id is in {', '.join(duplicates)}. {note}".strip()
        who = map(as_text, (submission.file, submission.student_id, submission.name))
        sheet.writerow([*who, *mark_cells, "; ".join(named), as_text(note), as_text(submission.recommendation)])
    return text.getvalue()
