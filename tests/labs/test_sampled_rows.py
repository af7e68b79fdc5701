"""Every plot and lab that takes a user's data allows for counts, weights and clusters, or refuses them by name."""

import inspect
import re
from functools import cache

import numpy as np
import pytest
from matplotlib.collections import Collection, QuadMesh
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from edumetrics import Confusion, MulticlassConfusion, MulticlassScores, MultilabelConfusion, Scores, labs, plots
from edumetrics.labs.calibration import random_halves
from tests.labs.moves import boxes_of, point, texts
from tests.plots.legibility import misplaced_text


def first_parameter(function):
    return next(iter(inspect.signature(function).parameters.values()))


FUNCTIONS = {
    f"{module.__name__.split('.')[-1]}.{name}": function
    for module in (plots, labs)
    for name in module.__all__
    if inspect.isfunction(function := getattr(module, name))
    and re.search(r"\.(Scores|Confusion|MulticlassConfusion)\b", str(first_parameter(function).annotation))
}
SINGLE_CASES = {"plots.people", "plots.pairs", "labs.sorting", "labs.pairs"}
NEW_TEST_SETS = {"labs.tuning", "labs.sample_size", "labs.model_comparison"}
REFUSES = {"counts": set(), "weights": SINGLE_CASES | NEW_TEST_SETS | {"labs.counts"}, "clusters": NEW_TEST_SETS}
USES_UNITS = {"labs.bins", "labs.by_group"}  # a random split, and confidence intervals

# The last row has no cases, so its score and its group must not appear.
ACTUAL = np.array([0, 1, 0, 1, 0, 1, 0, 1, 1])
VALUES = np.array([0.05, 0.15, 0.25, 0.32, 0.38, 0.45, 0.62, 0.85, 1.0])
GROUPS = np.array([*"aabbaabba"])
FEW, MANY = np.array([4, 1, 2, 1, 3, 2, 1, 5, 0]), np.array([3, 1, 2, 2, 1, 3, 1, 7, 0]) * 251
EVERY_ROW = np.arange(len(ACTUAL))


