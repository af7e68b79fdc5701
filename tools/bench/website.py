"""The website's labs, which have no kernel."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, expect

from tools import jupyter
from tools.bench.results import TWO_FRAMES, Result
from tools.bench.timing import PRESSES, new_page, timed_key
from tools.notebooks import chapters
from tools.site.build import build
from tools.site.serving import serving


def move_time(lab: Locator) -> float:
    control = lab.locator("[type=range], [type=radio]").first
    control.press("Home")
    expect(lab).to_contain_class("live")
    lab.page.wait_for_timeout(200)
    return median(
        timed_key(lab, ("ArrowRight", "ArrowLeft")[turn % 2], on=lab.locator(":focus")) for turn in range(PRESSES)
    )


def measure() -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        build(site := Path(folder, "site"))
        largest, times = max(path.stat().st_size for path in site.glob("frames/*")) / 1000, list[float]()
        with serving(site) as address, jupyter.chromium() as browser:
            page = new_page(browser)
            for path in chapters():
                page.goto(f"{address}{path.stem}.html")
                times += map(move_time, page.locator(".edumetrics-lab").all())
    yield Result("Website: the largest lab's frames", f"{largest:.0f} KB", "the build keeps it under 300 KB")
    measured = f"median {median(times):.0f} ms, slowest of {len(times)} labs {max(times):.0f} ms"
    yield Result("Website: key press to new picture", measured, "two frames: 33 ms", max(times) <= TWO_FRAMES)
