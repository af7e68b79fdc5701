import random
import re

import pytest
from playwright.sync_api import expect

from edumetrics.practice.content import CHAPTERS, items_of
from edumetrics.practice.exercises import NameExercise, NumberExercise
from tests.browser.checks import serious_findings
from tests.site.reader import PHONE, answer, card_of, editor_in, run_code, start_code
from tests.sweeps import size
from tools.site.exercises import rules

QUOTED = re.compile(r"^You answered (\S+)\. ")  # to four digits. Python and JavaScript round a final 5 differently
PYTHON_FILES = ["pyodide.asm.wasm.packed", "pyodide.mjs", "python_stdlib.zip", "packages.zip"]
BALANCED = "def balanced(tp, fp, fn, tn):\n    "
JUDGE = """async ([rules, answers]) => {
  const { judge } = await import("./_static/answers.js");
  return answers.map(each => judge(rules, each));
}"""


def quoted_in(text):
    return [float(number) for number in QUOTED.findall(text)]


def answers_to(exercise):
    known = [exercise.right, *(each.gives for each in exercise.mistakes)]
    if isinstance(exercise, NameExercise):
        return [*known, *(name.upper().replace("_", " ") for name in known), "naïve-Bayes", "forest"]
    dice, step = random.Random(0), 10**-exercise.places
    near = [round(each + step * dice.uniform(-1.5, 1.5), dice.randint(0, 4)) for each in known for _ in range(30)]
    near += [exercise.right + step * share for share in (-0.5, 0.001, 0.5)]
    return [each + 0.0 for each in (*near, *known, *(round(100 * each, 1) for each in known), 0, -1, 0.125)]


def test_a_typed_answer_gets_the_notebooks_feedback(visit):
    page, items = visit("index"), (item for chapter in CHAPTERS for item in items_of(chapter).values())
    for exercise in (item for item in items if isinstance(item, NumberExercise | NameExercise)):
        answers = answers_to(exercise)
        typed = [each if isinstance(each, str) else f"{each:.17f}" for each in answers]
        on_the_page = page.evaluate(JUDGE, [rules(exercise), typed])
        for theirs, ours in zip(on_the_page, map(exercise.judge, answers), strict=True):
            assert (theirs["verdict"], QUOTED.sub("", theirs["text"])) == (ours.verdict, QUOTED.sub("", ours.text))
            assert quoted_in(theirs["text"]) == pytest.approx(quoted_in(ours.text), rel=1e-3)


def test_numbers_as_people_type_them(visit):
    card = card_of(visit("03-accuracy", unfolded=True), "03-parts")
    for typed in [
        ".85",
        " 0.850 ",
        "0,85",
        "170/200",
        "(162 + 8) ÷ 200",
        "017/20",
        "1 − 0.15",
        "8.5e-1",
        "0.8\N{FULLWIDTH DIGIT FIVE}",
        "1.6/2² + .45",
    ]:
        expect(answer(card, typed)).to_contain_text("Correct.")
    for typed, said in {
        "": "Type your answer",
        "85%": "Remove the % sign",
        "85": "That is a percentage",
        "1,200": "A comma could mean",
        "0.85//2": "is not a number",
        "0.8.5": "is not a number",
        "0 85": "is not a number",
        "e": "is not a number",
        "1/0": "divided by 0",
        "<b>high</b>": "<b>high</b> is not a number",
    }.items():
        expect(answer(card, typed)).to_contain_text(said)


def test_python_waits_to_be_asked_and_survives_whatever_is_run(visit):
    page = visit("03-accuracy", unfolded=True)
    card, start = card_of(page, "03-balanced"), BALANCED
    assert page.workers == []
    for code, said in {
        f"{start}return ...": "Not attempted. Replace the ... with your answer, and run the code again.",
        f"{start}return (tp + tn) / (tp + fp + fn + tn)": "Not yet. For tp=",
        f"{start}return tp +": "Python cannot read line 2, return tp +",
        f"{start}return tq": "stopped at return tq with NameError",
        f"{start}while True:\n        tp += 1": "ran for too long, and was stopped",
        "raise SystemExit": "stopped at raise SystemExit",
        "import sklearn.metrics": "This page does not have sklearn",
        f"{start}import pandas": "this code needs the notebook",
        f"{start}return input()": "input() needs the notebook",
        "x = 1": "must give a value to balanced",
        "while True:\n    print('again')": "ran for 15 seconds, and was stopped",
        f"print(“<i>hello”)\n{start}return (tp / (tp + fn) + tn / (tn + fp)) / 2": "Correct.",
    }.items():
        expect(run_code(card, code)).to_contain_text(said)
    expect(card.locator("pre")).to_have_text("<i>hello")