def call(name, rows=EVERY_ROW, **sampling):
    """The plot or lab, on some of the rows."""
    function, actual, values = FUNCTIONS[name], ACTUAL[rows], VALUES[rows]
    data, kind = Scores(actual, values, **sampling), str(first_parameter(function).annotation)
    if name == "labs.model_comparison":
        data = {"good": data, "bad": Scores(actual, 1 - values, **sampling)}
    elif ".Confusion" in kind:
        data = data.at(0.35)
    elif ".Scores" not in kind:
        data = MulticlassConfusion.from_labels(rows % 3, rows // 3, **sampling)
    parameters = inspect.signature(function).parameters
    options = {"groups": GROUPS[rows], "threshold": 0.35, "fp_cost": 1, "fn_cost": 2, "metric": "precision"}
    return function(data, **{option: value for option, value in options.items() if option in parameters})


def moves(result):
    """The drawings and their sentence. A lab gives them at its start and at both ends of its controls."""
    if isinstance(result, plots.Drawing):
        yield [result], result.description
        return
    controls = result.scene.controls
    for values in [result.values, *({name: controls[name].positions[end] for name in controls} for end in (0, -1))]:
        result._move_to(values)
        assert result.error is None
        yield result.drawings.values(), result.summary


def contents(result):
    """All the coordinates and all the words that are shown."""
    points, words = [[]], []
    for drawings, sentence in moves(result):
        words.append(sentence)
        for drawing in drawings:
            ax = drawing.ax
            words += [text.get_text() for text in (ax.title, ax.xaxis.label, ax.yaxis.label, *ax.texts)]
            words += [text.get_text() for text in (ax.legend_.texts if ax.legend_ else [])]
            if "bottom" in drawing.moving:  # a formula is only words, and leaves room for the digits of weights
                continue
            points += [ax.get_xlim(), ax.get_ylim()]
            for part in (*ax.lines, *ax.patches, *ax.collections):
                if isinstance(part, Line2D):
                    points.append(part.get_xydata())
                elif isinstance(part, Patch):
                    points.append(part.get_patch_transform().transform(part.get_path().vertices))
                elif isinstance(part, QuadMesh):
                    points.append(part.get_array())
                elif isinstance(part, Collection):
                    points += [path.vertices for path in part.get_paths()]
    return np.concatenate([np.ravel(each) for each in points]), " | ".join(words)


def sizes_for(name):
    return FEW if name in SINGLE_CASES else FEW * 2 if name in NEW_TEST_SETS else MANY


@cache
def repeated(name):
    return contents(call(name, EVERY_ROW.repeat(sizes_for(name))))


def assert_same(shown, expected):
    assert shown[1] == expected[1]
    np.testing.assert_allclose(shown[0], expected[0], atol=1e-9)


def numbers_in(words):
    return re.findall(r"\d+(?:[.,]\d+)*", words)


def test_the_search_finds_the_plots_and_labs():
    assert set(FUNCTIONS) >= {"plots.roc", "plots.class_matrix", "labs.miscalibration", *REFUSES["weights"]}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_counts_equal_the_repeated_rows(name):
    assert_same(contents(call(name, counts=sizes_for(name))), repeated(name))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_weights_are_used_or_refused(name):
    if name in REFUSES["weights"]:
        with pytest.raises(ValueError, match=r"weights\. Use "):
            call(name, weights=sizes_for(name))
        return
    # With 251 cases in each row, no calibration bin is hollow.
    points, words = contents(call(name, counts=np.full(9, 251), weights=MANY / 251))
    if name not in USES_UNITS:
        np.testing.assert_allclose(points, repeated(name)[0], atol=1e-9)
        assert numbers_in(words) == numbers_in(repeated(name)[1]) or name == "plots.class_balance"
    small_points, small_words = contents(call(name, counts=np.full(9, 251), weights=MANY / 251 / MANY.sum()))
    np.testing.assert_allclose(small_points, points, atol=1e-9)
    assert not re.search(r"\.\d{8}|nan", small_words)
    assert "weight" in small_words or numbers_in(small_words) == numbers_in(words)


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name not in USES_UNITS])
def test_clusters_change_nothing_or_are_refused(name):
    rows = EVERY_ROW.repeat(sizes_for(name))
    if name in REFUSES["clusters"]:
        with pytest.raises(ValueError, match=r"clusters\. Use "):
            call(name, rows, clusters=rows)
        return
    points, words = contents(call(name, rows, clusters=np.arange(len(rows)) // 2))
    assert_same((points, words.replace("clusters", "cases")), repeated(name))


@pytest.mark.parametrize("sampling", [{"counts": MANY * 4_000_037}, {"weights": MANY / MANY.sum() / 7}], ids=list)
@pytest.mark.parametrize("name", sorted(FUNCTIONS.keys() - SINGLE_CASES - {"labs.tuning", "plots.by_threshold"}))
def test_huge_and_tiny_totals_fit(name, sampling):
    if name not in REFUSES[next(iter(sampling))]:
        result = call(name, **sampling)
        assert misplaced_text(result.figure, boxes_of(result) if isinstance(result, labs.Lab) else None) == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_many_scores_and_labels_are_drawn_or_explained(name):
    many = MulticlassScores(["a", "b", "c", "a"], np.eye(3)[[0, 1, 2, 1]], labels=["a", "b", "c"])
    several = MultilabelConfusion.from_labels([["a"], ["a", "b"]], [["a"], ["b"]])
    required = [each for each in inspect.signature(FUNCTIONS[name]).parameters.values() if each.default is each.empty]
    for data in [several] if name in {"plots.roc", "plots.pr"} else [many, several]:
        with pytest.raises(ValueError, match=re.escape(".one_vs_rest(label)")):
            FUNCTIONS[name](data, *[1] * len(required[1:]))


def test_class_scores_give_a_curve_for_each_class():
    table = np.random.default_rng(0).dirichlet(np.ones(12), 200)
    many = MulticlassScores(np.arange(200) % 11, table, labels=range(12), weights=np.arange(200) + 1)  # 11 has no cases
    roc, pr = plots.roc(many, 0.1), plots.pr(many)
    assert f"3 (AUC {many.one_vs_rest(3).auc:.3f})" in roc.description
    assert "11 (AUC undefined)" in roc.description
    assert f"3 (AP {many.one_vs_rest(3).average_precision:.3f}" in pr.description
    assert misplaced_text(roc.figure) == misplaced_text(pr.figure) == []
    assert plots.matrix(many.confusion).description == plots.class_matrix(many.confusion).description


def test_a_cluster_stays_in_one_half():
    first, second = random_halves(Scores(ACTUAL, VALUES, clusters=EVERY_ROW // 3))
    assert len(first) + len(second) == 9
    assert not set(first.sampling.clusters) & set(second.sampling.clusters)


@pytest.mark.parametrize("sampling", [{"weights": np.full(80, 100)}, {"clusters": np.arange(80) // 4}], ids=list)
def test_a_hollow_marker_counts_what_was_sampled(sampling):
    values = np.repeat([0.1, 0.9], [60, 20])
    drawing = plots.reliability(Scores(np.arange(80) % 2, values, **sampling))
    assert drawing.moving["0 hollow"].get_xdata() == pytest.approx([0.9] if "weights" in sampling else [0.1, 0.9])


@pytest.mark.parametrize("sampling", [{"weights": MANY}, {"counts": FEW, "clusters": EVERY_ROW}], ids=list)
def test_group_intervals_allow_for_the_sampling(sampling):
    rates = call("labs.by_group", **sampling).drawings["rates"]
    group = Scores(ACTUAL, VALUES, **sampling).take(GROUPS == "b").at(0.5)
    assert rates.moving["recall 1 interval"].get_xdata() == pytest.approx(0.88 * np.array(group.interval("recall")))


def test_teams_draw_their_records_from_billions_of_cases():
    lab = call("labs.tuning", counts=MANY * 4_000_037)
    *_, (_, sentence) = moves(lab)
    scores = Scores(ACTUAL, VALUES, counts=MANY)
    lowest = scores.at(scores.cheapest_threshold(1, 2)).expected_cost(fp_cost=1, fn_cost=2)
    assert "1,000 records" in sentence
    assert point(lab.drawings["lines"].moving["points"])[1] == pytest.approx(lowest, rel=0.05)


def test_the_counts_lab_moves_among_billions():
    lab = labs.counts(Confusion(tp=3_000_000_001, fp=2, fn=0, tn=7_000_000_003))
    lab.controls["fp"].value = 10_000_000
    assert lab.summary.startswith("Of 10,010,000,004 predictions, 10,000,000,004 are correct")
    assert texts(lab.drawings["matrix"])["tp"] == "3,000,000,001"


def test_the_default_threshold_is_the_weighted_median_positive():
    scores = Scores([1, 1, 1, 0], [0.1, 0.2, 0.3, 0.9], weights=[0.1, 0.1, 0.7, 0.1])
    assert "at a threshold of 0.3)" in labs.layouts(scores).summary
