import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.site.reader import answer, card_of, live

KEY = "edumetrics-progress"
VERSION_1 = {  # as learners' browsers hold it: never edit this, and add each later version beside it
    "version": 1,
    "items": {
        "03-brochure": {"guess": 400, "done": True},
        "03-both-high": {"settings": {"threshold": 0.3}, "done": False},
        "03-parts": {"typed": "170/200", "checked": True, "done": True},
        "03-balanced": {"code": "x = 1", "feedback": {"verdict": "Not yet", "text": "Try `tp`."}, "done": False},
        "03-fraud": {"letter": "A", "done": False},
    },
}
# What the first release's pages stored. They also marked an exercise's starter code as correct.
FIRST_RELEASE = Path(__file__).with_name("first_release_answers.json").read_text("utf-8")


def returning_with(page, stored):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, stored])
    page.reload()
    return page


def test_version_1_opens_whole_and_can_be_cleared(visit):
    page = returning_with(visit("03-accuracy"), json.dumps(VERSION_1))
    for said in ["You guessed 400", "Not A.", "Correct.", "Not yet. Try tp."]:
        expect(page.locator("article")).to_contain_text(said)
    expect(page.locator("[data-item='03-balanced'] textarea")).to_have_value("x = 1")
    expect(live(page.locator(".goal form")).get_by_role("slider")).to_have_value("0.3")
    page.get_by_role("link", name="edumetrics", exact=True).click()
    expect(page.locator("#the-map .progress")).to_have_text(["2/8"])
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Clear my answers").click()
    expect(page.locator(".progress")).to_have_count(0)
    assert page.evaluate("localStorage.length") == 0


def test_what_the_first_release_stored_still_opens(visit, address):
    page = returning_with(visit("03-accuracy"), FIRST_RELEASE)
    for name, said in {
        "03-brochure": "You guessed 400",
        "03-parts": "Correct.",
        "03-four-models": "Not yet.",
        "03-fraud": "Not A.",
    }.items():
        expect(card_of(page, name)).to_contain_text(said)
    expect(card_of(page, "03-four-models").locator("textarea")).to_have_value("x = 1")
    expect(card_of(page, "03-balanced").get_by_role("status")).to_be_empty()
    expect(live(page.locator(".goal form")).get_by_role("slider")).to_have_value("0.3")
    page.goto(f"{address}12-your-own-model.html")
    expect(page.locator(".essay")).to_be_visible()
    expect(page.locator(".essay")).to_have_value("Use the forest, at £10 a mistake.")
    assert page.evaluate("key => localStorage.getItem(key)", KEY) == FIRST_RELEASE


@pytest.mark.parametrize("stored", ['{"version": 2, "items": {}}', '{"version": 1, "ite'])
def test_what_cannot_be_read_is_not_overwritten_and_the_page_works(visit, stored):
    page = returning_with(visit("03-accuracy"), stored)
    page.get_by_role("button", name="Just show me").click()
    expect(answer(page.locator("[data-item='03-parts']"), "0.85")).to_contain_text("Correct.")
    expect(page.locator("#unsaved")).to_contain_text("Your answers are not being kept.")
    assert page.evaluate("key => localStorage.getItem(key)", KEY) == stored


def test_two_tabs_keep_each_others_answers(visit, address):
    one = visit("03-accuracy")
    other = one.context.new_page()
    other.goto(f"{address}04-precision-and-recall.html")
    for page in (one, other):
        page.get_by_role("button", name="Just show me").click()
    expect(one.locator("#menu .progress")).to_have_count(2)


def test_each_guess_folds_what_follows_until_it_is_skipped_or_linked_past(visit, address):
    page = visit("07-rare-positives")
    counting, end = (page.get_by_role("heading", name=name) for name in ("Count people", "What to remember"))
    expect(counting).to_be_hidden()
    page.get_by_role("button", name="Just show me").click()
    expect(page.locator(".edumetrics-bar")).to_have_count(1)
    expect(counting).to_be_visible()
    expect(end).to_be_hidden()
    page.goto(f"{address}07-rare-positives.html#what-to-remember")
    expect(end).to_be_in_viewport()
    expect(page.get_by_role("button", name="Check my guess")).to_have_count(1)
