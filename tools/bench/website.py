"""The website on a phone, beside a bare page with one slider. The server compresses nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page, Request, expect

from tools import jupyter
from tools.bench.results import Result, at_most, each_at_most
from tools.bench.timing import ROUNDS, new_page, timed_key
from tools.notebooks import chapters
from tools.site.build import build
from tools.site.serving import serving

SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
BARE = """<!doctype html><link rel="icon" href="data:,"><form class="edumetrics-lab live">
<input type="range" oninput="this.nextSibling.textContent = this.value"><p class="bench-label">50</p></form>"""
CONTROLS = "[type=range], [type=radio]:checked"
WHEN_LIVE = "() => document.querySelector('.live') && performance.now()"


def phone(browser: Browser) -> Page:
    page = new_page(browser)
    page.set_viewport_size({"width": 390, "height": 664})
    return page


@contextmanager
def slowed(page: Page) -> Iterator[None]:
    """A slowed page keeps a core busy even when it does nothing, so only one page is slowed at a time."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    yield
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def first_slider(browser: Browser, address: str) -> float:
    with phone(browser) as page:
        page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW_LINE)
        page.goto(address, wait_until="commit")
        return float(page.wait_for_function(WHEN_LIVE).json_value())


def move_times(lab: Locator, index: int) -> list[float]:
    """One of the lab's controls is pressed forwards and backwards in turns. It ends where it began."""
    control = lab.locator(CONTROLS).nth(index)
    control.focus()
    is_at_end = control.evaluate("control => control.value === control.max")
    keys = ("ArrowLeft", "ArrowRight") if is_at_end else ("ArrowRight", "ArrowLeft")
    with slowed(lab.page):
        return [timed_key(lab, key, on=lab.locator(":focus")) for key in keys * 2]


def against_bare(lab: Locator, bare: Locator) -> tuple[float, float]:
    """The time of the lab's slowest control, and of the bare page. They take turns, so that both meet a busy moment."""
    lab.scroll_into_view_if_needed()
    expect(lab).to_contain_class("live")
    times, bare_times = [list[float]() for _ in range(lab.locator(CONTROLS).count())], list[float]()
    for _ in range(ROUNDS):
        for index, own_times in enumerate(times):
            own_times += move_times(lab, index)
        bare_times += move_times(bare, 0)
    return max(map(median, times)), median(bare_times)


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

            pairs, sizes = {}, list[float]()
            (bare_lab,) = open_chapter(phone(browser), f"{address}bare.html")
            for path in chapters():
                with phone(browser) as page:
                    requests = requests_of(page)
                    for number, lab in enumerate(open_chapter(page, f"{address}{path.stem}.html"), start=1):
                        pairs[f"chapter {path.stem[:2]}, lab {number}"] = against_bare(lab, bare_lab)
                    sizes.append(megabytes(requests, site, address))
            what = "Website: a move in {}, with the processor slowed 4×, against a bare page"
            middle = sorted(pairs.values(), key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]
            yield at_most(what.format("the median lab"), *middle, 1.5)
            yield each_at_most(what.format("each lab"), pairs, 2.5)
            yield Result("Website: the largest chapter, with its labs", f"{max(sizes):.2f} MB", "1 MB", max(sizes) <= 1)

            with phone(browser) as page:
                open_chapter(page, f"{address}03-accuracy.html")
                requests = requests_of(page)
                page.get_by_role("button", name="Run and check").first.click()
                page.locator("[data-verdict='Not attempted']").wait_for()
                size = megabytes(requests, site, address)
            yield Result("Website: from asking for Python to a verdict", f"{size:.1f} MB", "15 MB", size <= 15)
