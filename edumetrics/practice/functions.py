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
    described,
    is_number,
    not_yet,
    shown,
    type_advice,
)
from edumetrics.practice.faults import require, require_list
from edumetrics.practice.running import Endless, Run, borrowed_data, run

Case = dict[str, Any]
BORROWED = "a variable from another cell"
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
    cases: Sequence[tuple[Any, ...]]
    """Arguments to try, the smallest first."""
    edge_cases: Sequence[tuple[Any, ...]] = ()
    """Tried only once the others pass, so that a slip here cannot hide a larger mistake."""
    random_cases: Iterable[tuple[Any, ...]] = ()
    """Tried last, for the mistakes that nobody foresaw."""

    def __post_init__(self) -> None:
        require(callable(self.right), "its right answer must be a function")
        require(self.cases, "it has no cases to try")
        for cases in (self.cases, self.edge_cases):
            require_list(cases, "cases", tuple)
            for case in cases:
                require(len(case) == len(self.parameters), f"the case {case!r} does not fit {self.parameters}")
                result = run(self.right, dict(zip(self.parameters, map(as_given, case), strict=True)))
                require(not result.error, f"its right answer fails on {case!r} with {result.error!r}")
                require(result.value is not None, f"its right answer returns nothing for {case!r}")
        super().__post_init__()

    def _try(self, answer: object) -> Feedback:
        return self.judge(answer, quickly=True)

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.right).parameters)

    def judge(self, answer: object, quickly: bool = False) -> Feedback:
        if answer is ...:
            return NOT_ATTEMPTED
        if not callable(answer):
            return not_yet(f"You gave {described(answer)}. Give the function itself: its name, with no brackets.")
        names = parameters_of(answer)
        order = names if sorted(names) == sorted(self.parameters) else self.parameters
        for group in (self.cases, self.edge_cases, () if quickly else self.random_cases):
            cases = [dict(zip(self.parameters, map(as_given, arguments), strict=True)) for arguments in group]
            runs = []
            for case in cases:
                runs.append(run(answer, {name: case[name] for name in order}))
                if isinstance(runs[-1].error, Endless | SystemExit):
                    return stopped_early(case, runs[-1])
            if group is self.cases and all(each.value is ... or each.line == "pass" for each in runs):
                return NOT_ATTEMPTED
            for case, theirs in zip(cases, runs, strict=True):
                if same(theirs, expected := run(self.right, case)):
                    continue
                if any(name in order and name != given for name, given in zip(names, order, strict=False)):
                    return self.wrong_parameters()
                mistake = self.matching_mistake(cases, runs) or self.borrowing(answer)
                return self.diagnose(case, theirs, expected, mistake)
        return Feedback("Correct", self.lesson)

    def wrong_parameters(self) -> Feedback:
        return not_yet(f"Your function must take these arguments, in order: `{', '.join(self.parameters)}`.")

    def matching_mistake(self, cases: list[Case], runs: list[Run]) -> Mistake | None:
        def from_right(change: Callable[[Any], Any]) -> Callable[..., Any]:
            return lambda *arguments: change(self.right(*arguments))

        common = [
            Mistake("times 100", from_right(lambda value: 100 * value), self.times_100),
            *(
                Mistake("rounded", from_right(partial(round, ndigits=places)), "Return it unrounded.")
                for places in (1, 2, 3, 4)
            ),
        ]
        for mistake in [*self.mistakes, *common]:
            if all(same(theirs, run(mistake.gives, case)) for case, theirs in zip(cases, runs, strict=True)):
                return mistake
        return None

    def borrowing(self, answer: Callable[..., object]) -> Mistake | None:
        if not (names := borrowed_data(answer)):
            return None
        advice = f"`{names[0]}` comes from outside the function, so it is the same for every case. Use the arguments."
        return Mistake(BORROWED, answer, advice)

    def diagnose(self, case: Case, theirs: Run, expected: Run, mistake: Mistake | None) -> Feedback:
        given, line = for_case(case), at_line(theirs)
        if theirs.error:
            if not theirs.started and isinstance(theirs.error, TypeError) and "argument" in str(theirs.error):
                return self.wrong_parameters()
            stopped = f"{given} your function stopped{line} with {type(theirs.error).__name__}: {theirs.error}."
            if mistake and (isinstance(theirs.error, ZeroDivisionError) or mistake.name == BORROWED):
                return not_yet(f"{stopped} {mistake.advice}", mistake.name)
            advice = next((text for phrase, text in ERROR_ADVICE.items() if phrase in stopped), "")
            return not_yet(f"{stopped} {advice}".strip())
        if theirs.value is None:
            did = f"printed `{theirs.printed[:60]}` but returned" if theirs.printed else "returned"
            ending = f", ending{line}" if line else ""
            return not_yet(f"{given} your function {did} nothing{ending}. Hand a value back with `return`.")
        returned = f"{given} you returned `{shown(theirs.value)}`"
        printed = f"\nYour function printed: `{theirs.printed[:200]}`" if theirs.printed else ""
        if mistake:
            should = f", and it should be `{shown(expected.value)}`" if mistake.name == BORROWED else ""
            return not_yet(f"{returned}{should}. {mistake.advice}{printed}", mistake.name)
        got, wanted = as_numbers(theirs.value), as_numbers(expected.value)
        if wanted is not None and (got is None or got.shape != wanted.shape):
            needs = "rows of numbers" if np.ndim(expected.value) else "one number"
            advice = "" if np.ndim(expected.value) or isinstance(theirs.value, tuple) else type_advice(theirs.value)
            return not_yet(f"{given} you returned {described(theirs.value)}{line}, and this needs {needs}.{advice}")
        return not_yet(f"{returned}, and it should be `{shown(expected.value)}`. {self.hint}{printed}")


def parameters_of(function: Callable[..., object]) -> list[str]:
    return [name.casefold() for name in inspect.signature(function).parameters] if inspect.isfunction(function) else []


def for_case(case: Case) -> str:
    return "For " + ", ".join(f"`{name}={shown(value)}`" for name, value in case.items()) + ","


def at_line(theirs: Run) -> str:
    return f" at `{theirs.line}`" if theirs.line else ""


def stopped_early(case: Case, theirs: Run) -> Feedback:
    if isinstance(theirs.error, SystemExit):
        did, advice = "tried to end Python", "To leave a function, use `return`."
    else:
        did, advice = "ran on and on, and was stopped", "Check that something inside the loop brings it to an end."
    return not_yet(f"{for_case(case)} your function {did}{at_line(theirs)}. {advice}")


def as_given(argument: object) -> object:
    return np.array(argument) if isinstance(argument, list) else argument


def as_numbers(value: Any) -> Any:
    """An array of floats, or None where the value is not made of numbers."""
    try:
        items = np.asarray(value, dtype=object)
    except ValueError:
        return None
    return items.astype(float) if all(map(is_number, items.flat)) else None


def same(one: Run, other: Run) -> bool:
    if one.error or other.error:
        return type(one.error) is type(other.error)
    a, b = as_numbers(one.value), as_numbers(other.value)
    if b is None:  # words, or True and False
        return np.array_equal(np.asarray(one.value, dtype=object), np.asarray(other.value, dtype=object))
    return a is not None and a.shape == b.shape and np.allclose(a, b, rtol=1e-6, equal_nan=True)
