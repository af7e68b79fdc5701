import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_findings
from tools.jupyter import run_all


@pytest.fixture
def cards(server, page):
    server.open(page, "03-accuracy.ipynb")
    run_all(page)
    guess, quiz = page.locator(".edumetrics-guess"), page.locator(".edumetrics-quiz").first
    expect(guess).to_contain_text("How many of the patients did it find?")
    expect(guess).not_to_contain_text("23")
    return guess, quiz


def test_by_mouse(page, cards):
    guess, quiz = cards
    guess.get_by_role("textbox").fill("400")
    guess.get_by_role("button", name="Lock it in").click()
    expect(guess).to_contain_text("You guessed 400The truth 23")
    quiz.get_by_role("button", name=re.compile("^A ")).click()
    expect(quiz).to_contain_text("Not A. It could catch all of them or none.")
    quiz.get_by_role("button", name=re.compile("^B ")).click()
    expect(quiz).to_contain_text("Correct: B.")
    assert serious_findings(page, ".edumetrics-guess, .edumetrics-quiz") == []


def test_enter_locks_in_what_was_last_typed_and_leaving_the_box_does_not(page, cards):
    guess, _ = cards
    entry = guess.get_by_role("textbox")
    entry.fill("9999")
    entry.press("Enter")
    expect(guess).to_contain_text("Not locked in.")
    entry.fill("400")
    entry.blur()
    entry.fill("")
    entry.press_sequentially("350")
    page.keyboard.press("Enter")
    expect(guess).to_contain_text("You guessed 350The truth 23")


def tab_into(page, card):
    """From the card's own code cell, by keys alone."""
    card.evaluate("card => card.closest('.jp-Cell').focus()")
    for _ in range(15):
        page.keyboard.press("Tab")
        if card.evaluate("card => card.contains(document.activeElement)"):
            return
    pytest.fail("Tab never reached the card")


def test_by_keyboard(page, cards):
    guess, quiz = cards
    tab_into(page, guess)
    page.keyboard.type("350")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(guess).to_contain_text("You guessed 350The truth 23")
    tab_into(page, quiz)
    page.keyboard.press("Enter")
    expect(quiz).to_contain_text("Not A.")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(quiz).to_contain_text("Correct: B.")
