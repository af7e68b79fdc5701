import random
import re
import tomllib
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from edumetrics import practice
from tests.browser.checks import assert_shows, serious_findings
from tools.badge import launch_url
from tools.notebooks import chapters, count_labs
from tools.site import pages
from tools.site.build import ROOT, build
from tools.site.serving import serving

pytestmark = pytest.mark.slow
every_chapter = pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
OTHER_PAGES = ["index", "install", "search", *(path.stem for path in sorted(ROOT.glob("docs/*.md")))]
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("host") / "course", launch_url("https://github.com/ada/course"))
    return folder


@pytest.fixture(scope="module")
def address(site):
    with serving(site) as running:
        yield running


@pytest.fixture
def visit(browser, address):
    """Opens a page. The test fails on a script error, a missing file, or a request for anything outside the site."""
    faults, opened = [], []

    def guard(route):
        if route.request.url.startswith(address):
            return route.continue_()
        faults.append(route.request.url)
        return route.abort()

    def visit(name, **options):
        opened.append(page := browser.new_page(**options))
        page.route("**/*", guard)
        page.on("pageerror", faults.append)
        page.on("response", lambda response: response.ok or faults.append(response.url))
        page.goto(f"{address}{name}.html")
        return page

    yield visit
    for page in opened:
        page.close()
    assert faults == []


def test_every_link_leads_somewhere_and_nothing_loads_from_another_host(site):
    soups = {path.name: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in site.glob("*.html")}
    assert set(soups) == {f"{name}.html" for name in [*OTHER_PAGES, *(path.stem for path in chapters())]}
    for name, soup in soups.items():
        for tag in soup.select("[href], [src], [data-frames]"):
            link = urlsplit(tag.get("href") or tag.get("src") or tag["data-frames"])
            if link.scheme or link.netloc:
                assert tag.name == "a" or link.scheme == "data", (name, link)
                continue
            assert not link.path.startswith("/"), (name, link)
            assert (site / unquote(link.path or name)).is_file(), (name, link)
            assert not link.fragment or soups[link.path or name].find(id=unquote(link.fragment)), (name, link)


@every_chapter
def test_a_page_offers_its_notebook_and_draws_its_formulas(site, path):
    soup = BeautifulSoup((site / f"{path.stem}.html").read_text("utf-8"), "html.parser")
    assert (site / soup.select_one("article a[download]")["href"]).read_bytes() == path.read_bytes()
    assert soup.select_one("article a[href*=mybinder]")["href"].endswith(
        f"ada/course/HEAD?urlpath=lab/tree/notebooks/{path.name}"
    )
    assert len(soup.select("div.formula:has(> svg)")) == path.read_text("utf-8").count("$$") // 2
    assert not re.search(r"\$\$|\\(frac|text)|Error displaying|Run this cell", soup.article.get_text())


def test_a_picture_with_no_alternative_text_is_refused():
    with pytest.raises(ValueError, match="no alternative text"):
        pages.saved({"data": {"image/png": "", "text/plain": "<Figure>"}})


def test_binder_is_not_offered_without_an_address():
    assert "Binder" not in pages.banner(chapters()[0], None)


