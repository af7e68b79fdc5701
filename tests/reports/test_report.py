import re
from collections import Counter
from functools import partial
from itertools import product

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy.stats import binomtest
from sklearn import metrics as sk

from edumetrics import Confusion, MulticlassConfusion, Scores, bootstrap, datasets, read_labels
from edumetrics.plots.page import PHONE_WIDTH
from edumetrics.reports import Report
from edumetrics.reports.report.estimates import bootstrap_averages
from edumetrics.reports.report.holdout import halves
from tests.io.forms import UNSURE
from tests.reports.pages import rows_of, text_of
from tests.sweeps import size

pytestmark = pytest.mark.filterwarnings("ignore:Every score is 0 or 1")
HEART = {name: datasets.heart().scores(name) for name in ("logistic", "knn")}
ADULTS = HEART["logistic"]


def test_the_numbers_are_scikit_learns():
    tables = rows_of(Report(HEART, 0.1, fp_cost=1, fn_cost=20).html)
    actual, values = ADULTS.actual, ADULTS.values
    for name in ("accuracy", "balanced accuracy", "precision", "recall", "F1"):
        theirs = getattr(sk, f"{name.lower().replace(' ', '_')}_score")
        expected = [f"{theirs(actual, rule):.3f}" for rule in (values >= 0.1, values >= 0)]
        assert tables["Value"][name][::3] == expected
    low, high = binomtest(ADULTS.at(0.1).tp, 444).proportion_ci(method="wilson")
    assert tables["Value"]["recall"][1] == f"{low:.3f} to {high:.3f}"
    shown = [cell.split()[0] for cell in tables["AUC"]["logistic"] + tables["Brier score"]["logistic"]]
    measures = sk.roc_auc_score, sk.average_precision_score, sk.brier_score_loss, sk.log_loss
    assert shown == [f"{measure(actual, values):.3f}" for measure in measures]
    assert tables["Brier score"]["knn"][1].startswith("infinite")
    assert tables["Difference in AUC"]["logistic − knn"][::3] == ["0.044", "“logistic” ranks better"]


def test_the_threshold_is_chosen_on_one_half_and_measured_on_the_other():
    threshold, found, flagged, cost = rows_of(Report(ADULTS, fp_cost=1, fn_cost=20).html)["Threshold"]["the model"]
    chosen_on, test_half = halves(ADULTS)
    measured = test_half.at(float(threshold))
    assert chosen_on.at(float(threshold)) == chosen_on.at(chosen_on.cheapest_threshold(1, 20))
    low, high = binomtest(measured.tp, 222).proportion_ci(method="wilson")
    assert (len(chosen_on.positives), found) == (222, f"{measured.tp} of 222 ({low:.1%} to {high:.1%})")
    assert flagged.startswith(f"{measured.fp:,} of 2,404")
    assert cost.startswith(f"{(measured.fp + 20 * measured.fn) / measured.total:.3f} (")


def test_a_perfect_result_is_not_shown_as_certainty():
    interval = rows_of(Report(Confusion(tp=40, fn=0, fp=0, tn=90)).html)["Value"]["F1"][1]
    assert re.fullmatch(r"0\.9[3-7]\d to 1\.000", interval)


def test_a_withheld_interval_is_replaced_by_its_reason():
    actual = np.repeat(np.arange(200), 5)
    predicted = np.where(np.random.default_rng(0).random(1000) < 0.7, actual, np.roll(actual, 7))
    rows = rows_of(Report(MulticlassConfusion.from_labels(actual, predicted)).html)["Value"]
    assert rows["weighted precision"][1].startswith("no interval, because the metric is")
    assert re.fullmatch(r"0\.6\d\d to 0\.7\d\d", rows["kappa"][1])


def test_too_few_cases_give_no_winner():
    actual = [0, 0, 0, 1, 1, 1]
    models = {"a": Scores(actual, [0.1, 0.2, 0.3, 0.7, 0.8, 0.9]), "b": Scores(actual, [0.5, 0.6, 0.9, 0.1, 0.2, 0.55])}
    (cells,) = rows_of(Report(models).html)["Difference in AUC"].values()
    assert cells[1:] == ["no interval, because a class has fewer than 5 cases", "undefined", "too few cases to compare"]


WITH_UNDEFINED_METRICS = [
    (Confusion(tp=0, fn=40, fp=0, tn=90), "Nothing is flagged"),
    (Scores([0, 0, 0], [0.2, 0.6, 0.4]), "no actual positives"),
    (Scores([1, 1], [0.2, 0.6]), "no actual negatives"),
    (Scores([0, 0, 0, 1], [0.1, 0.2, 0.7, 0.6]), "only 1 positive"),
]
WARNINGS = [
    *WITH_UNDEFINED_METRICS,
    (ADULTS, "Accuracy is below the baseline that always predicts negative: 91.3% against 91.5%"),
    (Confusion(tp=5, fn=4, fp=9, tn=90), "only 9 positives"),
    (Confusion(tp=40, fn=0, fp=90, tn=0), "Every case is flagged"),
    (Confusion(tp=2, fn=40, fp=1, tn=90), "only 3 of the cases"),
    (datasets.simulated(-2, each=100), "in reverse"),
    (datasets.simulated(0, each=100), "no better than chance"),
    (datasets.simulated(7, each=100), "almost perfectly"),
    (Scores(ADULTS.actual, 100 * ADULTS.values), "not probabilities"),
    (Scores([0, 1, 0, 1], [0.9, 0.8, 0.6, 0.7]), "never falls below 0.5"),
    (Scores([0, 1, 1, 0, 0], [0, 1, 0, 0, 0.5]).take(range(4)), "look like labels"),
    (datasets.heart().scores("naive_bayes"), "worse than always predicting the prevalence"),
    (datasets.heart().scores("naive_bayes"), "not calibrated"),
]


