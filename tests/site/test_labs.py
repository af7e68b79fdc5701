import random

import pytest
from playwright.sync_api import expect

from edumetrics.plots.page import PHONE_WIDTH
from tests.browser.checks import assert_shows, swipe
from tests.site.reader import PHONE, every_chapter, live
from tests.sweeps import size
from tools.notebooks import read, tags_of
from tools.site import cards, pages

# Each piece of text in a picture that is too small, is cut off, or lies on another.
UNREADABLE = """within => [...within.querySelectorAll("svg[role=img]")].flatMap(svg => {
  if (!svg.checkVisibility()) return [];  // a report also holds each picture for a wide screen
  const frame = svg.getBoundingClientRect(), scale = frame.width / svg.viewBox.baseVal.width;
  const texts = [...svg.querySelectorAll("text")].filter(text => text.textContent.trim());
  const boxes = texts.map(text => text.getBoundingClientRect());
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
  return texts.flatMap((text, at) => {
    const box = boxes[at], other = boxes.findIndex((each, index) => index < at && overlap(box, each));
    if (text.getAttribute("font-size") * scale < 11) return `small: ${text.textContent}`;
    if (box.left < frame.left - 1 || box.right > frame.right + 1
      || box.top < frame.top - 2 || box.bottom > frame.bottom + 2) return `cut: ${text.textContent}`;
    return other < 0 ? [] : `${text.textContent} on ${texts[other].textContent}`;
  });
})"""


def labs_of(path):
    for cell, shown in pages.run(read(path).cells):
        if "workbench" in tags_of(cell):
            yield from cards.labs_of_each_model(shown).values()
        elif "lab" in tags_of(cell):
            yield shown.lab if "goal" in tags_of(cell) else shown


def move(card, lab, name, value):
    control, inputs = lab.scene.controls[name], card.locator(f"[name={name}]")
    if inputs.count() > 1:
        return inputs.nth(control.setting_for(value)).check()
    return inputs.fill(f"{control.positions.index(value) if control.extra_positions else value:g}")


@every_chapter
def test_controls_are_independent_and_every_picture_is_pythons_and_readable(visit, path):
    page, walk = visit(path.stem, unfolded=True, **PHONE), random.Random(0)
    faults = page.locator("article").evaluate(UNREADABLE)
    narrow_labs = [lab.with_max_width(PHONE_WIDTH) for lab in labs_of(path)]
    for card, lab in zip(page.locator(".edumetrics-lab").all(), narrow_labs, strict=True):
        values, exactly = dict(lab.values), not lab.scene.js_renderer
        height = live(card).bounding_box()["height"]
        for pick in (min, max, *[walk.choice] * size(1, 2)):
            for name, control in lab.scene.controls.items():
                values[name] = control.positions[pick(range(len(control.positions)))]
                move(card, lab, name, values[name])
                assert_shows(card, lab, values, exactly)
                faults += card.evaluate(UNREADABLE)
                assert card.bounding_box()["height"] == pytest.approx(height, abs=0.5), values  # nothing jumps
        card.get_by_role("button", name="Reset").tap()
        assert_shows(card, lab, exactly=exactly)
    assert not faults, "\n".join(sorted(set(faults)))


def test_the_workbenchs_report_is_readable(visit):
    report = visit("downloads/report", **PHONE).locator("main")
    assert report.get_by_role("img").count() >= 4
    assert report.evaluate(UNREADABLE) == []


def test_the_home_page_has_a_live_lab_in_its_first_screen(visit):
    card = visit("index", **PHONE).locator(".edumetrics-lab")
    expect(card).to_contain_class("live")
    expect(card.locator(".edumetrics-picture")).to_be_in_viewport(ratio=1)
    card.get_by_role("button", name="one step up").tap()
    expect(card).to_contain_text("At a threshold of 0.505")


def test_frames_wait_until_needed_and_a_scroll_moves_no_slider(visit):
    page = visit("06-roc-and-auc", unfolded=True, **PHONE)
    card = page.locator(".edumetrics-lab", has_text="false positive rate =").first
    page.wait_for_load_state("networkidle")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.name).join()")
    assert card.get_attribute("data-frames") not in fetched
    slider = live(card).get_by_role("slider", name="Threshold")
    for target in (slider, card.get_by_role("button", name="one step up"), card.locator(".edumetrics-grip").first):
        target.evaluate("target => target.scrollIntoView({ block: 'center' })")
        box, before = target.bounding_box(), (slider.input_value(), page.evaluate("scrollY"))
        x, y = box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2
        swipe(page, (x, y), (x + 10, y - 120))
        assert (slider.input_value(), page.evaluate("scrollY") > before[1]) == (before[0], True)
    box = slider.bounding_box()
    swipe(page, (box["x"] + box["width"] / 2, box["y"] + 15), (box["x"], box["y"] + 15))
    expect(card).to_contain_text("At a threshold of 0 there are 444 true positives, 0 false neg")
    slider.press("ArrowRight")
    expect(card).to_contain_text("At a threshold of 0.005 there are")


def test_a_lab_says_that_it_is_loading_or_has_failed_and_tries_again(visit):
    page, held = visit("04-precision-and-recall"), []
    page.route("**/*.frames", lambda route: held.append(route))
    page.get_by_role("button", name="Just show me").click()
    card = page.locator(".edumetrics-lab:has([type=range])").first
    card.get_by_role("slider").press("Home")
    expect(card.get_by_text("Loading the lab")).to_be_visible()
    page.route("**/*.frames", lambda route: route.abort())  # for a request that has not been held yet
    for route in held:
        route.abort()
    expect(card).to_contain_text("could not be loaded")
    page.unroute("**/*.frames")
    card.get_by_role("slider").press("End")
    expect(card).to_contain_text("nothing was flagged")
    expect(card).not_to_contain_text("could not be loaded")
