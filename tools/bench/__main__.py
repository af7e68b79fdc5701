"""Print the benchmark's table. Name some of its parts to run only those."""

import compileall
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from edumetrics._checks import check_choices
from tools import jupyter
from tools.bench import chapters, metrics, shared_server, sliders, website
from tools.bench.results import Result
from tools.notebooks import NOTEBOOKS

RELEASE = "42fed52"  # the last whose labs waited for the kernel on every move
Measure = Callable[[Browser, jupyter.Server, jupyter.Server], Iterator[Result]]


def in_jupyter(measure: Measure) -> Iterator[Result]:
    """With two servers, each in a folder of its own chapters: today's, and the release's."""
    with TemporaryDirectory() as scratch:
        old, ours = Path(scratch), shutil.copytree(NOTEBOOKS, Path(scratch, "today"))
        archive = subprocess.check_output(["git", "archive", RELEASE, "edumetrics", "notebooks"], cwd=NOTEBOOKS.parent)
        subprocess.run(["tar", "-x", "-C", old], input=archive, check=True)
        compileall.compile_dir(old, quiet=1)
        with (
            jupyter.serving(ours) as server,
            jupyter.serving(old / "notebooks", environment={**os.environ, "PYTHONPATH": str(old)}) as released,
            jupyter.chromium() as browser,
        ):
            yield from measure(browser, server, released)


PARTS: dict[str, Callable[[], Iterator[Result]]] = {
    "sliders": partial(in_jupyter, sliders.warm),
    "cold": partial(in_jupyter, sliders.cold),
    "custom": partial(in_jupyter, sliders.custom),
    "latency": partial(in_jupyter, shared_server.latency),
    "cells": partial(in_jupyter, shared_server.cells),
    "chapters": partial(in_jupyter, chapters.against_release),
    "imports": partial(in_jupyter, chapters.against_imports),
    "memory": partial(in_jupyter, shared_server.memory),
    "metrics": metrics.measure,
    "site": website.measure,
}

if __name__ == "__main__":
    parts = check_choices(sys.argv[1:] or PARTS, "part", PARTS)
    print("| What | Measured | Target | |\n|:--|:--|:--|:--|")
    for part in parts:
        for result in PARTS[part]():
            print(result, flush=True)
