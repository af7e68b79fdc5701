"""Binder's conditions: one core, a distant browser, and 2 GB."""

import random
from collections.abc import Iterator
from dataclasses import replace
from statistics import median
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Browser, Locator, expect

from tools import jupyter
from tools.bench.proxy import delaying
from tools.bench.results import TWO_FRAMES, Result, at_most
from tools.bench.timing import medians, new_page, outputs, run_again, warm_up
from tools.notebooks import chapters, count_labs

ROUND_TRIP, MOVES = 100, 5000


def on_one_core(server: jupyter.Server) -> None:
    process = psutil.Process(server.pid)
    process.cpu_affinity(process.cpu_affinity()[:1])  # its kernels inherit this


def latency(browser: Browser, server: jupyter.Server) -> Iterator[Result]:
    on_one_core(server)
    with delaying(urlsplit(server.url).port or 0, ROUND_TRIP / 1000) as port:
        distant = replace(server, url=f"http://127.0.0.1:{port}/")
        label, lab = (
            outputs(new_page(browser), distant, code)[0] for code in ("peers.label_only()", "labs.threshold()")
        )
        warm_up(lab)
        settled = [after_a_drag(lab, to) for to in (0.05, 0.9) * 8]
        time = medians({"lab": lab, "label": label})
    yield at_most("Threshold lab, warm, 100 ms away, against that label", time["lab"], time["label"], 0.3)
    measured = f"median {median(settled):.0f} ms, worst {max(settled):.0f} ms"
    yield Result(
        "A warm drag there: release to last picture", measured, "two frames: 33 ms", max(settled) <= TWO_FRAMES
    )


def after_a_drag(lab: Locator, to: float) -> float:
    """The milliseconds from letting go until the last picture was painted, or 0 if that came first."""
    page = lab.page
    lab.evaluate("lab => stopwatch.record(lab)")
    jupyter.drag(page, lab.locator(".widget-slider"), to, steps=random.randint(25, 45))
    page.mouse.up()
    page.wait_for_timeout(1500)
    expect(lab).to_contain_text(f"At a threshold of {float(lab.locator('.widget-readout').inner_text()):g} ")
    return max(0, float(page.evaluate("stopwatch.sinceLastInput()")))


def cells(browser: Browser, server: jupyter.Server) -> Iterator[Result]:
    """The penguins' k has the slowest frames of any lab."""
    on_one_core(server)
    server.open(page := new_page(browser), jupyter.write(server.folder))
    alone, beside = median(page.evaluate("stopwatch.cell()") for _ in range(15)), []
    for source in ("labs.threshold()", "labs.base_rate()", "labs.learners()"):
        (lab,) = outputs(page := new_page(browser), server, source)
        for _ in range(8):
            run_again(lab)
            lab.locator(".noUi-handle").nth(2 * ("learners" in source)).focus()
            page.wait_for_timeout(random.uniform(50, 200))
            beside.append(page.evaluate("stopwatch.cell()") - alone)
    measured = f"median {median(beside):.0f} ms later, worst {max(beside):.0f} ms"
    yield Result("A cell run while frames are being fetched", measured, "at most 200 ms later", max(beside) <= 200)


def megabytes(server: jupyter.Server) -> float:
    process = psutil.Process(server.pid)
    return float(sum(each.memory_full_info().pss for each in [process, *process.children(recursive=True)]) / 1e6)


def memory(browser: Browser, server: jupyter.Server) -> Iterator[Result]:
    page = new_page(browser)
    (lab,) = outputs(page, server, "labs.threshold()")
    sizes = []
    for moves in (400, MOVES):
        lab.evaluate("(lab, times) => stopwatch.move(lab, times)", moves)
        sizes.append(megabytes(server))
    growth = sizes[1] - sizes[0]
    yield Result("Growth of server and kernel over 5,000 moves", f"{growth:.1f} MB", "flat: under 5 MB", growth < 5)
    server.end_kernels(page)
    used = after_part_one(browser, server)
    yield Result("Memory with all of Part I open", f"{used:,.0f} MB", "under Binder's 2,000 MB", used < 2000)


def after_part_one(browser: Browser, server: jupyter.Server) -> float:
    for path in chapters()[:7]:
        with new_page(browser) as page:
            server.open(page, path.name)
            jupyter.run_all(page)
            expect(shown := page.locator(".edumetrics-summary")).to_have_count(
                count_labs(path), timeout=jupyter.TIMEOUT
            )
            for lab in shown.all():
                lab.scroll_into_view_if_needed()
                page.wait_for_timeout(2000)
    total = megabytes(server)
    server.end_kernels(new_page(browser))
    return total
