import re
import tomllib
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from edumetrics.cli import reference_pages
from tests.browser.checks import serious_findings
from tests.site.reader import PHONE, every_chapter
from tests.sweeps import size
from tools.notebooks import chapters, course_notebooks
from tools.site import pages
from tools.site.build import ROOT
from tools.site.markup import render

DOCS = [path.stem for path in sorted(ROOT.glob("docs/*.md"))]
OTHER_PAGES = ["index", "install", "revision", "gallery", "saving", "search", *DOCS]
ALL_PAGES = [*(path.stem for path in chapters()), *OTHER_PAGES]


def soup_of(page):
    return BeautifulSoup(page.read_text("utf-8"), "html.parser")


def test_every_link_leads_somewhere_and_nothing_loads_from_another_host(site):
    soups = {path.name: soup_of(path) for path in site.glob("*.html")}
    assert set(soups) == {f"{name}.html" for name in ALL_PAGES}
    for name, soup in soups.items():
        assert soup.select("link[rel=icon]")
        for tag in soup.select("[href], [src], [data-frames]"):
            link = urlsplit(tag.get("href") or tag.get("src") or tag.get("data-frames", ""))
            if link.scheme or link.netloc:
                assert tag.name == "a" or link.scheme == "data", (name, link)
                continue
            assert not link.path.startswith("/"), (name, link)
            assert (site / unquote(link.path or name)).is_file(), (name, link)
            assert not link.fragment or soups[link.path or name].find(id=unquote(link.fragment)), (name, link)


@every_chapter
def test_a_page_offers_its_notebook_and_draws_its_formulas(site, path):
    soup = soup_of(site / f"{path.stem}.html")
    assert (site / soup.select_one("article a[download]")["href"]).read_bytes() == path.read_bytes()
    assert soup.select_one("article a[href*=mybinder]")["href"].endswith(
        f"ada/course/HEAD?urlpath=lab/tree/notebooks/{path.name}"
    )
    assert len(soup.select("div.formula:has(svg)")) == path.read_text("utf-8").count("$$") // 2
    assert not re.search(r"\$\$|\\(frac|text)|Error displaying|Run this cell", soup.article.get_text())


@every_chapter
def test_a_chapter_with_all_its_labs_is_under_a_megabyte(site, path):
    soup = soup_of(page := site / f"{path.stem}.html")
    loaded = soup.select("link, [src], form[data-frames]")  # on a phone. test_one_screen.py also measures a laptop
    files = [tag.get("href") or tag.get("src") or tag["data-frames"] for tag in loaded]
    assert page.stat().st_size + sum((site / name).stat().st_size for name in set(files)) <= 1_000_000


def test_python_is_under_15_megabytes_and_the_sites_tools_are_not_the_learners(site):
    assert sum(path.stat().st_size for path in site.glob("python/*")) <= 15_000_000
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert not set(project["dependencies"]) & set(project["optional-dependencies"]["site"])


def test_the_install_steps_name_the_wheel_on_offer_which_holds_the_chapters(site):
    soup = soup_of(site / "install.html")
    wheel, notebooks = (site / link["href"] for link in soup.select("article a[download]"))
    assert f"pip install {wheel.name}\n" in soup.pre.get_text()
    for path in [*course_notebooks(), *reference_pages()]:
        for archive, folder in [(wheel, "edumetrics/notebooks/"), (notebooks, "")]:
            with ZipFile(archive) as files:
                assert files.read(folder + path.name) == path.read_bytes()
    assert not [page.name for page in site.glob("*.html") if "REPOSITORY_URL" in page.read_text("utf-8")]


def test_the_build_refuses_a_picture_with_no_alternative_text():
    with pytest.raises(ValueError, match="no alternative text"):
        pages.saved({"data": {"image/png": "", "text/plain": "<Figure>"}})


def test_binder_is_not_offered_without_an_address():
    assert "Binder" not in render("notebook_links.html", file=chapters()[0].name, binder=None)


def open_everything(page):
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    return page


