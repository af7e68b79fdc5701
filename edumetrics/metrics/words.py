"""The names that pictures and sentences use for the two classes and the two predictions."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Words:
    """What pictures and sentences call the two classes and the two predictions.

    Each should fit a sentence such as "12 sick people were flagged".

    Parameters
    ----------
    negatives : str, default="negatives"
        The negative cases, in the plural.
    positives : str, default="positives"
        The positive cases, in the plural.
    unflagged : str, default="not flagged"
        What happens to a case that is predicted negative.
    flagged : str, default="flagged"
        What happens to a case that is predicted positive.

    Examples
    --------
    >>> from edumetrics import Scores, Words
    >>> Scores([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.8], words=Words(negatives="good emails", positives="spam emails"))
    <Scores of 2 spam emails and 2 good emails>
    """

    negatives: str = "negatives"
    positives: str = "positives"
    unflagged: str = "not flagged"
    flagged: str = "flagged"
