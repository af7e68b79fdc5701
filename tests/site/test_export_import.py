import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.checks import serious_findings
from tests.site.reader import PHONE
from tests.site.test_progress import FIRST_RELEASE, KEY, returning_with


def stored_text(page):
    return page.evaluate("key => localStorage.getItem(key)", KEY)


def items_in(page):
    return json.loads(stored_text(page))["items"]


def with_items(page, items):
    return returning_with(page, json.dumps({"version": 1, "items": items}))


def file_with(items, **changes):
    return json.dumps({"format": "edumetrics-answers", "version": 1, "items": items, **changes}).encode()


def import_file(page, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import answers").tap()
    chooser.value.set_files({"name": "answers.json", "mimeType": "application/json", "buffer": content})
    return page.locator("#answers-file [role=status]")


def test_every_kind_of_answer_moves_to_another_browser(visit):
    revision = {"drill-04-recall": {"repeat": True, "done": False}, "revision": {"chapters": ["04"], "done": False}}
    items = json.loads(FIRST_RELEASE)["items"] | revision
    phone, laptop = with_items(visit("saving", **PHONE), items), visit("saving", has_touch=True)
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Export my answers").tap()
    for _ in range(2):
        expect(import_file(laptop, Path(download.value.path()).read_bytes())).to_contain_text("The file is imported.")
        assert items_in(laptop) == items
    expect(laptop.locator("#menu .progress")).to_have_count(2)


def test_an_answer_is_replaced_only_when_the_learner_says_so(visit):
    correct = {"verdict": "Correct", "text": ""}
    in_browser = {
        "03-balanced": {"code": "<b>mine</b>", "feedback": correct, "done": True},
        "03-parts": {"typed": "0.8", "checked": True, "done": False},
        "03-brochure": {"guess": 400, "done": True},
    }
    in_file = {
        "03-balanced": {"code": "theirs", "done": False},
        "03-parts": {"typed": "", "checked": False, "code": "accuracy = 0.85", "feedback": correct, "done": True},
        "03-brochure": {"guess": None, "done": True},
    }
    both = in_browser | {"03-parts": in_file["03-parts"] | {"typed": "0.8", "checked": True}}
    page = with_items(visit("saving", **PHONE), in_browser)
    for button, said, expected in [
        ("Cancel", "Nothing was changed.", in_browser),
        ("Keep this browser's", "No answer in this browser was replaced.", both),
        ("Replace them", "replaced 1 answer in", both | {"03-balanced": {"code": "theirs", "done": True}}),
    ]:
        before, status = stored_text(page), import_file(page, file_with(in_file))
        expect(page.get_by_role("dialog").locator("samp")).to_have_text(["<b>mine</b>", "theirs"])
        assert (stored_text(page), serious_findings(page, "dialog")) == (before, [])
        page.get_by_role("button", name=button).tap()
        expect(status).to_contain_text(said)
        assert items_in(page) == expected


def test_a_damaged_or_foreign_file_changes_nothing(visit):
    page, good = returning_with(visit("saving", **PHONE), FIRST_RELEASE), {"04-new": {"typed": "abc", "done": True}}
    bad_items = [None, [], {"done": "yes"}, {"guess": "400"}, {"feedback": {}}, {"settings": {"a": None}}, {"cod": ""}]
    for content in [
        b"",
        b"null",
        b'{"cells": []}',
        file_with(good)[:-5],
        file_with(good).replace(b"abc", b"a\xffc"),
        file_with(good, version=2),
        file_with([]),
        file_with(good | {"__proto__": {"done": True}}),
        *(file_with(good | {"04-other": item}) for item in bad_items),
    ]:
        page.locator("#answers-file [role=status]").evaluate("status => status.replaceChildren()")
        expect(import_file(page, content)).to_contain_text("Nothing was changed. This ")
        assert stored_text(page) == FIRST_RELEASE
    returning_with(page, unknown := '{"version": 2, "items": {}}')
    expect(import_file(page, file_with(good))).to_contain_text("Nothing was changed.")
    assert stored_text(page) == unknown
