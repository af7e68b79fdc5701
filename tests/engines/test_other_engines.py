"""A short pass through the website and a saved lab, in Firefox and in WebKit, which is Safari's engine."""

from selenium.webdriver import ActionChains, Keys

from edumetrics import labs
from tools.notebooks import NOTEBOOKS, read
from tools.site import exercises
from tools.site.cards import item_in

BOX = "const box = arguments[0].getBoundingClientRect(); return [box.x, box.y, box.width, box.height]"


def open_unfolded(tab, chapter):
    tab.open(f"{chapter}.html")
    tab.click(".guess [value=skip]")


def live(tab, within="body"):
    tab.reveal(f"{within} .edumetrics-lab")
    return tab.find(f"{within} .edumetrics-lab.live")


def expect_threshold(tab, value, within="body"):
    tab.expect(f"{within} .edumetrics-summary", labs.threshold().scene.move_to({"threshold": value}))


def point_in(tab, selector, across):
    x, y, width, height = tab.driver.execute_script(BOX, tab.reveal(selector))
    return x + across * width, y + height / 2


def assert_the_threshold_lab_works(tab, within="body"):
    """By its button, by keyboard, by dragging the slider and by dragging the picture."""
    live(tab, within)
    slider, line = tab.find(f"{within} [type=range]"), f"{within} .edumetrics-grip"
    start, _ = point_in(tab, line, 0.5)
    tab.click(f"{within} [aria-label$='one step up']")
    expect_threshold(tab, 0.505, within)
    slider.send_keys(Keys.END)
    expect_threshold(tab, 1, within)
    assert point_in(tab, line, 0.5)[0] > start + 50

    tab.drag(*(point_in(tab, f"{within} .edumetrics-track", across) for across in (0.9, 0.3)))
    tab.until(lambda: 0.25 < float(slider.get_property("value")) < 0.35, "The slider did not follow the mouse")
    tab.click(f"{within} .edumetrics-reset")
    expect_threshold(tab, 0.5, within)

    x, y = point_in(tab, line, 0.5)
    tab.drag((x, y), (x + 40, y))
    tab.until(lambda: float(slider.get_property("value")) > 0.53, "The line did not follow the mouse")
    expect_threshold(tab, float(slider.get_property("value")), within)


def test_a_lab_on_the_site(tab):
    open_unfolded(tab, "06-roc-and-auc")
    assert_the_threshold_lab_works(tab, '[data-lab="06-threshold"]')


def test_a_saved_lab(tab, tmp_path):
    tab.open(labs.threshold().save(tmp_path / "lab.html").as_uri())
    assert_the_threshold_lab_works(tab)

    # An iPhone has no full screen, and before Safari 17 it had no popovers either.
    tab.driver.execute_script("Object.defineProperty(document, 'fullscreenEnabled', { value: false })")
    for removal in ("", "delete HTMLElement.prototype.showPopover"):
        tab.driver.execute_script(removal)
        tab.click(".edumetrics-enlarge")
        assert tab.driver.execute_script(BOX, tab.find(".edumetrics-large"))[:2] == [0, 0]
        tab.click(".edumetrics-enlarge")
        tab.find(".edumetrics-lab:not(.edumetrics-large)")


def test_a_guess_and_a_quiz_are_there_after_a_reload(tab):
    tab.open("03-accuracy.html")
    tab.reveal(".guess input").send_keys("400", Keys.ENTER)
    tab.expect(".guess", "You guessed 400")
    quiz = '[data-item="03-fraud"]'
    for letter, said in [("A", "Not A."), ("B", "Correct: B.")]:
        tab.click(f"{quiz} [value={letter}]")
        tab.expect(quiz, said)
    tab.open("03-accuracy.html")
    tab.expect(quiz, "Correct: B.")


def test_a_python_exercise(tab):
    cells = read(NOTEBOOKS / "03-accuracy.ipynb").cells
    index = next(at for at, cell in enumerate(cells) if 'check("03-balanced"' in cell.source)
    card = f'[data-item="{item_in(cells[index])}"] .coded'
    open_unfolded(tab, "03-accuracy")
    tab.click(f"{card} .run")
    tab.expect(f"{card} [role=status]", "Not")
    tab.click(f"{card} textarea")
    tab.until(lambda: tab.driver.switch_to.active_element == tab.find(f"{card} .cm-content"), "No editor has the focus")
    solution = exercises.solution_of(cells, index)
    keys = ActionChains(tab.driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
    keys.send_keys(f"exec({solution!r})").perform()  # on one line, so that the editor adds no indentation
    tab.click(f"{card} .run")
    tab.expect(f"{card} [role=status]", "Correct.")


def test_a_copied_link_and_an_embed(tab):
    card = '[data-lab="06-threshold"]'
    open_unfolded(tab, "06-roc-and-auc")
    live(tab, card)
    tab.click(f"{card} [aria-label$='one step up']")
    tab.click(f"{card} .copy-link")
    tab.expect("#share", "The link is copied.")
    link, code = (tab.find(f"#share .{name}").get_property("value") for name in ("link", "iframe-code"))

    tab.driver.execute_script("localStorage.clear()")
    tab.open("glossary.html")
    tab.driver.execute_script("document.body.innerHTML = arguments[0]", code)
    tab.driver.switch_to.frame(tab.find("iframe"))
    expect_threshold(tab, 0.505)
    tab.click("[aria-label$='one step up']")
    expect_threshold(tab, 0.51)
    tab.driver.switch_to.default_content()

    tab.open(link)
    expect_threshold(tab, 0.505, card)
    assert tab.find(f"{card} .edumetrics-picture").is_displayed()
