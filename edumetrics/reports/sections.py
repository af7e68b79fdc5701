"""The sections of a report, in the order of the course."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from edumetrics import plots
from edumetrics._text import decimal, percent
from edumetrics._types import Booleans
from edumetrics.metrics import Confusion, Scores, bootstrap, compare_auc
from edumetrics.metrics.comparison import Comparison, compare_rights
from edumetrics.metrics.formulas import PROPORTIONS, formula_for
from edumetrics.metrics.intervals import Interval
from edumetrics.metrics.rounding import written_threshold
from edumetrics.reports.findings import always, are_probabilities
from edumetrics.reports.markup import Part, heading, paragraph, table

Models = Mapping[str, Scores]
METRICS = ("accuracy", "balanced_accuracy", "precision", "recall", "specificity", "npv", "f1", "mcc", "kappa")
MOST_TO_RESAMPLE = 20_000


def span(interval: Interval) -> str:
    if interval.low == interval.high:
        return "too little variation to tell"
    return "undefined" if math.isnan(interval.low) else f"{decimal(interval.low)} to {decimal(interval.high)}"


def with_bootstrap(scores: Scores, metric: str) -> str:
    value = getattr(scores, metric)
    if math.isinf(value):
        return "infinite: it was certain and wrong"
    if len(scores) > MOST_TO_RESAMPLE or math.isnan(value):
        return decimal(value)
    return f"{decimal(value)} ({span(bootstrap(scores, metric, resamples=1000).interval)})"


def classes(counts: Confusion) -> Iterator[str]:
    positives, negatives, words = counts.tp + counts.fn, counts.fp + counts.tn, counts.words
    yield heading("Class balance and the baseline")
    yield paragraph(
        f"There are {counts.total:,} cases: {positives:,} {words.positives} and {negatives:,} {words.negatives}. "
        f"The prevalence is {percent(counts.prevalence)}, so always saying {'yes' if positives > negatives else 'no'} "
        f"would be {percent(max(positives, negatives) / counts.total)} accurate with no model at all."
    )


def outcome(counts: Confusion, title: str, fp_cost: float, fn_cost: float) -> Iterator[Part]:
    rules = [counts, always(False, counts), always(True, counts)]
    rows = [
        [
            formula_for(metric).name,
            decimal(getattr(counts, metric)),
            span(counts.interval(metric) if metric in PROPORTIONS else bootstrap(counts, metric).interval),
            *(decimal(getattr(baseline, metric)) for baseline in rules[1:]),
        ]
        for metric in METRICS
    ]
    ours, *baselines = (f"{each.total_cost(fp_cost=fp_cost, fn_cost=fn_cost):,.10g}" for each in rules)
    yield heading(title)
    yield [plots.matrix(counts)]
    yield table(
        ["Metric", "Value", "95% interval", "Always no", "Always yes"], [*rows, ["total cost", ours, "", *baselines]]
    )
    for metric in METRICS:
        if math.isnan(getattr(counts, metric)):
            yield paragraph(f"{counts.explain(metric)}.")
    yield paragraph(f"A false alarm costs {fp_cost:,.10g} and a miss costs {fn_cost:,.10g}.")


def ranking(models: Models) -> Iterator[Part]:
    rows = [
        [name, f"{decimal(each.auc)} ({span(each.auc_interval())})", with_bootstrap(each, "average_precision")]
        for name, each in models.items()
    ]
    yield heading("Ranking, at every threshold")
    yield table(["Model", "AUC", "Average precision"], [*rows, ["no skill", decimal(0.5), decimal(prevalence(models))]])
    yield from ([plots.roc(group), plots.pr(group)] for group in fours(models))


def comparison(models: Models) -> Iterator[str]:
    results = {(a, b): compare_auc(models[a], models[b]) for a, b in combinations(models, 2)}
    yield from gaps(results, "AUC", "ranks better")


def label_comparison(models: Mapping[str, Any]) -> Iterator[str]:
    rights = {name: each.origin.cases[1] for name, each in models.items() if each.origin.cases}
    results = {(a, b): compare_rights(rights[a], rights[b]) for a, b in combinations(rights, 2)}
    yield from gaps(results, "accuracy", "is more accurate")
    if results:
        yield table(
            ["Model", "Accuracy", "Kappa"], [[n, decimal(m.accuracy), decimal(m.kappa)] for n, m in models.items()]
        )
        yield paragraph(
            "The p-value is McNemar's exact one, from the cases that just one model of the pair gets right. "
            "It is cautious and the interval is approximate, so near 0.05 the two can disagree."
        )


def gaps(results: Mapping[tuple[str, str], Comparison], metric: str, wins: str) -> Iterator[str]:
    rows = []
    for (one, other), (difference, interval, p_value) in results.items():
        verdict = f"“{one if difference > 0 else other}” {wins}" if p_value < 0.05 else "not significant"
        p_text = "below 0.001" if p_value < 0.001 else decimal(p_value)
        rows.append([f"{one} − {other}", decimal(difference), span(interval), p_text, verdict])
    if rows:
        yield heading("Comparing the models")
        yield table(["Pair", f"Gap in {metric}", "95% interval", "p-value", "Reading"], rows)
        yield paragraph(
            f"A gap that is not significant does not show that two models are equal, and the higher {metric} need not "
            "be the cheaper model. The more pairs you compare, the more likely it is that one is significant by luck."
        )


def calibration(models: Models) -> Iterator[Part]:
    if not (models := {name: each for name, each in models.items() if are_probabilities(each)}):
        return
    rows = [[name, with_bootstrap(each, "brier"), with_bootstrap(each, "log_loss")] for name, each in models.items()]
    actual = next(iter(models.values())).actual
    constant = Scores(actual, np.full(len(actual), prevalence(models)))
    yield heading("Calibration")
    yield paragraph("For both measures, lower is better.")
    baseline = ["always the prevalence", decimal(constant.brier), decimal(constant.log_loss)]
    yield table(["Model", "Brier score", "Log loss"], [*rows, baseline])
    rarer = min(actual.sum(), (~actual).sum())
    bins, is_rare = int(np.clip(rarer // 10, 4, 10)), rarer < 0.05 * len(actual)
    for group in fours(models):
        closer = [plots.reliability(group, bins, strategy="quantile", title="In equally full bins")] if is_rare else []
        yield [plots.reliability(group), *closer]
    if is_rare:
        yield paragraph(
            "One class is rare, so most cases share a bin. The second diagram has bins that are about equally full, "
            "which shows the bulk of the scores and blurs the few extreme ones."
        )


def cheapest(models: Models, fp_cost: float, fn_cost: float) -> Iterator[str]:
    yield heading("The threshold for your costs")
    actual = next(iter(models.values())).actual
    if min(actual.sum(), (~actual).sum()) < 2:
        yield paragraph("There are too few of one class to choose a threshold on some cases and test it on others.")
        return
    choosing, rules = half_of_each_class(actual), []
    for name, each in models.items():
        validation, test = each.take(choosing), each.take(~choosing)
        threshold = written_threshold(validation.cheapest_threshold(fp_cost, fn_cost), validation, digits=2)
        rules.append((name, "flag no one" if threshold == "inf" else threshold, test.at(float(threshold))))
    yield paragraph(
        f"Each threshold was the cheapest on a random {choosing.sum():,} of the cases. The other columns come from the "
        f"remaining {(~choosing).sum():,}, which had no part in the choice. Another split would give other "
        "figures, and the cheapest of several models is a little flattered by having been picked."
    )
    cost = partial(Confusion.expected_cost, fp_cost=fp_cost, fn_cost=fn_cost)
    rows = [[name, threshold, *estimates(each, cost)] for name, threshold, each in rules]
    for answer in ("no", "yes"):
        baseline = always(answer == "yes", rules[0][2])
        rows.append([f"always {answer}", "", *["all" if answer == "yes" else "none"] * 2, decimal(cost(baseline))])
    yield table(["Model", "Threshold", "Positives caught", "Negatives flagged", "Cost per case"], rows)


def estimates(counts: Confusion, cost: Callable[[Confusion], float]) -> Iterator[str]:
    for metric, cell, other in (("recall", counts.tp, counts.fn), ("false_positive_rate", counts.fp, counts.tn)):
        low, high = counts.interval(metric)
        yield f"{cell:,} of {cell + other:,} ({low:.1%} to {high:.1%})"
    yield f"{decimal(cost(counts))} ({span(bootstrap(counts, cost).interval)})"


def method() -> Iterator[str]:
    yield heading("What the intervals cover")
    yield paragraph(
        "Intervals are 95%: Wilson's for shares of cases, DeLong's for AUC, Bonett and Price's for a gap in accuracy, "
        "and a seeded percentile bootstrap for the rest. "
        f"Above {MOST_TO_RESAMPLE:,} cases, average precision, Brier score and log loss are given without one. "
        "They allow for the luck of which cases were drawn, taking the cases as independent. They do not allow for "
        "wrong labels, a different population, a model trained on these cases, or a threshold tuned on them."
    )


def half_of_each_class(actual: Booleans) -> Booleans:
    """The same random half every time."""
    chosen, random = np.zeros(len(actual), dtype=bool), np.random.default_rng(0)
    for rows in (np.flatnonzero(actual), np.flatnonzero(~actual)):
        chosen[random.permutation(rows)[: len(rows) // 2]] = True
    return chosen


def prevalence(models: Models) -> float:
    return float(next(iter(models.values())).actual.mean())


def fours(models: Models) -> list[Models]:
    """A picture has four styles of line."""
    named = list(models.items())
    return [dict(named[start : start + 4]) for start in range(0, len(named), 4)]
