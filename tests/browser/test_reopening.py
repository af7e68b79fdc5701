"""A learner runs a chapter, saves it, and comes back when its kernel has gone."""

import json
import shutil
import sys
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from edumetrics._ui.saving import WIDGET
from tests.browser.checks import ERRORS
from tools import jupyter
from tools.notebooks import NOTEBOOKS, chapters, count_labs, read, tagged

CHAPTER = NOTEBOOKS / "03-accuracy.ipynb"
LABS = count_labs(CHAPTER)
THEIR_CELL = "import ipywidgets\nipywidgets.Button(description='Mine')"
THEIR_CONFIG = """
c.LabApp.expose_app_in_browser = True
c.ContentsManager.pre_save_hook = lambda model, **_: model["content"]["metadata"].update(theirs=True)
"""


@contextmanager
def started_by(way, folder, monkeypatch):
    """A server with a copy of the course. Jupyter finds its configuration as it would a user's, or Binder's."""
    settings = folder / "settings"
    settings.mkdir()
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(settings))
    if way == "binder":
        shutil.copy(NOTEBOOKS.parent / "binder/jupyter_server_config.json", settings)
        shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
        command = None
    else:
        (settings / "jupyter_server_config.py").write_text(THEIR_CONFIG)
        command = [sys.executable, "-c", "from edumetrics.cli import main; main()", str(folder)]
    with jupyter.serving(folder, command) as server:
        yield server


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def assert_live(page):
    labs = page.locator(".edumetrics-lab:visible")
    expect(labs.locator(".edumetrics-summary")).to_have_count(LABS, timeout=jupyter.TIMEOUT)
    for lab in labs.all():
        sentence = lab.locator(".edumetrics-summary").inner_text()
        lab.get_by_role("slider").first.press("ArrowLeft")
        expect(lab.locator(".edumetrics-summary")).not_to_have_text(sentence)
    expect(page.locator(ERRORS)).to_have_count(0)


@pytest.mark.parametrize("way", ["command", "binder"])
def test_a_saved_chapter_stays_live_and_reopens_as_pictures(browser, tmp_path, monkeypatch, way):
    with started_by(way, tmp_path, monkeypatch) as server, browser.new_page() as page:
        server.open(page, CHAPTER.name)
        jupyter.run_all(page)
        jupyter.command(page, "docmanager:save")
        assert_live(page)
        saved = read(tmp_path / CHAPTER.name)
        assert "version" in saved.metadata.language_info  # so this is the file that JupyterLab wrote
        assert saved.metadata.edumetrics == read(CHAPTER).metadata.edumetrics

        server.end_kernels(page)
        server.open(page, CHAPTER.name)
        expect(page.get_by_text("This is a still picture.")).to_have_count(LABS)
        expect(page.get_by_text("Run this cell to answer.")).to_have_count(
            len(tagged(saved, "quiz") + tagged(saved, "guess") + tagged(saved, "drill"))
        )
        assert page.locator(".jp-OutputArea img").evaluate_all("all => all.length && all.every(i => i.naturalWidth)")
        expect(page.locator(".jp-OutputArea").get_by_text("Error displaying widget")).to_have_count(0)
        expect(page.locator(ERRORS)).to_have_count(0)

        expect(page.locator(".jp-MarkdownOutput", has_text="If a lab does not respond")).to_contain_text(
            "Restart Kernel and Run"
        )
        choose(page, "Kernel", "Restart Kernel and Run All Cells…")
        page.get_by_role("dialog").get_by_text("Restart", exact=True).click()
        assert_live(page)


def test_a_learners_own_widget_and_hook_are_left_alone(browser, tmp_path, monkeypatch):
    notebook = read(chapters()[0])
    notebook.cells.append(nbformat.v4.new_code_cell(THEIR_CELL))
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    with started_by("command", tmp_path, monkeypatch) as server, browser.new_page() as page:
        server.open(page, "mine.ipynb")
        jupyter.run_all(page)
        expect(page.get_by_role("button", name="Mine", exact=True)).to_be_visible()
        jupyter.command(page, "docmanager:save")
    saved = read(tmp_path / "mine.ipynb")
    assert [cell.source for cell in saved.cells if WIDGET in json.dumps(cell)] == [THEIR_CELL]
    assert saved.metadata.theirs


def test_the_advice_for_an_idle_kernel_works(server, page):
    """After the server has ended a kernel, Run All Cells alone starts another but runs only one cell."""
    server.open(page, CHAPTER.name)
    jupyter.run_all(page)
    old = page.locator(".edumetrics-lab").first.element_handle()
    server.end_kernels(page)
    expect(page.locator("#jp-main-statusbar")).not_to_contain_text("| Idle", timeout=jupyter.TIMEOUT)
    choose(page, "Kernel", "Restart Kernel and Run All Cells…")
    old.wait_for_element_state("hidden")
    assert_live(page)
