"""One line of the benchmark's table."""

import sys
from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

TWO_FRAMES = 2000 / 60  # milliseconds


class Result(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool

    def __str__(self) -> str:
        verdict = "met" if self.met else "MISSED"
        return f"| {self.what} | {self.measured} | {self.target} | {verdict} |"


def faster(what: str, ours: float, theirs: float, times: float) -> Result:
    measured = f"{theirs / ours:.1f}× faster ({both(ours, theirs)})"
    return Result(what, measured, f"{times:g}× faster", theirs / ours >= times)


def at_most(what: str, ours: float, theirs: float, times: float) -> Result:
    return Result(what, f"{ours / theirs:.2f}× ({both(ours, theirs)})", f"at most {times:g}×", ours / theirs <= times)


def each_at_most(what: str, pairs: Mapping[str, tuple[float, float]], times: float) -> Result:
    """One line for many pairs of our time and theirs. Each pair goes to standard error."""
    ratios = {name: ours / theirs for name, (ours, theirs) in pairs.items()}
    for name, pair in pairs.items():
        print(f"  {name}: {ratios[name]:.2f}× ({both(*pair)})", file=sys.stderr)
    worst = max(ratios, key=ratios.__getitem__)
    measured = f"median {median(ratios.values()):.2f}×, worst {ratios[worst]:.2f}× ({worst}: {both(*pairs[worst])})"
    return Result(what, measured, f"at most {times:g}×", ratios[worst] <= times)


def both(ours: float, theirs: float) -> str:
    return f"{ours:,.1f} against {theirs:,.1f} ms" if ours < 100 else f"{ours:,.0f} against {theirs:,.0f} ms"
