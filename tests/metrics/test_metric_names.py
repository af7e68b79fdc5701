"""Every name in docs/reference.md works wherever its metric is named by a string."""

import inspect
import re
from pathlib import Path

import pytest

import edumetrics
from edumetrics import (
    Confusion,
    MulticlassConfusion,
    MulticlassScores,
    MultilabelConfusion,
    Scores,
    bootstrap,
    compare_groups,
    datasets,
    labs,
    plots,
    reports,
)
from edumetrics.metrics.averages import PER_CLASS_METRICS
from edumetrics.metrics.formulas import FORMULAS, PROPORTIONS
from edumetrics.metrics.groups import Groups
from edumetrics.metrics.metric_names import OTHER_NAMES, check_metric
from edumetrics.metrics.resampling import METRIC_NAMES

COUNTS, SCORES = Confusion(tp=37, fp=15, fn=11, tn=70), datasets.simulated(1, each=30)
CLASSES = MulticlassConfusion(["a", "b", "c"], [[30, 4, 1], [7, 41, 2], [3, 9, 50]])
GROUPS = compare_groups(SCORES.actual, SCORES.values >= 0.48, [0, 1, 1] * 20)
MANY = datasets.zoo().class_scores("logistic")
TAGS = MultilabelConfusion.from_labels([{1}, {1, 2}, {2}, set()] * 9, [{1}, {1}, {1, 2}, set()] * 9)
SCORE_METRICS, MULTICLASS_METRICS = METRIC_NAMES[Scores], METRIC_NAMES[MulticlassConfusion]

# Rows of the reference that no function takes as a string.
NOT_STRINGS = {"Confusion matrix", "ROC curve", "PR curve", "Calibration curve", "Expected calibration error"}
NOT_STRINGS |= {"Likelihood ratios", "Youden's J", "Difference between groups", "Corrected rate"}
NOT_STRINGS |= {
    "Macro average",
    "Weighted average",
    "Micro average",
    "Per-case average",
    "Top-k accuracy",
    "Weighted kappa",
}
ATTRIBUTES = {"Selection rate": "flag_rate", "F-beta": "fbeta", "Brier score": "brier"}


def names_in_the_reference():
    text = (Path(__file__).parents[2] / "docs/reference.md").read_text("utf-8")
    rows = [[cell.strip() for cell in line.split("|")[1:3]] for line in text.splitlines() if line.count("|") == 7]
    return {
        ATTRIBUTES.get(name, name.lower().replace(" ", "_")): [name, *filter(None, others.split(", "))]
        for name, others in rows[2:]
        if name not in NOT_STRINGS
    }


def words_in(drawing):
    return drawing.description, [text.get_text() for text in drawing.ax.texts]


NAMES = names_in_the_reference()
# Each function, the metrics that it takes, and a call whose result can be compared.
NUMBERS = [
    (Confusion.explain, FORMULAS, COUNTS.explain),
    (Confusion.interval, PROPORTIONS, COUNTS.interval),
    (MulticlassConfusion.per_class, PER_CLASS_METRICS, CLASSES.per_class),
    (MulticlassConfusion.average, PER_CLASS_METRICS, lambda name: [repr(CLASSES.average(name, "micro"))]),
    (MulticlassScores.per_class, ["auc", "average_precision"], MANY.per_class),
    (MulticlassScores.average, ["auc", "average_precision"], lambda name: [repr(MANY.average(name))]),
    (MultilabelConfusion.per_class, PER_CLASS_METRICS, TAGS.per_class),
    (MultilabelConfusion.average, PER_CLASS_METRICS, lambda name: [repr(TAGS.average(name, "samples"))]),
    (bootstrap, METRIC_NAMES[MultilabelConfusion], lambda name: bootstrap(TAGS, name, resamples=100).interval),
    (Groups.gap, PROPORTIONS, lambda name: GROUPS.gap(name, 0, 1)),
    (bootstrap, FORMULAS, lambda name: bootstrap(COUNTS, name, resamples=100).interval),
    (bootstrap, SCORE_METRICS, lambda name: bootstrap(SCORES, name, resamples=100).interval),
    (bootstrap, MULTICLASS_METRICS, lambda name: bootstrap(CLASSES, name, resamples=100).interval),
]
PICTURES = [
    (plots.matrix, FORMULAS, lambda name: words_in(plots.matrix(COUNTS, metric=name))),
    (plots.formula, FORMULAS, lambda name: words_in(plots.formula(COUNTS, name))),
    (plots.by_threshold, FORMULAS, lambda name: words_in(plots.by_threshold(SCORES, [name]))),
    (labs.threshold, FORMULAS, lambda name: labs.threshold(SCORES, "formulas", metrics=name).summary),
    (labs.prevalence, ["accuracy", "balanced_accuracy"], lambda name: labs.prevalence(name).summary),
]


def function_name(value):
    return getattr(value, "__qualname__", "") if "edumetrics" in getattr(value, "__module__", "") else ""


def test_the_reference_lists_every_metric_and_no_name_has_two_meanings():
    assert set(NAMES) == set(OTHER_NAMES) >= {*FORMULAS, *SCORE_METRICS}
    for metric, names in OTHER_NAMES.items():
        assert {check_metric(name, OTHER_NAMES) for name in (metric, *names, *NAMES[metric])} == {metric}


@pytest.mark.parametrize(("function", "metrics", "call"), NUMBERS, ids=function_name)
def test_every_name_gives_the_same_numbers(function, metrics, call):
    for metric in metrics:
        expected = call(metric)
        assert [name for name in NAMES[metric] if call(name) != expected] == []


@pytest.mark.slow
@pytest.mark.parametrize(("function", "metrics", "call"), PICTURES, ids=function_name)
def test_every_name_gives_the_same_picture(function, metrics, call):
    for metric in metrics:
        expected = call(metric)
        assert [name for name in NAMES[metric] if call(name) != expected] == []


def test_no_function_that_takes_a_metric_is_left_out():
    public = [getattr(module, name) for module in (edumetrics, labs, plots, reports) for name in module.__all__]
    methods = [member for each in [*public, Groups] if inspect.isclass(each) for member in vars(each).values()]
    functions = [each for each in public + methods if inspect.isfunction(each)]
    with_a_metric = {each for each in functions if {"metric", "metrics"} & set(inspect.signature(each).parameters)}
    assert with_a_metric == {function for function, _, _ in NUMBERS + PICTURES}


@pytest.mark.parametrize("name", ["TRUE-POSITIVE_rate", " True positive rate ", "truepositiverate", "recall_score"])
def test_case_and_punctuation_do_not_matter(name):
    assert COUNTS.explain(name).startswith("recall = ")


def test_two_names_for_one_metric_draw_it_once():
    assert "show recall against" in plots.by_threshold(SCORES, ["TPR", "sensitivity"]).description


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("sensitivty", "There is no metric called 'sensitivty'. Did you mean 'sensitivity'? Choose from"),
        ("Precison", "Did you mean 'precision'?"),
        ("false negativ rate", "Did you mean 'false_negative_rate'?"),
        ("zzz", "There is no metric called 'zzz'. Choose from 'accuracy'"),
        (None, "There is no metric called None. Choose from"),
        ("AUROC", "The metric 'AUROC' cannot be used here. Choose from"),
    ],
)
def test_a_name_that_cannot_be_used(name, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        COUNTS.explain(name)
