"""A number that the learner guesses before the chapter gives the answer."""

from dataclasses import dataclass
from numbers import Integral

from edumetrics.practice.validation import require, require_text


@dataclass(frozen=True)
class Guess:
    """A whole number for the learner to guess before they see the true value. Show it with `guess`.

    Parameters
    ----------
    question : str
        What to guess.
    truth : int
        The true value, from 0 to `out_of`.
    out_of : int
        The largest possible answer.
    reason : str
        Shown with the true value.

    Examples
    --------
    >>> from edumetrics import practice
    >>> question = "Of 100 flagged people, how many are sick?"
    >>> sick = practice.Guess(question, truth=10, out_of=100, reason="The disease is rare.")
    >>> card = practice.guess(sick)
    """

    question: str
    truth: float
    out_of: float
    reason: str

    def __post_init__(self) -> None:
        require_text(question=self.question, reason=self.reason)
        are_whole = isinstance(self.truth, Integral) and isinstance(self.out_of, Integral)
        require(are_whole, "truth and out_of must be whole numbers")
        require(0 <= self.truth <= self.out_of > 0, f"its truth is {self.truth} out of {self.out_of}")
