"""Put code in a notebook, and time its sliders in Chromium."""

import random
from collections.abc import Mapping
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Locator, Page

from tools import jupyter

ROUNDS, PRESSES = 3, 9
IMPORTS = "from edumetrics import labs\nfrom tools.bench import peers\n"


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    return page


def outputs(page: Page, server: jupyter.Server, *sources: str) -> list[Locator]:
    """Run each source as a cell of one new notebook."""
    server.open(page, jupyter.write(server.folder, *(IMPORTS + source for source in sources)))
    jupyter.run_all(page)
    found = [page.locator(".jp-Cell-outputArea").nth(index) for index in range(len(sources))]
    for output in found:
        output.locator(jupyter.CONTROLS).first.wait_for()
    page.wait_for_timeout(1500)
    return found


def warm_up(output: Locator) -> None:
    output.scroll_into_view_if_needed()
    output.page.wait_for_timeout(10_000)


def run_again(output: Locator) -> None:
    """Replace a lab with a new one, which holds no frames."""
    old = output.locator(".edumetrics-summary").element_handle()
    output.locator("xpath=ancestor::*[contains(@class, 'jp-CodeCell')]").locator(".cm-content").click()
    output.page.keyboard.press("Control+Enter")
    old.wait_for_element_state("hidden")
    output.locator(".edumetrics-summary").scroll_into_view_if_needed()
    output.page.wait_for_timeout(400)


def press(within: Locator, forwards: bool) -> float:
    """Milliseconds from a key press on the first control to the painting of the new picture."""
    control = within.locator(jupyter.CONTROLS).first
    if is_switch := control.evaluate("control => control.matches('button')"):
        control = within.locator(".widget-toggle-button:not(.mod-active)").first
    # Enter and the arrows act when the key goes down, as the stopwatch starts. Space acts only when it comes up.
    return timed_key(within, "Enter" if is_switch else "ArrowRight" if forwards else "ArrowLeft", on=control)


def timed_key(within: Locator, key: str, on: Locator) -> float:
    page = within.page
    on.focus()
    page.wait_for_timeout(random.uniform(60, 77))  # at any point in the display's cycle
    within.evaluate("within => stopwatch.arm(within)")
    page.keyboard.press(key)
    return float(page.evaluate("stopwatch.result"))


def medians(contenders: Mapping[str, Locator]) -> dict[str, float]:
    """They take turns, so that a busy moment slows them all alike."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(ROUNDS):
        for name, within in contenders.items():
            within.scroll_into_view_if_needed()
            presses = [press(within, has_room_above(within, turn)) for turn in range(PRESSES + 1)]
            times[name] += presses[1:]  # the first wakes the page
    return {name: median(each) for name, each in times.items()}


def has_room_above(within: Locator, turn: int) -> bool:
    """Step down in the first half of a round and up in the second, turning back at an end."""
    at = "(handle, end) => handle.ariaValueNow !== null && +handle.ariaValueNow === +handle.getAttribute(end)"
    handle = within.locator(jupyter.CONTROLS).first
    return bool(
        handle.evaluate(at, "aria-valuemin") or (turn > PRESSES // 2 and not handle.evaluate(at, "aria-valuemax"))
    )