def test_frames_are_small_and_the_sites_tools_are_not_the_learners(site):
    sizes = [path.stat().st_size for path in site.glob("frames/*")]
    assert (len(sizes), max(sizes) <= 300_000) == (sum(map(count_labs, chapters())), True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert not set(project["dependencies"]) & set(project["optional-dependencies"]["site"])


def on_page(card, lab):
    """The values of the page's own controls."""
    return lab.scene.values_at(
        [card.evaluate("(form, name) => +form.elements[name].value", name) for name in lab.values]
    )


def move(card, lab, name, value):
    control, inputs = lab.scene.controls[name], card.locator(f"[name={name}]")
    inputs.nth(control.setting_for(value)).check() if inputs.count() > 1 else inputs.fill(f"{value:g}")


@every_chapter
def test_every_lab_shows_what_python_draws_and_every_goal_can_be_reached(visit, path):
    page, walk = visit(path.stem), random.Random(0)
    shown = [value for _, cell, value in pages.run(path) if "lab" in cell.metadata.get("tags", [])]
    for card, value in zip(page.locator(".edumetrics-lab").all(), shown, strict=True):
        lab, reset = getattr(value, "lab", value), card.get_by_role("button", name="Reset")
        card.scroll_into_view_if_needed()
        expect(card).to_contain_class("live")
        for name, control in lab.scene.controls.items():  # by itself, a control takes every step
            move(card, lab, name, chosen := walk.choice(control.positions))
            assert_shows(card, lab, {name: chosen}, exactly=not lab.scene.twin)
            reset.click()
        for pick in (min, max, walk.choice, walk.choice):
            for name, control in lab.scene.controls.items():
                wanted = on_page(card, lab) | {name: pick(control.positions)}
                move(card, lab, name, wanted[name])
                assert on_page(card, lab) == wanted or (pick == walk.choice and "larger steps" in card.inner_text())
                assert_shows(card, lab, on_page(card, lab), exactly=not lab.scene.twin)
        reset.click()
        assert_shows(card, lab, exactly=not lab.scene.twin)
        if goal := lab.scene.goal:
            expect(card).to_contain_text("Not there yet.")
            for name, solved in goal.solution.items():
                move(card, lab, name, solved)
            expect(card).to_contain_text("Goal reached.")


@pytest.mark.parametrize("name", [*(path.stem for path in chapters()), *OTHER_PAGES])
def test_a_page_passes_axe_and_fits_a_phone(visit, name):
    assert serious_findings(visit(name, color_scheme="dark"), "html") == []
    phone = visit(name, **PHONE)
    assert serious_findings(phone, "html") == []
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_frames_wait_until_needed_and_follow_a_finger_and_the_keys(visit):
    page = visit("06-roc-and-auc", **PHONE)
    card = page.locator(".edumetrics-lab", has_text="false positive rate =").first
    page.wait_for_load_state("networkidle")
    assert page.evaluate("performance.getEntriesByType('resource').filter(each => /frames/.test(each.name))") == []
    slider = card.get_by_role("slider", name="Threshold")
    slider.scroll_into_view_if_needed()
    expect(card).to_contain_class("live")
    box, touch = slider.bounding_box(), page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0.5), ("touchMove", 0.3), ("touchMove", 0)):
        finger = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    expect(card).to_contain_text("A threshold of 0 catches 444 of the 444")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    slider.press("ArrowRight")
    expect(card).to_contain_text("A threshold of 0.005 catches")


def test_a_guess_a_goal_a_quiz_and_a_solution(visit):
    page = visit("03-accuracy")
    guess, quiz = page.locator(".edumetrics-guess"), page.locator(".edumetrics-quiz").first
    for refused in ("", "9999"):
        guess.get_by_role("spinbutton").fill(refused)
        page.keyboard.press("Enter")
        expect(guess).not_to_contain_text("The truth")
    guess.get_by_role("spinbutton").fill("400")
    page.keyboard.press("Enter")
    expect(guess).to_contain_text("You guessed 400The truth 23")
    quiz.get_by_role("button").first.press("Enter")
    expect(quiz).to_contain_text("Not A. It could catch all of them or none.")
    quiz.get_by_role("button").nth(1).click()
    expect(quiz).to_contain_text("Correct: B.")
    goal = page.locator(".edumetrics-lab", has_text="Goal.")
    expect(goal).to_contain_text("Not there yet.")
    (solution,) = (item.solution for item in practice.content.items_of("03").values() if hasattr(item, "solution"))
    goal.get_by_role("slider").fill(f"{solution['threshold']:g}")
    expect(goal).to_contain_text("Goal reached.")
    folded = page.locator("details", has_text="Solution").first
    expect(folded.locator("pre")).to_be_hidden()
    folded.locator("summary").click()
    expect(folded.locator("pre")).to_contain_text("practice.check")
    assert serious_findings(page, "article") == []
    page.reload()
    guess.get_by_role("button", name="Just show me").click()
    expect(guess.locator(".edumetrics-bar")).to_have_text(["The truth 23"])


def test_a_lab_that_cannot_load_says_so_and_tries_again(visit):
    page = visit("04-precision-and-recall")
    page.route("**/*.frames", lambda route: route.abort())
    card = page.locator(".edumetrics-lab:has([type=range])").first
    card.get_by_role("slider").press("Home")
    expect(card).to_contain_text("could not be loaded")
    page.unroute("**/*.frames")
    card.get_by_role("slider").press("End")
    expect(card).to_contain_text("nothing was flagged")
    expect(card).not_to_contain_text("could not be loaded")


def test_without_javascript_the_pictures_and_formulas_remain(visit):
    page = visit("06-roc-and-auc", java_script_enabled=False)
    for card in page.locator(".edumetrics-lab").all():
        expect(card.get_by_role("img").first).to_be_visible()
        expect(card.get_by_role("slider")).to_have_count(0)
    expect(page.locator("div.formula > svg").first).to_be_visible()


def test_search_and_the_phones_menu(visit):
    page = visit("index", **PHONE)
    page.locator("button.primary-toggle:visible").tap()
    page.locator("dialog[open]").get_by_role("link", name="09 · Calibration").tap()
    expect(page.locator("article h1")).to_contain_text("Calibration")
    page = visit("search")
    page.get_by_role("main").get_by_role("searchbox").fill("isotonic")
    page.keyboard.press("Enter")
    expect(page.locator("#search-results")).to_contain_text("09 · Calibration")