def test_the_editor_loads_when_entered_and_can_indent_undo_and_be_left(visit):
    page = visit("03-accuracy", unfolded=True)
    card = card_of(page, "03-balanced")
    code, starter = card.locator("textarea"), card.locator("textarea").input_value()
    card.scroll_into_view_if_needed()
    assert "codemirror" not in page.evaluate("performance.getEntriesByType('resource').map(each => each.name).join()")
    editor = editor_in(card)
    editor.press("ControlOrMeta+a")
    editor.press_sequentially("if a:\nb\nc")
    expect(code).to_have_value("if a:\n    b\n    c")
    for key, last_line in [("Shift+Tab", "c"), ("Tab", "    c")]:
        editor.press(key)
        expect(code).to_have_value(f"if a:\n    b\n{last_line}")
    for _ in range(15):
        editor.press("ControlOrMeta+z")
    expect(code).to_have_value(starter)
    for key, neighbour in [("Tab", card.locator(".run")), ("Shift+Tab", page.locator(":focus:not(.cm-content)"))]:
        editor.press("Escape")
        page.keyboard.press(key)
        expect(neighbour).to_be_focused()
    assert serious_findings(page, ".coded:has(.cm-editor)") == []


def test_starting_again_asks_first(visit):
    page = visit("03-accuracy", unfolded=True)
    card = card_of(page, "03-balanced")
    starter, editor = card.locator("textarea").input_value(), editor_in(card)
    editor.press_sequentially("mine")
    card.get_by_role("button", name="Start again").click()  # and the question is dismissed
    expect(editor).to_contain_text("mine")
    page.on("dialog", lambda dialog: dialog.accept())
    card.get_by_role("button", name="Start again").click()
    expect(editor).not_to_contain_text("mine")
    page.reload()
    expect(card.locator("textarea")).to_have_value(starter)


def test_the_plain_box_works_if_the_editor_does_not_arrive(visit):
    page = visit("03-accuracy", unfolded=True)
    page.route("**/codemirror.js", lambda route: route.abort())
    box = card_of(page, "03-balanced").locator("textarea")
    with page.expect_event("requestfailed"):
        box.click()
    box.fill("mine")
    page.reload()
    expect(box).to_have_value("mine")


def test_starting_again_drops_a_run_and_other_runs_take_turns(visit):
    page, held = visit("03-accuracy", unfolded=True, **PHONE), []
    page.on("dialog", lambda dialog: dialog.accept())
    page.context.route("**/packages.zip", lambda route: held.append(route))
    dropped, first, second = (card_of(page, name) for name in ("03-balanced", "03-parts", "03-four-models"))
    with page.context.expect_event("request", lambda request: request.url.endswith("packages.zip")):
        start_code(dropped, f"{BALANCED}return (tp / (tp + fn) + tn / (tn + fp)) / 2", "tap")
    expect(dropped.locator(".run")).to_have_text("Working…")
    dropped.get_by_role("button", name="Start again").tap()
    expect(dropped.locator(".run")).to_have_text("Run and check")
    for card, code in [(first, "accuracy = 0.85"), (second, "x = 1")]:
        start_code(card, code, "tap")
        expect(card).to_contain_text("This code runs next.")
    held[0].continue_()
    expect(second).to_contain_text("must give a value", timeout=90_000)
    expect(first).to_contain_text("Correct.")
    expect(dropped.get_by_role("status")).to_be_empty()
    stored = page.evaluate("JSON.parse(localStorage['edumetrics-progress']).items['03-balanced']")
    assert stored == {"code": None, "feedback": None, "done": False}


@pytest.mark.parametrize("lost", size(PYTHON_FILES[:1], PYTHON_FILES))
def test_python_that_fails_to_arrive_is_reported_and_tried_again(visit, lost):
    page = visit("03-accuracy", unfolded=True)
    page.context.route(f"**/{lost}", lambda route: route.abort(), times=1)
    expect(run_code(card := card_of(page, "03-parts"), "accuracy = 0.85")).to_contain_text("could not be loaded")
    expect(run_code(card, "accuracy = 0.85")).to_contain_text("Correct.")
