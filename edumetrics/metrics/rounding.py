"""Thresholds written briefly, without changing which cases they flag."""

from decimal import ROUND_FLOOR, Context

from edumetrics.metrics.scores import Scores


def written_threshold(threshold: float, scores: Scores, digits: int = 10) -> str:
    """Rounded down to `digits` significant figures, or to as many more as it takes to give the same counts."""
    exact, counts = repr(float(threshold)), scores.at(threshold)
    candidates = (float(Context(kept, ROUND_FLOOR).create_decimal(exact)) for kept in range(digits, 18))
    shortest = next(candidate for candidate in candidates if scores.at(candidate) == counts)
    return repr(shortest + 0.0).removesuffix(".0")  # adding 0.0 turns -0.0 into 0.0
