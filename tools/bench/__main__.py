"""Print the benchmark's table. Name some of its parts to run only those."""

import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from edumetrics._checks import check_choices
from tools import jupyter
from tools.bench import chapters, many_classes, metrics, readers, shared_server, sliders, website
from tools.bench.results import Result
from tools.notebooks import NOTEBOOKS

Measure = Callable[[Browser, jupyter.Server], Iterator[Result]]


def in_jupyter(measure: Measure) -> Iterator[Result]:
    """Measure with a new server, in a copy of the chapters."""
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(NOTEBOOKS, Path(scratch, "course"))
        with jupyter.serving(folder) as server, jupyter.chromium() as browser:
            yield from measure(browser, server)


PARTS: dict[str, Callable[[], Iterator[Result]]] = {
    "sliders": partial(in_jupyter, sliders.warm),
    "cold": partial(in_jupyter, sliders.cold),
    "custom": partial(in_jupyter, sliders.custom),
    "latency": partial(in_jupyter, shared_server.latency),
    "cells": partial(in_jupyter, shared_server.cells),
    "chapters": partial(in_jupyter, chapters.against_imports),
    "memory": partial(in_jupyter, shared_server.memory),
    "metrics": metrics.measure,
    "readers": readers.measure,
    "classes": many_classes.measure,
    "site": website.measure,
}

if __name__ == "__main__":
    parts = check_choices(sys.argv[1:] or PARTS, "part", PARTS)
    print("| What | Measured | Target | |\n|:--|:--|:--|:--|")
    for part in parts:
        for result in PARTS[part]():
            print(result, flush=True)
