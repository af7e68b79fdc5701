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
    """Keep the last of one sender's notebooks, if their order is known. Note each id that is still in several."""
    notebooks = [each for each in results if each.submission.answers]
    for each in notebooks:
        sender = each.submission.sender.platform_id
        same_sender = [other for other in notebooks if sender and other.submission.sender.platform_id == sender]
        if (last := last_of(same_sender)) and last is not each:
            each.is_replaced = True
            each.teacher_notes.append(
                f"It does not count, because the student also sent the later {last.submission.file}."
            )
    current = [each for each in results if plain_id(each.submission.student_id) and not each.is_replaced]
    ids = [plain_id(each.submission.student_id) for each in current]
    for each, own_id in zip(current, ids, strict=True):
        if twins := [
            other for other, other_id in zip(current, ids, strict=True) if other_id == own_id and other is not each
        ]:
            each.teacher_notes.append(f"The same id is in {file_names(twins)}.")


def last_of(results: list[Marked]) -> Marked | None:
    """By Canvas's numbers for the uploads or, without those, by the times of the hand-in records."""
    uploads: list[float] = [each.submission.sender.upload for each in results]
    for times in (uploads, [each.submission.recorded_at for each in results]):
        if times and all(times) and times.count(max(times)) == 1:
            return results[times.index(max(times))]
    return None


def file_names(results: Iterable[Marked]) -> str:
    return ", ".join(each.submission.file for each in results)
