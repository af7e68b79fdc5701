"""Random arguments for function exercises: small, with many zeros and ties, because functions often fail on those."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

Arguments = tuple[Any, ...]
ATTEMPTS, MAX_LENGTH = 300, 8


class RandomArguments(Random):
    size = 1
    """The length that the arrays of one case share."""

    def count(self) -> int:
        return self.choice([0, 0, 0, 1, 1, 2, 3, 5, 12, 400])

    def counts(self) -> Arguments:
        return tuple(self.count() for _ in range(4))

    def price(self) -> float:
        return self.choice([0.5, 1, 1, 2, 7, 50])

    def share(self) -> float:
        return self.choice([0.0, 0.5, 1.0, self.randint(1, 9) / 10, self.randint(1, 999) / 1000])

    def shares(self, size: int | None = None) -> list[float]:
        return [self.share() for _ in range(size or self.size)]

    def flags(self) -> list[bool]:
        return [self.random() < 0.5 for _ in range(self.size)]


@dataclass(frozen=True)
class RandomCases:
    """The same cases every time, the smallest first."""

    draw: Callable[[RandomArguments], Arguments]
    where: Callable[..., object] = lambda *_: True
    """What the exercise lets the learner assume."""

    def __iter__(self) -> Iterator[Arguments]:
        random, cases = RandomArguments(0), {}
        for _ in range(ATTEMPTS):
            random.size = random.randint(1, MAX_LENGTH)
            if self.where(*(case := self.draw(random))):
                cases[repr(case)] = case
        return iter(sorted(cases.values(), key=size_of))


def size_of(case: Arguments) -> tuple[int, float]:
    numbers = np.concatenate([np.ravel(argument) for argument in case])
    return len(numbers), numbers.sum()
