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
    only_item,
    type_advice,
)
from edumetrics.practice.running import RanTooLong, Run, global_data_used, run
from edumetrics.practice.validation import require, require_list

Case = dict[str, Any]
USES_GLOBAL = "a variable from another cell"
ONE_CLASS = (
    "For data with only one class, scikit-learn's `confusion_matrix` and `log_loss` need `labels=[False, True]`."
)
ERROR_ADVICE = {  # by a phrase in the error: the first that matches is used
    "NameError": "Python does not know that name. Check its spelling, and run the code that defines it.",
    "ZeroDivisionError": "Something was divided by 0. Check the denominator.",
    "only one label": ONE_CLASS,
    "expected 4, got 1": ONE_CLASS,
    "with size 1": f"Check what is inside the square brackets. {ONE_CLASS}",
    "IndexError": "Check what is inside the square brackets.",
    "bitwise_": "A comparison beside `&` or `|` needs its own brackets, as in `a & (b >= c)`.",
    "Confusion.__init__": "`Confusion` takes its counts by name, as in `Confusion(tp=tp, fp=fp, fn=fn, tn=tn)`.",
    "truth value": "If you used `and`, `or`, `not` or `if` on an array, use `&`, `|` and `~` instead.",
    "broadcast": "NumPy combines two arrays position by position, but these arrays have different lengths.",
    "TypeError": "One of the values in that line has the wrong type for the operation.",
}
ROUNDED = "Your result is rounded. Return it without rounding."
CLOSE = "The difference is small. Do not round, and do not add a small number to avoid a division by 0 or a log of 0."
UNDEFINED = "A result of `nan` or `inf` usually comes from a division by 0. What should the result be in this case?"
SPECIAL_CASE = "Your function is right for the first cases. What is special about this case? Look for a 0 or a tie."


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
        Tried only after `cases` pass, so that a small mistake cannot hide a larger one.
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
        parameters = parameters_to_fill(answer, self.parameters)
        names = [each.name.casefold() for each in parameters]
        order = names if sorted(names) == sorted(self.parameters) else self.parameters
        keywords = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY][: len(order)]
        for group in (self.cases, self.edge_cases, () if skip_random_cases else self.random_cases):
            cases = [dict(zip(self.parameters, map(as_argument, arguments), strict=True)) for arguments in group]
            runs = []
            for case in cases:
                runs.append(run(answer, {name: case[name] for name in order}, keywords))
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
                return self.diagnose(case, attempt, expected, mistake, self.hint_for(cases, runs, group is self.cases))
        return Feedback("Correct", self.lesson)

    def wrong_parameters(self) -> Feedback:
        return not_yet(f"Your function must take these arguments, in order: `{', '.join(self.parameters)}`.")

    def hint_for(self, cases: list[Case], runs: list[Run], are_first_cases: bool) -> str:
        """For results that match no known mistake. The exercise's own hint is about the formula as a whole."""
        results = [(attempt, run(self.right, case)) for case, attempt in zip(cases, runs, strict=True)]
        if all(same_result(attempt, expected, tolerance=1e-3) for attempt, expected in results):
            return CLOSE
        return self.hint if are_first_cases else SPECIAL_CASE

    def matching_mistake(self, cases: list[Case], runs: list[Run]) -> Mistake | None:
        def scaled(*arguments: object) -> Any:
            return 100 * self.right(*arguments)

        def rounded(places: int, *arguments: object) -> Any:
            return round(self.right(*arguments), places)

        roundings = [Mistake("rounded", partial(rounded, places), ROUNDED) for places in (1, 2, 3, 4)]
        for mistake in [*self.mistakes, Mistake("times 100", scaled, self.times_100), *roundings]:
            if all(same_result(attempt, run(mistake.gives, case)) for case, attempt in zip(cases, runs, strict=True)):
                return mistake
        return None

    def global_variable_mistake(self, answer: Callable[..., object]) -> Mistake | None:
        if not (names := global_data_used(answer)):
            return None
        advice = f"`{names[0]}` comes from outside the function, so it is the same for every case. Use the arguments."
        return Mistake(USES_GLOBAL, answer, advice)

    def diagnose(self, case: Case, attempt: Run, expected: Run, mistake: Mistake | None, hint: str) -> Feedback:
        given, line = for_case(case), at_line(attempt)
        if attempt.error:
            if not attempt.started and isinstance(attempt.error, TypeError) and "argument" in str(attempt.error):
                return self.wrong_parameters()
            stopped = f"{given} your function stopped{line} with {describe_error(attempt.error)}."
            if mistake and (isinstance(attempt.error, ZeroDivisionError) or mistake.name == USES_GLOBAL):
                return not_yet(f"{stopped} {mistake.advice}", mistake.name)
            advice = next((text for phrase, text in ERROR_ADVICE.items() if phrase in stopped), "")
            return not_yet(f"{stopped} {advice}".strip())
        if isinstance(attempt.value, str | None) and is_number(expected.value) and np.isnan(float(expected.value)):
            return not_yet(f"{given} you returned `{format_value(attempt.value)}`. For undefined, return `np.nan`.")
        if attempt.value is None:
            did = f"printed `{attempt.printed[:60]}` but returned" if attempt.printed else "returned"
            ending = f". It ended{line}" if line else ""
            return not_yet(f"{given} your function {did} nothing{ending}. Use `return` to give the result.")
        returned = f"{given} you returned `{format_value(attempt.value)}`"
        printed = f"\nYour function printed: `{attempt.printed[:200]}`" if attempt.printed else ""
        if mistake:
            should = f", but it should be `{format_value(expected.value)}`" if mistake.name == USES_GLOBAL else ""
            return not_yet(f"{returned}{should}. {mistake.advice}{printed}", mistake.name)
        wanted = as_numbers(expected.value)
        got = as_numbers(attempt.value if np.ndim(wanted) else only_item(attempt.value))
        if wanted is not None and (got is None or got.shape != wanted.shape):
            value = describe_value(attempt.value)
            return not_yet(f"{given} you returned {value}{line}. {shape_advice(attempt.value, wanted.shape)}")
        if wanted is not None and np.isfinite(wanted).all() and not np.isfinite(got).all():
            hint = f"{UNDEFINED} {hint}" if hint is self.hint else UNDEFINED
        look_equal = format_value(attempt.value) == format_value(expected.value)
        digits = 8 if look_equal or hint is CLOSE else 4
        yours, ours = (format_value(each.value, digits) for each in (attempt, expected))
        return not_yet(f"{given} you returned `{yours}`, but it should be `{ours}`. {hint}{printed}")


