import random
import re

import pytest
from playwright.sync_api import expect

from edumetrics.practice.content import CHAPTERS, items_of
from edumetrics.practice.exercises import NameExercise, NumberExercise
from tests.site.reader import answer, run_code
from tests.sweeps import size
from tools.site.exercises import rules

QUOTED = re.compile(r"^You answered (\S+)\. ")  # to four digits. Python and JavaScript round a final 5 differently
PYTHON_FILES = ["pyodide.asm.wasm.packed", "pyodide.mjs", "python_stdlib.zip", "packages.zip"]
JUDGE = """async ([rules, answers]) => {
  const { judge } = await import("./_static/answers.js");
  return answers.map(each => judge(rules, each));
}"""


def quoted_in(text):
    return [float(number) for number in QUOTED.findall(text)]


def card_of(page, name):
    return page.locator(f'[data-item="{name}"]')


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
    card, start = card_of(page, "03-balanced"), "def balanced(tp, fp, fn, tn):\n    "
    assert page.workers == []
    for code, said in {
        f"{start}return ...": "Not attempted. Replace the ... with your answer, and run the code again.",
        f"{start}return (tp + tn) / (tp + fp + fn + tn)": "Not yet. For tp=",
        f"{start}return tp +": "Python cannot read line 2, return tp +",
        f"{start}return tq": "stopped at return tq with NameError",
        f"{start}while True:\n        tp += 1": "ran for too long, and was stopped",
        "raise SystemExit": "stopped at raise SystemExit",
        "x = 1": "must give a value to balanced",
        "while True:\n    print('again')": "ran for 15 seconds, and was stopped",
        f"print(“<i>hello”)\n{start}return (tp / (tp + fn) + tn / (tn + fp)) / 2": "Correct.",
    }.items():
        expect(run_code(card, code)).to_contain_text(said)
    expect(card.locator("pre")).to_have_text("<i>hello")


def test_a_new_line_indents_itself_and_starting_again_asks_first(visit):
    page = visit("03-accuracy", unfolded=True)
    card = card_of(page, "03-balanced")
    editor, starter = card.locator("textarea"), card.locator("textarea").input_value()
    editor.fill("")
    editor.press_sequentially("if a:\nb\nc")
    card.get_by_role("button", name="Start again").click()  # and the question is dismissed
    expect(editor).to_have_value("if a:\n    b\n    c")
    page.on("dialog", lambda dialog: dialog.accept())
    card.get_by_role("button", name="Start again").click()
    page.reload()
    expect(editor).to_have_value(starter)


@pytest.mark.parametrize("lost", size(PYTHON_FILES[:1], PYTHON_FILES))
def test_python_that_fails_to_arrive_is_reported_and_tried_again(visit, lost):
    page = visit("03-accuracy", unfolded=True)
    page.context.route(f"**/{lost}", lambda route: route.abort(), times=1)
    expect(run_code(card := card_of(page, "03-parts"), "accuracy = 0.85")).to_contain_text("could not be loaded")
    expect(run_code(card, "accuracy = 0.85")).to_contain_text("Correct.")
