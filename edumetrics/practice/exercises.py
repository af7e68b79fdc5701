"""Exercises whose answer is typed: a number or a name."""

import math
import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from edumetrics._html import Tone, note
from edumetrics.practice.validation import require, require_list, require_text


@dataclass(frozen=True)
class Feedback:
    """The result of judging an answer. Its `verdict` is "Correct", "Not yet" or "Not attempted"."""

    verdict: str
    text: str
    mistake: str | None = None
    """The name of the known mistake that the answer matched."""

    @property
    def correct(self) -> bool:
        return self.verdict == "Correct"

    def __repr__(self) -> str:
        return f"{self.verdict}. {self.text}"

    def _repr_html_(self) -> str:
        tones: dict[str, Tone] = {"Correct": "right", "Not yet": "wrong"}
        return note(f"{self.verdict}.", self.text, tones.get(self.verdict, "neutral"))


NOT_ATTEMPTED = Feedback("Not attempted", "Replace the `...` with your answer, and run the code again.")
PERCENTAGE = "That is a percentage. Give a share between 0 and 1, so do not multiply by 100."
NOT_A_PERCENTAGE = "That is 100 times too large. The answer is not a percentage, so do not multiply by 100."
NOT_A_CHOICE = "That is not one of the values that the task lets you choose from."


def not_yet(text: str, mistake: str | None = None) -> Feedback:
    return Feedback("Not yet", text, mistake)


class Mistake(NamedTuple):
    """A wrong answer that an exercise recognises.

    Parameters
    ----------
    name : str
        A short name, which `mark` returns as `mistake`.
    gives : number, str or function
        The wrong answer. For a `FunctionExercise`, a function that makes the mistake.
    advice : str
        What to tell a learner who gives this answer.

    Examples
    --------
    >>> from edumetrics.practice import Mistake
    >>> Mistake("recall", 0.25, "You divided by all the actual positives.").gives
    0.25
    """

    name: str
    gives: Any
    advice: str


class KnownAnswers(NamedTuple):
    """The numbers from `low` to `high`, which all get the same advice."""

    low: float
    high: float
    mistake: str | None
    """None if these numbers are right."""
    advice: str


