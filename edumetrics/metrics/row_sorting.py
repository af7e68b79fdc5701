"""Sorts scores together with their row numbers, faster than `np.argsort`, so that their weights can follow them."""

import numpy as np

from edumetrics._types import Floats, Integers


def sort_with_rows(values: Floats, rows: Integers) -> tuple[Floats, Integers]:
    """The values in the given rows from lowest to highest, and the row that each one came from."""
    rows = almost_in_order(values, rows)
    almost_sorted = values[rows]
    in_order = np.sort(almost_sorted, kind="stable")  # this kind is fast when there is little to do
    misplaced = np.flatnonzero(almost_sorted != in_order)
    rows[misplaced] = rows[misplaced][almost_sorted[misplaced].argsort()]
    return in_order, rows


def almost_in_order(values: Floats, rows: Integers) -> Integers:
    """The rows in the order of their values, except where two values differ only in their last digits."""
    # NumPy sorts numbers much faster than it finds their order. So each value carries its row in its last bits.
    last_bits = 2 ** len(values).bit_length() - 1
    keys = values[rows].astype(np.float64, copy=False).view(np.int64)
    keys &= ~last_bits
    keys |= rows
    keys.sort()
    below_zero = keys[: keys.searchsorted(0)]
    below_zero[:] = below_zero[::-1]  # read as whole numbers, negative floats sort in reverse
    keys &= last_bits
    return keys.astype(np.intp, copy=False)
