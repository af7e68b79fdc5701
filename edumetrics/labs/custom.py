"""A lab from your own matplotlib code."""

import inspect
import math
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from edumetrics._frames.custom_scene import CustomScene, is_blank
from edumetrics.labs.lab import Control, Lab, Slider, Switch
from edumetrics.labs.shared import round_step

MAX_STEPS = 10_000


def custom(draw: Callable[..., str], /, **controls: Any) -> Lab:
    """Make a lab from your own matplotlib code.

    Parameters
    ----------
    draw : callable
        `draw(ax, **values)` draws one picture on `ax`, using only the controls' values, and returns a sentence about
        it. If a parameter of `draw` has a default, its control starts there.
    **controls : tuple, list, dict or bool
        Each control, under the name of its parameter. `(low, high)` or `(low, high, step)` makes a slider. A list of
        options, a dict of options by name, or True or False makes a switch.

    Returns
    -------
    Lab
        It has the controls that you gave.

    Examples
    --------
    >>> from edumetrics import labs
    >>> def draw(ax, slope=2):
    ...     ax.plot([0, 1], [0, slope])
    ...     return f"The slope is {slope}."
    >>> labs.custom(draw, slope=(0, 5))
    The slope is 2.
    """
    if not callable(draw) or not controls:
        raise ValueError("Give a function and at least one control, as in labs.custom(draw, cutoff=(0, 1, 0.05)).")
    try:
        defaults = inspect.signature(draw).bind(None, **controls).signature.parameters
    except TypeError as error:
        raise ValueError(f"The function must take (ax, {', '.join(controls)}), but it says: {error}.") from None
    described_controls = {
        name: control_for(name, given, defaults[name].default if name in defaults else None)
        for name, given in controls.items()
    }

    def update(ax: Axes, /, **values: Any) -> str:
        for name, given in controls.items():
            if isinstance(given, Mapping):  # the control holds the option's name
                values[name] = given[values[name]]
        if not isinstance(sentence := draw(ax, **values), str):
            raise ValueError(f"The function returned {sentence!r:.60}. Return a sentence that says what it drew.")
        return sentence

    lab = Lab(CustomScene(described_controls, update))
    if len(lab.figure.axes) == 1 and is_blank(lab.figure.axes[0]):
        raise ValueError("The function drew nothing on ax. If it calls another that draws, pass ax=ax to that.")
    return lab


def control_for(name: str, given: Any, default: Any) -> Control:
    label = name.replace("_", " ")
    label = label[:1].upper() + label[1:] if len(label) > 1 else label
    if isinstance(given, tuple) and len(given) in (2, 3) and all(isinstance(each, Real) for each in given):
        return slider_for(name, label, default, *given)
    if isinstance(given, bool):
        return Switch(label, {"no": False, "yes": True}, start_index=int(given))
    options = np.asarray(given).tolist() if isinstance(given, np.ndarray) else given
    options = list(options) if isinstance(options, list | tuple | range | Mapping) else []
    if not options or not all(isinstance(each, str | Real | None) for each in options):
        raise ValueError(
            f"{name} is {given!r:.60}. For a slider give (low, high, step). For a switch give a list of words or "
            "numbers, or a dict that names each option."
        )
    if len({*options}) < len(options) or len({*map(str, options)}) < len(options):
        raise ValueError(f"Two of the options of {name} are alike. Give each once.")
    start_index = options.index(default) if isinstance(default, str | Real) and default in options else 0
    return Switch(label, {str(each): each for each in options}, start_index)


def slider_for(name: str, label: str, default: Any, low: float, high: float, step: float | None = None) -> Slider:
    if not (-math.inf < low < high < math.inf):
        raise ValueError(f"{name} runs from {low} to {high}. Give two finite numbers, the lower first.")
    number_type = int if all(isinstance(each, Integral | None) for each in (low, high, step)) else float
    if step is None:
        step = 1 if number_type is int else round_step((high - low) / 100)
    steps = math.floor((high - low) / step + 1e-9) if step > 0 else 0
    if not 1 <= steps <= MAX_STEPS:
        raise ValueError(f"{name} has a step of {step}. Give one that makes from 1 to {MAX_STEPS:,} steps.")
    low, step = number_type(low), number_type(step)
    positions = Slider(label, low, low, low + steps * step, step).positions
    wanted = float(default) if isinstance(default, Real) else positions[steps // 2]
    start = min(positions, key=lambda position: abs(position - wanted))
    return Slider(label, start, positions[0], positions[-1], step)
