"""The labs and cards on Colab's versions, in the nearest front end that can be run here. `make versions` runs these."""

import re
import shutil
import sys

import ipywidgets
import pytest
from playwright.sync_api import expect

from edumetrics import labs
from tests.browser.checks import assert_shows, place_of, pull
from tests.labs.moves import EVERY_LAB
from tests.sweeps import size
from tools import jupyter
from tools.notebooks import NOTEBOOKS, chapters, count_labs

ERRORS = ".edumetrics-error:visible, .output_error, .output_stderr"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    assert ipywidgets.__version__.startswith("7.")
    folder = shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("course"), dirs_exist_ok=True)
    with jupyter.serving(folder, [sys.executable, "-m", "notebook", "--allow-root"]) as running:
        yield running


@pytest.fixture
def run(browser, server):
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(jupyter.TIMEOUT)

    def run(name):
        open_when_widgets_are_ready(page, f"{server.url}notebooks/{name}?token={server.token}")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        expect(page.locator(".cell.running")).to_have_count(0, timeout=jupyter.TIMEOUT)
        return page

    yield run
    server.end_kernels(page)
    page.close()


def open_when_widgets_are_ready(page, url):
    """ipywidgets 7 asks a new kernel for its widgets, and the reply erases every widget that is already showing.

    So no cell may run before that reply, which can come later than the kernel's own sign that it is ready.
    """
    messages = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda message: messages.append(str(message))))
    page.goto(url)
    jupyter.eventually(page, lambda: any("comm_info_reply" in message for message in messages))
    page.wait_for_function("requirejs.defined('nbextensions/anywidget/extension')")


def test_every_lab_moves_and_resets(run, server):
    cells = [f"from edumetrics import labs\nlabs.{name}()" for name in EVERY_LAB]
    assert_labs_move_and_reset(run(jupyter.write(server.folder, *cells)), len(cells))


@pytest.mark.parametrize("path", size(chapters()[:1], chapters()), ids=lambda path: path.stem)
def test_a_chapters_labs_move_and_reset(run, path):
    assert_labs_move_and_reset(run(path.name), count_labs(path))


def assert_labs_move_and_reset(page, expected):
    for lab in jupyter.live_labs(page, expected):
        summary, picture, sliders = (
            lab.get_by_role("status"),
            lab.locator(".edumetrics-picture"),
            lab.get_by_role("slider"),
        )
        sentence, before = summary.inner_text(), picture.inner_html()
        if sliders.count():
            sliders.first.press("Home" if "Reptiles" in lab.inner_text() else "End")
        else:
            lab.locator(".widget-toggle-button:not(.mod-active)").first.click()
        expect(summary).not_to_have_text(sentence)
        assert picture.inner_html() != before
        lab.get_by_role("button", name="Reset").click()
        expect(summary).to_have_text(sentence)
    expect(page.locator(ERRORS)).to_have_count(0)


def test_a_drag_moves_the_slider_and_python(run, server):
    follow = "lab.controls['threshold'].observe(lambda _: setattr(echo, 'value', lab.summary), 'value')"
    sources = (
        "from edumetrics import labs\nlab = labs.threshold()\nlab",
        f"import ipywidgets\necho = ipywidgets.Label()\n{follow}\necho",
    )
    page, lab = run(jupyter.write(server.folder, *sources)), labs.threshold()
    (card,) = jupyter.live_labs(page, 1)
    card.scroll_into_view_if_needed()
    pull(page, *(place_of(card, lab, "roc", {"threshold": value}) for value in (0.5, 0.1)))
    assert_shows(card, lab, {"threshold": 0.1})
    expect(card.locator(".widget-readout")).to_have_text("0.100")
    expect(page.locator(".output").last).to_have_text(lab.scene.move_to({"threshold": 0.1}))


def test_a_guess_a_quiz_and_a_goal(run):
    page = run("03-accuracy.ipynb")
    goal = jupyter.live_labs(page, 3)[-1]
    guess, quiz = page.locator(".edumetrics-guess"), page.locator(".edumetrics-quiz").first
    guess.get_by_role("textbox").press_sequentially("400")
    page.keyboard.press("Enter")
    expect(guess).to_contain_text("You guessed 400The answer 23")
    quiz.get_by_role("button", name=re.compile("^B ")).click()
    expect(quiz).to_contain_text("Correct: B.")
    goal.get_by_role("textbox").fill("0.12")
    page.keyboard.press("Enter")
    expect(goal).to_contain_text("Goal reached.")


def test_the_workbench_takes_a_file_and_then_the_same_file_mended(run, tmp_path):
    page = run("12-your-own-model.ipynb")
    bench = page.locator(".edumetrics-workbench")
    for negatives in (2_000_000, 1, 2):
        (tmp_path / "mine.csv").write_text("truth,p\n1,0.9\n" + "0,0.2\n" * negatives)
        with page.expect_file_chooser() as chooser:
            bench.get_by_role("button", name="Upload").click()
        chooser.value.set_files(tmp_path / "mine.csv")
        expect(bench).to_contain_text("too large to upload" if negatives > 2 else f"From {negatives + 1} rows")
    bench.get_by_role("button", name="Save report").click()
    expect(bench).to_contain_text("Saved as report.html")


def test_a_drill(run, server):
    page = run(jupyter.write(server.folder, 'from edumetrics import practice\npractice.drill("04")'))
    card = page.locator(".edumetrics-drill")
    card.get_by_role("button", name="Show the solution").click()
    expect(card).to_contain_text("You will get more questions on")
    card.get_by_role("button", name="Another question").click()
    expect(card).to_contain_text("Question 2")
