import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy import nan
from sklearn.metrics import average_precision_score, confusion_matrix, log_loss, recall_score, roc_auc_score

from edumetrics import Confusion, practice
from edumetrics.practice.content import CHAPTERS, find, items_of
from edumetrics.practice.exercises import Exercise
from edumetrics.practice.functions import FunctionExercise

FUNCTIONS = [name for each in CHAPTERS for name, item in items_of(each).items() if isinstance(item, FunctionExercise)]
EARLIER_FP = 12


def feedback(name, answer):
    return repr(find(name, Exercise).judge(answer))


def sorts_in_place(distances, female, k):
    female[:] = female[distances.argsort()]
    distances.sort()
    return Fraction(int(female[:k].sum()), k)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("01-vote", sorts_in_place),
        ("02-build", lambda a, p: confusion_matrix(a, p, labels=[False, True])),
        ("04-precision", lambda a, b, c, d: Confusion(tp=a, fp=b, fn=c, tn=d).precision),
        ("04-precision", lambda tp, fp, fn, tn: np.float32(tp) / (tp + fp)),
        ("04-recall", lambda a, s, t: recall_score(a, s >= t)),
        ("06-area", lambda p, n: roc_auc_score([1] * len(p) + [0] * len(n), [*p, *n])),
        ("06-seven", 0.79),
        ("06-seven", 0.792),
        ("06-seven", np.float32(9.5 / 12)),
        ("02-spam-report", 14.0),
        ("03-four-models", " Naive Bayes"),
        ("03-four-models", "naive-bayes"),
        ("03-four-models", "NaiveBayes"),
        ("03-four-models", "naïve bayes"),
        ("03-balanced", lambda tn, fp, fn, tp: (tp / (tp + fn) + tn / (tn + fp)) / 2),
        ("04-precision", lambda TN, FP, FN, TP: TP / (TP + FP) if TP + FP else nan),
        ("07-average", average_precision_score),
        ("09-loss", lambda a, p: log_loss(a, p, labels=[False, True])),
        ("09-loss", lambda a, p: log_loss(a, p)),
        ("09-loss", lambda a, p: -np.mean(np.log(np.where(a, p, 1 - p) + 1e-7))),
        ("05-service", np.array([0.09])),
        ("05-service", pd.Series([0.09], index=[9])),
        ("05-service", np.float32(0.09)),
        ("05-service", np.linspace(0, 1, 101)[9]),
        ("03-four-models", np.array(["naive_bayes"])),
        ("03-balanced", lambda *, tn, tp, fn, fp: (tp / (tp + fn) + tn / (tn + fp)) / 2),
        ("03-balanced", lambda tp, fp, *, tn=0, fn=0: (tp / (tp + fn) + tn / (tn + fp)) / 2),
        ("03-balanced", lambda tn, fp, fn, tp, eps=1e-9: (tp / (tp + fn + eps) + tn / (tn + fp + eps)) / 2),
        ("04-precision", lambda tp, fp, fn, tn: np.divide([tp], tp + fp)),
        ("05-formula", lambda p, r: 2 * p * r / (p + r + 1e-6)),
        ("05-formula", lambda p, r: round(2 * p * r / (p + r), 6) if p + r else 0),
        ("09-loss", lambda a, p: -np.mean(a * np.log(p + 1e-9) + ~a * np.log(1 - p + 1e-9))),
        ("02-build", lambda a, p: pd.DataFrame(confusion_matrix(a, p, labels=[False, True]))),
    ],
)
def test_any_correct_method_passes(name, answer):
    assert feedback(name, answer).startswith("Correct")
    if callable(answer):  # the first try did not change the fixed cases. The random ones are made again each time
        assert find(name, Exercise).judge(answer, skip_random_cases=True).correct


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_constant_does_not(name):
    exercise = find(name, Exercise)
    for case in exercise.cases:
        constant = exercise.right(*(np.array(each) if isinstance(each, list) else each for each in case))
        assert feedback(name, lambda *_, constant=constant: constant).startswith("Not yet")


