"""Counts the positive–negative pairs behind an AUC, exactly, with one sort and without listing them."""

import numpy as np
from numpy.typing import NDArray

from edumetrics._types import Booleans, Floats


def count_wins_and_ties(actual: Booleans, scores: Floats) -> tuple[int, int]:
    """The number of pairs in which the positive scores higher, and the number in which the two scores are equal."""
    keys = as_even_integers(scores)
    keys += actual  # each positive becomes odd, and sorts just after any negatives with the same score
    keys.sort()
    positions = np.flatnonzero((keys & 1).astype(bool))
    # Before each positive come the negatives that it beats or equals, and the earlier positives.
    wins_or_ties = int(positions.sum(dtype=np.int64)) - len(positions) * (len(positions) - 1) // 2
    tied = keys[1:][(keys[1:] ^ keys[:-1]) == 1]  # where one score's negatives meet its positives
    start, middle = (keys.searchsorted(tied - step).astype(np.int64) for step in (1, 0))
    end = keys.searchsorted(tied, "right")  # tied + 1 could overflow
    ties = int((middle - start) @ (end - middle))
    return wins_or_ties - ties, ties


def as_even_integers(scores: Floats) -> NDArray[np.int64]:
    """Even whole numbers with the same order and the same ties as the scores."""
    _, power = np.frexp(max(scores.max(), -scores.min(), 1))
    try:
        with np.errstate(under="raise"):
            below_two = np.multiply(scores, 2.0 ** (1 - int(power)), dtype=np.float64, casting="safe")
    except (FloatingPointError, TypeError):  # that would lose digits, so rank them the slow way
        return 2 * np.unique(scores, return_inverse=True)[1].astype(np.int64)
    # Read as a whole number, a float's bits grow with its size. Below 2, there is room to double them.
    bits = below_two.view(np.int64)
    signs = bits >> 63 | 1
    bits <<= 1
    bits *= signs
    return bits
