"""Runs in the browser's Python: a learner's code, and then the package's own checker."""

import io
import json
import linecache
import traceback
from contextlib import redirect_stdout
from typing import Any

from edumetrics.practice.content import find
from edumetrics.practice.exercises import Exercise, Feedback, not_yet

FILE, MOST_PRINTED = "your code", 4000


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        """Keeps only the start, or a loop that prints for ever would fill a phone's memory."""
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


def run(name: str, variable: str, earlier: str, code: str) -> str:
    """`earlier` is what the exercise needs of its chapter's code, and `variable` is where the answer goes."""
    variables: dict[str, Any] = {"__name__": "__main__"}
    exec(earlier, variables)
    variables.pop(variable, None)
    with redirect_stdout(printed := Printed()):
        feedback = fault_in(code, variables)
    if not feedback and variable not in variables:
        feedback = not_yet(f"Your code must give a value to `{variable}`, which is what gets checked.")
    feedback = feedback or find(name, Exercise).judge(variables[variable])
    return json.dumps({"verdict": feedback.verdict, "text": feedback.text, "printed": printed.getvalue()})


def fault_in(code: str, variables: dict[str, Any]) -> Feedback | None:
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)  # for the checker to quote
    try:
        exec(compile(code, FILE, "exec"), variables)
    except SyntaxError as error:
        return not_yet(f"Python cannot read line {error.lineno}, `{(error.text or '').strip()}`: {error.msg}.")
    except (Exception, SystemExit) as error:
        frame = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == FILE][-1]
        return not_yet(f"Your code stopped at `{frame.line}` with {traceback.format_exception_only(error)[-1].strip()}")
    return None
