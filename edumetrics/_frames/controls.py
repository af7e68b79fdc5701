"""A lab's controls, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Slider:
    """Whole numbers or, if any of its numbers is a float, decimals."""

    label: str
    start: float
    low: float
    high: float
    step: float = 1
    _: KW_ONLY
    own_row: bool = False
    extra: Sequence[float] = ()
    """Positions between the even steps."""

    @property
    def is_whole(self) -> bool:
        return all(isinstance(each, int) for each in (self.start, self.low, self.high, self.step))

    @cached_property
    def digits(self) -> int:
        return max(places(self.step), places(self.low))

    @cached_property
    def positions(self) -> list[float]:
        steps = range(round((self.high - self.low) / self.step) + 1)
        even = [self._rounded(self.low + step * self.step) for step in steps]
        return sorted({*even, *self.extra, self.start}) if self.extra else even

    def value_of(self, setting: float) -> float:
        """The value as displayed: 0.3, where a browser may have sent 0.30000000000000004."""
        return float(setting) if self.extra else self._rounded(setting)

    def _rounded(self, setting: float) -> float:
        return round(setting) if self.is_whole else round(float(setting), self.digits) + 0.0

    def setting_for(self, value: float) -> float:
        return value


@dataclass(frozen=True)
class Switch:
    """A few options by name. Its setting is the number of the chosen one."""

    label: str
    options: Mapping[str, Any]
    first: int = 0
    """The setting at which it starts."""

    @property
    def start(self) -> Any:
        return self.positions[self.first]

    @property
    def positions(self) -> list[Any]:
        return list(self.options.values())

    def value_of(self, setting: float) -> Any:
        return self.positions[int(setting)]

    def setting_for(self, value: Any) -> float:
        return self.positions.index(value)


class Grip(NamedTuple):
    """Lets a drawing's moving `part` be dragged. `x` and `y` say where it lies at each position of `control`."""

    drawing: str
    part: str
    control: str
    x: ArrayLike | None = None
    y: ArrayLike | None = None


def places(step: float) -> int:
    return max(0, -int(Decimal(str(step)).normalize().as_tuple().exponent))
