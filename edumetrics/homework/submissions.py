"""What a submitted notebook holds, read without running it."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from edumetrics.homework.archives import File, Sender
from edumetrics.homework.record import VARIABLES, Answer, Record, answer_from, read_record, text_of
from edumetrics.homework.student import plain_id
from edumetrics.homework.tracing import Statement, as_python, is_unchanged, statements_in, trace, typed_values
from edumetrics.homework.writing import own_writing

NOT_A_NOTEBOOK = "It is not a notebook, or is a damaged one."


class Cell(NamedTuple):
    is_code: bool
    source: str
    output: str


@dataclass
class Submission:
    file: str
    sender: Sender
    student_id: str = ""
    name: str = ""
    code: list[str] = field(default_factory=list)
    answers: list[Answer | None] = field(default_factory=list)
    """None for an answer that only running the code can give. The list is empty if the file cannot be marked."""
    notes: list[str] = field(default_factory=list)
    """They are about this file alone, so its student may read them."""
    recorded_at: float = 0
    recommendation: str = ""


def read_submission(file: File, part: int) -> Submission:
    """It never raises an error, so that one bad file cannot stop the rest."""
    submission = Submission(valid_text(file.name), file.sender)
    try:
        read_cells(submission, cells_in(file.read()), part)
    except ValueError as error:
        submission.notes.append(str(error))
    except Exception as error:  # a damaged zip entry or notebook can raise many kinds
        submission.notes.append(f"It could not be read ({type(error).__name__}).")
    return submission


def valid_text(text: Any) -> str:
    """A notebook stores text as a string, or as a list of lines."""
    return "".join(text).encode(errors="replace").decode()


def cells_in(content: bytes) -> list[Cell]:
    if content.startswith(b"PK"):
        raise ValueError("It is not a notebook, but a zip file or an office document. Ask for the notebook itself.")
    try:
        return [
            Cell(cell["cell_type"] == "code", valid_text(cell["source"]), output_of(cell))
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError(NOT_A_NOTEBOOK if content.strip() else "The file is empty.") from None


def output_of(cell: dict[str, Any]) -> str:
    return "\n".join(valid_text(each.get("data", {}).get("text/plain", "")) for each in cell.get("outputs", []))


def read_cells(submission: Submission, cells: list[Cell], part: int) -> None:
    submission.code = [cell.source for cell in cells if cell.is_code]
    submission.recommendation = own_writing([(cell.is_code, cell.source) for cell in cells])
    statements = statements_in(submission.code)
    record, why_no_record = find_record(cells)
    ids, names = (
        list(filter(None, map(text_of, typed_values(name, statements)))) for name in ("student_id", "student_name")
    )
    submission.student_id = valid_text(ids[0] if ids else record.student_id if record else "")
    submission.name = valid_text(names[0] if names else record.name if record else "")
    if not re.search(rf"(Homework\(\s*{part}\s*,|hand_in\(\s*{part}\s*\))", "\n".join(cell.source for cell in cells)):
        raise ValueError(f"It is not assignment {part}.")
    if not plain_id(submission.student_id):
        raise ValueError("Its student_id is missing, or is not one id in quotes.")
    if len(set(map(plain_id, ids))) > 1:
        raise ValueError(valid_text(f"It gives more than one student_id: {', '.join(ids)}."))
    if record and (record.assignment != part or plain_id(record.student_id) != plain_id(submission.student_id)):
        record, why_no_record = None, "Its hand-in record was not made for this id and this assignment."
    typed = [typed_answer(name, statements) for name in VARIABLES]
    if record:
        submission.answers, submission.recorded_at = (
            current_answers(record, typed, statements, submission.notes),
            record.time,
        )
    else:
        submission.answers = typed
        submission.notes.append(f"{why_no_record} Answers that are plain numbers were read from the code.")
    if any(each is None or each.fault for each in submission.answers):
        submission.notes += likely_causes(cells)


def find_record(cells: list[Cell]) -> tuple[Record | None, str]:
    """The latest record, or the reason why there is none."""
    hand_in_cells = [cell for cell in cells if cell.is_code and "hand_in(" in cell.source]
    try:
        records = [record for cell in hand_in_cells if (record := read_record(cell.output))]
    except ValueError as error:
        return None, str(error)
    if records:
        return max(records, key=lambda record: record.time), ""
    if hand_in_cells:
        return None, "It has no hand-in record: the last cell was not run, or the notebook was not saved afterwards."
    return None, "It has no hand-in record: it has no hand-in cell, and may be from an earlier version of the course."


def typed_answer(variable: str, statements: list[Statement]) -> Answer | None:
    *_, value = [..., *typed_values(variable, statements)]
    return None if value is NotImplemented else answer_from(value)


def current_answers(
    record: Record, typed: list[Answer | None], statements: list[Statement], notes: list[str]
) -> list[Answer | None]:
    """The recorded answers, apart from any whose code is no longer the code that was run."""
    pairs = zip(VARIABLES, record.traces, strict=True)
    changed = [name for name, run in pairs if not is_unchanged(trace(name, statements), run)]
    if changed:
        notes.append(
            f"The code for {', '.join(changed)} was edited after the hand-in record was made, or was not run in order. "
            "So the record was not used there."
        )
    if record.questions_id not in ("", plain_id(record.student_id)):
        notes.append("The id was changed after the questions were made, so the answers are to another id's questions.")
    return [now if name in changed else old for name, old, now in zip(VARIABLES, record.answers, typed, strict=True)]


def likely_causes(cells: list[Cell]) -> list[str]:
    """Why an answer may be missing."""
    code, text = ([cell.source for cell in cells if cell.is_code == kind] for kind in (True, False))
    causes = {
        "A code cell has a syntax error.": any(as_python(source) is None for source in code),
        "A cell has %reset, which deletes the answers.": any("%reset" in source for source in code),
        "The cell with Homework(...) is no longer a code cell.": not any("Homework(" in source for source in code),
        "An answer is in a text cell, and not in a code cell.": any(
            re.search(r"answer_\d *=", source) for source in text
        ),
    }
    return [cause for cause, applies in causes.items() if applies]
