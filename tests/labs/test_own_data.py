"""The chapters' labs on a teacher's own model."""

import re
from itertools import cycle, product

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import binom
from sklearn import metrics
from sklearn.calibration import calibration_curve

from edumetrics import MulticlassConfusion, Scores, Words, labs
from tests import sweeps
from tests.labs.moves import boxes_of, point, shown_counts, texts, tour
from tests.plots.legibility import misplaced_text

STORY = re.compile(r"adult|patient|clinic|sick|healthy|people|person|heart|\bAna\b|animal|logistic|younger|older", re.I)
WORDS = Words(negatives="loans $repaid$ in full and on time", positives="<b>{bad}</b> debts")


def random_scores(size, share, scale, words=None, skill=1.5):
    random = np.random.default_rng(size)
    actual = random.permutation(size) < round(share * size)
    return Scores(actual, scale(np.random.default_rng(int(10 * skill)).normal(skill * actual)), words=words)


KINDS = {
    "tied": lambda size, **more: random_scores(
        size or 300, 0.4, lambda x: expit(x - 1).round(1).astype(np.float32), **more
    ),
    "points": lambda size, **more: random_scores(size or 20, 0.6, lambda x: (550 + 60 * x).round(), WORDS, **more),
    "rare": lambda size, **more: random_scores(
        size or 100_000, 0.1 if size else 0.002, lambda x: expit(1.5 * x - 7), **more
    ),
    "common": lambda size, **more: random_scores(size or 2000, 0.6 if size else 0.95, lambda x: 1000 * x, **more),
}
TIED, POINTS, FEW = KINDS["tied"](0), KINDS["points"](0), KINDS["tied"](20)
ONE_CLASS = Scores([1] * 20, np.linspace(0, 1, 20))


def random_classes(number, size):
    random = np.random.default_rng(0)
    names = np.array([f"$kind$ of goods {each}" for each in range(number)])
    actual = random.choice(names, size)
    return actual, np.where(random.random(size) < 0.7, actual, random.choice(names, size))


def two_groups(scores):
    return np.where(np.arange(len(scores)) % 2, "north of the river $x$", "south")


def probabilities(scores):
    return scores if scores.values.max() <= 1 else Scores(scores.actual, expit(scores.values / 500), words=scores.words)


MAKE_LAB = {
    "sorting": lambda kind: labs.sorting(kind(20)),
    "layouts": lambda kind: labs.layouts(kind(0)),
    "roc_steps": lambda kind: labs.roc_steps(kind(200 if len(kind(0)) > 20 else 20)),
    "pairs": lambda kind: labs.pairs(kind(20 if kind(20).actual.mean() > 0.1 else 13)),
    "bins": lambda kind: labs.bins(probabilities(kind(0))),
    "miscalibration": lambda kind: labs.miscalibration(probabilities(kind(0))),
    "tuning": lambda kind: labs.tuning(kind(0), fp_cost=0.2, fn_cost=35, currency="hours"),
    "rarity": lambda kind: labs.rarity(kind(0)),
    "sample_size": lambda kind: labs.sample_size(kind(0)),
    "model_comparison": lambda kind: labs.model_comparison({"$old$": kind(0, skill=1.2), "new": kind(0)}),
    "equalising": lambda kind: labs.equalising(kind(0), two_groups(kind(0))),
}


def check_frames(lab):
    first = lab.scene.render(lab.values)
    for values in tour(lab, at_most=sweeps.size(5, None)):
        frame = lab.scene.render(values)
        assert not STORY.search(f"{frame} {lab.scene.controls}")
        assert not re.search(r"\bnan\b", str(frame))
        assert misplaced_text(lab.figure, boxes_of(lab)) == []
    lab.reset()
    assert lab.scene.render(lab.values) == first


# The sample gives every lab the kind with awkward words, and one other kind.
SAMPLE = [*product(MAKE_LAB, ["points"]), *zip(MAKE_LAB, cycle(["tied", "rare", "common"]))]


