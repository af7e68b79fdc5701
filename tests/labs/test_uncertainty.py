"""The labs on uncertainty and the picture of intervals, against values worked out separately."""

import re

import numpy as np
import pytest
from scipy.stats import binom, mannwhitneyu

from edumetrics import Scores, compare_auc, datasets, labs, plots, practice
from edumetrics.datasets.simulations import percent_close, simulated_rates
from edumetrics.labs.uncertainty import auc_gaps, auc_of_each, simulated_aucs
from tests.labs.moves import point, texts, tour
from tests.sweeps import size

HEART = datasets.heart()
RIGHT = (HEART.scores().values >= 0.08) == HEART.actual
CLASSES = {"recall": HEART.actual, "specificity": ~HEART.actual}


def chance_of_being_close(metric, adults):
    """Exactly, by summing over every possible denominator."""
    truth, wholes = RIGHT[CLASSES[metric]].mean(), np.arange(1, adults + 1)
    least, most = np.ceil((truth - 0.05) * wholes), np.floor((truth + 0.05) * wholes)
    close = binom.cdf(most, wholes, truth) - binom.cdf(least - 1, wholes, truth)
    return binom.pmf(wholes, adults, CLASSES[metric].mean()) @ close


def dark_share(histogram):
    dark, whole = (histogram.moving[name].get_xy()[:, 1].sum() for name in ("zone", "all"))
    return dark / whole


def aucs_by_ranks(model, test_sets):
    values, found = HEART.scores(model).values, []
    for rows in test_sets:
        sick, well = values[rows[HEART.actual[rows]]], values[rows[~HEART.actual[rows]]]
        wins = np.sum(sick[:, None] > well) + np.sum(sick[:, None] == well) / 2
        found.append(wins / (len(sick) * len(well)) if len(sick) else np.nan)
    return np.array(found)


def test_sample_size():
    lab = labs.sample_size()
    for values in tour(lab):
        adults = values["adults"]
        for metric, stated in zip(CLASSES, re.findall(r"(\d+)%", lab.summary), strict=True):
            expected, title = chance_of_being_close(metric, adults), texts(lab.drawings[metric])["title"]
            assert int(stated) / 100 == pytest.approx(expected, abs=0.025)
            assert dark_share(lab.drawings[metric]) == pytest.approx(int(stated) / 100, abs=0.01)
            assert f"about {round(adults * CLASSES[metric].mean()):,} " in title
            assert f"\n{stated}% " in title
        assert ("undefined" in lab.summary) == (adults == 50)


@pytest.mark.parametrize("seed", range(1, 5))
def test_on_any_seed_most_clinics_miss_and_four_times_the_cases_halves_the_spread(seed):
    assert percent_close("recall", 200, seed) < 45 < 80 < percent_close("specificity", 200, seed)
    spreads = np.array([np.nanstd(simulated_rates(adults, seed)["recall"]) for adults in (200, 800, 3200)])
    assert spreads[:-1] / spreads[1:] == pytest.approx(2, abs=0.2)


def test_the_goal_agrees_with_the_figure_on_show():
    card, reached = practice.goal("10-plan"), []
    for adults in range(1800, 2600, 50):
        card.lab.controls["adults"].value = adults
        assert card.reached == ("90% give a recall" in card.lab.summary)
        reached += [adults] * card.reached
    assert all(adults > 10 * 200 and 175 < adults * HEART.actual.mean() < 200 for adults in reached)
    assert percent_close("specificity", 200) < 90 <= percent_close("specificity", 250)


def test_model_comparison():
    lab, drawn = labs.model_comparison(), np.random.default_rng(0).integers(len(HEART), size=(1000, 1000))
    models = ("logistic", "knn", "naive_bayes")
    known = {(model, n): aucs_by_ranks(model, drawn[:, :n]) for model in models for n in (50, 500, 1000)}
    for values in tour(lab):
        adults, rival, same = values.values()
        theirs = known[rival, adults][(np.arange(1000) + (not same)) % 1000]
        gap = known["logistic", adults] - theirs
        wins, undefined = np.sum(gap < 0), np.isnan(gap).sum()
        assert point(lab.drawings["trend"].moving["point"]) == (adults, wins)
        assert [adults, wins] in lab.drawings["trend"].moving["curve"].get_xydata().tolist()
        assert dark_share(lab.drawings["gaps"]) == pytest.approx(wins / (1000 - undefined))
        assert f"higher AUC in {wins} of 1,000" in lab.summary
        assert (f"undefined in {undefined} " in lab.summary) == (undefined > 0)


