"""Every lab shows its controls, its pictures and its message together, on a phone and on a laptop."""

from playwright.sync_api import expect

from tests.browser.checks import swipe
from tests.site.reader import every_chapter, live

PHONE, LAPTOP = {"width": 390, "height": 664}, {"width": 1366, "height": 768}
TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
# A goal's message gives the numbers that the goal needs, so its sentence may be lower on the page.
MISFITS = """labs => labs.flatMap((lab, number) => {
  const box = name => lab.querySelector(`.edumetrics-${name}`).getBoundingClientRect();
  const message = box("goal").height ? "goal" : "summary";
  const parts = ["controls", "picture", "buttons", message].map(box);
  const { clientWidth, clientHeight } = document.documentElement;
  const height = Math.max(...parts.map(part => part.bottom)) - box("controls").top;
  const panels = [...lab.querySelectorAll(".edumetrics-picture > div > svg")];
  const textSize = 9 * Math.min(...panels.map(svg => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width));
  const targets = [...lab.querySelectorAll("button, label, .edumetrics-track")]
    .map(each => each.getBoundingClientRect());
  return [
    height > clientHeight && `${height} pixels high`,
    parts.some(part => part.left < 0 || part.right > clientWidth + 0.5) && "too wide",
    textSize < 11.9 && `text of ${textSize} pixels`,
    targets.some(target => target.height > 0 && Math.min(target.width, target.height) < 34) && "a small touch target",
  ].filter(Boolean).map(fault => `lab ${number + 1}: ${fault}`);
})"""


@every_chapter
def test_every_lab_fits_both_screens_and_the_page_is_under_a_megabyte(visit, site, path):
    page = visit(path.stem, unfolded=True, viewport=PHONE)
    labs = page.locator(".edumetrics-lab")
    for screen, phone_pictures in [(PHONE, labs.count()), (LAPTOP, 0)]:
        page.set_viewport_size(screen)
        expect(page.locator(".edumetrics-phone")).to_have_count(phone_pictures)
        assert labs.evaluate_all(MISFITS) == [], screen
        frames = labs.evaluate_all("labs => labs.map(lab => lab.dataset.frames)")
        fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.name.split('/').slice(-2))")
        files = {f"{path.stem}.html", *frames, *(f"{folder}/{name}" for folder, name in fetched if folder == "_static")}
        assert sum((site / name).stat().st_size for name in files) <= 1_000_000, screen


def test_a_sliders_focus_ring_crosses_no_label(visit):
    card = live(visit("01-classifiers", unfolded=True, **TOUCH).locator(".edumetrics-lab").first)
    first, second = card.get_by_role("slider").all()[:2]
    labels = [card.get_by_text(each.get_attribute("aria-label"), exact=True) for each in (first, second)]
    above, ring, below = (each.bounding_box() for each in (labels[0], first, labels[1]))
    assert above["y"] + above["height"] <= ring["y"] + 1
    assert ring["y"] + ring["height"] <= below["y"]


def test_a_lab_keeps_its_setting_when_it_changes_layout(visit):
    page = visit("00-start-here", **TOUCH)
    card = live(page.locator(".edumetrics-lab"))
    card.get_by_role("slider").fill("0.2")
    for screen, phone_pictures in [(LAPTOP, 0), (PHONE, 1)]:
        page.set_viewport_size(screen)
        expect(card.locator(".edumetrics-phone")).to_have_count(phone_pictures)
        expect(card.locator(".edumetrics-picture")).to_contain_text("Flagged if score ≥ 0.2")


def test_the_controls_stay_in_view_if_the_lab_is_taller_than_the_screen(visit):
    page = visit("04-precision-and-recall", unfolded=True, **TOUCH)
    card = live(page.locator(".edumetrics-lab").nth(1))
    expect(card.locator(".edumetrics-top")).to_have_css("position", "relative")
    page.set_viewport_size({"width": 390, "height": 400})
    expect(card.locator(".edumetrics-top")).to_have_css("position", "sticky")
    card.locator(".edumetrics-summary").evaluate("sentence => sentence.scrollIntoView({ block: 'end' })")
    expect(card.get_by_role("slider")).to_be_in_viewport()


def test_a_finger_can_drag_a_slider_with_many_steps_to_a_round_value(visit):
    page = visit("07-rare-positives", unfolded=True, **TOUCH)
    slider = live(page.locator(".edumetrics-lab").first).get_by_role("slider", name="False positive rate")
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    x, y = box["x"] + 8 + (box["width"] - 16) / 50, box["y"] + box["height"] / 2
    for miss in (-1, 1):  # pixels
        swipe(page, (x + 60, y), (x + miss, y))
        expect(slider).to_have_value("1")


def test_in_full_screen_on_a_phone_the_buttons_cover_nothing(visit):
    card = live(visit("06-roc-and-auc", unfolded=True, **TOUCH).locator(".goal .edumetrics-lab"))
    card.get_by_role("button", name="Full screen").tap()
    expect(card).to_contain_class("edumetrics-large")
    picture, buttons = (card.locator(f".edumetrics-{part}").bounding_box() for part in ("picture", "buttons"))
    assert buttons["y"] >= picture["y"] + picture["height"]
