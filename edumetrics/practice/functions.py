"""Exercises whose answer is a function, checked on cases that tell the known mistakes apart."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from edumetrics.practice.exercises import (
    NOT_ATTEMPTED,
    Exercise,
    Feedback,
    Mistake,
    describe_value,
    format_value,
    is_number,
    not_yet,
    type_advice,
)
from edumetrics.practice.running import RanTooLong, Run, global_data_used, run
from edumetrics.practice.validation import require, require_list

Case = dict[str, Any]
USES_GLOBAL = "a variable from another cell"
ERROR_ADVICE = {  # by a phrase in the error: the first that matches is used
    "NameError": "Python does not know that name. Check its spelling, and that the code that defines it has been run.",
    "ZeroDivisionError": "Something was divided by 0. Check what is in the denominator.",
    "IndexError": "Check what is inside the square brackets.",
    "bitwise_": "A comparison beside `&` or `|` needs brackets of its own, as in `a & (b >= c)`.",
    "Confusion.__init__": "`Confusion` takes its counts by name, as in `Confusion(tp=tp, fp=fp, fn=fn, tn=tn)`.",
    "truth value": "If you used `and`, `or`, `not` or `if` on an array, use `&`, `|` and `~` instead.",
    "broadcast": "NumPy pairs two arrays by position, and these differ in length.",
    "TypeError": "One of the values there is not the kind of thing that the operation needs.",
}


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(Exercise):
    """An exercise whose answer is a function. It must return the same results as the right one.

    Parameters
    ----------
    task : str
        The question. It is not shown by `check`, so ask it in a Markdown cell too.
    right : callable
        A function that gives the right results.
    mistakes : list of Mistake, optional
        Wrong answers that you expect, each with its own advice.
    hint : str, optional
        Shown for a wrong answer that matches no mistake.
    lesson : str, optional
        Shown for a right answer.
    times_100 : str, optional
        Shown for an answer that is 100 times too large. The default says not to give a percentage.
    cases : list of tuple
        The arguments to try, with the smallest first. A list among them is passed as a NumPy array.
    edge_cases : list of tuple, optional
        Tried only after `cases` pass, so that a small slip cannot hide a larger mistake.
    random_cases : iterable of tuple, optional
        Tried last, to find mistakes that nobody expected.

    Examples
    --------
    >>> from edumetrics import practice
    >>> exercise = practice.FunctionExercise(task="Write recall.", right=lambda tp, fn: tp / (tp + fn), cases=[(3, 1)])
    >>> practice.mark(exercise, lambda tp, fn: 1 - fn / (tp + fn)).correct
    True
    """

    cases: Sequence[tuple[Any, ...]]
    edge_cases: Sequence[tuple[Any, ...]] = ()
    random_cases: Iterable[tuple[Any, ...]] = ()

    def __post_init__(self) -> None:
        require(callable(self.right), "its right answer must be a function")
        require(self.cases, "it has no cases to try")
        for cases in (self.cases, self.edge_cases):
            require_list(cases, "cases", tuple)
            for case in cases:
                require(len(case) == len(self.parameters), f"the case {case!r} does not fit {self.parameters}")
                result = run(self.right, dict(zip(self.parameters, map(as_argument, case), strict=True)))
                require(not result.error, f"its right answer fails on {case!r} with {result.error!r}")
                require(result.value is not None, f"its right answer returns nothing for {case!r}")
        super().__post_init__()

    def _judge_known_answer(self, answer: object) -> Feedback:
        return self.judge(answer, skip_random_cases=True)

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.right).parameters)

    def judge(self, answer: object, skip_random_cases: bool = False) -> Feedback:
        if answer is ...:
            return NOT_ATTEMPTED
        if not callable(answer):
            return not_yet(f"You gave {describe_value(answer)}. Give the function itself: its name, with no brackets.")
        parameters: list[str] = list(inspect.signature(answer).parameters) if inspect.isfunction(answer) else []
        names = [name.casefold() for name in parameters]
        order = names if sorted(names) == sorted(self.parameters) else self.parameters
        for group in (self.cases, self.edge_cases, () if skip_random_cases else self.random_cases):
            cases = [dict(zip(self.parameters, map(as_argument, arguments), strict=True)) for arguments in group]
            runs = []
            for case in cases:
                runs.append(run(answer, {name: case[name] for name in order}))
                if isinstance(runs[-1].error, RanTooLong | SystemExit):
                    return stopped_early(case, runs[-1])
            if group is self.cases and all(each.value is ... or each.line == "pass" for each in runs):
                return NOT_ATTEMPTED
            for case, attempt in zip(cases, runs, strict=True):
                if same_result(attempt, expected := run(self.right, case)):
                    continue
                if any(name in order and name != given for name, given in zip(names, order, strict=False)):
                    return self.wrong_parameters()
                mistake = self.matching_mistake(cases, runs) or self.global_variable_mistake(answer)
                return self.diagnose(case, attempt, expected, mistake)
        return Feedback("Correct", self.lesson)

    def wrong_parameters(self) -> Feedback:
        return not_yet(f"Your function must take these arguments, in order: `{', '.join(self.parameters)}`.")

    def matching_mistake(self, cases: list[Case], runs: list[Run]) -> Mistake | None:
        def scaled(*arguments: object) -> Any:
            return 100 * self.right(*arguments)

        def rounded(places: int, *arguments: object) -> Any:
            return round(self.right(*arguments), places)

        roundings = [Mistake("rounded", partial(rounded, places), "Return it unrounded.") for places in (1, 2, 3, 4)]
        for mistake in [*self.mistakes, Mistake("times 100", scaled, self.times_100), *roundings]:
            if all(same_result(attempt, run(mistake.gives, case)) for case, attempt in zip(cases, runs, strict=True)):
                return mistake
        return None

    def global_variable_mistake(self, answer: Callable[..., object]) -> Mistake | None:
        if not (names := global_data_used(answer)):
            return None
        advice = f"`{names[0]}` comes from outside the function, so it is the same for every case. Use the arguments."
        return Mistake(USES_GLOBAL, answer, advice)

    def diagnose(self, case: Case, attempt: Run, expected: Run, mistake: Mistake | None) -> Feedback:
        given, line = for_case(case), at_line(attempt)
        if attempt.error:
            if not attempt.started and isinstance(attempt.error, TypeError) and "argument" in str(attempt.error):
                return self.wrong_parameters()
            stopped = f"{given} your function stopped{line} with {type(attempt.error).__name__}: {attempt.error}."
            if mistake and (isinstance(attempt.error, ZeroDivisionError) or mistake.name == USES_GLOBAL):
                return not_yet(f"{stopped} {mistake.advice}", mistake.name)
            advice = next((text for phrase, text in ERROR_ADVICE.items() if phrase in stopped), "")
            return not_yet(f"{stopped} {advice}".strip())
        if attempt.value is None:
            did = f"printed `{attempt.printed[:60]}` but returned" if attempt.printed else "returned"
            ending = f", ending{line}" if line else ""
            return not_yet(f"{given} your function {did} nothing{ending}. Hand a value back with `return`.")
        returned = f"{given} you returned `{format_value(attempt.value)}`"
        printed = f"\nYour function printed: `{attempt.printed[:200]}`" if attempt.printed else ""
        if mistake:
            should = f", and it should be `{format_value(expected.value)}`" if mistake.name == USES_GLOBAL else ""
            return not_yet(f"{returned}{should}. {mistake.advice}{printed}", mistake.name)
        got, wanted = as_numbers(attempt.value), as_numbers(expected.value)
        if wanted is not None and (got is None or got.shape != wanted.shape):
            needs = "rows of numbers" if np.ndim(expected.value) else "one number"
            advice = "" if np.ndim(expected.value) or isinstance(attempt.value, tuple) else type_advice(attempt.value)
            return not_yet(
                f"{given} you returned {describe_value(attempt.value)}{line}, and this needs {needs}.{advice}"
            )
        return not_yet(f"{returned}, and it should be `{format_value(expected.value)}`. {self.hint}{printed}")


def for_case(case: Case) -> str:
    return "For " + ", ".join(f"`{name}={format_value(value)}`" for name, value in case.items()) + ","


def at_line(attempt: Run) -> str:
    return f" at `{attempt.line}`" if attempt.line else ""


def stopped_early(case: Case, attempt: Run) -> Feedback:
    if isinstance(attempt.error, SystemExit):
        did, advice = "tried to end Python", "To leave a function, use `return`."
    else:
        did, advice = "ran on and on, and was stopped", "Check that something inside the loop brings it to an end."
    return not_yet(f"{for_case(case)} your function {did}{at_line(attempt)}. {advice}")


def as_argument(argument: object) -> object:
    return np.array(argument) if isinstance(argument, list) else argument


def as_numbers(value: Any) -> Any:
    """An array of floats, or None where the value is not made of numbers."""
    try:
        items = np.asarray(value, dtype=object)
    except ValueError:
        return None
    return items.astype(float) if all(map(is_number, items.flat)) else None


def same_result(one: Run, other: Run) -> bool:
    if one.error or other.error:
        return type(one.error) is type(other.error)
    a, b = as_numbers(one.value), as_numbers(other.value)
    if b is None:  # words, or True and False
        return np.array_equal(np.asarray(one.value, dtype=object), np.asarray(other.value, dtype=object))
    return a is not None and a.shape == b.shape and np.allclose(a, b, rtol=1e-6, equal_nan=True)
