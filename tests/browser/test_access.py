import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_findings, use_theme
from tools.jupyter import command, live_labs, run_all
from tools.notebooks import chapters, count_labs

OUTPUTS = ".jp-Cell-outputArea"
CUT_OFF = """root => {
  const room = root.closest(".jp-OutputArea-output").getBoundingClientRect();
  const parts = root.querySelectorAll("svg[role=img], small, button, input, select, label, .widget-readout, p");
  const outside = part => part.getBoundingClientRect().right > room.right + 1;
  const squeezed = part => part.matches("label") && part.scrollWidth > part.clientWidth + 1;
  const short = [...root.querySelectorAll(".noUi-base")].filter(track => track.clientWidth < 60);
  const faulty = [...parts].filter(part => outside(part) || squeezed(part));
  return [...faulty, ...short].map(part => part.outerHTML.slice(0, 150));
}"""


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_a_chapter_passes_axe_in_both_themes_and_fits_narrow_windows(server, page, path):
    server.open(page, path.name)
    assert serious_findings(page, OUTPUTS) == []
    run_all(page)
    live_labs(page, count_labs(path))
    expect(page.locator(".edumetrics-summary[role=status]")).to_have_count(count_labs(path))
    for theme in ("Dark", "Light"):
        use_theme(page, theme)
        assert serious_findings(page, OUTPUTS) == []
    for width in (768, 640):  # the second is 1,280 pixels at 200% zoom, where the file list is put away
        if width == 640:
            command(page, "application:toggle-left-area")
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_timeout(300)
        cards = page.locator(".edumetrics-lab, .edumetrics-guess, .edumetrics-quiz, .edumetrics-workbench").all()
        assert [part for card in cards for part in card.evaluate(CUT_OFF)] == []


def test_axe_would_notice_a_slider_with_no_name(server, page):
    server.open(page, "00-start-here.ipynb")
    run_all(page)
    page.get_by_role("slider", name="Threshold").evaluate("handle => handle.removeAttribute('aria-label')")
    assert [finding[0] for finding in serious_findings(page, OUTPUTS)] == ["aria-input-field-name"]


def test_sliders_and_switches_work_by_keyboard_and_are_announced(server, page):
    server.open(page, "11-many-classes.ipynb")
    run_all(page)
    lab = page.locator(".edumetrics-lab", has_text="Positive class (row)").first
    slider, status = lab.get_by_role("slider", name="Positive class (row)"), lab.get_by_role("status")
    announcer = status.element_handle()
    slider.focus()
    keys = {"ArrowRight": "insect", "ArrowUp": "mammal", "End": "reptile", "ArrowLeft": "other", "Home": "amphibian"}
    for key, animal in keys.items():
        page.keyboard.press(key)
        expect(status).to_contain_text(f"“{animal}")
        expect(slider).to_be_focused()
    expect(slider).to_have_css("outline-style", "solid")
    page.keyboard.press("Tab")
    expect(lab.get_by_role("textbox", name="Positive class (row), as a number")).to_be_focused()
    for key in ("Tab", "Tab", "Space"):
        page.keyboard.press(key)
    expect(lab.get_by_role("group", name="Model").get_by_role("button", pressed=True)).to_have_text("tree")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(status).to_contain_text("“fish”")
    assert announcer.evaluate("status => status.isConnected")
