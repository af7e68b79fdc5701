import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from edumetrics import Confusion, corrected_rate

JUDGE = Confusion(tp=45, fn=5, fp=12, tn=388)
quietly = pytest.mark.filterwarnings("ignore:There is no confidence interval")


def test_the_brucellosis_example_in_the_manual_of_epir():
    assert corrected_rate(23, 150, Confusion(tp=96, fn=4, tn=89, fp=11)).estimate == pytest.approx(0.051, abs=5e-4)


def test_a_perfect_judge_leaves_wilsons_interval():
    rate = corrected_rate(81, 263, Confusion(tp=10**12, fn=0, tn=10**12, fp=0), level=0.9)
    assert (rate.estimate, *rate.interval) == pytest.approx((81 / 263, *proportion_confint(81, 263, 0.1, "wilson")))


@quietly
@pytest.mark.parametrize("flagged", range(40, 56, 3))
def test_zero_is_ruled_out_just_when_newcombe_parts_the_report_from_the_false_alarms(flagged):
    low, _ = confint_proportions_2indep(flagged, 900, JUDGE.fp, JUDGE.fp + JUDGE.tn, method="newcomb")
    assert (corrected_rate(flagged, 900, JUDGE).interval.low > 0) == (low > 0)


def test_with_many_cases_it_agrees_with_drawing_all_three_shares():
    judge, random = Confusion(tp=800, fn=200, fp=300, tn=2700), np.random.default_rng(0)
    share, recall, fpr = (stats.beta(*each).rvs(100_000, random) for each in [(900, 2100), (800, 200), (300, 2700)])
    drawn = np.quantile((share - fpr) / (recall - fpr), [0.025, 0.975])
    assert corrected_rate(900, 3000, judge).interval == pytest.approx(drawn, abs=1e-3)


@quietly
@given(st.tuples(*[st.integers(0, 60)] * 6).filter(lambda c: c[0] + c[1] and c[2] * c[5] > c[3] * c[4]))
def test_the_interval_holds_the_estimate_and_always_has_a_width(counts):
    flagged, others, tp, fp, fn, tn = counts
    estimate, (low, high) = corrected_rate(flagged, flagged + others, Confusion(tp=tp, fp=fp, fn=fn, tn=tn))
    assume(not np.isnan(estimate))
    assert 0 <= low <= estimate <= high <= 1
    assert high - low > 1e-3


@pytest.mark.parametrize(
    ("flagged", "total", "judge"),
    [(0, 10000, Confusion(tp=90, fn=10, fp=200, tn=800)), (100, 20000, JUDGE), (20000, 20000, JUDGE)],
)
def test_a_count_that_this_judge_could_not_give_has_no_rate(flagged, total, judge):
    with pytest.warns(UserWarning, match="undefined: this judge should flag between .* and 90%"):
        rate = corrected_rate(flagged, total, judge)
    assert np.isnan([rate.estimate, *rate.interval]).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("flagged", "edge", "estimate"), [(500, 600, 0), (18500, 18000, 1)])
def test_a_count_just_outside_the_judges_range_is_clipped_and_gains_no_certainty(flagged, edge, estimate):
    rate = corrected_rate(flagged, 20000, JUDGE)
    assert rate.estimate == estimate
    assert rate.interval == pytest.approx(corrected_rate(edge, 20000, JUDGE).interval, abs=1e-3)


@pytest.mark.parametrize(
    ("counts", "why"), [((1, 2, 2, 4), "chance"), ((1, 9, 9, 1), "chance"), ((0, 0, 1, 9), "lack a class")]
)
def test_a_useless_judge_gives_no_rate(counts, why):
    with pytest.warns(UserWarning, match=why):
        rate = corrected_rate(5, 10, Confusion(**dict(zip(["tp", "fn", "fp", "tn"], counts, strict=True))))
    assert np.isnan([rate.estimate, *rate.interval]).all()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((0.3, 100, JUDGE), "whole number"),
        ((100, 30, JUDGE), "then all"),
        ((0, 0, JUDGE), "total is 0"),
        ((3, 9, 0.9), "Confusion"),
    ],
)
def test_bad_input(arguments, said):
    with pytest.raises(ValueError, match=said):
        corrected_rate(*arguments)


@quietly
@pytest.mark.slow
@pytest.mark.parametrize(
    ("rate", "recall", "fpr", "checked", "total", "expected"),
    [
        (0.045, 0.95, 0.26, (839, 1264), 1324, 0.97),
        (0.3, 0.8, 0.1, (100, 100), 1000, 0.95),
        (0.3, 0.8, 0.1, (10, 10), 1000, 0.98),
        (0.005, 0.9, 0.03, (50, 400), 20_000, 0.98),
        (0.02, 0.9, 0.003, (50, 50), 100_000, 1),
        (0.1, 0.9, 0.012, (500, 50), 100_000, 0.97),
    ],
)
def test_coverage(rate, recall, fpr, checked, total, expected):
    assert coverage(rate, recall, fpr, checked, total, fpr) == pytest.approx(expected, abs=0.01)


@pytest.mark.slow
def test_coverage_is_lost_if_the_judge_changes():
    assert coverage(0.1, 0.9, 0.03, (500, 500), 100_000, new_fpr=0.06) == pytest.approx(0.12, abs=0.01)


def coverage(rate, recall, fpr, checked, total, new_fpr):
    chances = [rate * recall + (1 - rate) * new_fpr, recall, fpr]
    covered = []
    for flagged, tp, fp in np.random.default_rng(0).binomial([total, *checked], chances, (4000, 3)):
        low, high = corrected_rate(
            flagged, total, Confusion(tp=tp, fn=checked[0] - tp, fp=fp, tn=checked[1] - fp)
        ).interval
        if not np.isnan(low):
            covered.append(low <= rate <= high)
    return np.mean(covered)
