import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_findings
from tools.glossary import entries
from tools.jupyter import run_all, save_and_reload, write


@pytest.fixture
def cards(server, page):
    cells = 'from edumetrics import practice\npractice.guess("03-brochure")', 'practice.quiz("03-fraud")'
    server.open(page, write(server.folder, *cells, 'practice.guess("05-winner")'))
    run_all(page)
    guess, quiz = page.locator(".edumetrics-guess").first, page.locator(".edumetrics-quiz").first
    expect(guess).to_contain_text("How many of the patients did it find?")
    expect(guess).not_to_contain_text("23")
    return guess, quiz


def test_by_mouse(page, cards):
    guess, quiz = cards
    guess.get_by_role("textbox").fill("400")
    guess.get_by_role("button", name="Check my guess").click()
    expect(guess).to_contain_text("You guessed 400The answer 23")
    quiz.get_by_role("button", name=re.compile("^A ")).click()
    expect(quiz).to_contain_text("Not A. It might find all of the frauds, or none of them.")
    quiz.get_by_role("button", name=re.compile("^B ")).click()
    expect(quiz).to_contain_text("Correct: B.")
    assert serious_findings(page, ".edumetrics-guess, .edumetrics-quiz") == []

    save_and_reload(page)
    expect(guess).to_contain_text("You guessed 400The answer 23")
    expect(quiz).to_contain_text("Correct: B.")


def test_a_guess_is_revealed_only_by_committing_or_asking_and_needs_no_kernel(page, cards):
    (skipped, quiz), guess = cards, page.locator(".edumetrics-guess").last
    expect(guess).to_be_visible()
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    for typed in ("", "many", "0.5", "3,501", "-1", "3,5"):
        guess.get_by_role("textbox").fill(typed)
        guess.get_by_role("button", name="Check my guess").click()
        expect(guess.get_by_role("status")).to_have_text(
            "That guess cannot be used. Type a whole number from 0 to 3,500."
        )
    guess.get_by_role("textbox").fill("1,200")
    guess.get_by_role("button", name="Check my guess").click()
    expect(guess).to_contain_text("You guessed 1,200The answer 3,500")
    skipped.get_by_role("button", name="Just show me").click()
    expect(skipped.locator(".edumetrics-bar")).to_have_text(["The answer 23"])
    quiz.get_by_role("button", name=re.compile("^B ")).click()
    expect(quiz).to_contain_text("Correct: B.")


def test_enter_locks_in_what_was_last_typed_and_leaving_the_box_does_not(page, cards):
    guess, _ = cards
    entry = guess.get_by_role("textbox")
    entry.fill("9999")
    entry.press("Enter")
    expect(guess).to_contain_text("That guess cannot be used.")
    entry.fill("400")
    entry.blur()
    entry.fill("")
    entry.press_sequentially("350")
    page.keyboard.press("Enter")
    expect(guess).to_contain_text("You guessed 350The answer 23")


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
    expect(guess).to_contain_text("You guessed 350The answer 23")
    tab_into(page, quiz)
    page.keyboard.press("Enter")
    expect(quiz).to_contain_text("Not A.")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(quiz).to_contain_text("Correct: B.")


def test_the_glossary_opens_as_a_page_and_links_back_to_a_section(server, page):
    server.open(page, "05-f1-and-the-mean.ipynb")
    page.get_by_role("link", name="glossary").last.click()
    glossary = page.locator(".jp-MarkdownViewer")
    expect(glossary.get_by_role("heading", name="False negative rate")).to_be_attached()
    link = glossary.locator("h2:has-text('False negative rate') ~ p a").first
    (section,) = (entry.section for entry in entries() if entry.names[0] == "False negative rate")
    link.click()
    expect(page.locator(".jp-Notebook").get_by_role("heading", name=section.replace("-", " "))).to_be_in_viewport()
