"""Calls a learner's function, and records what happened."""

import copy
import inspect
import io
import linecache
import math
import sys
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from numbers import Real
from types import FrameType
from typing import Any

import numpy as np

MAX_LINES, MAX_SECONDS = 100_000, 10
CLOCK_STARTS_AT_LINE = 100  # so that a slow import is not taken for a loop
CONSTANTS = (math.nan, np.nan, math.inf, math.pi, math.e)


class RanTooLong(BaseException):
    """It is not an Exception, so that `except Exception` in the learner's loop does not catch it."""


@dataclass
class Run:
    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    started: bool = False
    line: str = ""
    """The last line of the function to run: where it returned, or where it failed."""


def global_data_used(function: Callable[..., object]) -> list[str]:
    """Numbers and arrays that the function takes from the notebook, and not from its arguments."""
    if not inspect.isfunction(function):
        return []
    return sorted(
        name
        for name, value in inspect.getclosurevars(function).globals.items()
        if isinstance(value, np.ndarray) or (isinstance(value, Real) and value not in CONSTANTS)
    )


def run(function: Callable[..., object], case: Mapping[str, object], keywords: Sequence[str] = ()) -> Run:
    """The case's values are passed in order. The last ones are passed by name, one for each of the `keywords`."""
    result, printed, previous_trace = Run(), io.StringIO(), sys.gettrace()
    notebook = getattr(function, "__globals__", vars(sys.modules["__main__"]))
    lines, deadline = 0, math.inf

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines, deadline
        if frame.f_globals is not notebook:
            return None
        if event == "line":
            lines += 1
            if frame.f_code is getattr(function, "__code__", None):
                result.started = True
                if "site-packages" not in (file := frame.f_code.co_filename):  # quote only the learner's own lines
                    result.line = linecache.getline(file, frame.f_lineno or 0).strip()
            if lines == CLOCK_STARTS_AT_LINE:
                deadline = time.monotonic() + MAX_SECONDS
            if lines > MAX_LINES or time.monotonic() > deadline:
                raise RanTooLong
        return trace

    arguments = copy.deepcopy(list(case.values()))  # in case the function sorts or changes them
    by_name = {name: arguments.pop() for name in reversed(keywords)}
    with redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
        sys.settrace(trace)
        try:
            result.value = function(*arguments, **by_name)
        except (Exception, SystemExit, RanTooLong) as error:
            result.error = error
        finally:
            sys.settrace(previous_trace)
    result.printed = printed.getvalue().strip()
    return result
