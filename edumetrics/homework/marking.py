"""The marks for each submission, and which submission counts if a student sent several."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from edumetrics.homework.record import VARIABLES, Answer
from edumetrics.homework.student import Homework, plain_id
from edumetrics.homework.submissions import Submission
from edumetrics.practice.exercises import NumberExercise

POINTS = 2  # for each question
NEEDS_RUN = "Some answers are code, so it needs --run."


@dataclass
class Marked:
    submission: Submission
    mistakes: list[str | None]
    """For each question: the mistake's name, "" if the answer is right, or None if it could not be marked."""
    teacher_notes: list[str] = field(default_factory=list)
    """They may name other students, so they stay off the student's page."""
    is_replaced: bool = False
    may_be_a_copy: bool = False
    """Whether another sender has the same id, and no gradebook shows that the id is this sender's."""
    has_other_students_id: bool = False

    @property
    def marks(self) -> list[int | None]:
        return [None if mistake is None else 0 if mistake else POINTS for mistake in self.mistakes]

    @property
    def total(self) -> int | None:
        return None if None in self.marks else sum(filter(None, self.marks))

    @property
    def notes(self) -> list[str]:
        """What the student may read too."""
        answers = zip(VARIABLES, self.submission.answers, strict=False)
        return self.submission.notes + [
            f"{name} {each.reason}".replace("`", "") for name, each in answers if each and each.fault
        ]


def mark(submission: Submission, part: int) -> Marked:
    if not submission.answers:
        return Marked(submission, [None] * len(VARIABLES))
    questions = Homework(part, submission.student_id).questions
    return Marked(submission, [mistake_in(*each) for each in zip(submission.answers, questions, strict=True)])


def mistake_in(answer: Answer | None, question: NumberExercise) -> str | None:
    if answer is None or answer.fault:
        return answer and answer.fault
    verdict = question.judge(answer.number)
    return "" if verdict.correct else verdict.mistake or "wrong"


def note_repeats(results: list[Marked]) -> None:
    """Of one sender's notebooks with one id, keep the last. Then note each id that is still in several files."""
    by_id: dict[str, list[Marked]] = {}
    for each in results:
        by_id.setdefault(plain_id(each.submission.student_id), []).append(each)
    by_id.pop("", None)
    for files in by_id.values():
        for each in files:
            sender = each.submission.sender.platform_id
            own = [
                other for other in files if other is each or (sender and other.submission.sender.platform_id == sender)
            ]
            each.may_be_a_copy, last = len(own) < len(files), last_of(own)
            # A later notebook with no answers was probably sent by mistake.
            if last and last is not each and not all(answer and answer.fault for answer in last.submission.answers):
                each.is_replaced = True
                each.teacher_notes.append(f"It does not count, because {last.submission.file} was sent later.")
        current = [each for each in files if not each.is_replaced]
        for each in current if len(current) > 1 else []:
            each.teacher_notes.append(
                f"The same id is in {file_names(other for other in current if other is not each)}."
            )


def last_of(results: list[Marked]) -> Marked | None:
    """By Canvas's numbers for the uploads or, without those, by the times of the hand-in records."""
    uploads: list[float] = [each.submission.sender.upload for each in results]
    for times in (uploads, [each.submission.recorded_at for each in results]):
        if times and all(times) and times.count(max(times)) == 1:
            return results[times.index(max(times))]
    return None


def file_names(results: Iterable[Marked]) -> str:
    return ", ".join(each.submission.file for each in results)
