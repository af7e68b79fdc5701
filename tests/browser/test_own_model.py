import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import metrics as sk

from edumetrics import Scores, labs
from edumetrics.reports.workbench.opener import UPLOAD_MB
from tests.io import forms
from tests.reports.pages import rows_of, text_of
from tools.jupyter import drag, in_kernel, run_all, write

PILED_NEAR_1 = [0, 0, 0, 1, 1], [0.0001, 0.9991, 0.9993, 0.9997, 0.9999]


@pytest.fixture
def bench(server, page):
    server.open(page, write(server.folder, "from edumetrics.reports import Workbench\nbench = Workbench()\nbench"))
    run_all(page)
    return page.locator(".edumetrics-workbench")


def upload(page, bench, path, said="{} is open"):
    with page.expect_file_chooser() as chooser:
        bench.get_by_role("button", name="Upload").click()
    chooser.value.set_files(path)
    expect(bench).to_contain_text(said.format(path.name))


@pytest.fixture
def send(page, bench, tmp_path):
    def send(text, said="{} is open"):
        (path := tmp_path / f"file{len(list(tmp_path.iterdir()))}.txt").write_text(text)
        upload(page, bench, path, said)

    return send


def assert_four_cases_and_the_right_auc(page, bench):
    expect(bench.locator(".edumetrics-summary")).to_contain_text("1 true positive, 1 false neg")
    expect(bench).to_contain_text("From 4 rows of")
    assert in_kernel(page, "[each.auc for each in bench._predictions.values()]") == "[0.75]"


def test_from_a_semicolon_file_to_a_report(page, bench, folder, tmp_path):
    random = np.random.default_rng(0)
    actual = random.random(300) < 0.3
    values = (0.3 * actual + 0.7 * random.random(300)).round(3)
    rows = [
        f"{'<b>café' if each else '$5 to $10'};{p}".replace(".", ",") for each, p in zip(actual, values, strict=True)
    ]
    (tmp_path / "mine.csv").write_text("\r\n".join(["Ergebnis;_x", *rows]), encoding="cp1252")
    upload(page, bench, tmp_path / "mine.csv")
    bench.get_by_label("Positive class").select_option(label="<b>café")
    bench.get_by_label("Scores", exact=True).select_option(label="_x")
    summary = bench.locator(".edumetrics-summary")
    expect(summary).to_contain_text("“<b>café” cases")
    expect(summary).to_contain_text("“$5 to $10” cases")
    drag(page, bench.locator(".widget-slider"), to=0.4)
    page.mouse.up()
    threshold = float(bench.locator(".widget-readout").inner_text())
    expect(summary).to_contain_text(f"threshold of {threshold:g} ")
    assert threshold != 0.5
    bench.get_by_role("button", name="Save report").click()
    with page.expect_download() as download:
        bench.get_by_role("link", name="Download it").click()
    html = download.value.path().read_text(encoding="utf-8")
    assert html == (folder / "report.html").read_text(encoding="utf-8")
    tables = rows_of(html)
    for name in ("accuracy", "precision", "recall", "F1"):
        assert tables["Value"][name][0] == f"{getattr(sk, f'{name.lower()}_score')(actual, values >= threshold):.3f}"
    assert tables["AUC"]["_x"][0].startswith(f"{sk.roc_auc_score(actual, values):.3f}")


def test_the_upload_limit_and_a_typed_path(page, bench, send, folder):
    pair = "1,0.7500000000000\n0,0.2500000000000\n"
    pairs = UPLOAD_MB * 1_000_000 // len(pair) + 1
    send("truth,p\n" + pair * pairs)
    expect(bench).to_contain_text(f"{pairs:,} true positives, 0 false negatives")

    send("truth,p\n" + "1,0.5\n" * 2_000_000, "{} is too large to upload: it holds 12.0 MB")
    send(forms.READ_QUIETLY["SPSS"])
    assert_four_cases_and_the_right_auc(page, bench)
    expect(bench).not_to_contain_text("too large")

    (folder / "typed.csv").write_text(forms.READ_QUIETLY["SPSS"])
    bench.get_by_label("or a path").press_sequentially("typed.csv")
    page.keyboard.press("Enter")
    expect(bench).to_contain_text("typed.csv is open")
    assert_four_cases_and_the_right_auc(page, bench)


