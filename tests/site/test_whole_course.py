"""A learner does all the practice on a phone, by touch, getting each thing wrong and then right."""

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from edumetrics import practice
from edumetrics.practice.content import find
from edumetrics.practice.functions import FunctionExercise
from tests.site.reader import PHONE, every_chapter, live, run_code, set_by_thumb
from tools.notebooks import chapters, read
from tools.site import exercises
from tools.site.cards import item_in


def do_guess(card, cells, index):
    guess = find(item_in(cells[index]), practice.Guess)
    expect(card.page.get_by_role("heading", name="What to remember")).to_be_hidden()
    for typed in (guess.out_of + 1, wrong := guess.out_of - 1):
        expect(card).not_to_contain_text("The answer")
        card.get_by_role("textbox").fill(str(typed))
        card.get_by_role("button", name="Check my guess").tap()
    expect(card).to_contain_text(f"You guessed {wrong:,}The answer {guess.truth:,}")


def do_goal(card, cells, index):
    scene, status = practice.goal(item_in(cells[index])).lab.scene, card.locator(".edumetrics-goal")
    live(card.locator("form"))
    expect(status).to_contain_text("Not reached yet.")
    for name, value in scene.goal.solution.items():
        set_by_thumb(card, name, scene.controls[name], value)
    expect(status).to_contain_text("Goal reached.")
    controls = card.locator(".edumetrics-controls")
    controls.evaluate("controls => scrollBy({ top: controls.getBoundingClientRect().top, behavior: 'instant' })")
    for part in (status, controls, card.locator(".edumetrics-picture")):
        expect(part).to_be_in_viewport(ratio=0.99)


def do_quiz(card, cells, index):
    options = find(item_in(cells[index]), practice.Question).lettered
    for letter in sorted(options, key=lambda letter: options[letter].right):
        card.locator(f"[value={letter}]").tap()
        expect(card.get_by_role("status")).to_contain_text(
            f"{'Correct:' if options[letter].right else 'Not'} {letter}."
        )


def do_exercise(card, cells, index):
    setting = exercises.setting_of(cells, index)
    exercise = find(setting.name, practice.Exercise)
    if isinstance(exercise, FunctionExercise):
        expect(run_code(card, setting.starter.replace("...", "-7"), "tap")).to_contain_text("Not yet. For ")
    else:
        mistake = exercise.mistakes[0]
        for typed, said in [(mistake.gives, mistake.advice.replace("`", "")), (exercise.right, "Correct.")]:
            card.get_by_role("textbox", name="Your answer").fill(str(typed))
            card.get_by_role("button", name="Check", exact=True).tap()
            expect(card.locator(".typed [role=status]")).to_contain_text(said)
    if setting.needs_notebook:
        expect(card).to_contain_text("needs the notebook")
    else:
        expect(run_code(card, exercises.solution_of(cells, index), "tap")).to_contain_text("Correct.")


@pytest.mark.parametrize("path", chapters()[1:], ids=lambda path: path.stem)
def test_everything_can_be_done_with_a_thumb_and_is_there_after_a_reload(visit, path):
    page, cells = visit(path.stem, **PHONE), read(path).cells
    ways = {"guess": do_guess, "goal": do_goal, "quiz": do_quiz, "exercise": do_exercise}
    for index, cell in enumerate(cells):
        for kind in set(cell.metadata.get("tags", [])) & set(ways):
            ways[kind](page.locator(f'[data-item="{item_in(cell)}"]'), cells, index)
    # After a reload the code is only in its textarea, which is compared below, until the learner enters it.
    page.locator(".cm-editor").evaluate_all("editors => editors.forEach(editor => editor.remove())")
    said = page.locator("[data-item]").all_inner_texts()
    typed = "all => all.map(each => each.value)"
    entered = page.locator(".exercise :is(input, textarea), .goal input").evaluate_all(typed)
    page.reload()
    for goal in page.locator(".goal form").all():
        live(goal)
    assert page.locator("[data-item]").all_inner_texts() == said
    assert page.locator(".exercise :is(input, textarea), .goal input").evaluate_all(typed) == entered
    page.get_by_role("button", name="Chapters").tap()
    expect(page.locator("#menu .progress")).to_have_text(["✓"])


@every_chapter
def test_a_page_has_no_instruction_for_a_notebook(site, path):
    text = BeautifulSoup((site / f"{path.stem}.html").read_text("utf-8"), "html.parser").article.get_text()
    for words in ["Shift+Enter", "run the cell", "next cell", "arrow keys", "practice.check", "in quotes", "Upload"]:
        assert words not in text


def test_at_most_five_exercises_need_the_notebook(site):
    assert 0 < sum(page.read_text("utf-8").count("needs-notebook") for page in site.glob("*.html")) <= 5