def parameters_to_fill(function: Callable[..., object], known_names: list[str]) -> list[inspect.Parameter]:
    """Leaves out `*args`, `**kwargs` and any optional parameter of the learner's own, such as `eps=1e-9`."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # some built-in functions have no signature
        return []
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return [each for each in named if each.default is each.empty or each.name.casefold() in known_names]


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error).rstrip('.')}"


def shape_advice(value: object, shape: tuple[int, ...]) -> str:
    if not shape:
        return f"It must be one number.{type_advice(value)}"
    wanted, got = " × ".join(map(str, shape)), as_numbers(value)
    if got is not None and len(shape) == got.ndim == 2 and 1 in got.shape:
        return f"It must be {wanted}, even with one class. {ONE_CLASS}"
    return f"It must be a {wanted} table of numbers." if len(shape) > 1 else f"It must be a list of {wanted} numbers."


def for_case(case: Case) -> str:
    return "For " + ", ".join(f"`{name}={format_value(value)}`" for name, value in case.items()) + ","


def at_line(attempt: Run) -> str:
    return f" at `{attempt.line}`" if attempt.line else ""


def stopped_early(case: Case, attempt: Run) -> Feedback:
    if isinstance(attempt.error, SystemExit):
        did, advice = "tried to end Python", "To leave a function, use `return`."
    else:
        did, advice = "ran for too long, and was stopped", "Check that every loop can end."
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


def same_result(one: Run, other: Run, tolerance: float = 1e-5) -> bool:
    """The tolerance allows for a tiny number added to a denominator, or for rounding to five or more places."""
    if one.error or other.error:
        return type(one.error) is type(other.error)
    b = as_numbers(other.value)
    if b is None:  # words, or True and False
        return np.array_equal(np.asarray(one.value, dtype=object), np.asarray(other.value, dtype=object))
    a = as_numbers(one.value if b.ndim else only_item(one.value))
    allowed = np.where(np.abs(b) > 1e-8, np.minimum(tolerance, np.abs(b) / 10), tolerance)  # 0 is not a tiny result
    return a is not None and a.shape == b.shape and np.allclose(a, b, tolerance / 10, allowed, equal_nan=True)