def test_the_menus_and_the_slider_keys(page, bench, send):
    """One use of each kind of control. tests/reports/test_workbench.py tries every form of file, with no browser."""
    text, shown, choices = forms.ASKED_ABOUT["a prediction called Label"]
    send(text)
    expect(bench).to_contain_text(shown[-1])
    expect(bench.locator(".edumetrics-summary")).to_have_count(0)
    bench.get_by_label("Actual class", exact=True).select_option(label=choices["actual"])
    bench.get_by_label("Scores", exact=True).select_option(label=choices["scores"][0])
    assert_four_cases_and_the_right_auc(page, bench)

    send(forms.UNSURE)
    bench.get_by_label("Positive class").select_option(label="yes")
    expect(bench).to_contain_text("Choose what to do with them under “Other answers”")
    bench.get_by_label("Other answers").select_option(label="Count them as wrong")
    expect(bench).to_contain_text("Accuracy is 0.500")

    send("truth,p\n" + "".join(f"{y},{p}\n" for y, p in zip(*PILED_NEAR_1, strict=True)))
    assert_the_keys_reach_the_perfect_threshold(bench)
    in_kernel(page, "setattr(bench.lab.controls['threshold'], 'value', 0.99925)")
    expect(bench).to_contain_text("At a threshold of 0.99925 there are 2 true positives")
    expect(bench.get_by_role("slider")).to_have_attribute("aria-valuetext", "0.99925")
    bench.get_by_role("button", name="Reset").click()
    expect(bench.locator(".widget-readout")).to_have_text("0.5")


def test_counts_and_several_labels_reach_a_saved_report(page, bench, send):
    send("truth,guess,Freq\na|b,a,40\na,a,30\nb,a|b,20\n,,10\n")
    bench.get_by_label("Actual class", exact=True).select_option(label="truth")
    bench.get_by_label("Predicted class").select_option(label="guess")
    expect(bench).to_contain_text("The column 'Freq' may say how many cases")
    bench.get_by_label("Counts", exact=True).select_option(label="“Freq”")
    bench.get_by_label("Labels in a cell").select_option(label="Several, as in a|b")
    actual, predicted, counts = [[1, 1], [1, 0], [0, 1], [0, 0]], [[1, 0], [1, 0], [1, 1], [0, 0]], [40, 30, 20, 10]
    expect(bench).to_contain_text(f"Hamming loss is {sk.hamming_loss(actual, predicted, sample_weight=counts):.3f}")
    bench.get_by_role("button", name="Save report").click()
    with page.expect_download() as download:
        bench.get_by_role("link", name="Download it").click()
    text = text_of(download.value.path().read_text(encoding="utf-8"))
    assert "The counts are in “Freq”" in text
    assert f"{sk.f1_score(actual, predicted, average='macro', sample_weight=counts):.3f}" in text


def assert_the_keys_reach_the_perfect_threshold(lab):
    lab.get_by_role("slider").press("End")
    expect(lab).to_contain_text("At a threshold of 1 there are 0 true positives")
    for said in (
        "0.9999 there is 1 true positive, 1 false negative",
        "0.9997 there are 2 true positives, 0 false negatives (positives that are not flagged) and 0 false",
    ):
        lab.get_by_role("slider").press("ArrowLeft")
        expect(lab).to_contain_text(said)


def test_scores_piled_near_1_on_a_saved_page(browser, tmp_path):
    with browser.new_page() as page:
        page.goto(labs.threshold(Scores(*PILED_NEAR_1)).save(tmp_path / "lab.html").as_uri())
        assert_the_keys_reach_the_perfect_threshold(page.locator(".edumetrics-lab"))
