"""A number to commit to before a chapter's surprise."""

from dataclasses import dataclass

from edumetrics._render.notes import NEUTRAL, RIGHT, note


@dataclass(frozen=True)
class Guess:
    question: str
    truth: int
    out_of: int
    reason: str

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
