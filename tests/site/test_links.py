"""Links to labs, the labs' own pages, and the gallery."""

import json

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.checks import serious_findings
from tests.site.reader import PHONE, live
from tests.sweeps import size

# Teachers have links and iframes with these names. Add to the list, and never remove a name.
LAB_NAMES = """
00-threshold 01-goal 01-learners 02-counts 02-goal 02-layouts 02-sorting 03-goal 03-prevalence 03-prevalence-2
04-fractions 04-goal 04-threshold 04-threshold-2 05-beta 05-goal 05-means 05-threshold 06-goal 06-pairs 06-roc-steps
06-separation 06-threshold 07-base-rate 07-goal 07-rarity 08-costs 08-goal 08-tuning 09-bins 09-goal 09-miscalibration
09-penalties 10-goal 10-model-comparison 10-sample-size 11-class-averages 11-goal 11-one-vs-rest 12-goal 12-logistic
12-naive-bayes 13-by-group 13-equalising 13-goal 14-cross-validation 14-goal 14-tree-depth 15-agreement 15-goal
15-judge 16-goal 16-negatives-kept 16-rows-per-patient 17-goal 17-many-labels 17-top-k
"""
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
FITS = "document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth"
FITS_BELOW_THE_TASK = """document.documentElement.scrollWidth <= innerWidth &&
  document.documentElement.scrollHeight - document.querySelector(".edumetrics-top").offsetTop <= innerHeight"""
SMALLEST_TEXT = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const panels = document.querySelectorAll(".edumetrics-picture > div > svg");
  return 9 * Math.min(...[...panels].map(svg => svg.getScreenCTM().a));
}"""


def lab_named(page, name):
    return page.locator(f'[data-lab="{name}"]')


def copied(page, button, said):
    button.tap()
    expect(page.locator("#share")).to_contain_text(said)
    return page.evaluate("navigator.clipboard.readText()")


def test_a_copied_link_and_its_iframe_open_the_lab_at_the_same_setting(visit, address):
    page = visit("09-calibration", unfolded=True, **PHONE, **CLIPBOARD)
    card = lab_named(page, "09-bins")
    live(card.locator("form")).get_by_role("radio", name="naive Bayes").tap()
    card.get_by_role("slider").fill("7")
    sentence = card.locator(".edumetrics-summary").inner_text()
    link = copied(page, card.get_by_role("button", name="Copy link"), "The link is copied.")
    assert link == f"{address}09-calibration.html#lab=09-bins&bins=7&model=naive_bayes"
    assert serious_findings(page, "#share") == []
    code = copied(page, page.get_by_role("button", name="Copy iframe code"), "The iframe code is copied.")

    student = visit("index", **PHONE)
    student.goto(link)
    expect(lab_named(student, "09-bins").locator(".edumetrics-summary")).to_have_text(sentence)
    expect(lab_named(student, "09-bins").get_by_role("slider")).to_be_in_viewport()
    student.goto(f"{address}glossary.html")
    student.evaluate("code => document.body.innerHTML = code", code)
    expect(student.frame_locator("iframe[title]").locator(".edumetrics-summary")).to_have_text(sentence)
    assert student.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("start", ["09-calibration.html#lab=09-bins&", "embed/09-bins.html#"])
def test_a_bad_link_opens_at_the_defaults_and_says_so(visit, address, start):
    page = visit("index")
    page.goto(f"{address}{start}")
    card = lab_named(page, "09-bins")
    sentence = live(card.locator("form")).locator(".edumetrics-summary").inner_text()
    for bad in [
        "bins=999",
        "bins=",
        "bins=0x7",
        "bins=7&bins=8",
        "bins=7&model=1",
        "__proto__=1",
        "bins=%",
        "<b>bold</b>",
    ]:
        page.goto(f"{address}{start}bins=7")
        expect(card.get_by_role("slider")).to_have_value("7")
        expect(card.locator(".link-problem")).to_be_empty()
        page.goto(f"{address}{start}{bad}")
        expect(card.locator(".link-problem")).to_contain_text("opens at its default settings")
        expect(card.locator(".edumetrics-summary")).to_have_text(sentence)
    expect(card.locator(".link-problem")).to_contain_text("<b>bold</b>")
    page.goto(f"{address}{start}bins=7.2")
    expect(card.locator(".link-problem")).to_contain_text("nearest step")
    expect(card.get_by_role("slider")).to_have_value("7")


def test_a_link_to_a_goal_keeps_the_learners_own_setting_until_they_move_it(visit, address):
    page = visit("03-accuracy", unfolded=True)
    slider = live(lab_named(page, "03-goal").locator("form")).get_by_role("slider")
    stored = "JSON.parse(localStorage['edumetrics-progress']).items['03-both-high']?.settings.threshold"
    assert page.evaluate(stored) is None
    slider.fill("0.9")
    page.goto(f"{address}03-accuracy.html#lab=03-goal&threshold=0.1")
    page.reload()
    expect(lab_named(page, "03-goal")).to_contain_text("At a threshold of 0.1 ")
    assert page.evaluate(stored) == 0.9
    slider.fill("0.2")
    assert page.evaluate(stored) == 0.2
    page.goto(f"{address}03-accuracy.html#lab=03-gone")
    expect(page.get_by_text("The link names a lab that is not on this page.")).to_be_in_viewport()


def test_every_lab_is_in_the_gallery_and_has_a_titled_page_that_shares_its_frames(site):
    def soup_of(name):
        return BeautifulSoup((site / name).read_text("utf-8"), "html.parser")

    cards = {card["data-lab"]: card for path in site.glob("[0-9]*.html") for card in soup_of(path).select("[data-lab]")}
    assert set(LAB_NAMES.split()) <= set(cards)
    gallery = soup_of("gallery.html")
    for name, card in cards.items():
        own_page = soup_of(f"embed/{name}.html")
        assert own_page.title.string == f"{card['data-title']} · edumetrics"
        assert own_page.form["data-frames"] == card.form["data-frames"]
        assert gallery.find(href=f"embed/{name}.html")
        assert gallery.find(href=f"{card['data-chapter']}.html#lab={name}")
        for control in json.loads(card["data-controls"]):
            assert control["name"] != "lab"
            assert len(set(options := control.get("options", []))) == len(options)


def test_the_gallerys_pictures_can_be_shown(visit):
    sizes = (
        "all => Promise.all(all.map(image => (image.loading = 'eager', image.decode().then(() => image.naturalWidth))))"
    )
    assert min(visit("gallery").locator(".gallery img").evaluate_all(sizes)) > 0


def test_a_labs_own_page_fits_its_iframe(visit, address):
    page = visit("index")
    for name in size(["02-goal", "06-threshold", "07-goal", "13-equalising"], LAB_NAMES.split()):
        page.goto(f"{address}embed/{name}.html")
        live(page.locator("form"))
        for width, height in [(800, 600), (760, 560), (390, 664), (1366, 768)]:
            page.set_viewport_size({"width": width, "height": height})
            # On a phone, a goal's task may have to scroll out of view, as it does in its chapter.
            page.wait_for_function(FITS_BELOW_THE_TASK if width == 390 and "goal" in name else FITS)
            assert page.evaluate(SMALLEST_TEXT) >= 11, (name, width)
    assert serious_findings(page, "html") == []
