"""A number to commit to before a chapter's surprise."""

from dataclasses import dataclass
from numbers import Integral

from edumetrics.practice.faults import require, require_text


@dataclass(frozen=True)
class Guess:
    question: str
    truth: int
    out_of: int
    reason: str

    def __post_init__(self) -> None:
        require_text(question=self.question, reason=self.reason)
        require(
            all(isinstance(n, Integral) for n in (self.truth, self.out_of)), "truth and out_of must be whole numbers"
        )
        require(0 <= self.truth <= self.out_of > 0, f"its truth is {self.truth} out of {self.out_of}")
