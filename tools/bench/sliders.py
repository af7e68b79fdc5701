"""From a key press to a new picture."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Browser, Locator

from edumetrics import labs
from tools import jupyter
from tools.bench.results import Result, each_at_most, faster
from tools.bench.timing import medians, new_page, outputs, press, timed_key, warm_up

LABS = {name: f"labs.{name}()" for name in labs.__all__ if name != "custom"}
NO_FETCHING_AHEAD = "Object.defineProperty(document, 'hidden', { value: true })"


def warm(browser: Browser, server: jupyter.Server) -> Iterator[Result]:
    label, interact = (
        outputs(new_page(browser), server, f"peers.{name}()")[0] for name in ("label_only", "by_interact")
    )
    pairs = {}
    for name, source in LABS.items():
        with new_page(browser) as page:
            (lab,) = outputs(page, server, source)
            warm_up(lab)
            time = medians({"lab": lab, "label": label} | ({"interact": interact} if name == "threshold" else {}))
            page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        pairs[name] = time["lab"], time["label"]
        if name == "threshold":
            yield faster("Threshold lab, warm, against `interact`", time["lab"], time["interact"], 25)
    yield each_at_most("Each lab's first control, warm, against a text label", pairs, 0.7)


def cold(browser: Browser, server: jupyter.Server) -> Iterator[Result]:
    (interact,) = outputs(new_page(browser), server, "peers.by_interact()")
    page = new_page(browser)
    page.add_init_script(NO_FETCHING_AHEAD)
    times, peer_times = {}, list[float]()
    for name, lab in zip(LABS, outputs(page, server, *LABS.values()), strict=True):
        lab.scroll_into_view_if_needed()
        times[name] = median(unseen_moves(lab))
        peer_times.append(press(interact, forwards=True))
    pairs = {name: (time, median(peer_times)) for name, time in times.items()}
    yield each_at_most("Each lab, a frame not yet fetched, against `interact`", pairs, 0.5)


def custom(browser: Browser, server: jupyter.Server) -> Iterator[Result]:
    (label,) = outputs(new_page(browser), server, "peers.label_only()")
    unfetched, fetched = {}, {}
    for name in ("histogram", "image", "cloud"):
        source = f"labs.custom(peers.{name}, cutoff=(0, 1, {{}}))"
        with new_page(browser) as ours, new_page(browser) as theirs:
            ours.add_init_script(NO_FETCHING_AHEAD)
            pair = outputs(ours, server, source.format(0.005)) + outputs(
                theirs, server, f"peers.drawn_by_interact(peers.{name})"
            )
            turns = [[press(each, forwards=True) for each in pair] for _ in range(27)]
            unfetched[name] = median(each[0] for each in turns), median(each[1] for each in turns)
        with new_page(browser) as page:
            (lab,) = outputs(page, server, source.format(0.05))
            warm_up(lab)
            time = medians({"lab": lab, "label": label})
            fetched[name] = time["lab"], time["label"]
    yield each_at_most("`labs.custom`, a frame not yet fetched, against `interact`", unfetched, 1)
    yield each_at_most("`labs.custom`, warm, against a text label", fetched, 0.7)


def unseen_moves(lab: Locator) -> list[float]:
    """Up to nine presses, each to a position that the lab has not been at."""
    handle = lab.locator(".noUi-handle").first
    if not handle.count():
        options = lab.locator(".widget-toggle-buttons").first.locator("button").all()[1:]
        return [timed_key(lab, "Enter", on=option) for option in options]

    def room(end: str) -> float:
        return abs(
            float(handle.get_attribute(f"aria-value{end}") or 0) - float(handle.get_attribute("aria-valuenow") or 0)
        )

    end, times = max(("min", "max"), key=room), list[float]()
    while room(end) and len(times) < 9:
        times.append(press(lab, forwards=end == "max"))
    return times
