import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.checks import ERRORS
from tools.jupyter import command, live_labs, run_all, save_and_reload, serving, wait_until_idle
from tools.notebooks import METADATA, NOTEBOOKS, count_labs

CHAPTER = NOTEBOOKS / "03-accuracy.ipynb"


@pytest.fixture
def running(server, page, folder, request):
    """A copy of a chapter, after Run All. Gives the number of pictures on the page."""
    name = f"{request.node.name}.ipynb"
    shutil.copy(CHAPTER, folder / name)
    server.open(page, name)
    run_all(page)
    live_labs(page, count_labs(CHAPTER))
    return pictures(page).count()


def pictures(page):
    return page.locator(".jp-OutputArea :is(img, svg[role=img])")


def assert_each_lab_works_alone(page, number=None):
    labs = live_labs(page, number or count_labs(CHAPTER))
    for lab in labs:
        before = {each: each.get_by_role("status").inner_text() for each in labs}
        lab.get_by_role("slider", name=re.compile("Prevalence|Threshold")).press("ArrowLeft")
        expect(lab.get_by_role("status")).not_to_have_text(before.pop(lab))
        assert {each: each.get_by_role("status").inner_text() for each in before} == before
    expect(page.locator(ERRORS)).to_have_count(0)


def run_all_twice(page):
    page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    run_all(page)


def run_a_lab_again(page):
    old = page.locator(".edumetrics-lab").first.element_handle()
    page.locator(".jp-Cell:has(.edumetrics-lab) .cm-content").first.click()
    page.keyboard.press("Control+Enter")
    old.wait_for_element_state("hidden")


def restart(page):
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_until_idle(page)
    run_all(page)


def test_labs_survive_each_kind_of_rough_use(page, running):
    for use in (run_all_twice, run_a_lab_again, restart, save_and_reload):
        use(page)
        assert_each_lab_works_alone(page)
        expect(pictures(page), use.__name__).to_have_count(running)


def test_two_labs_side_by_side(server, page, folder):
    cell = "import ipywidgets\nfrom edumetrics import labs\nipywidgets.HBox([labs.threshold().widget for _ in 'ab'])"
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)], metadata=METADATA), folder / "2.ipynb"
    )
    server.open(page, "2.ipynb")
    run_all(page)
    assert_each_lab_works_alone(page, 2)


def test_with_binders_settings_closing_a_tab_ends_its_kernel(browser, folder):
    with serving(folder, overrides=NOTEBOOKS.parent / "binder/overrides.json") as server, browser.new_page() as page:
        server.open(page, CHAPTER.name)
        command(page, "docmanager:save")
        with page.expect_response(lambda response: response.request.method == "DELETE") as ending:
            page.locator(".lm-TabBar-tab", has_text=CHAPTER.name).locator(".lm-TabBar-tabCloseIcon").click()
        assert ending.value.ok
        assert page.request.get(f"{server.url}api/kernels?token={server.token}").json() == []
