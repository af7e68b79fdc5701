"""Draws the numbers in drill and homework questions."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
Source = TypeVar("Source")


class RandomNumbers:
    """Gives the same numbers for the same seed. Students' homework depends on that, so never change a method."""

    def __init__(self, seed: str | int | None) -> None:
        # Of Python's and NumPy's random numbers, only Random.random is promised to stay the same in every version.
        self.uniform = Random(seed).random

    def integer(self, low: int, high: int) -> int:
        return low + int(self.uniform() * (high - low + 1))

    def share(self, low: float, high: float) -> float:
        return self.integer(round(1000 * low), round(1000 * high)) / 1000

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.uniform())


def draw_distinct_answers(make_question: Callable[[Source], T], source: Source) -> T:
    """Draws numbers until the right answer and every known mistake differ, so that no mistake can pass."""
    for _ in range(1000):
        try:
            return make_question(source)
        except ValueError:  # a question refuses answers that it cannot tell apart
            continue
    return make_question(source)
