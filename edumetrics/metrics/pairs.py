"""Counts the positive–negative pairs behind an AUC, exactly, with one sort and without listing them."""

import numpy as np
from numpy.typing import NDArray

from edumetrics._types import Booleans, Floats


def wins_and_ties(actual: Booleans, scores: Floats) -> tuple[int, int]:
    """In how many pairs the positive is higher, and in how many the two are level."""
    queue = even_numbers(scores)
    queue += actual  # each positive becomes odd, and stands just after any negatives with the same score
    queue.sort()
    places = np.flatnonzero((queue & 1).astype(bool))
    # Before each positive stand the negatives that it beats or equals, and the earlier positives.
    at_least_level = int(places.sum(dtype=np.int64)) - len(places) * (len(places) - 1) // 2
    tied = queue[1:][(queue[1:] ^ queue[:-1]) == 1]  # where one score's negatives meet its positives
    start, middle = (queue.searchsorted(tied - step).astype(np.int64) for step in (1, 0))
    end = queue.searchsorted(tied, "right")  # tied + 1 could overflow
    ties = int((middle - start) @ (end - middle))
    return at_least_level - ties, ties


def even_numbers(scores: Floats) -> NDArray[np.int64]:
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