@dataclass(frozen=True, kw_only=True)
class Exercise:
    task: str
    right: Any
    mistakes: list[Mistake] = field(default_factory=list)
    hint: str = ""
    """For an answer that matches no known mistake."""
    lesson: str = ""
    times_100: str = PERCENTAGE
    """The advice for an answer that is 100 times too large, which depends on the unit."""

    def __post_init__(self) -> None:
        """Each answer that the exercise knows of must get its own verdict."""
        require_text(task=self.task)
        require_list(self.mistakes, "mistakes", Mistake)
        require(len({each.name for each in self.mistakes}) == len(self.mistakes), "two of its mistakes share a name")
        verdict = self._judge_known_answer(self.right)
        require(verdict.correct, f"its right answer would be told “{verdict}”")
        for name, gives, advice in self.mistakes:
            require_text(name=name, advice=advice)
            verdict = self._judge_known_answer(gives)
            require(not verdict.correct, f"the mistake {name!r} would be marked correct")
            require(verdict.mistake, f"the mistake {name!r} would only be told “{verdict}”")
            require(verdict.mistake == name, f"the mistake {name!r} cannot be told from {verdict.mistake!r}")

    def _judge_known_answer(self, answer: object) -> Feedback:
        return self.judge(answer)

    def judge(self, answer: object) -> Feedback:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class NumberExercise(Exercise):
    """An exercise whose answer is a number.

    Parameters
    ----------
    task : str
        The question. It is not shown by `check`, so ask it in a Markdown cell too.
    right : float
        The right answer.
    mistakes : list of Mistake, optional
        Wrong answers that you expect, each with its own advice.
    hint : str, optional
        Shown for a wrong answer that matches no mistake.
    lesson : str, optional
        Shown for a right answer.
    times_100 : str, optional
        Shown for an answer that is 100 times too large. The default says not to give a percentage.
    places : int, default=2
        How many decimal places must be right. With 0 the answer is a count, and must be exact.
    is_choice : bool, default=False
        Whether the answer is one value from a list in the task, such as a threshold. If so, it must be exact.

    Examples
    --------
    >>> from edumetrics import practice
    >>> recall = practice.Mistake("recall", 3 / 9, "You divided by all the actual positives.")
    >>> exercise = practice.NumberExercise(task="TP=3, FP=1, FN=6. Precision?", right=3 / 4, mistakes=[recall])
    >>> practice.check(exercise, 0.33)
    Not yet. You answered 0.33. You divided by all the actual positives.
    """

    places: int = 2
    is_choice: bool = False

    def __post_init__(self) -> None:
        require(isinstance(self.places, int) and self.places >= 0, "its places must be a whole number, 0 or more")
        require(is_number(self.right), f"its right answer is {describe_value(self.right)}, and must be a number")
        require_list(self.mistakes, "mistakes", Mistake)
        low, high = self.range_around(self.right)
        require(self.right == 0 or not low <= 0 <= high, f"0 would pass for {self.right}. Raise its places")
        require(all(is_number(each.gives) for each in self.mistakes), "each mistake must give a number")
        super().__post_init__()

    def judge(self, answer: object) -> Feedback:
        if answer is ...:
            return NOT_ATTEMPTED
        if answer is None:
            return not_yet("Your answer is `None`, which is what `print` returns. Store the number itself.")
        if not is_number(answer := only_item(answer)):
            return not_yet(f"Your answer is {describe_value(answer)}, but it must be one number.{type_advice(answer)}")
        value = float(np.asarray(answer, dtype=float))
        if math.isnan(value):
            return not_yet("Your answer is undefined, which usually means that 0 was divided by 0.")
        said = f"You answered {format_value(value, self.digits_shown)}."
        for low, high, mistake, advice in self.known_answers():
            if low <= value <= high:
                return not_yet(f"{said} {advice}", mistake) if mistake else Feedback("Correct", advice)
        return not_yet(f"{said} {self.hint}")

    @property
    def digits_shown(self) -> int:
        """An answer that must be exact is quoted in full, or a wrong one could look right."""
        return 10 if self.is_choice or self.places == 0 else 4

    def known_answers(self) -> list[KnownAnswers]:
        """The first range that holds an answer decides its verdict, both here and on the website."""
        right_low, right_high = self.range_around(self.right)
        known = [KnownAnswers(right_low, right_high, None, self.lesson)]
        known += [KnownAnswers(*self.range_around(gives), name, advice) for name, gives, advice in self.mistakes]
        if self.places and self.right <= 1:
            above_one = max(100 * right_low, math.nextafter(1, 2))
            known.append(KnownAnswers(above_one, 100 * right_high, "times 100", self.times_100))
        if self.is_choice:
            half = 0.5001 / 10**self.places
            known.append(KnownAnswers(self.right - half, self.right + half, "not a choice", NOT_A_CHOICE))
        elif self.places > 1:
            rounded = float(round(self.right, self.places - 1))
            advice = f"If you rounded, give {self.places} decimal places. Otherwise it is close but wrong. {self.hint}"
            known.append(KnownAnswers(rounded, rounded, "too few places", advice))
        return known

    def range_around(self, target: float) -> tuple[float, float]:
        """The numbers that round to the same as `target`, or lie within half a decimal place of it."""
        target = float(target)
        if self.is_choice and math.isclose(target, round(target, self.places)):
            return target - 1e-7 * abs(target), target + 1e-7 * abs(target)  # wide enough for a 32-bit float
        if self.places == 0 or not math.isfinite(target):
            low, high = sorted([target * (1 - 1e-9), target * (1 + 1e-9)])
            return low, high
        rounded, half = round(target, self.places), 0.5 / 10**self.places
        ends = [target - 1.0002 * half, target + 1.0002 * half]
        for tie in (round(rounded - half, self.places + 1), round(rounded + half, self.places + 1)):
            ends.append(tie if round(tie, self.places) == rounded else math.nextafter(tie, rounded))
        return min(ends), max(ends)


