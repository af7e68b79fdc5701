"""Keeps fetching ahead out of the way of the learner's cells.

Newer kernels answer widgets on a thread of their own. Fetching ahead there would slow a running cell, which might
also catch a lab's figure at some other values.
"""

from threading import Event, current_thread, main_thread

from IPython.core.getipython import get_ipython

from edumetrics._frames.scene import DRAWING_LOCK

running = Event()


def cell_is_running() -> bool:
    return running.is_set() and current_thread() is not main_thread()


def before_cell(*_: object) -> None:
    with DRAWING_LOCK:  # which waits for any batch to put its figure back
        running.set()


if shell := get_ipython():
    shell.events.register("pre_run_cell", before_cell)
    shell.events.register("post_run_cell", lambda *_: running.clear())
    running.set()  # a cell is importing this
