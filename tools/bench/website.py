"""The website on a phone, beside a bare page with one slider. The server compresses nothing."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page, Request, expect

from tools import jupyter
from tools.bench.results import Result
from tools.bench.timing import PRESSES, new_page, timed_key
from tools.notebooks import chapters
from tools.site.build import build
from tools.site.serving import serving

SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
BARE = """<!doctype html><link rel="icon" href="data:,"><form class="edumetrics-lab live">
<input type="range" oninput="this.nextSibling.textContent = this.value"><p class="bench-label">50</p></form>"""
WHEN_LIVE = "() => document.querySelector('.live') && performance.now()"


def phone(browser: Browser, slowed: bool = False) -> Page:
    page = new_page(browser)
    page.set_viewport_size({"width": 360, "height": 640})
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4 if slowed else 1})
    return page


def first_slider(browser: Browser, address: str) -> float:
    with phone(browser) as page:
        page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW_LINE)
        page.goto(address, wait_until="commit")
        return float(page.wait_for_function(WHEN_LIVE).json_value())


def move_time(lab: Locator) -> float:
    """The slowest of its controls."""
    lab.scroll_into_view_if_needed()
    expect(lab).to_contain_class("live")
    times = []
    for control in lab.locator("[type=range], [type=radio]:checked").all():
        control.focus()
        is_at_end = control.evaluate("control => control.value === control.max")
        keys = ("ArrowLeft", "ArrowRight") if is_at_end else ("ArrowRight", "ArrowLeft")
        times.append(median(timed_key(lab, keys[turn % 2], on=lab.locator(":focus")) for turn in range(PRESSES)))
    return max(times)


def open_chapter(page: Page, address: str) -> list[Locator]:
    page.goto(address)
    for skip in page.locator(".guess [value=skip]").all():
        skip.click()
    return page.locator(".edumetrics-lab").all()


def requests_of(page: Page) -> list[Request]:
    """A list that grows as the page and its worker fetch files."""
    requests: list[Request] = []
    page.context.on("request", lambda request: requests.append(request))
    return requests


def megabytes(requests: list[Request], site: Path, address: str) -> float:
    return sum((site / name).stat().st_size for name in {each.url.removeprefix(address) for each in requests}) / 1e6


def measure() -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        build(site := Path(folder, "site"))
        (site / "bare.html").write_text(BARE)
        with serving(site) as address, jupyter.chromium() as browser:
            home, bare = (
                median(first_slider(browser, f"{address}{name}.html") for _ in range(5)) / 1000
                for name in ("index", "bare")
            )
            measured = f"{home:.2f} s, and the bare page {bare:.2f} s"
            yield Result("Website: the first slider, at 1.6 Mbit/s and 150 ms", measured, "3 s", home <= 3)

            times, bare_times, sizes = list[float](), list[float](), list[float]()
            for path in chapters():
                with phone(browser, slowed=True) as page:
                    requests = requests_of(page)
                    times += map(move_time, open_chapter(page, f"{address}{path.stem}.html"))
                    sizes.append(megabytes(requests, site, address))
                with phone(browser, slowed=True) as page:  # in turns, so that a busy moment slows both alike
                    bare_times.append(move_time(open_chapter(page, f"{address}bare.html")[0]))
            for which, time, target in [("median", median(times), 1.5), ("slowest", max(times), 2.5)]:
                ratio = time / median(bare_times)
                measured = f"{ratio:.1f}× a bare page ({time:.0f} ms and {median(bare_times):.0f} ms)"
                name = f"Website: a move in the {which} lab, with the processor slowed 4×"
                yield Result(name, measured, f"{target}×", ratio <= target)
            yield Result("Website: the largest chapter, with its labs", f"{max(sizes):.2f} MB", "1 MB", max(sizes) <= 1)

            with phone(browser) as page:
                open_chapter(page, f"{address}03-accuracy.html")
                requests = requests_of(page)
                page.get_by_role("button", name="Run and check").first.click()
                page.locator("[data-verdict='Not attempted']").wait_for()
                size = megabytes(requests, site, address)
            yield Result("Website: from asking for Python to a verdict", f"{size:.1f} MB", "15 MB", size <= 15)
