"""Numbers and lists, written as text for a reader."""

import math
from collections.abc import Collection


def decimal(value: float) -> str:
    """Three decimal places, or more where three would round to a 0 or a 1 that the value is not."""
    if math.isnan(value):
        return "undefined"
    if 0 < value < 1e-9:
        return f"{value:.0e}"
    places = 3
    while 0 < value < 1 and round(value, places) in (0, 1):
        places += 1
    return f"{value:z.{places}f}"


def amount(value: float) -> str:
    """A number of cases. A sum of weights need not be whole, and is given to four significant figures or more."""
    return f"{value:.4g}" if value % 1 and value < 1000 else f"{round(value):,}"


def percent(value: float) -> str:
    """A share as a percentage, to the same precision as `decimal`."""
    if math.isnan(value):
        return "undefined"
    places = max(1, len(decimal(value)) - len("0.00"))
    return f"{value:.{places}%}".replace(".0%", "%")


def listed(values: Collection[object], most: int = 5) -> str:
    names = [repr(value) for value in list(values)[:most]]
    if len(values) > most:
        names.append("more")
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
