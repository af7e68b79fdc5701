"""Lets a saved chapter reopen as pictures. This runs in the Jupyter server, so it imports no widgets or plots.

A saved output names its live widget, which is gone by the next day, and JupyterLab then shows an error. Without
the name it shows the HTML beside it. Only the file loses the name, so the labs on the screen stay live.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
OURS = ("This is a still picture.", "Run this cell to answer.")


def keep_stills(model: object, **_: object) -> None:
    """A pre-save hook. It is given every file that is saved, before anything has checked that file's shape."""
    for cell in part(part(model, "content", dict), "cells", list):
        for output in part(cell, "outputs", list):
            data = part(output, "data", dict)
            if any(phrase in str(data.get("text/html")) for phrase in OURS):  # the HTML may be a list of lines
                data.pop(WIDGET, None)


def part(whole: object, name: str, kind: type) -> Any:
    """`whole[name]` if there is one of that kind, and otherwise an empty one."""
    found = whole.get(name) if isinstance(whole, dict) else None
    return found if isinstance(found, kind) else kind()
