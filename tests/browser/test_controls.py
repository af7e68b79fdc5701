"""Using one lab's controls by mouse, keyboard and screen reader."""

from playwright.sync_api import expect

from edumetrics import datasets
from tests.browser.checks import OUTPUTS, serious_findings, show_labs
from tools.jupyter import drag


def test_one_drag_moves_every_view_of_the_heart_data(server, page):
    (lab,) = show_labs(server, page, "labs.threshold()")
    views = lab.locator("svg[role=img]").all
    expect(lab).to_contain_text("precision = 0.383")
    before = [view.screenshot() for view in views()]
    drag(page, lab.locator(".widget-slider"), to=0.1)
    page.mouse.up()
    counts = datasets.heart().scores().at(float(lab.locator(".widget-readout").inner_text()))
    expect(lab).to_contain_text(f"precision = {counts.precision:.3f}")
    expect(lab).to_contain_text(f"recall = {counts.recall:.3f}")
    assert [view.screenshot() != old for view, old in zip(views(), before, strict=True)] == [True] * 6


def test_axe_would_notice_a_slider_with_no_name(server, page):
    show_labs(server, page, "labs.threshold()")
    page.get_by_role("slider", name="Threshold").evaluate("handle => handle.removeAttribute('aria-label')")
    assert [finding[0] for finding in serious_findings(page, OUTPUTS)] == ["aria-input-field-name"]


def test_sliders_and_switches_work_by_keyboard_and_are_announced(server, page):
    (lab,) = show_labs(server, page, "labs.one_vs_rest()")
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