@pytest.mark.parametrize(("name", "kind"), sweeps.size(SAMPLE, list(product(MAKE_LAB, KINDS))))
@pytest.mark.slow
def test_every_frame_is_legible_and_free_of_the_story(name, kind):
    check_frames(MAKE_LAB[name](KINDS[kind]))


@pytest.mark.parametrize(("number", "size"), [(2, 20), (12, 100_000)])
def test_one_vs_rest(number, size):
    actual, predicted = random_classes(number, size)
    lab = labs.one_vs_rest(MulticlassConfusion.from_labels(actual, predicted))
    check_frames(lab)
    expected = metrics.multilabel_confusion_matrix(actual, predicted)
    for values in tour(lab):
        assert shown_counts(lab.drawings["folded"]) == expected[values["row"] - 1].ravel().tolist()


def test_sorting_and_layouts():
    expected = metrics.confusion_matrix(POINTS.actual, POINTS.values >= 600).ravel().tolist()
    lab = labs.sorting(POINTS, threshold=600)
    lab.controls["cases"].value = 20
    assert shown_counts(lab.drawings["matrix"]) == expected
    lab = labs.layouts(POINTS, threshold=600)
    for values in tour(lab):
        assert shown_counts(lab.drawings["theirs"]) == expected[:: 1 if values["positive"] == WORDS.positives else -1]


@pytest.mark.parametrize("scores", [TIED, POINTS, Scores([0, 1], [5, 5])])
def test_roc_steps(scores):
    lab, (fpr, tpr, _) = (
        labs.roc_steps(scores),
        metrics.roc_curve(scores.actual, scores.values, drop_intermediate=False),
    )
    for step, (x, y) in enumerate(zip(fpr, tpr, strict=True)):
        lab.controls["step"].value = step
        assert point(lab.drawings["roc"].moving["point"]) == pytest.approx((x, y))
        assert texts(lab.drawings["cases"])["tp count"] == f"true positives: {round(y * len(scores.positives))} →"


def test_pairs_reach_every_tie():
    lab, values = labs.pairs(FEW), FEW.values.copy()
    moved = np.argmax(FEW.actual & (values == np.float32(lab.values["score"])))
    for values[moved] in np.unique(FEW.values):
        lab.controls["score"].value = float(str(values[moved]))
        assert f"ties with {np.sum(FEW.negatives == values[moved])} of them." in lab.summary
        assert f"AUC is {metrics.roc_auc_score(FEW.actual, values):.3f}" in lab.summary


def test_bins_and_miscalibration():
    scores = random_scores(500, 0.3, expit)
    lab, half = labs.bins(scores), np.random.default_rng(0).permutation(500)[::2]
    for values in tour(lab):
        share, mean = calibration_curve(scores.actual[half], scores.values[half], n_bins=values["bins"])
        np.testing.assert_allclose(lab.drawings["validation"].moving["0 curve"].get_data(), (mean, share))
    lab = labs.miscalibration(scores=scores)
    for values in tour(lab):
        brier = metrics.brier_score_loss(scores.actual, scores.values ** values["power"])
        assert point(lab.drawings["brier"].moving["star"]) == pytest.approx((values["power"], brier))


def test_tuning():
    def cost(rows, cut):
        flagged, actual = TIED.values[rows] >= cut, TIED.actual[rows]
        return np.mean(3 * (flagged & ~actual) + 7 * (~flagged & actual))

    lab, random, outcomes = labs.tuning(TIED, fp_cost=3, fn_cost=7, currency="$"), np.random.default_rng(0), []
    for _ in range(100):
        own, others = np.split(random.permutation(len(TIED)), [lab.values["records"]])
        cut = min([np.inf, *np.unique(TIED.values[own])[::-1]], key=lambda each, own=own: cost(own, each))
        outcomes.append([cost(own, cut), cost(others, cut)])
    assert lab.drawings["lines"].moving["points"].get_ydata() == pytest.approx(np.mean(outcomes, axis=0))
    assert "£" not in str(lab.scene.render(lab.values))


