"""A lab beside its kernel: what is fetched and when, and that Python stays in step."""

import json

import pytest
from playwright.sync_api import expect

from edumetrics import labs
from tests.browser.checks import ERRORS, assert_shows, place_of, pull, show_labs
from tests.labs.moves import EVERY_LAB
from tests.sweeps import size
from tools.jupyter import eventually, in_kernel

# Each is a lab, one of its drawings, and values to drag it to.
DRAGS = [
    ("threshold", "cases", {"threshold": 0.2}),
    ("threshold", "roc", {"threshold": 0.1}),
    ("roc_steps", "roc", {"step": 6}),
    ("rarity", "pr", {"threshold": 0.6}),
    ("means", "f1", {"precision": 0.9, "recall": 0.15}),
    ("learners", "tree", {"mass": 6.0, "depth": 14.0}),
]
CUSTOM = """
import matplotlib.pyplot as plt

def draw(ax, size, colours):
    plt.imshow([[1 / (size - 7), 2]], cmap=colours)
    return f"Size {size} in {colours}."

lab = labs.custom(draw, size=(1, 7), colours=["gray", "viridis"])
lab"""


def replies_to(page):
    """Each frame that the kernel sends from now on, as its request's kind and its state."""
    seen = []

    def note(message):
        text = message.decode(errors="ignore") if isinstance(message, bytes) else message
        if (start := text.find('{"view"')) > 0 and '"frames"' in text:
            reply, _ = json.JSONDecoder().raw_decode(text, start)
            seen.extend((reply["kind"], frame["state"]) for frame in reply["frames"])

    page.on("websocket", lambda socket: socket.on("framereceived", note))
    return seen


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_a_drag_in_the_picture_moves_the_slider_and_python(browser, server, by):
    page = browser.new_page(viewport={"width": 1280, "height": 800}, has_touch=by == "touch")
    cards = show_labs(server, page, *(f"lab{at} = labs.{name}()\nlab{at}" for at, (name, _, _) in enumerate(DRAGS)))
    for at, (card, (name, drawing, values)) in enumerate(zip(cards, DRAGS, strict=True)):
        lab = getattr(labs, name)()
        card.scroll_into_view_if_needed()
        pull(page, place_of(card, lab, drawing, {}), place_of(card, lab, drawing, values), by)
        assert_shows(card, lab, values)
        wanted = lab.values | values
        assert [float(text) for text in card.locator(".widget-readout").all_inner_texts()] == list(wanted.values())
        eventually(page, lambda at=at, wanted=wanted: in_kernel(page, f"lab{at}.values == {wanted}") == "True")
        assert in_kernel(page, f"lab{at}.summary == {lab.scene.move_to(wanted)!r}") == "True"
    server.end_kernels(page)
    page.close()


def test_frames_are_fetched_outwards_on_screen_along_the_control_in_use(server, page):
    seen = replies_to(page)
    first, *_ = show_labs(server, page, "lab = labs.penalties()\nlab", "labs.rarity()", "labs.sorting()", "labs.beta()")
    first.evaluate("lab => lab.scrollIntoView()")
    eventually(page, lambda: ("ahead", [0, 3]) in seen)
    assert [state for _, state in seen if state[1:] == [3]][:3] == [[0.7, 3], [0.69, 3], [0.71, 3]]
    assert ("ahead", [0.7, 4]) not in seen
    assert in_kernel(page, "lab.values, lab.drawings['brier'].moving['star'].get_xdata()") == (
        "({'probability': 0.7, 'sick': 3}, [0.7])"
    )
    seen.clear()
    first.get_by_role("slider", name="Predicted probability").press("Home")
    assert_shows(first, labs.penalties(), {"probability": 0.0})
    first.get_by_role("slider", name="Sick people").focus()
    eventually(page, lambda: ("ahead", [0, 10]) in seen)
    assert [state for kind, state in seen if kind == "now" or len(state) == 1] == []  # nor for the labs off screen


