import gzip
import json

import nbformat
import pytest
from playwright.sync_api import expect

from edumetrics.practice.content.drills import CHAPTER_TITLES, kinds_of
from tests.browser.checks import serious_findings
from tests.site.reader import PHONE
from tests.site.test_progress import KEY, VERSION_1, returning_with
from tests.sweeps import size
from tools.site.pages import write_chapter


def shown_question(site, card):
    """The question on the card, found in the site's files by its words and numbers."""
    bank = json.loads(gzip.decompress((site / "drills" / f"{card.get_attribute('data-kind')}.questions").read_bytes()))
    parts = "[data-part=story], [data-part=table] :is(th, td), [data-part=task], [data-part=answer] :is(span, th)"
    shown = card.locator(parts).all_text_contents()

    def words(question):
        options = [option["text"] for option in question["options"]]
        cells = [cell for row in question["table"] for cell in row]
        return [question["story"], *cells, question["task"], *options, *question["columns"], *question["rows"]]

    return next(question for question in bank if words(question) == shown)


def answer(site, card, correctly):
    """By keyboard. Returns the advice that a wrong answer should get."""
    question = shown_question(site, card)
    if options := question["options"]:
        option = next(option for option in options if option["right"] == correctly)
        card.locator("[data-part=answer] button").nth(options.index(option)).press("Enter")
        return option["why"]
    card.get_by_role("textbox").evaluate_all("all => all.forEach(box => box.value = '')")
    card.get_by_role("textbox").first.focus()
    for box in question["boxes"]:
        card.page.keyboard.insert_text(f"{box['right'] if correctly else box['mistakes'][0]['gives']:.4f}")
        card.page.keyboard.press("Enter")
    return question["boxes"][-1]["mistakes"][0]["advice"]


def go_to_question(card, number):
    card.get_by_role("button", name="Another question").press("Enter")
    expect(card).to_contain_text(f"Question {number} ")


@pytest.mark.parametrize("chapter", size(["02", "11"], list(CHAPTER_TITLES)))
def test_each_kind_can_be_answered_on_a_phone_without_python(site, visit, address, chapter):
    page, requests, seen = visit("index", **PHONE), [], set()
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{address}revision.html?chapter={chapter}")
    card = page.locator(".edumetrics-drill")
    expect(card).to_contain_text(f"Question 1 · chapter {chapter}")
    for number in range(len(kinds_of(chapter))):
        seen.add(card.get_attribute("data-kind"))
        answer(site, card, correctly=True)
        expect(card.get_by_role("status")).to_contain_text("Correct.")
        advice = answer(site, card, correctly=False)
        expect(card.get_by_role("status")).to_contain_text(advice)
        card.get_by_role("button", name="Show the solution").tap()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert number > 1 or serious_findings(page, "article") == []
        go_to_question(card, number + 2)
    assert seen == set(kinds_of(chapter))
    assert [url for url in requests if "/python/" in url] == []


def test_a_kind_that_went_wrong_returns_also_on_a_later_visit(site, visit):
    page = returning_with(visit("revision"), json.dumps(VERSION_1))
    card, listed = page.locator(".edumetrics-drill"), page.locator(".to-repeat li")
    expect(card).to_contain_text("Question 1 ")
    kind = card.get_attribute("data-kind")
    answer(site, card, correctly=False)
    answer(site, card, correctly=True)
    for number in (2, 3, 4):
        go_to_question(card, number)
    expect(card).to_have_attribute("data-kind", kind)
    page.reload()
    expect(card).to_have_attribute("data-kind", kind)
    expect(listed).to_have_text([f"Chapter {kind[:2]}: {kinds_of(kind[:2])[kind].title}"])
    answer(site, card, correctly=True)
    expect(listed).to_have_count(0)
    go_to_question(card, 2)
    card.get_by_role("button", name="Show the solution").click()
    expect(listed).to_have_count(1)
    assert json.loads(page.evaluate("key => localStorage[key]", KEY))["items"].items() > VERSION_1["items"].items()
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Clear my answers").click()
    expect(card).to_contain_text("Question 1 ")
    expect(listed).to_have_count(0)


def test_the_chosen_chapters_are_kept_and_a_failed_download_can_be_retried(visit):
    page = visit("index")
    page.locator("article").get_by_role("link", name="revision page").click()
    card = page.locator(".edumetrics-drill")
    expect(card).to_contain_text("Question 1 ")
    page.get_by_text("Choose chapters: all").press("Enter")
    page.get_by_role("checkbox", name="09 · Calibration").press("Space")
    expect(card).to_contain_text("Question 2 · chapter 09")
    page.route("**/*.questions", lambda route: route.abort())
    page.reload()
    expect(card).to_contain_text("could not be loaded")
    page.unroute("**/*.questions")
    go_to_question(card, 1)
    expect(card).to_contain_text("chapter 09")


def test_each_download_is_small(site):
    sizes = [path.stat().st_size for path in site.glob("drills/*")]
    assert len(sizes) == sum(len(kinds_of(chapter)) for chapter in CHAPTER_TITLES)
    assert max(sizes) < 40_000


def test_a_chapters_drill_becomes_a_link_to_the_revision_page(tmp_path):
    source = 'from edumetrics import practice\npractice.drill("04")'
    cell = nbformat.v4.new_code_cell(source, metadata={"tags": ["drill", "notebook-only"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "04-example.ipynb")
    write_chapter(tmp_path / "04-example.ipynb", tmp_path, tmp_path, binder=None)
    assert 'href="revision.html?chapter=04"' in (tmp_path / "04-example.md").read_text("utf-8")
