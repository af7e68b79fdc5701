"""Run All, in a fresh kernel."""

from collections.abc import Iterator
from time import perf_counter

from playwright.sync_api import Browser

from tools import jupyter
from tools.bench.results import Result, each_at_most
from tools.bench.shared_server import on_one_core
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


def fastest(browser: Browser, *notebooks: tuple[jupyter.Server, str, int]) -> tuple[float, float]:
    """The better of two runs of each of two notebooks, taken in turn."""
    first, second = ([run_all_time(browser, *each) for each in notebooks] for _ in range(2))
    return min(first[0], second[0]), min(first[1], second[1])


def against_imports(browser: Browser, server: jupyter.Server) -> Iterator[Result]:
    on_one_core(server)
    peer, times = jupyter.write(server.folder, IMPORTS_ONLY), {}
    for path in chapters():
        times[path.stem] = fastest(browser, (server, path.name, count_labs(path)), (server, peer, 0))
    yield each_at_most("Run All on one core, against imports alone", times, 4)
