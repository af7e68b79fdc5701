"""The hand-in record: a student's id and answers, kept as data in the output of the notebook's last cell."""

import json
import math
import sys
import time
from typing import NamedTuple

from edumetrics._html import note
from edumetrics.homework.student import check_part, plain_id
from edumetrics.homework.tracing import Trace, statements_in, trace
from edumetrics.practice.exercises import describe_value, is_number, only_item, type_advice

RECORD_STARTS, FORMAT = "Hand-in record: ", 2  # format 1 is a notebook with no record
VARIABLES = [f"answer_{number}" for number in range(1, 6)]
NO_ANSWER, NOT_A_NUMBER = "no answer", "not a number"


class Answer(NamedTuple):
    number: float | None
    fault: str = ""
    """NO_ANSWER or NOT_A_NUMBER, if there is no number."""
    reason: str = ""


class Record(NamedTuple):
    assignment: int
    student_id: str
    name: str
    time: float
    answers: list[Answer]
    traces: list[Trace]
    """For each answer, the code that had been run to give it."""
    questions_id: str
    """The id that the questions were made for."""


def answer_from(value: object) -> Answer:
    if (value := only_item(value)) is ... or value is None:
        return Answer(None, NO_ANSWER, "has no value.")
    if not is_number(value):
        return Answer(None, NOT_A_NUMBER, f"is {describe_value(value)[:150]}, and not one number.{type_advice(value)}")
    number = float(value) if abs(value) < sys.float_info.max else math.nan  # type: ignore[arg-type]
    return Answer(None, NOT_A_NUMBER, "is undefined or infinite.") if math.isnan(number) else Answer(number)


def text_of(value: object) -> str:
    return str(value).strip() if isinstance(value, str | int) else ""


def hand_in(part: int) -> None:
    """Record your id and your answers in the notebook, and say what is missing. It does not say what is right.

    Parameters
    ----------
    part : {1, 2, 3}
        The number of the assignment.

    Examples
    --------
    >>> from edumetrics.homework import hand_in
    >>> student_id, student_name = "ab1234", "Ada"
    >>> answer_1 = answer_2 = answer_3 = answer_4 = 0.5
    >>> hand_in(1)  # doctest: +ELLIPSIS
    {...Not ready...`answer_5` has no value...}
    """
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    variables, shell = sys._getframe(1).f_globals, get_ipython()
    statements = statements_in(shell.history_manager.input_hist_raw if shell and shell.history_manager else [])
    record = Record(
        check_part(part),
        text_of(variables.get("student_id")),
        text_of(variables.get("student_name")),
        time.time(),
        [answer_from(variables.get(name)) for name in VARIABLES],
        [trace(name, statements) for name in VARIABLES],
        getattr(variables.get("homework"), "student_id", ""),
    )
    if faults := faults_in(record):
        lead, text = "Not ready to submit.", " ".join([*faults, "After you correct this, run all the cells again."])
    else:
        numbers = ", ".join(f"{answer.number:.6g}" for answer in record.answers)
        lead = "Your answers are recorded."
        advice = "Now save the notebook. If you change an answer, run this cell again."
        text = f"For the id `{record.student_id}`, they are {numbers}. {advice}"
    plain = f"{lead} {text}\n{RECORD_STARTS}{json.dumps({'format': FORMAT, **record._asdict()})}"
    display({"text/html": note(lead, text, "wrong" if faults else "neutral"), "text/plain": plain}, raw=True)


def faults_in(record: Record) -> list[str]:
    faults = []
    if not record.student_id:
        faults.append('`student_id` has no value. Give one id, in quotes, as in `student_id = "ab1234"`.')
    if not record.questions_id:
        faults.append(
            "The cell with `Homework(...)` has not been run. Check that it is still a code cell, "
            "and remove any `%reset`, which deletes your answers."
        )
    elif record.student_id and plain_id(record.student_id) != record.questions_id:
        faults.append("You changed your id after your questions were made, so they have another student's numbers.")
    return faults + [
        f"`{name}` {each.reason}" for name, each in zip(VARIABLES, record.answers, strict=True) if each.fault
    ]


def read_record(output: str) -> Record | None:
    """The record in a cell's output, or None. It raises ValueError if the record is damaged."""
    if not (lines := [line for line in output.split("\n") if line.startswith(RECORD_STARTS)]):
        return None
    try:
        data = json.loads(lines[-1].removeprefix(RECORD_STARTS))
        if data["format"] != FORMAT:
            raise ValueError("Its hand-in record is from a later version of the course. Update edumetrics.")
        answers = [
            Answer(None, NO_ANSWER if fault == NO_ANSWER else NOT_A_NUMBER, str(reason)[:300])
            if fault
            else answer_from(number)
            for (number, fault, reason), _, _ in zip(data["answers"], data["traces"], VARIABLES, strict=True)
        ]
        who = text_of(data["student_id"]), text_of(data["name"])
        traces = [Trace(list(map(str, hashes)), list(map(str, names))) for hashes, names in data["traces"]]
        return Record(int(data["assignment"]), *who, float(data["time"]), answers, traces, str(data["questions_id"]))
    except (KeyError, TypeError, json.JSONDecodeError):
        raise ValueError("Its hand-in record is damaged.") from None