def test_rarity_shades_the_average_precision():
    lab = labs.rarity(TIED)
    assert lab.scene.js_renderer is None
    for values in tour(lab):
        weights = np.where(TIED.actual, 1, values["negatives"])
        expected = metrics.average_precision_score(TIED.actual, TIED.values, sample_weight=weights)
        x, y = lab.drawings["pr"].moving["curve"].get_data()
        assert np.diff(x) @ y[1:] == pytest.approx(expected)
        assert f"average precision is {expected:.3f}" in lab.summary


def test_sample_size_counts_a_result_on_the_edge_as_close():
    lab = labs.sample_size(Scores([1] * 5 + [0] * 5, [9, 9, 9, 9, 1] + [1] * 5), threshold=5)
    lab.controls["cases"].value = 40
    positives, caught = np.ogrid[1:41, :41]
    chance = binom.pmf(positives, 40, 0.5) * binom.pmf(caught, positives, 0.8)
    expected = 100 * chance[abs(20 * caught - 16 * positives) <= positives].sum()
    assert int(re.search(r"(\d+)% give a recall", lab.summary)[1]) == pytest.approx(expected, abs=2)


def test_model_comparison_finds_the_best_model():
    old = KINDS["tied"](0, skill=1.2)
    best, rival = sorted([old, TIED], key=lambda each: -metrics.roc_auc_score(each.actual, each.values))
    lab, wins = labs.model_comparison({"worse": rival, "better": best}), 0
    for rows in np.random.default_rng(0).integers(len(old), size=(1000, 200))[:, : lab.values["cases"]]:
        actual = old.actual[rows]
        signs = [np.sign(each.values[rows][actual, None] - each.values[rows][~actual]).sum() for each in (best, rival)]
        wins += signs[1] > signs[0]
    assert "the AUC of worse is lower than the AUC of better" in lab.summary
    assert point(lab.drawings["trend"].moving["point"]) == (40, wins)


def test_equalising():
    lab = labs.equalising(TIED, groups := two_groups(TIED))
    lab.controls["first"].value, lab.controls["second"].value = cuts = 0.3, 0.7
    for row, (name, cut) in enumerate(zip(np.unique(groups), cuts, strict=True)):
        pair = TIED.actual[groups == name], TIED.values[groups == name] >= cut
        assert texts(lab.drawings["rates"])[f"recall {row}"] == f"{metrics.recall_score(*pair):.3f}"
        assert texts(lab.drawings["rates"])[f"precision {row}"] == f"{metrics.precision_score(*pair):.3f}"


@pytest.mark.parametrize("name", ["roc_steps", "pairs", "bins", "miscalibration", "tuning", "rarity", "sample_size"])
def test_one_class_is_refused(name):
    with pytest.raises(ValueError, match="all of one class"):
        getattr(labs, name)(ONE_CLASS)


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("sorting", [TIED], "300 cases, and the limit is 20"),
        ("roc_steps", [random_scores(201, 0.5, expit)], "201 different scores"),
        ("pairs", [TIED], "1 to 12 cases in each class"),
        ("bins", [POINTS], "not probabilities"),
        ("miscalibration", [POINTS], "not probabilities"),
        ("tuning", [random_scores(19, 0.5, expit)], "20 or more"),
        ("model_comparison", [TIED], "2 to 6 models"),
        ("model_comparison", [{"a": TIED, "b": FEW}], "same labels"),
        ("model_comparison", [{"a": TIED, "b": TIED}], "same AUC"),
        ("model_comparison", [{n: random_scores(4000, 0.0005, expit, skill=n) for n in (1, 2)}], "under 0.1%"),
        ("equalising", [TIED], "each row's group"),
        ("equalising", [TIED, np.arange(300) % 3], "3 groups"),
        ("equalising", [TIED, ["all"] * 300], "two groups"),
        ("equalising", [TIED, TIED.actual], "both classes"),
        ("one_vs_rest", [MulticlassConfusion.from_labels(*random_classes(13, 500))], "2 to 12 classes"),
    ],
)
def test_refusals(name, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(labs, name)(*arguments)
