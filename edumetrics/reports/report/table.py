"""A report's numbers as a table, and that table as CSV."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

import pandas as pd

from edumetrics.metrics import Confusion, MulticlassConfusion, Scores
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.intervals import Interval, wilson
from edumetrics.reports.report import estimates
from edumetrics.reports.report.findings import are_probabilities
from edumetrics.reports.report.groups import GroupResults
from edumetrics.reports.report.privacy import ALL_CASES

Result = tuple[str, float, Interval | None]  # a metric's name, its estimate and its interval
COUNT_METRICS = ("accuracy", "balanced_accuracy", "precision", "recall", "specificity", "npv", "f1", "mcc", "kappa")
TRUTH_VALUE_OR_DATE = re.compile(r"(?i)true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W\d]*\d")


def results_table(
    models: Mapping[str, Any], threshold: float, costs: Mapping[str, float], groups: GroupResults | None
) -> pd.DataFrame:
    """As on the page, the threshold and the groups apply to the first model only."""
    first_name, first = next(iter(models.items()))
    parts: list[tuple[str, str, Iterator[Result]]] = []
    if isinstance(first, Scores):
        parts.append((first_name, ALL_CASES, iter([("threshold", threshold, None)])))
        parts.append((first_name, ALL_CASES, count_results(first.at(threshold), costs)))
    for name, model in models.items():
        if isinstance(model, Scores):
            parts.append((name, ALL_CASES, score_results(model)))
        elif isinstance(model, Confusion):
            parts.append((name, ALL_CASES, count_results(model, costs)))
        else:
            parts.append((name, ALL_CASES, multiclass_results(model)))
    if groups:
        parts += [(first_name, str(name), group_results(groups, name)) for name in groups.groups]
    rows = [
        (model, group, metric, float(estimate), *ends_of(estimate, interval))
        for model, group, results in parts
        for metric, estimate, interval in results
    ]
    return pd.DataFrame(rows, columns=["model", "group", "metric", "estimate", "low", "high"])


def ends_of(estimate: float, interval: Interval | None) -> tuple[float, float]:
    if interval is None or not math.isfinite(estimate):
        return math.nan, math.nan
    return interval.low, interval.high


def count_results(counts: Confusion, costs: Mapping[str, float]) -> Iterator[Result]:
    yield "cases", counts.total, None
    yield "positives", counts.tp + counts.fn, None
    for metric in COUNT_METRICS:
        yield metric, getattr(counts, metric), estimates.count_interval(counts, metric)
    yield "total_cost", counts.total_cost(**costs), None


def score_results(scores: Scores) -> Iterator[Result]:
    yield "auc", scores.auc, scores.auc_interval()
    for metric in ["average_precision", "brier", "log_loss"] if are_probabilities(scores) else ["average_precision"]:
        yield metric, getattr(scores, metric), estimates.score_interval(scores, metric)


def multiclass_results(counts: MulticlassConfusion) -> Iterator[Result]:
    intervals = estimates.bootstrap_averages(counts)
    intervals["weighted recall"] = accuracy_interval = wilson(int(counts._correct.sum()), counts.total)
    yield "cases", counts.total, None
    yield "accuracy", counts.accuracy, accuracy_interval
    yield "kappa", counts.kappa, intervals["kappa"]
    for how, metric in product(("macro", "weighted"), ("precision", "recall", "f1")):
        yield f"{how}_{metric}", counts.average(metric, how), intervals[f"{how} {formula_for(metric).name}"]
    for label in counts.classes:
        one = counts.one_vs_rest(label)
        yield f"support of {label}", one.tp + one.fn, None
        yield f"precision of {label}", one.precision, one.interval("precision")
        yield f"recall of {label}", one.recall, one.interval("recall")
        yield f"f1 of {label}", one.f1, None


def group_results(results: GroupResults, name: Any) -> Iterator[Result]:
    counts = results.groups[name]
    yield "cases", counts.total, None
    if results.is_binary:
        yield "positives", counts.tp + counts.fn, None
    for metric in results.metrics:
        yield metric, getattr(counts, metric), counts.interval(metric)


def as_csv(table: pd.DataFrame) -> str:
    """Without the byte-order mark at the start, Excel would not read the file as UTF-8."""
    safe = table.assign(model=table["model"].map(spreadsheet_text), group=table["group"].map(spreadsheet_text))
    return "\N{BYTE ORDER MARK}" + str(safe.to_csv(index=False, lineterminator="\r\n"))


def spreadsheet_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading a name as a formula, a number or a date. Quotes do not."""
    first_character = name.removeprefix("(")[:1] or " "
    starts_as_a_word = first_character.isalpha() or unicodedata.category(first_character) == "So"  # "So" has emoji
    return name if starts_as_a_word and not TRUTH_VALUE_OR_DATE.fullmatch(name.strip()) else f"'{name}"
