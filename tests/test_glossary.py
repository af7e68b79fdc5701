"""The glossary's entries, and its links in docs/, in a checkout and in a learner's folder."""

import json
import re
from urllib.parse import unquote

import pytest

from edumetrics import cli
from tests.released.releases import released_chapters
from tools.glossary import DOCS, beside_the_chapters, entries
from tools.notebooks import NOTEBOOKS, chapters, read, tags_of

LINK = re.compile(r"\]\(([^\s()#:]+\.(?:md|ipynb))(?:#((?:[^\s()]|\(\S*?\))+))?\)")
CHAPTER = "04-precision-and-recall.ipynb"
# A learner must be able to read these in a paper or an exam. Each chapter defines its own in bold.
STANDARD_TERMS = {
    "01": "classifier, decision threshold, training set, test set, overfitting",
    "02": "ground truth, y_true, y_pred, predicted positive, true positive, false positive, true negative, "
    "false negative, type I error, type II error, ConfusionMatrixDisplay",
    "03": "class imbalance, majority class, baseline, prevalence, accuracy paradox",
    "04": "positive predictive value, PPV, sensitivity, true positive rate, true negative rate, false positive rate, "
    "false negative rate, precision-recall trade-off",
    "05": "harmonic mean, F-measure, F-beta",
    "06": "operating point, AUROC, c-statistic, Youden's J, RocCurveDisplay",
    "07": "base rate fallacy, PR-AUC, AUPRC, negative predictive value, likelihood ratio",
    "08": "cost-sensitive, threshold tuning, validation set",
    "09": "calibration curve, expected calibration error, Platt scaling, isotonic regression, proper scoring rule",
    "10": "confidence interval, bootstrap, statistical significance, p-value",
    "11": "one-vs-rest, support, classification_report",
    "13": "fairness, protected attribute, demographic parity, equal opportunity, equalised odds",
    "14": "k-fold, stratified, data leakage, oversampling, SMOTE",
    "15": "inter-rater agreement, label noise, LLM-as-a-judge",
    "16": "simple random sample, undersampling, sampling weight, cluster, effective sample size, cluster bootstrap",
    "17": "top-k accuracy, macro AUC, multilabel classification, exact match, Hamming loss, weighted kappa",
}


def text_of(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    cells = [cell for cell in read(path).cells if cell.cell_type == "markdown" and "solution" not in tags_of(cell)]
    return "\n".join(cell.source for cell in cells)


def broken_links(page):
    """JupyterLab names a heading by its text, with a hyphen for each space."""
    broken, anchors = [], {}
    for name, anchor in LINK.findall(text_of(page)):
        if name not in anchors and (page.parent / name).is_file():
            headings = re.findall(r"(?m)^#+ (.+)", text_of(page.parent / name))
            anchors[name] = ["", *(heading.replace("`", "").replace(" ", "-") for heading in headings)]
        if anchors.get(name, []).count(unquote(anchor)) != 1:
            broken.append(f"{name}#{anchor}")
    return broken


def test_the_entries_are_in_order_and_no_name_has_two_meanings():
    headings = [entry.names[0].lower() for entry in entries()]
    assert headings == sorted(headings)
    names = [name.lower() for entry in entries() for name in entry.names]
    assert len(set(names)) == len(names)


def test_each_entry_has_a_definition_an_example_and_a_link():
    for entry in text_of(DOCS / "glossary.md").split("\n## ")[1:]:
        form = r".+\n\n(\*Other names: .+\.\*\n\n)?[^*$\n].+\n\n\*Example:\* .+\n\nTaught in \[.+\n"
        assert re.fullmatch(form, entry), entry


@pytest.mark.parametrize("page", cli.reference_pages(), ids=lambda page: page.name)
def test_the_copy_beside_the_chapters_is_current_and_every_link_reaches_a_heading(page):
    assert text_of(page) == beside_the_chapters(page.name), "Edit the page in docs/. Then run: make notebooks"
    assert broken_links(DOCS / page.name) + broken_links(page) == []


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_each_chapter_links_to_the_glossary(path):
    assert "](glossary.md)" in text_of(path)
    assert broken_links(path) == []


@pytest.mark.parametrize("number", STANDARD_TERMS)
def test_each_standard_term_is_in_the_glossary_and_in_bold_in_its_chapter(number):
    (path,) = NOTEBOOKS.glob(f"{number}-*.ipynb")
    bold = " | ".join(re.findall(r"\*\*(.+?)\*\*", text_of(path)))
    taught_in = {name.lower(): entry.chapter for entry in entries() for name in entry.names}
    terms = STANDARD_TERMS[number].split(", ")
    assert [term for term in terms if taught_in.get(term.lower()) != path.stem] == []
    assert [term for term in terms if not re.search(rf"(?i)\b{re.escape(term)}s?\b", bold)] == []


@pytest.mark.parametrize("option", ["--copy-only", "--without-solutions"])
def test_the_links_work_in_a_learners_folder(tmp_path, option):
    cli.main([str(tmp_path), option])
    assert [broken_links(tmp_path / name) for name in (CHAPTER, "glossary.md", "reference.md")] == [[], [], []]


def test_an_update_links_the_new_chapters_and_the_new_glossary_to_each_other(tmp_path, capsys):
    (tmp_path / CHAPTER).write_text(json.dumps(released_chapters("42fed52")[CHAPTER]))
    (tmp_path / "glossary.md").write_text("My own list of words")
    cli.main([str(tmp_path), "--copy-only"])
    assert "Kept your glossary.md, which differs" in capsys.readouterr().out

    cli.main(["--update", str(tmp_path), "--copy-only"])
    chapter, glossary = tmp_path / CHAPTER.replace(".", "-updated."), tmp_path / "glossary-updated.md"
    assert text_of(tmp_path / "glossary.md") == "My own list of words"
    assert "](glossary-updated.md)" in text_of(chapter)
    assert (f"]({chapter.name}#" in text_of(glossary), f"]({CHAPTER}" in text_of(glossary)) == (True, False)
    assert broken_links(chapter) + broken_links(glossary) == []

    files = set(tmp_path.iterdir())
    cli.main(["--update", str(tmp_path), "--copy-only"])
    assert set(tmp_path.iterdir()) == files
