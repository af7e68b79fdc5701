"""Chapters and labs in JupyterLab. Each notebook is opened and run once, and then checked in several ways."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import ERRORS, OUTPUTS, serious_findings, show_labs, use_theme
from tests.labs.moves import EVERY_LAB
from tests.sweeps import size
from tools.jupyter import command, drag, live_labs, run_all
from tools.notebooks import chapters, count_labs

CHAPTERS = size([chapters()[2], chapters()[12]], chapters())  # these two have every kind of card and control
CUT_OFF = """root => {
  const room = root.closest(".jp-OutputArea-output").getBoundingClientRect();
  const parts = root.querySelectorAll("svg[role=img], small, button, input, select, label, .widget-readout, p");
  const outside = part => part.getBoundingClientRect().right > room.right + 1;
  const squeezed = part => part.matches("label") && part.scrollWidth > part.clientWidth + 1;
  const short = [...root.querySelectorAll(".noUi-base")].filter(track => track.clientWidth < 60);
  const faulty = [...parts].filter(part => outside(part) || squeezed(part));
  return [...faulty, ...short].map(part => part.outerHTML.slice(0, 150));
}"""


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_goes_from_pictures_to_live_labs_that_everyone_can_use(server, fresh_page, path):
    page = fresh_page
    server.open(page, path.name)
    expect(page.get_by_text("This is a still picture.")).to_have_count(count_labs(path))
    assert page.locator(".jp-OutputArea img").evaluate_all("all => all.length && all.every(i => i.naturalWidth)")
    assert serious_findings(page, OUTPUTS) == []

    run_all(page)
    for lab in live_labs(page, count_labs(path)):
        assert_it_moves_and_resets(lab)
    expect(page.locator(ERRORS)).to_have_count(0)
    expect(page.locator(".edumetrics-summary[role=status]")).to_have_count(count_labs(path))

    assert_it_passes_axe_in_both_themes(page)
    assert_it_fits_narrow_windows(page)


@pytest.mark.parametrize("names", [EVERY_LAB[::2], EVERY_LAB[1::2]], ids=["one half", "the other half"])
def test_every_lab_moves_and_fits_narrow_windows(server, fresh_page, names):
    page = fresh_page
    for lab in show_labs(server, page, *(f"labs.{name}()" for name in names)):
        assert_it_moves_and_resets(lab)
    expect(page.locator(ERRORS)).to_have_count(0)
    assert_it_fits_narrow_windows(page)


def assert_it_passes_axe_in_both_themes(page):
    assert serious_findings(page, OUTPUTS) == []
    use_theme(page, "Dark")
    try:
        assert serious_findings(page, OUTPUTS) == []
    finally:
        use_theme(page, "Light")  # the server remembers it


def pixels(lab):
    return lab.locator(".edumetrics-picture").screenshot()


def assert_it_moves_and_resets(lab):
    page = lab.page
    summary, sliders = lab.locator(".edumetrics-summary"), lab.locator(".widget-slider")
    sentence, picture, height = summary.inner_text(), pixels(lab), lab.bounding_box()["height"]
    if sliders.count():
        drag(page, sliders.first, to=0.93)
    else:
        lab.locator(".widget-toggle-button:not(.mod-active)").first.click()
    expect(summary).not_to_have_text(sentence)  # while the mouse button is still down
    page.mouse.up()
    assert pixels(lab) != picture
    assert lab.bounding_box()["height"] == height
    assert lab.evaluate("lab => [lab, ...lab.children].every(each => each.scrollWidth <= each.clientWidth)")
    lab.get_by_role("button", name="Reset").click()
    expect(summary).to_have_text(sentence)


def assert_it_fits_narrow_windows(page):
    for width in (768, 640):  # the second is 1,280 pixels at 200% zoom, where the file list is put away
        if width == 640:
            command(page, "application:toggle-left-area")
        page.set_viewport_size({"width": width, "height": 800})
        # JupyterLab resizes its panels a moment later. Until then, the cards would be measured at their old width.
        page.wait_for_function(
            "width => jupyterapp.shell.currentWidget.node.getBoundingClientRect().right <= width", arg=width
        )
        cards = page.locator(".edumetrics-lab, .edumetrics-guess, .edumetrics-quiz, .edumetrics-workbench").all()
        assert [part for card in cards for part in card.evaluate(CUT_OFF)] == []
