"""The calibration labs and the reliability diagram, against scikit-learn and plain arithmetic."""

import math

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, roc_auc_score

from edumetrics import Scores, datasets, labs, plots, practice
from tests.labs.moves import point, texts, tour
from tests.plots.legibility import misplaced_text

HEART = datasets.heart()


def assert_diagram_shows(drawing, actual, values, bins=10, row=0):
    shares, means = calibration_curve(actual, values, n_bins=bins)
    counts = np.bincount(np.digitize(values, np.linspace(0, 1, bins + 1)[1:-1], right=True), minlength=bins)
    points = np.column_stack([means, shares])
    assert drawing.moving[f"{row} curve"].get_xydata() == pytest.approx(points)
    assert drawing.moving[f"{row} hollow"].get_xydata() == pytest.approx(points[counts[counts > 0] < 30])
    assert np.isnan(drawing.moving[f"{row} full"].get_ydata()).tolist() == (counts[counts > 0] < 30).tolist()
    corners = drawing.moving[f"{row} bars"].get_xy()[:, 1]
    heights = corners[1 : 2 * bins : 2] - corners[0]
    assert heights / heights.max() == pytest.approx(counts / counts.max())
    return counts


def count_labels(drawing, row=0):
    return [text for name, text in texts(drawing).items() if name.startswith(f"{row} count") and text]


@pytest.mark.parametrize("model", ["logistic", "naive_bayes", "knn", "tree"])
def test_miscalibration(model):
    lab, scores = labs.miscalibration(model), HEART.scores(model).values
    auc, baseline = roc_auc_score(HEART.actual, scores), 444 / 5251 * (1 - 444 / 5251)
    for values in tour(lab):
        bent = scores ** values["power"]
        brier = brier_score_loss(HEART.actual, bent)
        assert_diagram_shows(lab.drawings["reliability"], HEART.actual, bent)
        assert len(count_labels(lab.drawings["reliability"])) == 10
        assert point(lab.drawings["brier"].moving["star"]) == pytest.approx((values["power"], brier))
        before, after, _ = lab.drawings["order"].moving["lines"].get_ydata().reshape(-1, 3).T
        assert after == pytest.approx(before ** values["power"])
        assert texts(lab.drawings["order"])["title"] == f"AUC {auc:.3f}"
        assert f"{brier:.4f}, {'better' if brier < baseline else 'worse'} than" in lab.summary
        assert f"add up to {bent.sum():,.0f}, and" in lab.summary


def test_bins():
    lab = labs.bins()
    for values in tour(lab):
        for part, drawing in lab.drawings.items():
            half = HEART.table[HEART.table["part"] == part]
            counts = assert_diagram_shows(drawing, half["actual"], half[f"score:{values['model']}"], values["bins"])
            assert f"has {counts[counts > 0][-1]:,} adult" in lab.summary
            assert count_labels(drawing) or f"{counts.min()} to {counts.max():,}" in texts(drawing)["0 caption"]


def test_penalties():
    lab = labs.penalties()
    for values in tour(lab):
        said, sick = values["probability"], values["sick"]
        given = [said] * sick + [1 - said] * (10 - sick)
        brier = (sick * (1 - said) ** 2 + (10 - sick) * said**2) / 10
        assert point(lab.drawings["brier"].moving["star"]) == pytest.approx((said, brier))
        assert f"Brier score is {brier:.4f}" in lab.summary
        star = lab.drawings["log_loss"].moving["star"]
        assert star.get_visible()
        assert lab.drawings["log_loss"].moving["infinite"].get_visible() == (0 in given)
        if 0 in given:
            assert point(star) == (said, lab.drawings["log_loss"].ax.get_ylim()[1])
            assert "log loss is infinite, because" in lab.summary
        else:
            loss = abs(math.log(math.prod(given))) / 10
            assert point(star) == pytest.approx((said, loss))
            assert f"log loss is {loss:.4f}" in lab.summary
        assert [each.moving["curve"].get_ydata().argmin() for each in lab.drawings.values()] == [10 * sick] * 2


def test_the_goal_agrees_with_the_total_that_the_lab_states():
    card = practice.goal("09-total")
    for power in (2.6, 2.65, 2.7, 2.75, 2.8, 2.85, 2.9):
        card.lab.controls["power"].value = power
        promised = int(card.lab.summary.split("add up to ")[1].split(", ")[0])
        assert card.reached == (abs(promised - 444) <= 10)
        means, shares, _ = Scores(HEART.actual, HEART.scores("naive_bayes").values ** power).reliability()
        assert means[0] < shares[0]
        assert means[-1] > shares[-1] + 0.4


def test_recalibrating_helps_on_most_splits_and_not_only_ours():
    bayes, cheaper = HEART.scores("naive_bayes"), []
    for seed in range(20):
        fit, raw = map(bayes.take, np.array_split(np.random.default_rng(seed).permutation(len(bayes)), 2))
        isotonic = IsotonicRegression(out_of_bounds="clip").fit(fit.values, fit.actual)
        mended = Scores(raw.actual, isotonic.predict(raw.values))
        assert mended.brier < np.var(raw.actual) < raw.brier
        before, after = (each.at(10 / 210).total_cost(fp_cost=10, fn_cost=200) for each in (raw, mended))
        cheaper.append(after < before)
    assert sum(cheaper) >= 18


def test_the_diagram_counts_every_bin_and_puts_an_edge_in_the_lower_one():
    scores = Scores([0, 1, 0, 1, 1], [0, 0.2, 0.2, 0.2, 1])
    assert count_labels(plots.reliability(scores, 5)) == ["4", "0", "0", "0", "1"]


@pytest.mark.parametrize("bins", [1, 10, 12, 50])
def test_the_diagram_takes_a_million_cases_and_long_names(bins):
    random = np.random.default_rng(0)
    chance = random.beta(1, 6, 1_000_000)
    scores = Scores(random.random(len(chance)) < chance, chance)
    drawing = plots.reliability(
        {"_$2 to $3": scores, "WIDE MODEL\n" * 20 + "v2": scores, 7: datasets.ten_people()}, bins
    )
    assert_diagram_shows(drawing, scores.actual, chance, bins, row=1)
    assert texts(drawing)["0 caption"].startswith("_$2 to $3: ")
    assert "v2: " in texts(drawing)["1 caption"]
    assert misplaced_text(drawing.figure) == []


def test_the_diagram_fits_small_axes():
    figure = Figure(figsize=(3.2, 3.6), dpi=150)
    plots.reliability({"a long name " * 5: HEART.scores()}, ax=figure.add_axes((0.18, 0.15, 0.77, 0.75)))
    assert misplaced_text(figure) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (({},), "No models"),
        (([0.2, 0.4],), "needs a Scores"),
        (({"a": [0.2, 0.4]},), "needs a Scores"),
        ((Scores([0, 1], [20, 80]),), "not probabilities"),
        ((datasets.ten_people(), 0), "bins is 0"),
    ],
)
def test_the_diagram_explains_what_it_cannot_draw(arguments, message):
    with pytest.raises(ValueError, match=message):
        plots.reliability(*arguments)
