"""A feedback page for each student, and a summary of the class for the teacher."""

import re
from collections import Counter
from typing import NamedTuple
from urllib.parse import quote

from edumetrics._html import render
from edumetrics.homework.marking import POINTS, Marked, mark
from edumetrics.homework.questions import PARTS, SECTIONS
from edumetrics.homework.student import Homework
from edumetrics.homework.submissions import Submission


class Link(NamedTuple):
    text: str
    address: str


def links(part: int, site: str) -> list[Link]:
    """Where each question is taught: on the course's website or, without its address, in the chapter's notebook."""
    result = []
    for chapter, heading in (SECTIONS[question] for question in PARTS[part]):
        if site:
            anchor = "-".join(re.findall("[a-z0-9]+", heading.lower()))
            address = f"{site.removesuffix('index.html').rstrip('/')}/{chapter}.html#{anchor}"
        else:
            address = f"{chapter}.ipynb#{quote(heading.replace(' ', '-'), safe=',:?')}"
        result.append(Link(f"Chapter {chapter[:2]}, “{heading}”", address))
    return result


def page_name(result: Marked) -> str:
    """A safe file name. The platform's name for the sender comes first, because a student can type any id."""
    submission = result.submission
    sender, is_own_id = submission.sender, not (result.may_be_a_copy or result.has_other_students_id)
    typed_id = submission.student_id if is_own_id or not sender.platform_id else ""
    who = f"{sender.name} {sender.platform_id} {typed_id}".strip() or submission.file
    words = re.findall(r"[^\W_]+", who)
    return f"feedback-{'-'.join(words)[:60]}.html"


def feedback_page(result: Marked, part: int, site: str) -> str:
    """It is given only what belongs to this student."""
    submission = result.submission
    if result.has_other_students_id:  # its name, its answers and its marks may all be that student's
        submission = Submission(submission.file, submission.sender, notes=["Its id may belong to another student."])
        result = mark(submission, part)
    questions = Homework(part, submission.student_id).questions if submission.answers else []
    return render(
        "homework/feedback.html",
        title=f"Assignment {part}: your feedback",
        name="" if result.may_be_a_copy else submission.name,
        student_id=submission.student_id,
        total=result.total,
        points=POINTS,
        notes=result.notes,
        rows=list(zip(questions, submission.answers, result.marks, result.mistakes, links(part, site), strict=False)),
        recommendation=None if result.may_be_a_copy else submission.recommendation,
    )


def summary_page(results: list[Marked], part: int, site: str) -> str:
    results = [each for each in results if not (each.is_replaced or each.has_other_students_id)]
    counted = [each for each in results if each.total is not None]
    mistakes = [Counter(each.mistakes[at] for each in counted) for at in range(len(PARTS[part]))]
    return render(
        "homework/summary.html",
        title=f"Assignment {part}: class summary",
        marked=len(counted),
        not_marked=len(results) - len(counted),
        points=POINTS,
        rows=[
            (each.pop("", 0), each.most_common(), link) for each, link in zip(mistakes, links(part, site), strict=True)
        ],
    )
