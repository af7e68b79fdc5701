"""The offline copy. Each test serves its own small copy of the site, so that it can publish a new release."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.site.reader import PHONE, card_of, live, run_code
from tools.site import offline
from tools.site.serving import serving

PAGES = ["index.html", "saving.html", "03-accuracy.html"]
OUR_CACHES = "caches.keys().then(names => names.filter(name => name.startsWith('edumetrics')).length)"
# Resolves to the new worker's state, when the browser has found a new release and has saved it or given up.
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  let worker;
  registration.addEventListener("updatefound", () => (worker ??= registration.installing));
  for (let tries = 0; tries < 1000 && (worker?.state ?? "installing") === "installing"; tries++) {
    worker ??= registration.installing ?? registration.waiting;
    if (!worker) registration.update().catch(() => {});
    await new Promise(resolve => setTimeout(resolve, 50));
  }
  return worker?.state;
}"""


@pytest.fixture
def copy(site, tmp_path):
    folder = tmp_path / "course"
    shutil.copytree(site / "_static", folder / "_static")
    (folder / "frames").mkdir()
    text = "".join((site / name).read_text("utf-8") for name in PAGES)
    for name in [*PAGES, *(f"frames/{path.name}" for path in site.glob("frames/*") if path.name in text)]:
        shutil.copy(site / name, folder / name)
    offline.write(folder)
    return folder


@pytest.fixture
def page(browser):
    with browser.new_context(**PHONE) as context:
        yield context.new_page()


def publish(folder, word, cut_short=None):
    """A release in which a page and a script both say `word`. Its worker appears last, and in one step.

    Only the worker gets a later date, so the server wrongly tells the browser that the other files are unchanged.
    """
    release = shutil.copytree(folder, folder.with_name(word))
    additions = {"index.html": f"<p>{word}</p>", "_static/terms.js": f"document.body.dataset.word = '{word}';"}
    for name, addition in additions.items():
        with (release / name).open("a", encoding="utf-8") as file:
            file.write(addition)
    offline.write(release)
    if cut_short:
        (release / cut_short).write_bytes((release / cut_short).read_bytes()[:1000])
    for name in [*PAGES, "_static/terms.js", offline.WORKER]:
        date = (folder / name).stat().st_mtime + (name == offline.WORKER)
        os.utime(release / name, (date, date))
        (release / name).replace(folder / name)


def expect_release(page, word):
    expect(page.locator("body")).to_have_attribute("data-word", word, timeout=60_000)
    expect(page.locator("body > p").last).to_have_text(word)


def wait_for_new_release(page):
    """The first attempt may be one that started before the release was published."""
    assert any(page.evaluate(UPDATE) == "installed" for _ in range(3))
    expect(page.locator("#new-release")).to_be_visible()


def save(page, address, said="The course is saved."):
    page.goto(f"{address}saving.html")
    page.get_by_role("button", name="Save for offline use").tap()
    expect(page.locator("#offline-copy").get_by_text(said)).to_be_visible(timeout=120_000)


def test_a_saved_course_works_when_its_server_is_gone(site, page):
    with serving(site) as address:
        save(page, address)
    page.goto(address)
    live(page.locator(".edumetrics-lab"))
    page.goto(f"{address}03-accuracy.html?found=rare#lab=03-prevalence")
    live(page.locator(".edumetrics-lab").first)
    expect(run_code(card_of(page, "03-parts"), "accuracy = 0.85", "tap")).to_contain_text("Correct.")
    page.goto(f"{address}revision.html")
    expect(page.locator(".edumetrics-drill")).to_contain_text("Question 1")
    page.goto(f"{address}99-not-yet-written.html")
    expect(page.locator("body")).to_contain_text("not in your offline copy")


def test_a_visitor_who_does_not_ask_gets_no_copy_and_a_copy_can_be_removed(copy, page):
    workers = "navigator.serviceWorker.getRegistrations().then(all => all.length)"
    with serving(copy) as address:
        page.goto(f"{address}saving.html")
        expect(page.get_by_text("This browser has no offline copy.")).to_be_visible()
        assert (page.evaluate(workers), page.evaluate(OUR_CACHES)) == (0, 0)
        page.evaluate("caches.open('another site on this host').then(() => null)")
        save(page, address)
        page.get_by_role("button", name="Remove the offline copy").tap()
        expect(page.get_by_text("This browser has no offline copy.")).to_be_visible()
        assert (page.evaluate(workers), page.evaluate("caches.keys()")) == (0, ["another site on this host"])


def test_a_copy_that_lacks_a_file_is_not_called_saved(copy, page):
    with serving(copy) as address:
        (copy / "03-accuracy.html").rename(copy / "away")
        save(page, address, "The course could not be saved.")
        (copy / "away").rename(copy / "03-accuracy.html")
        save(page, address)
        page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
        save(page, address)


def test_only_a_complete_release_replaces_the_copy_and_the_answers_stay(copy, page):
    publish(copy, "first")
    with serving(copy) as address:
        save(page, address)
        page.goto(f"{address}03-accuracy.html")
        page.get_by_role("button", name="Just show me").tap()
        other_tab = page.context.new_page()
        other_tab.goto(address)
        page.goto(address)

        publish(copy, "second", cut_short="03-accuracy.html")
        assert page.evaluate(UPDATE) == "redundant"
        page.reload()
        expect_release(page, "first")
        expect(page.locator("#new-release")).to_be_hidden()

        publish(copy, "third")
        wait_for_new_release(page)
        expect_release(page, "first")
        page.get_by_role("button", name="Use it now").tap()
        for tab in (page, other_tab):
            expect_release(tab, "third")
        assert page.evaluate(OUR_CACHES) == 1

        other_tab.close()
        publish(copy, "fourth")
        wait_for_new_release(page)
    page.goto(f"{address}index.html", wait_until="commit")
    expect_release(page, "fourth")
    expect(page.locator("#the-map .progress")).to_have_count(1)
