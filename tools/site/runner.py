"""Runs in the browser's Python: a learner's code, and then the package's own checker."""

import builtins
import io
import json
import linecache
import traceback
from contextlib import redirect_stdout
from typing import Any, NoReturn

from edumetrics.practice.content import find
from edumetrics.practice.exercises import Exercise, Feedback, not_yet

FILE, MOST_PRINTED = "your code", 4000


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        """Keeps only the start, or a loop that prints for ever would fill a phone's memory."""
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


class NeedsNotebook(BaseException):
    """It is not an Exception, so that it passes through the checker when a learner's function raises it."""


def import_or_explain(name: str, *arguments: Any, **options: Any) -> Any:
    try:
        return builtins.__import__(name, *arguments, **options)
    except ModuleNotFoundError as error:
        raise missing_library(error) from error


def missing_library(error: ModuleNotFoundError) -> NeedsNotebook:
    return NeedsNotebook(
        f"This page does not have `{error.name}`. It has NumPy, and the course's metrics and data sets. "
        "If the name is spelled correctly, this code needs the notebook."
    )


def refuse_input(*_: object) -> NoReturn:
    raise NeedsNotebook("`input()` needs the notebook. On this page, write the value in your code.")


def run(name: str, variable: str, earlier: str, code: str) -> str:
    """`earlier` is what the exercise needs of its chapter's code, and `variable` is where the answer goes."""
    own_builtins = {**vars(builtins), "__import__": import_or_explain, "input": refuse_input}
    variables: dict[str, Any] = {"__name__": "__main__", "__builtins__": own_builtins}
    exec(earlier, variables)
    variables.pop(variable, None)
    printed = Printed()
    try:
        with redirect_stdout(printed):
            feedback = fault_in(code, variables)
        if not feedback and variable not in variables:
            feedback = not_yet(f"Your code must give a value to `{variable}`, which is what gets checked.")
        feedback = feedback or find(name, Exercise).judge(variables[variable])
    except NeedsNotebook as reason:
        feedback = not_yet(str(reason))
    return json.dumps({"verdict": feedback.verdict, "text": feedback.text, "printed": printed.getvalue()})


def fault_in(code: str, variables: dict[str, Any]) -> Feedback | None:
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)  # for the checker to quote
    try:
        exec(compile(code, FILE, "exec"), variables)
    except SyntaxError as error:
        return not_yet(f"Python cannot read line {error.lineno}, `{(error.text or '').strip()}`: {error.msg}.")
    except ModuleNotFoundError as error:  # such as a method that makes a pandas table
        raise missing_library(error) from error
    except (Exception, SystemExit) as error:
        frame = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == FILE][-1]
        return not_yet(f"Your code stopped at `{frame.line}` with {traceback.format_exception_only(error)[-1].strip()}")
    return None