@pytest.mark.parametrize("name", ALL_PAGES)
def test_a_page_fits_a_phone(visit, name):
    page = open_everything(visit(name, unfolded=True, **PHONE))
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@pytest.mark.parametrize(
    "name", size(["index", "saving", "search", "reference", "03-accuracy", "12-your-own-model"], ALL_PAGES)
)
@pytest.mark.parametrize("options", [{"color_scheme": "dark"}, PHONE], ids=["dark", "phone"])
def test_a_page_passes_axe(visit, name, options):
    page = open_everything(visit(name, unfolded=True, **options))
    assert serious_findings(page, "html") == []
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_a_guess_a_quiz_and_a_solution_work_by_keyboard_and_then_pass_axe(visit):
    page = visit("03-accuracy")
    guess, quiz = page.locator(".guess"), page.locator(".quiz").first
    for refused in ("", "9999"):
        guess.get_by_role("textbox").fill(refused)
        page.keyboard.press("Enter")
        expect(guess).not_to_contain_text("The answer")
    guess.get_by_role("textbox").fill("400")
    page.keyboard.press("Enter")
    expect(guess).to_contain_text("You guessed 400The answer 23")
    quiz.get_by_role("button").first.press("Enter")
    expect(quiz).to_contain_text("Not A. It might find all of the frauds, or none of them.")
    folded = page.locator(".solution details", has_text="Solution").first
    expect(folded.locator("pre")).to_be_hidden()
    folded.locator("summary").press("Enter")
    expect(folded.locator("pre")).to_be_visible()
    assert serious_findings(page, "article") == []


def test_a_double_tap_at_the_bottom_of_the_screen_chooses_one_option(visit):
    page = visit("03-accuracy", unfolded=True, **PHONE)
    quiz = page.locator(".quiz").first
    option = quiz.get_by_role("button").first
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    option.evaluate("option => option.scrollIntoView({ block: 'end' })")
    box = option.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 50, box["y"] + box["height"] / 2)
        expect(quiz.get_by_role("status")).to_contain_text("Not A.")
        page.clock.run_for(300)
        assert option.bounding_box() == box
    page.clock.run_for(300)
    expect(quiz.get_by_role("status")).to_be_in_viewport(ratio=0.9)


def test_the_reference_keeps_function_names_whole_on_a_laptop(visit):
    page = visit("reference", viewport={"width": 1280, "height": 720})
    broken_names = """all => all.filter(word => word.textContent.includes("_") && word.getClientRects().length > 1)"""
    assert page.locator("td code span").count() > 20
    assert page.locator("td code span").evaluate_all(broken_names) == []
    assert page.locator(".table").evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")


def test_a_skipped_guess_shows_only_the_truth(visit):
    expect(visit("03-accuracy", unfolded=True).locator(".guess .edumetrics-bar")).to_have_text(["The answer 23"])


def test_without_javascript_the_pictures_and_formulas_remain(visit):
    page = visit("06-roc-and-auc", java_script_enabled=False)
    for card in page.locator(".edumetrics-lab").all():
        expect(card.get_by_role("img").first).to_be_visible()
        expect(card.get_by_role("slider")).to_have_count(0)
    expect(page.locator("div.formula svg").first).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_reference_prints_whole_on_two_sheets(visit, paper):
    page = visit("reference")
    assert 1 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) <= 2
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 900})  # narrower than either sheet
    assert page.locator("td").evaluate_all("all => all.every(cell => cell.getBoundingClientRect().right <= 680)")


def test_the_phones_menu_searches_and_a_result_opens_at_the_word(visit):
    page = visit("index", **PHONE)
    page.get_by_role("button", name="Chapters").tap()
    page.get_by_role("searchbox").fill("isotonic")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="09 · Calibration").tap()
    expect(page.locator("mark").first).to_have_text(re.compile("isotonic", re.IGNORECASE))
    expect(page.locator("mark").first).to_be_in_viewport()


def test_search_gives_away_no_answers(site, visit, address):
    page = visit("index")
    for word in ("best_so_far", "Okafor"):  # one only in solutions, and one in a question too
        assert word in (site / ("03-accuracy.html" if "_" in word else "answer-key.html")).read_text("utf-8")
        page.goto(f"{address}search.html?q={word}")
        expect(page.locator(".search-summary")).to_contain_text(re.compile("finished|did not match"))
        expect(page.locator("#search-results li")).to_have_count(int(word == "Okafor"))
