"""The labs on costs and the cost curve, against values worked out separately."""

import numpy as np
import pytest
from sklearn.metrics import roc_curve

from edumetrics import Scores, datasets, labs, plots
from edumetrics.datasets.simulations import tuning_costs
from tests.labs.moves import boxes_of, point, texts, tour
from tests.plots.legibility import misplaced_text
from tests.sweeps import size

HEART = datasets.heart()
ADULTS, BAYES = (HEART.scores(model, part="validation") for model in ("logistic", "naive_bayes"))
AWKWARD = {
    "heart": ADULTS,
    "scores of exactly 1": datasets.spam().scores("naive_bayes"),
    "many ties": HEART.scores("knn"),
    "not probabilities": Scores([0, 1, 0, 1, 1], [-30, -2, 5, 5, 120]),
    "perfect": Scores([0, 1], [0.2, 0.8]),
    "upside down": Scores([1, 0], [0.2, 0.8]),
    "constant": Scores([0, 1, 0], [0.3, 0.3, 0.3]),
}


def costs_at(actual, values, thresholds, fp_cost=10, fn_cost=200):
    flagged = values >= np.reshape(thresholds, (-1, 1))
    return ((flagged & ~actual).sum(axis=1) * fp_cost + (~flagged & actual).sum(axis=1) * fn_cost) / len(actual)


def cheapest(actual, values, **prices):
    """The highest of the cheapest thresholds, and its cost."""
    thresholds = [np.inf, *np.unique(values)[::-1]]
    every = costs_at(actual, values, thresholds, **prices)
    return thresholds[every.argmin()], every.min()


@pytest.mark.parametrize("scores", AWKWARD.values(), ids=AWKWARD)
def test_costs(scores):
    lab, cases = labs.costs(scores), (scores.actual, scores.values)
    fpr, tpr, _ = roc_curve(*cases)
    for prices in tour(lab, at_most=size(5, None)):
        threshold, lowest = cheapest(*cases, **prices)
        everyone, no_one = costs_at(*cases, [-np.inf, np.inf], **prices)
        curve, roc, baseline = lab.drawings["cost"].moving, lab.drawings["roc"].moving, min(everyone, no_one)
        x, y = curve["curve"].get_data()
        inside = x < x[-1]  # the right edge also stands for flagging no one
        assert y[inside] * baseline / 100 == pytest.approx(costs_at(*cases, x[inside], **prices))
        assert y[[0, -1]] * baseline / 100 == pytest.approx([everyone, no_one])
        assert point(curve["point"]) == pytest.approx((min(threshold, x[-1]), 100 * lowest / baseline))
        assert texts(lab.drawings["cost"])["baseline"].endswith(f"£{baseline:.2f}")
        assert f"£{lowest:.2f} per case. Flagging no one costs £{no_one:.2f}," in lab.summary
        assert f"flagging everyone costs £{everyone:.2f}." in lab.summary

        flagged = scores.values >= threshold
        assert point(roc["point"]) == pytest.approx((flagged[~scores.actual].mean(), flagged[scores.actual].mean()))
        across, up = roc["line"].get_data()
        assert across * everyone + (1 - up) * no_one == pytest.approx([lowest] * 2)
        assert (tpr - np.interp(fpr, across, up)).max() == pytest.approx(0, abs=1e-9)  # touches, and never crosses
        assert len(lab.summary) <= 280
        assert misplaced_text(lab.figure, boxes_of(lab)) == []


def test_only_the_ratio_moves_the_picture():
    lab, seen = labs.costs(), []
    for prices in [(100, 10), (200, 20)]:
        lab.controls["fn_cost"].value, lab.controls["fp_cost"].value = prices
        lines = lab.drawings["cost"].moving["curve"], lab.drawings["roc"].moving["line"]
        seen.append(np.vstack([line.get_xydata() for line in lines]))
    assert seen[0] == pytest.approx(seen[1])