def prints(tp, fp, fn, tn):
    print(tp / (tp + fp))


def misspells(tp, fp, fn, tn):
    alarms = tp + pf  # noqa: F821
    return tp / alarms


def returns_text(tp, fp, fn, tn):
    return f"{tp / (tp + fp)}"


def passes(tp, fp, fn, tn):
    pass


@pytest.mark.parametrize(
    ("answer", "parts"),
    [
        (prints, ["printed `0.75`", "print(tp / (tp + fp))", "`return`"]),
        (misspells, ["NameError", "alarms = tp + pf", "spelling"]),
        (returns_text, ["the text", 'return f"{tp', "one number"]),
        (lambda tp, fp: 1, ["tp, fp, fn, tn"]),
        (lambda tp, fp, fn, tn: tp / (tp + EARLIER_FP), ["`EARLIER_FP` comes from outside the function"]),
        (lambda tp, fp, fn, tn: Confusion(tp, fp, fn, tn).precision, ["by name"]),
        (lambda tp, fp, fn, tn: np.array([True]) & np.array([0.2]) >= 0.1, ["brackets of its own"]),
        (0.75, ["the function itself"]),
        (lambda tp, fp, fn, tn: 100 * tp / (tp + fp), ["percentage"]),
        (lambda tp, fp, fn, tn: round(tp / (tp + fp), 2), ["without rounding"]),
        (lambda tp, fp, fn, tn: tp / (tp + tn), ["`tp=3`, `fp=1`, `fn=6`, `tn=2`", "`0.6`", "should be `0.75`"]),
    ],
)
def test_a_broken_function_is_explained(answer, parts):
    text = feedback("04-precision", answer)
    assert text.startswith("Not yet")
    assert [part for part in parts if part not in text] == []


@pytest.mark.parametrize(
    ("answer", "part"),
    [
        (79.2, "percentage"),
        (0.8, "2 decimal places"),
        (0.78, "Draw the grid"),
        ("0.79", "quotes"),
        ((0, 79), "comma"),
        (np.array([]), "It is empty"),
        (pd.Series([0.79, 0.5]), "`[0.79, 0.5]`"),
        (np.array([0.75]), "You answered 0.75."),
        (True, "one number"),
        (np.nan, "undefined"),
        (np.inf, "inf"),
        (None, "print"),
    ],
)
def test_a_wrong_number_is_explained(answer, part):
    assert feedback("06-seven", answer).startswith("Not yet")
    assert part in feedback("06-seven", answer)


@pytest.mark.parametrize(
    ("name", "answer", "smallest"),
    [
        ("04-precision", lambda tp, fp, fn, tn: tp / (tp + fp) if tp != fp else nan, "`tp=1`, `fp=1`"),
        ("04-precision", lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp > 1 else nan, "`fn=0`, `tn=0`"),
        (
            "04-precision",
            lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp and tp + fn else nan,
            "`tp=0`, `fp=1`, `fn=0`",
        ),
        ("05-formula", lambda p, r: 1 / ((1 / p + 1 / r) / 2) if p + r else 0, "ZeroDivisionError"),
        ("06-area", lambda p, n: np.mean([(a > b) + (a == b) / 2 for a in set(p) for b in n]), "should be"),
        ("10-error", lambda tp, fp, fn, tn: (1 / tp * fp / (tp + fp) ** 3) ** 0.5 * tp, "`tp=0`"),
    ],
)
def test_a_function_that_is_wrong_only_now_and_then_is_caught(name, answer, smallest):
    text = feedback(name, answer)
    assert text.startswith("Not yet")
    assert smallest in text
    assert "another cell" not in text


@pytest.mark.parametrize("name", FUNCTIONS)
def test_random_cases_are_many_repeatable_and_have_an_answer(name):
    exercise = find(name, Exercise)
    cases = list(exercise.random_cases)
    assert len(cases) >= 30
    assert cases == list(exercise.random_cases)
    answers = [exercise.right(*(np.array(each) if isinstance(each, list) else each for each in case)) for case in cases]
    assert np.isfinite(answers).all() or name == "04-precision"