@pytest.mark.parametrize(("predictions", "warning"), WARNINGS)
def test_warnings(predictions, warning):
    assert warning in " ".join(Report(predictions).warnings)


@pytest.mark.parametrize(("predictions", "warning"), size(WITH_UNDEFINED_METRICS, WARNINGS))
def test_the_page_shows_the_warning_and_never_nan(predictions, warning):
    text = text_of(Report(predictions).html)
    assert warning in text
    assert not re.search(r"\bnan\b", text)


@pytest.mark.parametrize(("data", "is_flipped"), [("spam", False), ("spam", True), ("heart", False)])
def test_confidences_are_refused_unless_they_are_said_to_be_scores(data, is_flipped):
    scores = getattr(datasets, data)().scores()
    confidences = Scores(scores.actual != is_flipped, np.maximum(scores.values, 1 - scores.values))
    with pytest.raises(ValueError, match=r"never falls below 0\.5.*are_scores=True"):
        Report(confidences)
    assert "never falls" not in " ".join(Report(confidences, are_scores=True).warnings)


def test_real_scores_that_never_fall_below_a_half_still_work():
    random = np.random.default_rng(0)
    risks = random.uniform(0.6, 1, 2000)
    for scores in (Scores(ADULTS.actual, 0.5 + ADULTS.values / 2), Scores(random.random(2000) < risks, risks)):
        assert "never falls" not in " ".join(Report(scores).warnings)


def test_a_sound_model_gets_no_warning():
    assert Report(datasets.spam().scores()).warnings == []


def test_the_page_stands_alone_and_keeps_text_as_typed():
    labels = np.where(datasets.penguins().actual, "<b>", "$5 to $10")
    scores = Scores(labels, datasets.penguins().scores().values, positive="<b>")
    html = Report({"_x": scores, "<i>": scores}, title="<u>", notes=["<s>"]).html
    assert not re.search(r"<[bius]>|<script|src=|href=\"[^#]", html)
    figures = text_of("".join(re.findall("<figure.*?</figure>", html, re.DOTALL)))
    assert [text for text in ("<b>", "$5 to $10", "_x (AUC", "<i> (AP") if text not in figures] == []


def test_every_picture_is_also_drawn_for_a_phone():
    page = BeautifulSoup(
        Report(Scores([1, 0, 1, 0] * 5, [0.9, 0.7, 0.4, 0.1] * 5), groups=list("aabb") * 5).html, "html.parser"
    )
    wide, narrow = (page.select(f"figure.{kind} > svg") for kind in ("wide", "narrow"))
    assert [svg["aria-label"] for svg in narrow] == [svg["aria-label"] for svg in wide]
    assert max(float(svg["viewbox"].split()[2]) for svg in narrow) == PHONE_WIDTH


