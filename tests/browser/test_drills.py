import re

from playwright.sync_api import expect

from edumetrics import practice
from edumetrics._assets import script
from edumetrics.practice.content.drills.messages import MESSAGES
from tests.browser.checks import serious_findings, use_theme
from tests.practice.typed_answers import CASES
from tools.jupyter import in_kernel, run_all, write


def test_the_browser_judges_as_python_does(browser):
    cases = [[vars(box) | {"mistakes": [each._asdict() for each in box.mistakes]}, typed] for box, typed, _ in CASES]
    code = script("_notebook/drill_answers.js").replace("export ", "")
    judge = f"([cases, messages]) => {{ {code}; return cases.map(each => judgeBox(...each, messages)) }}"
    with browser.new_page() as page:
        verdicts = page.evaluate(judge, [cases, MESSAGES])
    expected = [box.judge(typed) for box, typed, _ in CASES]
    assert verdicts == [{"verdict": each.verdict, "text": each.text} for each in expected]


def test_a_drill_checks_explains_repeats_and_says_when_python_has_gone(server, page):
    seed = next(seed for seed in range(99) if practice.drill("04", seed).kind == "04-recall")
    (box,) = practice.drill("04", seed).question.boxes
    cell = f'from edumetrics import practice\ncard = practice.drill("04", {seed})\ncard'
    server.open(page, write(server.folder, cell))
    run_all(page)
    card = page.locator(".edumetrics-drill")
    another, feedback = card.get_by_role("button", name="Another question"), card.get_by_role("status")
    for typed, said in [(f"{box.mistakes[0].gives:.3f}", box.mistakes[0].advice), (f"{box.right:.1%}", "Correct.")]:
        card.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(feedback).to_contain_text(said)
    expect(card).to_contain_text("more questions on: Recall")
    assert in_kernel(page, "card.to_repeat") == "['04-recall']"
    card.get_by_role("button", name="Show the solution").press("Enter")
    expect(card.get_by_role("listitem").last).to_contain_text("Recall =")
    for theme in ("Dark", "Light"):
        use_theme(page, theme)
        assert serious_findings(page, ".edumetrics-drill") == []
    for number in (2, 3, 4):
        another.press("Enter")
        expect(card).to_contain_text(f"Question {number}")
    expect(card).to_have_attribute("data-kind", "04-recall")
    expect(card.get_by_role("listitem")).to_have_count(0)

    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    another.click()
    expect(feedback).to_contain_text(re.compile("Python is busy or has stopped"))
