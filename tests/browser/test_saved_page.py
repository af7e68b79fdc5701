"""`lab.save`, opened as a file with no network."""

import pytest
from playwright.sync_api import expect

from edumetrics import Scores, labs
from tests.browser.checks import assert_shows, place_of, pull, serious_findings

PHONE = {"viewport": {"width": 390, "height": 500}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def saved(browser, tmp_path):
    pages, faults = [], []

    def saved(lab, **options):
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("pageerror", faults.append)
        page.goto(lab.save(tmp_path / "lab.html").as_uri())
        expect(card := page.locator(".edumetrics-lab")).to_contain_class("live")
        return card

    yield saved
    for page in pages:
        page.close()
    assert faults == []


def test_it_opens_where_the_lab_was_and_keeps_labels_as_text(saved, tmp_path):
    (tmp_path / "lab.html").write_text("mine")
    lab = labs.threshold(Scores(["</script><b>", '"$5" & é'], [0.7, 0.2], positive="</script><b>"))
    lab.controls["threshold"].value = 0.3
    card = saved(lab, color_scheme="dark")
    assert ((tmp_path / "lab.html").read_text(), card.page.url[-10:]) == ("mine", "lab-2.html")
    assert_shows(card, lab)
    card.get_by_role("slider").press("End")
    assert_shows(card, lab, {"threshold": 1.0})
    assert (lab.values, serious_findings(card.page, "html")) == ({"threshold": 0.3}, [])


def test_a_finger_drags_the_line_and_elsewhere_scrolls_the_page(saved):
    card = saved(lab := labs.threshold(), **PHONE)
    start, end = (place_of(card, lab, "cases", {"threshold": value}) for value in (0.5, 0.9))
    pull(card.page, start, end, "touch")
    assert_shows(card, lab, {"threshold": 0.9})
    pull(card.page, start, (start[0], start[1] - 150), "touch")
    card.page.wait_for_function("scrollY > 50")
    assert_shows(card, lab, {"threshold": 0.9})


def test_a_lab_drawn_by_javascript_keeps_every_combination(saved):
    card = saved(lab := labs.counts())
    for slider, value in zip(card.get_by_role("slider").all(), (67, 13, 3, 17), strict=True):
        slider.fill(str(value))
    assert_shows(card, lab, {"tn": 67, "fp": 13, "fn": 3, "tp": 17}, exactly=False)


def test_too_many_combinations_are_rounded_and_the_page_says_so(saved):
    lab = labs.means()
    lab.scene.js_renderer = None
    card = saved(lab)
    precision, recall = card.get_by_role("slider").all()
    expect(card).to_contain_text("rounds Precision and Recall to larger steps")
    precision.fill("0.37")
    assert_shows(card, lab, {"precision": 0.37})
    for value in (0.82, 0.84):
        recall.press("ArrowRight")
        assert float(precision.input_value()) in (0.36, 0.38)
        assert_shows(card, lab, {"precision": float(precision.input_value()), "recall": value})
    pull(card.page, *(place_of(card, lab, "f1", {"precision": value, "recall": 0.1}) for value in (0.5, 0.9)))
    assert_shows(card, lab, {"precision": 0.9, "recall": 0.1})


def test_it_has_a_title_and_fits_a_frame_in_a_slide(saved):
    card = saved(labs.threshold(), viewport={"width": 760, "height": 560})
    assert card.page.title() == labs.threshold.__doc__.partition(".\n")[0]
    assert card.page.locator("html").evaluate("page => [page.scrollWidth, page.scrollHeight]") == [760, 560]
    scales = "all => all.map(svg => svg.clientWidth / svg.viewBox.baseVal.width)"
    assert min(card.locator("svg[role=img]").evaluate_all(scales)) > 1


def test_without_javascript_it_says_how_to_allow_it_in_jupyterlab(browser, tmp_path):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(labs.agreement().save(tmp_path / "lab.html", title="Kappa <b>").as_uri())
        expect(page.get_by_role("heading")).to_have_text("Kappa <b>")
        expect(page.locator("noscript b")).to_have_text("Trust HTML")
        expect(page.locator("noscript b")).to_be_visible()


def test_a_custom_lab_shows_its_progress_and_is_saved_despite_an_error(saved, capsys):
    def draw(ax, group_size=1):
        ax.plot([0, 1 / (group_size - 2)])
        return f"Size {group_size}."

    with pytest.warns(UserWarning, match=r"at 1 of 3 settings.*'group_size': 2.*ZeroDivisionError"):
        card = saved(labs.custom(draw, group_size=(1, 3)))
    assert capsys.readouterr().out == "".join(f"\rDrawing picture {number} of 3." for number in (1, 2, 3)) + "\n"
    assert card.page.title() == "The effect of group size"
    card.get_by_role("slider").press("ArrowRight")
    expect(card.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    expect(card.locator(".edumetrics-picture")).to_have_css("opacity", "0.35")
    card.get_by_role("slider").press("ArrowRight")
    expect(card.locator(".edumetrics-summary")).to_have_text("Size 3.")
    expect(card.locator(".edumetrics-error")).to_be_empty()


def test_a_custom_lab_with_awkward_names(saved):
    def draw(ax, length, dataset="<b>"):
        ax.imshow([[length, 1]])
        return f"{length} of {dataset}."

    card = saved(labs.custom(draw, length=(0.05, 0.5, 0.1), dataset=["a", "<b>"]))
    expect(card.locator(".edumetrics-summary")).to_have_text("0.25 of <b>.")
    card.get_by_role("slider").press("End")
    card.get_by_role("radio", name="a", exact=True).check()
    expect(card.locator(".edumetrics-summary")).to_have_text("0.45 of a.")
    expect(card.locator("image")).to_be_visible()
