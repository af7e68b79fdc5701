"""People's ratings of words: labels with no model, and no answer that is known to be right."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from edumetrics.datasets.bundled import DATA


@dataclass(frozen=True, eq=False)
class WordRatings:
    ratings: NDArray[np.int64]
    """A row of ten ratings for each word. A column is not one person."""
    examples: dict[str, NDArray[np.int64]]
    """The rows of the few words whose spelling is included."""

    def __repr__(self) -> str:
        return (
            f"{len(self.ratings):,} words and emoticons, each rated by ten people from −4 (most unpleasant) to 4.\n"
            "Data: Hutto and Gilbert (2014) and their raters, the VADER lexicon. MIT licence."
        )


def word_ratings() -> WordRatings:
    """Load ten people's ratings of how unpleasant or pleasant each of 7,520 English words and emoticons is.

    Returns
    -------
    WordRatings
        Its `ratings` has a row of ten values from −4 to 4 for each word. Its `examples` names ten of the words.

    Examples
    --------
    >>> from edumetrics import datasets
    >>> words = datasets.word_ratings()
    >>> words.ratings.shape, words.examples["cruel"][:4].tolist()
    ((7520, 10), [-2, -4, -1, -4])
    """
    table = np.loadtxt(DATA / "words.csv", str, delimiter=",", skiprows=1, encoding="utf-8")
    words, ratings = table[:, 0].tolist(), table[:, 1:].astype(np.int64)
    return WordRatings(ratings, {word: row for word, row in zip(words, ratings, strict=True) if word})
