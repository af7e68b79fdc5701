import copy
import subprocess
import sys

import pytest

from edumetrics import labs, practice
from edumetrics._ui.saving import WIDGET, keep_stills
from edumetrics.reports import Workbench
from tools.cells import run_cell

VIEW = {WIDGET: {"model_id": "abc"}}
OURS = {
    "lab": labs.threshold,
    "workbench": Workbench,
    "goal": lambda: practice.goal("08-doctor"),
    "guess": lambda: practice.guess("08-clinics"),
    "quiz": lambda: practice.quiz("08-prices"),
}


def model(*bundles):
    cell = {"source": "This is a still picture.", "outputs": [{"data": dict(bundle)} for bundle in bundles]}
    return {"type": "notebook", "content": {"cells": [cell], "metadata": {"widgets": {"abc": {}}}}}


@pytest.mark.parametrize("make", OURS.values(), ids=OURS)
def test_only_our_outputs_lose_their_widget(make):
    (ours,) = run_cell("make()", {"make": make}).outputs()
    theirs = [VIEW, VIEW | {"text/html": "<b>Mine</b>", "text/plain": "Run this cell to answer."}]
    in_lines = ours | {"text/html": ours["text/html"].splitlines(keepends=True)}
    saved = model(ours, in_lines, *theirs)
    keep_stills(model=saved, path="mine.ipynb", contents_manager=None)
    del ours[WIDGET], in_lines[WIDGET]
    assert saved == model(ours, in_lines, *theirs)


@pytest.mark.parametrize(
    "content",
    [
        None,
        "This is a still picture.",
        [],
        {"cells": None},
        {"cells": [1, {"outputs": "none"}, {"outputs": [None, {"data": []}, {"data": VIEW | {"text/html": 1}}]}]},
    ],
)
def test_anything_else_is_saved_as_it_came(content):
    saved = {"content": copy.deepcopy(content)}
    keep_stills(model=saved, path="mine", contents_manager=None)
    assert saved == {"content": content}


def test_the_server_loads_no_plots_or_widgets():
    script = "import sys, edumetrics.cli, edumetrics._ui.saving; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()
    assert {"matplotlib", "ipywidgets", "anywidget", "pandas"}.isdisjoint(loaded)
