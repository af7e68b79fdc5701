"""Labs, cards and the workbench, with ipywidgets 7 in the kernel and early ipywidgets 8 controls in the page."""

import re

import pytest
from playwright.sync_api import expect

from edumetrics import Scores, labs
from edumetrics.labs.lab import Slider
from tests.browser.checks import assert_shows, place_of, pull
from tests.labs.moves import EVERY_LAB
from tests.sweeps import size
from tools.jupyter import live_labs
from tools.notebooks import NOTEBOOKS, chapters, count_labs, read

# Presses the right arrow key from one end of a slider to the other, and returns each number that the slider shows.
WALK = """async (slider, [stops, waitForKernel]) => {
  const shown = [];
  for (const key of ["Home", ...Array(stops - 1).fill("ArrowRight")]) {
    slider.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key }));
    shown.push(parseFloat(slider.querySelector(".widget-readout").textContent.replace("−", "-")));
    if (waitForKernel) await colab.untilIdle();
  }
  return shown;
}"""
PILED_NEAR_1 = [0, 1] * 20, [0.0001, *(1 - place / 100_000 for place in range(1, 40))]


def cells_of(path):
    return [cell.source for cell in read(path).cells if cell.cell_type == "code"]


def sliders_of(card, lab):
    controls = {name: each for name, each in lab.scene.controls.items() if isinstance(each, Slider)}
    return zip(card.locator(".widget-slider").all(), controls.items(), strict=True)


def assert_it_moves_and_resets(card):
    summary, picture = card.locator(".edumetrics-summary"), card.locator(".edumetrics-picture")
    sentence, before, sliders = summary.inner_text(), picture.inner_html(), card.get_by_role("slider")
    if sliders.count():
        is_at_the_end = sliders.first.evaluate("handle => +handle.ariaValueNow === +handle.ariaValueMax")
        sliders.first.press("Home" if is_at_the_end or "Reptiles" in card.inner_text() else "End")
    else:
        card.locator(".widget-toggle-button:not(.mod-active)").first.click()
    expect(summary).not_to_have_text(sentence)
    assert picture.inner_html() != before
    card.get_by_role("button", name="Reset").click()
    expect(summary).to_have_text(sentence)


def test_every_lab_starts_right_moves_resets_and_reaches_every_position(page, run):
    run("from edumetrics import labs", *(f"{name} = labs.{name}()\n{name}" for name in EVERY_LAB))
    for name, card in zip(EVERY_LAB, live_labs(page, len(EVERY_LAB)), strict=True):
        lab = getattr(labs, name)()
        assert run(f"{name}.values == {name}.scene.start") == "True", name
        assert_it_moves_and_resets(card)
        for slider, (_, control) in sliders_of(card, lab):
            assert slider.evaluate(WALK, [len(control.positions), size(False, True)]) == control.positions, name


@pytest.mark.parametrize(
    ("lab", "source"),
    [
        (labs.roc_steps, "labs.roc_steps()"),
        (labs.tree_depth, "labs.tree_depth()"),
        (lambda: labs.threshold(Scores(*PILED_NEAR_1)), f"labs.threshold(Scores(*{PILED_NEAR_1}))"),
    ],
    ids=["whole numbers from 0", "whole numbers from 1", "uneven stops"],
)
def test_python_gets_every_position_and_can_set_it(page, run, lab, source):
    run(f"from edumetrics import Scores, labs\nlab = {source}\nlab")
    (card,), lab = live_labs(page, 1), lab()
    slider, (name, control) = next(sliders_of(card, lab))
    run(f"slider, seen = lab.controls['{name}'], []\nslider.value = {control.high}")
    run("slider.observe(lambda change: seen.append(change.new), 'value')")
    assert slider.evaluate(WALK, [len(control.positions), True]) == control.positions
    assert run("repr(seen)") == repr(repr(control.positions))
    for position in control.positions[size(slice(12), slice(None))]:
        run(f"slider.value = {position}")
        assert_shows(card, lab, {name: position})
        assert run("slider.value") == repr(position)


@pytest.mark.parametrize("path", size(chapters()[:1], chapters()), ids=lambda path: path.stem)
def test_a_chapters_labs_move_and_reset(page, run, path):
    run(*cells_of(path))
    for card in live_labs(page, count_labs(path)):
        assert_it_moves_and_resets(card)


def test_a_drag_moves_the_slider_and_python(page, run):
    run("from edumetrics import labs\nlab = labs.threshold()\nlab")
    (card,), lab = live_labs(page, 1), labs.threshold()
    pull(page, *(place_of(card, lab, "roc", {"threshold": value}) for value in (0.5, 0.1)))
    assert_shows(card, lab, {"threshold": 0.1})
    expect(card.locator(".widget-readout")).to_have_text("0.100")
    expect(card.get_by_role("slider")).to_have_attribute("aria-valuetext", "0.100")
    assert run("lab") == lab.scene.move_to({"threshold": 0.1})


def test_a_guess_a_quiz_a_goal_and_a_drill(page, run):
    run(*cells_of(NOTEBOOKS / "03-accuracy.ipynb"))
    goal = live_labs(page, 3)[-1]
    guess, quiz, drill = (page.locator(f".edumetrics-{kind}").first for kind in ("guess", "quiz", "drill"))
    guess.get_by_role("textbox").press_sequentially("400")
    page.keyboard.press("Enter")
    expect(guess).to_contain_text("You guessed 400The answer 23")
    quiz.get_by_role("button", name=re.compile("^B ")).click()
    expect(quiz).to_contain_text("Correct: B.")
    goal.get_by_role("textbox").fill("0.12")
    page.keyboard.press("Enter")
    expect(goal).to_contain_text("Goal reached.")
    drill.get_by_role("button", name="Show the solution").click()
    expect(drill).to_contain_text("You will get more questions on")
    drill.get_by_role("button", name="Another question").click()
    expect(drill).to_contain_text("Question 2")


def test_the_workbench_takes_a_file_and_then_the_same_file_mended(page, run, tmp_path):
    run(*cells_of(NOTEBOOKS / "12-your-own-model.ipynb"))
    bench = page.locator(".edumetrics-workbench")
    expect(bench).to_contain_text("The course's example, example.csv, is open. These are not your results.")
    expect(bench.get_by_role("button", name="Reset")).to_be_visible()
    for negatives in (2_000_000, 1, 2):
        (tmp_path / "mine.csv").write_text("truth,p\n1,0.9\n" + "0,0.2\n" * negatives)
        with page.expect_file_chooser() as chooser:
            bench.get_by_role("button", name="Upload").click()
        chooser.value.set_files(tmp_path / "mine.csv")
        expect(bench).to_contain_text("too large to upload" if negatives > 2 else f"From {negatives + 1} rows")
        expect(bench).not_to_contain_text("example")
    bench.get_by_role("button", name="Save report").click()
    expect(bench).to_contain_text("Saved as report.html")
