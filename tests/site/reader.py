"""What the site's tests share: a phone, and a thumb to use it with."""

import pytest
from playwright.sync_api import expect

from tools.notebooks import chapters

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
every_chapter = pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)


def card_of(page, name):
    return page.locator(f'[data-item="{name}"]')


def live(card):
    card.scroll_into_view_if_needed()
    expect(card).to_contain_class("live")
    return card


def set_by_thumb(card, name, control, value):
    """A tap near the place on the track, and then − or + until it is right."""
    field, wanted = card.locator(f"[name={name}]"), control.positions.index(value)
    if field.count() > 1:
        return field.nth(wanted).tap()
    row = field.locator("xpath=../..")
    track = row.locator(".edumetrics-track")
    track.tap(position={"x": 8 + (track.bounding_box()["width"] - 16) * wanted / (len(control.positions) - 1), "y": 15})
    for _ in range(12):
        if (now := float(field.input_value())) == pytest.approx(value):
            return None
        row.get_by_role("button", name="one step up" if now < value else "one step down").tap()
    raise AssertionError(f"{name} did not reach {value}")


def answer(card, typed):
    card.get_by_role("textbox", name="Your answer").fill(typed)
    card.get_by_role("button", name="Check", exact=True).click()
    return card.locator(".typed [role=status]")


def editor_in(card, press="click"):
    """CodeMirror, which replaces the plain box when the learner enters it."""
    if not card.locator(".coded").is_visible():
        getattr(card.locator("summary"), press)()
    if not card.locator(".cm-content").count():
        getattr(card.locator("textarea"), press)()
    expect(card.locator("textarea")).to_be_hidden()
    return card.get_by_role("textbox", name="Your Python code")


def start_code(card, code, press="click"):
    editor_in(card, press).press("ControlOrMeta+a")
    card.page.keyboard.insert_text(code)
    expect(card.locator("textarea")).to_have_value(code)
    getattr(card.get_by_role("button", name="Run and check"), press)()


def run_code(card, code, press="click"):
    start_code(card, code, press)
    expect(card.locator("[aria-busy]")).to_have_count(0, timeout=90_000)
    return card.locator(".coded [role=status]")
