"""A number to commit to before a chapter's surprise."""

from dataclasses import dataclass
from numbers import Integral

from edumetrics._html import NEUTRAL, RIGHT, note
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

    @property
    def prompt(self) -> str:
        return f"Your guess, from 0 to {self.out_of:,}:"

    def reveal(self, guessed: int | None) -> str:
        """The truth beside the guess, with the reason."""
        bars = "" if guessed is None else self._bar("You guessed", guessed, NEUTRAL)
        bars += self._bar("The truth", self.truth, RIGHT)
        return note(f"It is {self.truth:,} out of {self.out_of:,}.", self.reason, RIGHT, extra=bars)

    def _bar(self, label: str, value: int, colour: str) -> str:
        fill = f"flex:1;height:14px;background:linear-gradient(90deg,{colour} var(--share),#8882 var(--share))"
        row = f"--share:{value / self.out_of:.1%};display:flex;align-items:center;margin-top:4px"
        return (
            f'<div class="edumetrics-bar" style="{row}">'
            f'<span style="width:11em">{label} <b>{value:,}</b></span><span style="{fill}"></span></div>'
        )
