"""A box for one number in a drill. `_notebook/drill_answers.js` judges in the same way, in a browser."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import combinations

from edumetrics.practice.content.drills.messages import MESSAGES
from edumetrics.practice.exercises import Feedback, Mistake, not_yet
from edumetrics.practice.validation import require

EXACT = 9  # two numbers count as equal if they agree to this many decimal places
NOISE = 1e-11  # larger than any error from floating-point arithmetic here
NUMBER = r"([1-9]\d{0,2}(?:[ ,]\d{3})+|\d+[.,]?\d*|[.,]\d+)"
ANSWER = re.compile(rf"(-?)£? ?{NUMBER} ?(?:(%)|/ ?{NUMBER})?", re.ASCII)
THOUSANDS = re.compile(r"[1-9]\d{0,2}([ ,]\d{3})+")


@dataclass(frozen=True)
class AnswerBox:
    """With `places=0` the answer is a whole number. Only a share may be given as a percentage."""

    label: str
    right: float
    mistakes: list[Mistake]
    hint: str
    places: int = 2
    is_share: bool = True

    def __post_init__(self) -> None:
        last_place = 10.0**-self.places
        smallest_gap = 1.001 * last_place if self.places else 1
        answers = [self.right, *(mistake.gives for mistake in self.mistakes)]
        are_distinct = all(abs(one - other) >= smallest_gap for one, other in combinations(answers, 2))
        require(are_distinct, "two of its answers cannot be told apart")
        require(abs(self.right / last_place % 1 - 0.5) > 1e-6, "its answer could be rounded either up or down")

    def judge(self, typed: str) -> Feedback:
        if (number := self.read(typed)) is None:
            return Feedback("Not attempted", MESSAGES["unreadable" if typed.strip() else "empty"])
        value, places = number
        if self.matches(value, places, self.right):
            return Feedback("Correct", "")
        for name, gives, advice in self.mistakes:
            if self.matches(value, places, gives):
                return not_yet(advice, name)
        if self.is_share and value > 1:
            return Feedback("Not attempted", MESSAGES["above_one"])
        is_close = self.places and abs(value - self.right) < 10**-self.places - NOISE
        is_too_short = self.places and abs(value - round(self.right + NOISE, self.places - 1)) < NOISE
        return not_yet(f"{MESSAGES['close']} {self.hint}" if is_close or is_too_short else self.hint)

    def read(self, typed: str) -> tuple[float, int] | None:
        """The number, and how many of its decimal places must be right. None if it cannot be read."""
        text = " ".join(unicodedata.normalize("NFKC", typed).replace("−", "-").split())
        if self.right >= 1000:
            text = re.sub(r"^(£?\d{1,3})\.(\d{3})$", r"\1\2", text)  # many countries write a thousand as 1.000
        if not (found := ANSWER.fullmatch(text)):
            return None
        sign, digits, percent, denominator = found.groups()
        divisor = 100 if percent else to_number(denominator or "1", allow_thousands=True)
        if divisor == 0 or (percent and not self.is_share):
            return None
        value = (-1 if sign else 1) * to_number(digits, bool(denominator) or self.places == 0) / divisor
        given = (places for places in range(self.places, EXACT) if abs(round(value, places) - value) < 1e-12)
        return value, EXACT if denominator else next(given, EXACT)

    def matches(self, value: float, places: int, target: float) -> bool:
        """Whether `value` is `target` rounded. Extra places may also be cut off, as a calculator does."""
        last_place = 10.0**-places
        is_cut_off = places > self.places and value * target > 0 and 0 < abs(target) - abs(value) < last_place - NOISE
        return is_cut_off or abs(value - target) <= last_place / 2 + NOISE


def to_number(digits: str, allow_thousands: bool) -> float:
    has_thousands = THOUSANDS.fullmatch(digits) and (allow_thousands or len(digits) > len("999,999"))
    return float(digits.replace(" ", "").replace(",", "" if has_thousands else "."))
