"""The labs and plots on a learner's own scores, prices and mistakes."""

import inspect

import numpy as np
import pytest
from scipy.special import expit

from edumetrics import Scores, datasets, labs, plots
from edumetrics.labs.shared import threshold_slider

RANDOM = np.random.default_rng(0)
ACTUAL = RANDOM.random(5000) < 0.2
LOGITS = RANDOM.normal(2 * ACTUAL)
SCALES = {
    "piled near 1": expit(LOGITS + 12),
    "piled near 0 and 1": expit(8 * LOGITS),
    "piled near 0, but for one": np.append(expit(LOGITS - 20)[1:], 0.9),
    "float32": expit(LOGITS + 8).astype(np.float32),
    "logits": LOGITS,
    "logits with an outlier": np.append(LOGITS[1:], 1e6),
    "300 to 850": (550 + 60 * LOGITS).clip(300, 850).round(),
}


@pytest.mark.parametrize("scale", SCALES)
def test_the_slider_reaches_the_best_results(scale):
    scores = Scores(ACTUAL, SCALES[scale])
    reached = [scores.at(each) for each in labs.threshold(scores, "cases").scene.controls["threshold"].positions]
    possible = [scores.at(each) for each in scores.roc.thresholds]
    for metric in ("accuracy", "balanced_accuracy", "f1"):
        best = [max(getattr(each, metric) for each in outcomes) for outcomes in (reached, possible)]
        assert best[0] >= best[1] - 0.01
    assert len(reached) < 500


def test_an_uneven_slider_takes_any_value_as_an_even_one_does():
    lab = labs.threshold(Scores([0, 0, 0, 1, 1], [0.0001, 0.9991, 0.9993, 0.9997, 0.9999]), metrics=["accuracy"])
    slider, summaries = lab.controls["threshold"], []
    for _, position in slider.options:
        slider.value = position
        summaries.append(lab.summary)
    assert any("Accuracy is 1.000" in each for each in summaries)
    slider.value = 0.99925
    assert (lab.values, "Accuracy is 0.800" in lab.summary) == ({"threshold": 0.99925}, True)
    lab.reset()
    assert (slider.min, slider.value, slider.max) == (0, 0.5, 1)


def test_the_chapters_models_keep_their_even_steps():
    for scores in (datasets.heart().scores(), datasets.spam().scores(), datasets.twenty_people()):
        assert not threshold_slider(scores).extra_positions


@pytest.mark.parametrize("show", [["pr"], ["cases", "roc", "pr"], ["cases", "matrix", "formulas", "roc", "pr"]])
def test_the_pr_view(show):
    scores = datasets.spam().scores()
    lab = labs.threshold(scores, show)
    lab.controls["threshold"].value = 0.8
    assert lab.drawings["pr"].moving["point"].get_xydata().tolist() == [
        [scores.at(0.8).recall, scores.at(0.8).precision]
    ]


@pytest.mark.parametrize(
    ("fp_cost", "fn_cost", "currency", "written"),
    [(0.02, 3.37, "$", "$0.0"), (1234, 2_500_000, "¥", "¥"), (7, 1, "hours", " hours"), (10, 200, "$a$", "$a$")],
)
def test_any_prices_in_any_currency(fp_cost, fn_cost, currency, written):
    scores = datasets.heart().scores()
    lab = labs.costs(scores, fp_cost=fp_cost, fn_cost=fn_cost, currency=currency)
    assert lab.values == {"fn_cost": fn_cost, "fp_cost": fp_cost}
    assert (lab.controls["fp_cost"].value, lab.controls["fn_cost"].value) == (fp_cost, fn_cost)
    best = scores.at(scores.cheapest_threshold(fp_cost, fn_cost))
    assert f"with {best.fn:,} false negative" in lab.summary or best.tp == 0
    frame = lab.scene.render(lab.values)
    assert written in frame.summary
    assert "£" not in str(frame)


def functions_that_take_data(module):
    things = [getattr(module, name) for name in module.__all__]
    return [
        each
        for each in things
        if inspect.isfunction(each) and inspect.signature(each).parameters.keys() - {"max_width"}
    ]


@pytest.mark.parametrize("wrong", [[[1, 2], [3, 4]], np.array([0.1, 0.9]), "spam.csv", datasets.spam()], ids=type)
@pytest.mark.parametrize(
    "draw", [*functions_that_take_data(plots), *functions_that_take_data(labs)], ids=lambda each: each.__name__
)
def test_the_wrong_kind_of_thing_is_refused_with_advice(draw, wrong):
    others = {"label": "x", "fp_cost": 1, "fn_cost": 1, "metric": "recall", "actual": [0, 1, 1]}
    _, *rest = inspect.signature(draw).parameters.values()
    needed = [p.name for p in rest if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    with pytest.raises(ValueError, match=r"Pass|Give|Choose"):
        draw(wrong, **{name: others[name] for name in needed})


@pytest.mark.parametrize("draw", [plots.roc, plots.pr, plots.reliability])
@pytest.mark.parametrize("middles", [("100", "200"), ("1", "2", "x" * 60 + "3", "x" * 60 + "4")])
def test_long_names_that_differ_in_the_middle_are_told_apart(draw, middles):
    scores = datasets.spam().scores()
    drawing = draw({f"gradient_boosting_classifier_with_{n}_trees_and_balanced_class_weights": scores for n in middles})
    texts = drawing.ax.get_legend().get_texts() if drawing.ax.get_legend() else drawing.ax.texts
    assert len({each.get_text().strip() for each in texts if "…" in each.get_text()}) == len(middles)


def test_quantile_bins_are_drawn_against_their_own_ticks():
    risks = RANDOM.random(20_000) * 0.004
    scores = Scores(RANDOM.random(20_000) < risks, 4 * risks)
    drawing, bins = plots.reliability(scores, 4, strategy="quantile"), scores.reliability(4, "quantile")
    end = float(drawing.ax.get_xticklabels()[-1].get_text())
    assert (drawing.ax.get_xticks()[-1], end < 0.03) == (1, True)
    np.testing.assert_allclose(drawing.moving["0 curve"].get_xydata().T * end, bins[:2])