@dataclass(frozen=True, kw_only=True)
class NameExercise(Exercise):
    """An exercise whose answer is a name from a list in the task. Case, accents and punctuation are ignored.

    Parameters
    ----------
    task : str
        The question. It is not shown by `check`, so ask it in a Markdown cell too.
    right : str
        The right name.
    mistakes : list of Mistake, optional
        Wrong answers that you expect, each with its own advice.
    hint : str, optional
        Shown for a wrong answer that matches no mistake.
    lesson : str, optional
        Shown for a right answer.
    times_100 : str, optional
        Not used by this kind of exercise.

    Examples
    --------
    >>> from edumetrics import practice
    >>> exercise = practice.NameExercise(task="Which ignores TN: accuracy or F1?", right="F1")
    >>> practice.mark(exercise, "f1").correct
    True
    """

    def __post_init__(self) -> None:
        require_list(self.mistakes, "mistakes", Mistake)
        for answer in (self.right, *(each.gives for each in self.mistakes)):
            require(isinstance(answer, str) and normalise_name(answer), f"its answer {answer!r} must be a word")
        super().__post_init__()

    def judge(self, answer: object) -> Feedback:
        if answer is ...:
            return NOT_ATTEMPTED
        if not isinstance(answer := only_item(answer), str):
            return not_yet(f"Your answer is {describe_value(answer)}, but it must be one name, in quotes.")
        name = normalise_name(answer)
        if name == normalise_name(self.right):
            return Feedback("Correct", self.lesson)
        known = next((mistake for mistake in self.mistakes if normalise_name(mistake.gives) == name), None)
        if known:
            return not_yet(known.advice, known.name)
        return not_yet(f"`{answer.strip() or repr(answer)}` is not one of the names in the task. {self.hint}")


def normalise_name(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def is_number(value: object) -> bool:
    plain = value.item() if isinstance(value, np.ndarray) and value.ndim == 0 else value
    return isinstance(plain, Real | Decimal) and not isinstance(plain, bool)


def as_python(value: Any) -> Any:
    """An array or a pandas column as a list, and a NumPy number as a Python number."""
    return np.asarray(value).tolist() if hasattr(value, "__array__") and not callable(value) else value


def only_item(value: object) -> object:
    """The item in an array, column, list or tuple that has exactly one. Any other value is returned as it is."""
    items = as_python(value)
    return only_item(items[0]) if isinstance(items, list | tuple) and len(items) == 1 else value


def describe_value(value: object) -> str:
    if isinstance(value, str):
        return f"the text `{str(value)[:60]!r}`"
    if isinstance(value, bool | np.bool_ | None) or is_number(value):
        return f"`{format_value(value)}`"
    if isinstance(value, tuple) and len(value) == 2:
        return f"a pair of values, `{format_value(value)}`"
    kind = "array" if isinstance(value, np.ndarray) else type(value).__name__
    return "a function" if callable(value) else f"the {kind} `{format_value(value)}`"


def type_advice(value: object) -> str:
    """What to do about a value that should have been one number."""
    if isinstance(value, str):
        return " Remove any quotes and % signs." if any(map(str.isdigit, value)) else " Give the value, not a name."
    if isinstance(value, tuple) and len(value) == 2:
        may_be_decimal = all(type(each) is int for each in value)
        comma = " If you meant a decimal number, write it with a point, not a comma." if may_be_decimal else ""
        return f" Choose one of the two values with `[0]` or `[1]`.{comma}"
    if not isinstance(items := as_python(value), list | tuple):
        return " To call a function, put brackets after its name." if callable(value) else ""
    if not items:
        return " It is empty, so check the condition that selects its values."
    return " Do you need to choose one of these values, or to combine them with a sum or a mean?"


def format_value(value: Any, digits: int = 4) -> str:
    """A value as a learner would type it, without NumPy's type names."""
    value = as_python(value)
    if isinstance(value, list | tuple):
        items = ", ".join([*(format_value(each, digits) for each in value[:12]), *(["…"] if len(value) > 12 else [])])
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, float):
        return f"{value:.10g}" if abs(value) >= 1000 else f"{value:.{digits}g}"
    return repr(value)[:80]