def test_parameters_partly_out_of_order_are_not_taken_for_a_wrong_formula():
    text = feedback("03-balanced", lambda tn, alarms, fn, tp: (tp / (tp + fn) + tn / (tn + alarms)) / 2)
    assert "in order: `tp, fp, fn, tn`" in text


def spins(*_):
    while True:
        try:
            len("a")
        except Exception:
            continue


def spins_on_zero(tp, fp, fn, tn):
    while tp + fp == 0:
        pass
    return tp / (tp + fp)


@pytest.mark.parametrize(
    ("answer", "part"),
    [
        (spins, "was stopped"),
        (lambda *counts: spins(*counts), "was stopped"),
        (spins_on_zero, "`tp=0`, `fp=0`"),
        (lambda *_: sys.exit(), "tried to end Python"),
    ],
)
def test_a_function_that_never_returns_is_stopped(answer, part):
    tracing = sys.gettrace()
    assert part in feedback("04-precision", answer)
    assert sys.gettrace() is tracing


@pytest.mark.parametrize(
    ("name", "answer", "part"),
    [
        ("08-factory", 92, "in pounds"),
        ("12-baseline", lambda a, fp, fn: 100 * min(a.mean() * fn, (~a).mean() * fp), "not a percentage"),
        ("10-more", 10_000, "You answered 10000."),
    ],
)
def test_advice_fits_the_unit(name, answer, part):
    assert part in feedback(name, answer)


def test_a_pair_is_not_taken_for_a_decimal_comma():
    text = feedback("05-service", max(zip(np.array([0.4, 0.5]), np.array([0.08, 0.09]), strict=True)))
    assert "a pair of values, `(0.5, 0.09)`" in text
    assert "comma" not in text


@pytest.mark.parametrize("answer", [0.085, 0.095, 0.09001])
def test_a_choice_must_be_exact(answer):
    assert feedback("05-service", answer).startswith(f"Not yet. You answered {answer}. That is not one of the values")


@pytest.mark.parametrize(
    ("name", "answer", "parts"),
    [
        ("05-formula", lambda p, r: 2 * p * r / (p + r + 1e-4), ["`0.66662223`", "`0.66666667`", "add a small number"]),
        ("05-formula", lambda p, r: 2 * p * r / (p + r) if p + r else nan, ["should be `0`", "division by 0"]),
        ("04-precision", lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp else 1, ["special about this case"]),
        ("04-precision", lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp else None, ["`np.nan`"]),
        ("02-build", lambda a, p: confusion_matrix(a, p), ["2 × 2, even with one class", "labels="]),
        ("02-build", lambda a, p: 4, ["2 × 2 table"]),
        ("04-recall", lambda a, s, t: confusion_matrix(a, s >= t)[1, 1] / a.sum(), ["labels="]),
        ("03-balanced", lambda *, tp, fn: 1, ["`tp, fp, fn, tn`"]),
    ],
)
def test_a_nearly_right_function_is_told_its_own_fault(name, answer, parts):
    text = feedback(name, answer)
    assert text.startswith("Not yet")
    assert [part for part in parts if part not in text] == []
    assert find(name, Exercise).hint not in text


def test_the_tolerance_does_not_hide_a_tiny_result():
    exercise = FunctionExercise(task="Write the rate.", right=lambda count: count / 1e7, cases=[(3,)])
    assert not exercise.judge(lambda count: 0).correct


def test_a_count_must_be_exact():
    assert feedback("02-spam-report", 14.4).startswith("Not yet")


@pytest.mark.parametrize("answer", [..., passes, lambda *_: ...])
def test_not_attempted(answer):
    assert feedback("04-precision", answer).startswith("Not attempted")


def test_an_answer_stays_text_in_the_feedback():
    assert "<i>" not in find("03-four-models", Exercise).judge("<i>")._repr_html_()


def test_an_unknown_name_lists_the_known():
    with pytest.raises(ValueError, match="'04-bank'"):
        practice.check("04-bnak", 1)
