"""Multiple-choice questions in which every option says why it is right or wrong."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from edumetrics.practice.exercises import NOT_ATTEMPTED, Feedback, normalise_name, not_yet
from edumetrics.practice.validation import require, require_list, require_text


class Option(NamedTuple):
    """One possible answer to a `Question`.

    Parameters
    ----------
    text : str
        The answer.
    why : str
        Why it is right or wrong. It is shown when the learner chooses this option.
    right : bool, default=False
        Whether this is the right answer.

    Examples
    --------
    >>> from edumetrics.practice import Option
    >>> Option("Accuracy", "True negatives are in its numerator.").right
    False
    """

    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    """A multiple-choice question. Show it with `quiz`.

    Parameters
    ----------
    question : str
        What is asked.
    options : list of Option
        From 2 to 26 different options, of which exactly one is right. They are lettered from A, in this order.

    Examples
    --------
    >>> from edumetrics.practice import Option, Question, mark
    >>> options = [Option("Accuracy", "It counts them."), Option("F1", "It uses only TP, FP and FN.", right=True)]
    >>> mark(Question("Which metric ignores the true negatives?", options), "B")
    Correct. It uses only TP, FP and FN.
    """

    question: str
    options: list[Option]

    def __post_init__(self) -> None:
        require_text(question=self.question)
        require_list(self.options, "options", Option)
        for option in self.options:
            require_text(option=option.text, explanation=option.why)
        texts = {each.text for each in self.options}
        require(2 <= len(texts) == len(self.options) <= 26, "it needs 2 to 26 different options")
        rights = sum(bool(each.right) for each in self.options)
        how_many = f"{rights} of its options are" if rights else "none of its options is"
        require(rights == 1, f"{how_many} right. Give one right=True")

    def judge(self, answer: object) -> Feedback:
        if answer is ...:
            return NOT_ATTEMPTED
        if not (option := self.lettered.get(normalise_name(str(answer)).upper())):
            return not_yet(f"Give one of the letters {', '.join(self.lettered)}.")
        return Feedback("Correct", option.why) if option.right else not_yet(option.why, option.text)

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))