def test_costs_says_what_it_needs():
    with pytest.raises(ValueError, match="both classes"):
        labs.costs(Scores([1, 1], [0.2, 0.6]))
    with pytest.raises(ValueError, match="needs a Scores"):
        labs.costs([0.2, 0.6])


def test_tuning():
    lab = labs.tuning()
    for values in tour(lab):
        rng, outcomes = np.random.default_rng(0), []
        for _ in range(100):
            own, others = np.split(rng.permutation(len(ADULTS)), [values["records"]])
            threshold, lowest = cheapest(ADULTS.actual[own], ADULTS.values[own])
            outcomes.append((lowest, *costs_at(ADULTS.actual[others], ADULTS.values[others], threshold)))
        forecast, real = np.transpose(outcomes)
        assert lab.drawings["bars"].moving["bars"].get_xy()[1:201:2, 1] == pytest.approx(np.sort(real - forecast)[::-1])
        assert lab.drawings["lines"].moving["points"].get_ydata() == pytest.approx([forecast.mean(), real.mean()])
        assert texts(lab.drawings["bars"])["title"].startswith(f"{np.sum(real > forecast)} of 100")
        assert f"estimated cost is £{forecast.mean():.2f}" in lab.summary
        assert f"true cost is £{real.mean():.2f}" in lab.summary
        assert f"too low for {sum(real > forecast)} of" in lab.summary


@pytest.mark.parametrize("seed", range(1, 21))
def test_tuning_underestimates_the_cost_with_any_seed(seed):
    (forecast, real), (later_forecast, later_real) = (tuning_costs(ADULTS, records, seed) for records in (100, 1000))
    assert np.sum(real > forecast) >= 80
    assert forecast.mean() < later_forecast.mean() < later_real.mean() < real.mean()


def test_the_shortcut_fails_naive_bayes_on_most_splits():
    extra = {}
    for model in ("logistic", "naive_bayes"):
        scores, rng, extra[model] = HEART.scores(model), np.random.default_rng(0), []
        for _ in range(100):
            own, others = map(scores.take, np.array_split(rng.permutation(len(scores)), 2))
            searched, shortcut = costs_at(others.actual, others.values, [own.cheapest_threshold(10, 200), 10 / 210])
            extra[model].append(shortcut / searched - 1)
    assert np.mean(np.array(extra["naive_bayes"]) > 0.05) > 0.9
    assert abs(np.mean(extra["logistic"])) < 0.03


def test_the_cost_curve_runs_from_one_baseline_to_the_other():
    curve, star, no_one, everyone = plots.cost_curve(ADULTS, 10, 200).ax.lines
    x, y = curve.get_data()
    assert y == pytest.approx(costs_at(ADULTS.actual, ADULTS.values, x))
    assert (y[0], y[-1]) == (everyone.get_ydata()[0], no_one.get_ydata()[0])
    assert point(star) == pytest.approx(cheapest(ADULTS.actual, ADULTS.values))


def test_the_cost_curve_zooms_and_names_models_as_typed():
    ax = plots.cost_curve({"_one": ADULTS, "$2 to $3": BAYES}, 10, 200, threshold=0.02, up_to=0.03).ax
    assert [text.get_text() for text in ax.get_legend().get_texts()][:2] == ["_one", "$2 to $3"]
    assert ax.lines[0].get_xdata().max() == 0.03
    assert ax.lines[2].get_xydata().tolist() == [list(cheapest(BAYES.actual, BAYES.values))]  # the other is out of view


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0.2], 1, 1), "needs a Scores"),
        (({}, 1, 1), "No models were given"),
        (({"half": ADULTS, "all": HEART.scores()}, 1, 1), "same cases"),
        ((ADULTS, -1, 1), "fp_cost is -1"),
    ],
)
def test_the_cost_curve_says_what_it_needs(arguments, message):
    with pytest.raises(ValueError, match=message):
        plots.cost_curve(*arguments)
