import pytest
from playwright.sync_api import expect

from edumetrics import datasets
from tests.browser.checks import ERRORS
from tools.jupyter import drag, live_labs, run_all
from tools.notebooks import chapters, count_labs


def pixels(lab):
    return lab.locator(".edumetrics-picture").screenshot()


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_every_lab_goes_from_a_picture_to_a_live_slider(server, page, path):
    server.open(page, path.name)
    expect(page.get_by_text("This is a still picture.")).to_have_count(count_labs(path))
    assert page.locator(".jp-OutputArea img").evaluate_all("all => all.length && all.every(i => i.naturalWidth)")
    run_all(page)
    for lab in live_labs(page, count_labs(path)):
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
    expect(page.locator(ERRORS)).to_have_count(0)


def test_one_drag_moves_every_view_of_the_heart_data(server, page):
    server.open(page, "06-roc-and-auc.ipynb")
    run_all(page)
    lab = page.locator(".edumetrics-lab", has_text="false positive rate =").first
    views = lab.locator("svg[role=img]").all
    expect(lab).to_contain_text("precision = 0.383")
    before = [view.screenshot() for view in views()]
    drag(page, lab.locator(".widget-slider"), to=0.1)
    page.mouse.up()
    counts = datasets.heart().scores().at(float(lab.locator(".widget-readout").inner_text()))
    expect(lab).to_contain_text(f"precision = {counts.precision:.3f}")
    expect(lab).to_contain_text(f"recall = {counts.recall:.3f}")
    assert [view.screenshot() != old for view, old in zip(views(), before, strict=True)] == [True] * 6