def test_saving_overwrites_nothing(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    report = Report(Confusion(tp=50, fn=40, fp=9, tn=90))
    assert report.save(tmp_path / "report.html").name == "report-2.html"
    assert [path.read_text(encoding="utf-8") for path in sorted(tmp_path.iterdir())] == [report.html, "mine"]


def test_models_on_different_cases_are_refused():
    with pytest.raises(ValueError, match="same labels"):
        Report({"one": ADULTS, "other": datasets.spam().scores()})


def test_the_positive_label_is_named():
    assert "The positive label is “0”." in text_of(Report(Scores([1, 0, 0], [0.2, 0.6, 0.4], positive=0)).html)
    assert "The positive label is “ham”." in repr(Report(Confusion.from_labels(["ham", "spam"], ["ham"] * 2, "ham")))


@pytest.mark.filterwarnings("ignore:1 of the answers")
def test_what_a_reader_did_is_in_the_report(tmp_path):
    (tmp_path / "mine.csv").write_text(UNSURE)
    text = text_of(Report(read_labels(tmp_path / "mine.csv", positive="yes", other_answers="drop")).html)
    assert "From 3 rows of mine.csv: the actual class is in “truth”, and the predicted labels are in “guess”" in text
    assert ("their rows were left out" in text, "unsure" in text, "row 3" in text) == (True, False, False)


def test_half_is_never_applied_in_silence_to_other_scales():
    credit = Scores([1, 0, 1, 0], [800, 700, 500, 350])
    report = Report(credit)
    assert "0.5 does not suit them. 700 was used instead" in report.warnings[0]
    assert "at a threshold of 700" in report.html
    assert "Every case is flagged" not in report.html
    assert "0.5" not in Report(credit, 600).warnings[0]


@pytest.mark.parametrize("values", [[0, 10, 20, 30, 80, 95], [-9, -8, -7, -6, -2, 3], [1, 1, 2, 2, 3, 3]])
def test_the_default_threshold_suits_the_scale_and_a_given_one_is_kept(values):
    scores = Scores([0, 0, 0, 0, 1, 1], values)
    assert Report(scores)._counts == Confusion(tp=2, fn=0, fp=0, tn=4)
    assert "at a threshold of 0.5." in repr(Report(scores, 0.5))


def test_two_costs_of_zero_are_refused():
    with pytest.raises(ValueError, match=r"Both costs are 0.*fp_cost"):
        Report(ADULTS, fp_cost=0, fn_cost=0)


@pytest.mark.parametrize("rare_class", [True, False])
@pytest.mark.parametrize(("times", "is_warned"), [(4, True), (1, False)])
def test_calibration_is_judged_against_the_prevalence(times, is_warned, rare_class):
    random = np.random.default_rng(0)
    risks = random.random(20_001) * 0.004
    values = np.append(times * risks[1:], 0.6)
    report = Report(Scores((random.random(20_001) < risks) == rare_class, values if rare_class else 1 - values))
    assert any("not calibrated" in each for each in report.warnings) == is_warned
    if size(is_warned, True):
        assert "bins that are about equally full" in text_of(report.html)


def test_many_classes():
    zoo = datasets.zoo()
    counts = MulticlassConfusion.from_labels(zoo.actual, predicted := zoo.predicted("naive_bayes"))
    tables = rows_of(Report(counts).html)
    for how, (name, theirs) in product(("macro", "weighted"), {"recall": sk.recall_score, "F1": sk.f1_score}.items()):
        assert tables["Value"][f"{how} {name}"][0] == f"{theirs(zoo.actual, predicted, average=how):.3f}"
    assert tables["Value"]["kappa"][0] == f"{sk.cohen_kappa_score(zoo.actual, predicted):.3f}"
    recalls = sk.recall_score(zoo.actual, predicted, average=None)
    assert [row[2].split()[0] for row in tables["Support"].values()] == [f"{each:.3f}" for each in recalls]
    mistakes = Counter(f"{a} → {b}" for a, b in zip(zoo.actual, predicted, strict=True) if a != b)
    shown = {pair: int(row[0]) for pair, row in tables["Errors"].items()}
    assert (shown, list(shown.values())) == (mistakes, sorted(mistakes.values(), reverse=True))
    assert tables["Value"]["weighted recall"] == tables["Value"]["accuracy"]
    assert "under 30 cases" in Report(counts).warnings[0]


def test_the_intervals_of_the_averages_are_the_bootstraps():
    counts = MulticlassConfusion(list("abc"), [[300, 50, 50], [40, 200, 60], [10, 20, 30]])
    theirs = {"kappa": "kappa"} | {
        f"{how}_{name.lower()}": partial(MulticlassConfusion.average, metric=name, how=how)
        for how, name in product(("macro", "weighted"), ("precision", "recall", "F1"))
    }
    for name, interval in bootstrap_averages(counts, 500).items():
        assert tuple(interval) == pytest.approx(
            tuple(bootstrap(counts, theirs[name], resamples=500).interval), abs=1e-3
        )


def test_a_class_that_is_never_predicted_or_never_occurs():
    labels = ["<a>", "b", "c", "d"]
    report = Report(MulticlassConfusion.from_labels(["<a>", "<a>", "b", "c"], ["<a>", "d", "b", "b"], labels))
    assert rows_of(report.html)["Value"]["macro precision"] == ["undefined", "undefined"]
    assert ("'c' has no predictions" in text_of(report.html), "<a>" in report.html) == (True, False)
    assert not re.search(r"\bnan\b", text_of(report.html))


@pytest.mark.parametrize("kind", [Confusion, MulticlassConfusion])
def test_two_models_that_give_only_labels(kind):
    actual = np.arange(161) % 2
    rights = {"a": np.repeat([1, 1, 0, 0], [59, 6, 16, 80]), "b": np.repeat([1, 0, 1, 0], [59, 6, 16, 80])}
    models = {name: kind.from_labels(actual, np.where(right, actual, 1 - actual)) for name, right in rights.items()}
    gap, _, p_value, reading = rows_of(Report(models).html)["Difference in accuracy"]["a − b"]
    assert (gap, p_value, reading) == (f"{-10 / 161:.3f}", "0.052", "not statistically significant")
    with pytest.raises(ValueError, match="same labels"):
        Report(models | {"c": kind.from_labels(1 - actual, actual)})


def test_counts_alone_are_not_compared():
    with pytest.raises(ValueError, match="from_labels"):
        Report(dict.fromkeys("ab", Confusion(tp=1, fp=2, fn=3, tn=4)))