def test_the_picture_follows_python_and_shows_its_errors(server, page):
    break_at_zero = "works = lab.scene.update\nlab.scene.update = lambda threshold: works(threshold + 0 / threshold)"
    (card,) = show_labs(server, page, f"lab = labs.threshold()\n{break_at_zero}\nlab")
    in_kernel(page, "setattr(lab.controls['threshold'], 'value', 0.125)")
    assert_shows(card, labs.threshold(), {"threshold": 0.125})
    for attribute in ("aria-valuenow", "aria-valuetext"):
        expect(card.get_by_role("slider")).to_have_attribute(attribute, "0.125")
    expect(page.locator(ERRORS)).to_have_count(0)
    card.get_by_role("slider").press("Home")
    expect(card.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    expect(card.locator(".edumetrics-picture")).to_have_css("opacity", "0.35")
    card.get_by_role("button", name="Reset").click()
    assert_shows(card, labs.threshold())
    expect(page.locator(ERRORS)).to_have_count(0)


@pytest.mark.parametrize("end", ["shutdown()", "restartKernel()"])
def test_a_lab_whose_kernel_has_gone_says_so_and_what_to_run(server, page, end):
    seen = replies_to(page)
    (card,) = show_labs(server, page, "labs.counts()")
    eventually(page, lambda: ("ahead", [50, 2, 1, 48]) in seen)
    page.evaluate(f"() => jupyterapp.shell.currentWidget.sessionContext.{end}")
    card.get_by_role("slider", name="True negatives").press("ArrowRight")
    assert_shows(card, labs.counts(), {"tn": 50})
    expect(card.get_by_role("alert")).to_contain_text("Run All Cells")
    card.get_by_role("slider", name="True positives").press("Home")
    expect(card.locator(".edumetrics-summary")).to_have_css("opacity", "0.35")


@pytest.mark.parametrize("allowed", [True, False], ids=["full screen", "full window"])
def test_every_lab_fills_a_projector_with_large_text(server, fresh_page, allowed):
    page = fresh_page
    cells = (
        [*(f"labs.{name}()" for name in size(EVERY_LAB[::5], EVERY_LAB)), CUSTOM] if allowed else ["labs.threshold()"]
    )
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.add_init_script(f"Object.defineProperty(document, 'fullscreenEnabled', {{ value: {json.dumps(allowed)} }})")
    smallest = """lab => Math.min(...[...lab.querySelectorAll('text, p, label')].filter(each => each.textContent).map(
        each => parseFloat(getComputedStyle(each).fontSize) * (each.ownerSVGElement?.getScreenCTM().a ?? 1)))"""
    for cell, card in zip(cells, show_labs(server, page, *cells), strict=True):
        button = card.get_by_role("button", name="Full screen")
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
        assert card.bounding_box() == {"x": 0, "y": 0, "width": 1920, "height": 1080}
        assert card.evaluate("lab => lab.scrollHeight <= lab.clientHeight"), cell
        assert card.evaluate(smallest) >= 20, cell
        button.click()
        expect(button).to_have_attribute("aria-pressed", "false")


def test_a_late_frame_never_takes_the_picture_backwards(server, page):
    """The slider runs to its end as fast as pictures come, and so overtakes the frames being fetched ahead."""
    (card,) = show_labs(server, page, "labs.threshold()")
    page.wait_for_timeout(1000)
    run_down = """async card => {
      const [handle, summary] = [".noUi-handle", ".edumetrics-summary"].map(name => card.querySelector(name));
      const seen = [];
      while (seen.at(-1) !== 0) {
        const changed = new Promise((done, fail) => {
          new MutationObserver(done).observe(summary, { childList: true, characterData: true, subtree: true });
          setTimeout(() => fail(new Error(`The picture stopped at ${seen.at(-1)}`)), 60000);
        });
        handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
        await changed;
        seen.push(+summary.textContent.match(/[0-9.]+/)[0]);
      }
      return seen;
    }"""
    seen = card.evaluate(run_down)
    assert seen == sorted(seen, reverse=True)


def test_a_custom_lab_fetches_ahead_and_shows_its_error(server, page):
    replies = replies_to(page)
    (lab,) = show_labs(server, page, CUSTOM)
    eventually(page, lambda: sum(kind == "ahead" for kind, _ in replies) == 7)
    assert (page.locator(".jp-OutputArea-child").count(), lab.locator("image").count()) == (1, 1)
    lab.locator(".noUi-handle").press("End")
    expect(lab.locator(".edumetrics-error")).to_contain_text("ZeroDivisionError")
    lab.locator(".noUi-handle").press("Home")
    lab.get_by_role("button", name="viridis").click()
    expect(lab.locator(".edumetrics-summary")).to_have_text("Size 1 in viridis.")
    expect(lab.locator(".edumetrics-error")).to_be_empty()
    assert in_kernel(page, "lab.summary, lab.figure.axes[0].images[0].cmap.name") == "('Size 1 in viridis.', 'viridis')"
