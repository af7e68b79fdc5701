"""Run All, in a fresh kernel."""

from collections.abc import Iterator
from statistics import median
from time import perf_counter

from playwright.sync_api import Browser

from tools import jupyter
from tools.bench.results import Result, each_at_most
from tools.bench.timing import new_page
from tools.notebooks import chapters, count_labs

IMPORTS_ONLY = "import matplotlib.pyplot, ipywidgets, pandas, sklearn.metrics"


def run_all_time(browser: Browser, server: jupyter.Server, name: str, labs: int) -> float:
    with new_page(browser) as page:
        server.open(page, name)
        start = perf_counter()
        jupyter.command(page, "notebook:run-all-cells")
        page.wait_for_function("labs => document.querySelectorAll('.edumetrics-summary').length === labs", arg=labs)
        taken = perf_counter() - start
        server.end_kernels(page)
    return 1000 * taken


def measure(browser: Browser, server: jupyter.Server, released: jupyter.Server) -> Iterator[Result]:
    peer, times = jupyter.write(server.folder, IMPORTS_ONLY), {}
    floor = [run_all_time(browser, server, peer, 0) for _ in range(3)]
    for path in chapters():
        runs = [
            [run_all_time(browser, each, path.name, count_labs(path)) for each in (server, released)] for _ in range(2)
        ]
        times[f"chapter {path.name[:2]}"] = min(run[0] for run in runs), min(run[1] for run in runs)
    yield each_at_most("Run All, against the release", times, 1.1)
    yield each_at_most(
        "Run All, against imports alone", {name: (ours, median(floor)) for name, (ours, _) in times.items()}, 4
    )
