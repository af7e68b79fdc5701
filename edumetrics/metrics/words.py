"""The names that pictures and sentences use for the two classes and the two predictions."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Words:
    """What a story calls its two classes and its two predictions.

    Each word should fit a sentence such as "12 sick people were flagged".
    """

    negatives: str = "negatives"
    positives: str = "positives"
    unflagged: str = "not flagged"
    flagged: str = "flagged"
