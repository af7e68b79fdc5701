"""A lab's controls, as data.

A control's *value* is what the lab's code receives, and its *positions* are the values that it can take. Its *setting*
is the number that the browser sends: a slider's value, or the index of a switch's option.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Slider:
    """A slider. Its values are integers, unless one of its numbers is a float."""

    label: str
    start: float
    low: float
    high: float
    step: float = 1
    _: KW_ONLY
    own_row: bool = False
    extra_positions: Sequence[float] = ()
    """Positions between the even steps."""

    @property
    def is_whole(self) -> bool:
        return all(isinstance(each, int) for each in (self.start, self.low, self.high, self.step))

    @cached_property
    def digits(self) -> int:
        return max(decimal_places(self.step), decimal_places(self.low))

    @cached_property
    def positions(self) -> list[float]:
        steps = range(round((self.high - self.low) / self.step) + 1)
        even = [self._rounded(self.low + step * self.step) for step in steps]
        return sorted({*even, *self.extra_positions, self.start}) if self.extra_positions else even

    def value_of(self, setting: float) -> float:
        """The value as displayed: 0.3, where a browser may have sent 0.30000000000000004."""
        return float(setting) if self.extra_positions else self._rounded(setting)

    def _rounded(self, setting: float) -> float:
        return round(setting) if self.is_whole else round(float(setting), self.digits) + 0.0  # never -0.0

    def setting_for(self, value: float) -> float:
        return value


@dataclass(frozen=True)
class Switch:
    """A choice among a few options, which maps each button's text to its value."""

    label: str
    options: Mapping[str, Any]
    start_index: int = 0

    @property
    def start(self) -> Any:
        return self.positions[self.start_index]

    @property
    def positions(self) -> list[Any]:
        return list(self.options.values())

    def value_of(self, setting: float) -> Any:
        return self.positions[int(setting)]

    def setting_for(self, value: Any) -> float:
        return self.positions.index(value)


Control = Slider | Switch


class DragHandle(NamedTuple):
    """Lets a drawing's moving `part` be dragged. `x` and `y` say where it lies at each position of `control`."""

    drawing: str
    part: str
    control: str
    x: ArrayLike | None = None
    y: ArrayLike | None = None


def decimal_places(number: float) -> int:
    return max(0, -int(Decimal(str(number)).normalize().as_tuple().exponent))