@pytest.mark.parametrize("model", ["logistic", "knn", "tree"])
def test_many_aucs_at_once_count_ties_as_scipy_does(model):
    scores = HEART.scores(model)
    expected = mannwhitneyu(scores.positives, scores.negatives).statistic / (444 * 4807)
    assert auc_of_each(scores, np.arange(len(scores))[None]) == pytest.approx([expected])


@pytest.mark.parametrize("seed", range(1, 1 + size(1, 3)))
def test_on_any_seed_upsets_are_common_and_pairing_makes_them_rarer(seed):
    logistic, knn, bayes = (simulated_aucs(HEART.scores(model), seed) for model in ("logistic", "knn", "naive_bayes"))
    paired, unpaired = (np.mean(auc_gaps(logistic, knn, same) < 0, axis=1) for same in (True, False))
    assert paired[-1] < 0.02 < 0.1 < paired[3] < 0.18
    assert (paired < unpaired).all()
    assert np.mean(auc_gaps(logistic, bayes, True)[-1] < 0) > 0.18


@pytest.mark.parametrize("seed", range(1, 4))
def test_on_any_seed_ten_positives_cover_too_rarely_and_mostly_from_above(seed):
    world, random, actual = datasets.simulated(1.8), np.random.default_rng(seed), np.arange(210) >= 200
    drawn = [np.append(random.choice(world.negatives, 200), random.choice(world.positives, 10)) for _ in range(1000)]
    low, high = np.transpose([Scores(actual, each).auc_interval(method="delong") for each in drawn])
    assert np.mean(high < world.auc) < 0.02 < 0.1 < np.mean(low > world.auc)


def test_the_plain_bootstrap_covers_too_rarely_with_ten_positives_as_well():
    world, random, covered = datasets.simulated(1.8), np.random.default_rng(0), []
    for _ in range(size(100, 300)):
        grid = random.choice(world.positives, 10)[:, None] > random.choice(world.negatives, 200)
        rows, columns = (random.multinomial(cases, [1 / cases] * cases, 300) / cases for cases in grid.shape)
        low, high = np.quantile(np.sum(rows @ grid * columns, axis=1), [0.025, 0.975])
        covered.append(low <= world.auc <= high)
    assert np.mean(covered) < 0.9


def test_dr_okafors_own_gap_is_not_significant():
    rows = np.random.default_rng(1830).integers(len(HEART), size=200)
    gap = compare_auc(HEART.scores("logistic").take(rows), HEART.scores("knn").take(rows))
    assert gap.difference < 0 < 0.05 < gap.p_value


def test_intervals_are_drawn_as_given_and_marked_when_clear_of_the_line():
    rows = {"$1 to $2": (0.5, (0.4, 0.7)), "low": (0.2, (0.1, 0.3)), "none": (np.nan, (np.nan, np.nan))}
    ax = plots.intervals(rows, "recall", line=0.4).ax
    assert [list(each.get_xdata()) for each in ax.lines[:2]] == [[0.4, 0.5, 0.7], [0.1, 0.2, 0.3]]
    assert [each.get_marker() for each in ax.lines[:3]] == ["o", "s", "o"]
    assert [(each.get_text(), each.get_parse_math()) for each in ax.get_yticklabels()] == [(n, False) for n in rows]
    assert [each.get_text() for each in ax.texts] == ["undefined"]


def test_an_estimate_with_no_interval_is_written_and_not_drawn():
    drawing = plots.intervals({"few": (0.5, (np.nan, np.nan)), "many": (0.2, (0.1, 0.3))}, "recall")
    assert [each.get_text() for each in drawing.ax.texts] == ["0.500 (no interval)"]
    assert np.isnan(drawing.ax.lines[0].get_xdata()).all()
    assert "few, 0.500 (no interval)" in drawing.description


@pytest.mark.parametrize("rows", [{}, [0.5], {"a": 0.5}, {"a": (0.5, 0.4, 0.6)}, {"a": ("high", (0, 1))}])
def test_intervals_say_what_shape_they_need(rows):
    with pytest.raises(ValueError, match=r"such as .*\(0.8, \(0.7, 0.9\)\)"):
        plots.intervals(rows, "recall")
