"""The glossary's page, the terms that are marked in the chapters, and the search for a definition."""

from collections import Counter

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.checks import serious_findings
from tests.site.reader import PHONE, every_chapter
from tools.glossary import entries

CHAPTER = "06-roc-and-auc"
NO_TERMS_IN = "h1, h2, h3, code, pre, table, a, .formula, .card, .output, .solution"
FIRST_RESULTS = """queries => queries.map((query) => {
  const [words, ...terms] = Search._parseQuery(query);
  return Search._performSearch(words, ...terms).pop()[1];
})"""


def soup_of(site, name):
    return BeautifulSoup((site / f"{name}.html").read_text("utf-8"), "html.parser")


@every_chapter
def test_terms_are_marked_in_prose_once_a_section_and_never_before_the_guess(site, path):
    soup = soup_of(site, path.stem)
    terms = soup.select("a.term")
    assert terms or path.stem.startswith("00")
    assert soup.select(f":is({NO_TERMS_IN}) .term") == []
    assert soup.select_one(".term, .guess") not in terms
    assert max(Counter((id(term.find_parent("section")), term["href"]) for term in terms).values(), default=1) == 1
    assert max(Counter(id(term.find_parent("p")) for term in terms).values(), default=1) <= 2
    definitions = {template["id"] for template in soup.select("template[id]")}
    assert {term["href"].replace("glossary.html#", "definition-of-") for term in terms} == definitions


def test_a_word_is_not_marked_in_its_everyday_sense_or_as_part_of_a_longer_term(site):
    fairness, roc = soup_of(site, "13-groups"), soup_of(site, CHAPTER)
    assert fairness.select(".term[href$='#discrimination'], .term[href$='#support']") == []
    assert roc.select(".term[href$='#false-positive-rate']")
    for term in roc.select(".term[href$='#false-positive']"):
        assert not str(term.next_sibling).startswith(" rate")


@pytest.mark.parametrize("options", [PHONE, {"color_scheme": "dark"}], ids=["phone", "dark"])
def test_every_definition_opens_within_the_screen(visit, options):
    page = visit(CHAPTER, unfolded=True, **options)
    fits = """term => {
      term.click();
      const { left, right, top, bottom } = document.querySelector(".definition").getBoundingClientRect();
      const isBelowTheTerm = top >= term.getBoundingClientRect().bottom;
      const fitsAcross = left >= 0 && right <= document.documentElement.clientWidth;
      return isBelowTheTerm && fitsAcross && top >= 0 && bottom <= innerHeight;
    }"""
    assert all(page.locator(".term").evaluate_all(f"terms => terms.map({fits})"))
    expect(page.locator(".definition")).to_have_count(1)
    assert serious_findings(page, "p:has(.term)") == []


def test_a_definition_by_tap(visit):
    page = visit(CHAPTER, unfolded=True, **PHONE)
    term, definition = page.locator(".term[href$='#recall']").first, page.locator(".definition")
    term.tap()
    expect(definition).to_contain_text("actual positives")
    page.locator("h1").tap()
    expect(definition).to_have_count(0)
    term.tap()
    definition.get_by_role("link").tap()
    expect(page.get_by_role("heading", name="Recall", exact=True)).to_be_in_viewport()
    page.locator("#recall").get_by_role("link").last.tap()
    expect(page.locator(":target > h2")).to_be_in_viewport()
    assert "04-precision-and-recall.html#" in page.url


def test_a_definition_by_keyboard(visit):
    page = visit(CHAPTER, unfolded=True)
    term, definition = page.locator(".term").first, page.locator(".definition")
    for key in ("Enter", "Space"):
        term.press(key)
        expect(term).to_have_attribute("aria-expanded", "true")
        page.keyboard.press("Tab")
        expect(definition.get_by_role("link")).to_be_focused()
        page.keyboard.press("Escape")
        expect(definition).to_have_count(0)
        expect(term).to_be_focused()


def test_the_glossary_is_in_the_menu_and_has_an_index_of_letters(visit):
    page = visit("index")
    page.locator("#menu").get_by_role("link", name="Glossary").click()
    expect(page.locator(".letters a")).to_have_text(sorted({entry.names[0][0].upper() for entry in entries()}))
    page.locator(".letters").get_by_role("link", name="S").click()
    expect(page.locator(":target > h2")).to_contain_text("S")
    expect(page.locator(":target > h2")).to_be_in_viewport()


def test_a_search_for_any_name_finds_its_definition_first(visit, address):
    page = visit("index")
    for query, heading in {"type II error": "False negative", "F-score": "F1 score", "f scores": "F1 score"}.items():
        page.goto(f"{address}search.html?q={query}")
        expect(page.locator("#search-results li a").first).to_have_text(f"Glossary > {heading}")
    wanted = {name: f"Glossary > {entry.names[0]}" for entry in entries() for name in entry.names}
    assert dict(zip(wanted, page.evaluate(FIRST_RESULTS, list(wanted)), strict=True)) == wanted
    page.locator("#search-results li a").first.click()
    expect(page.get_by_role("heading", name="F1 score")).to_be_in_viewport()
