"""Tuning a threshold on half of the cases, and measuring it on the other half."""

from dataclasses import replace
from functools import partial

import numpy as np

from edumetrics._types import Integers
from edumetrics.metrics import Confusion, Scores, bootstrap
from edumetrics.metrics.intervals import Interval
from edumetrics.metrics.rounding import written_threshold

MAX_SHUFFLED_CASES = 1_000_000


def held_out_threshold(scores: Scores, fp_cost: float, fn_cost: float) -> tuple[str, Confusion, Interval]:
    """The threshold with the lowest cost on the validation set. Its counts and its cost come from the test set."""
    validation, test = halves(scores)
    threshold = written_threshold(validation.cheapest_threshold(fp_cost, fn_cost), validation, digits=2)
    counts = test.at(float(threshold))
    cost = partial(Confusion.expected_cost, fp_cost=fp_cost, fn_cost=fn_cost)
    return threshold, counts, bootstrap(counts, cost).interval


def halves(scores: Scores) -> tuple[Scores, Scores]:
    """A validation set and a test set. The split is random, but it is the same every time and for every model."""
    sampling, random = scores.sampling, np.random.default_rng(0)
    cases = sampling.used(np.ones(len(scores), bool)) * (1 if sampling.counts is None else sampling.counts)
    if sampling.clusters is None:
        chosen = half_of_each_class(scores, cases, random)
    else:
        chosen = cases * half_of_the_clusters(scores, sampling.clusters, random)
    return with_counts(scores, chosen), with_counts(scores, cases - chosen)


def half_of_each_class(scores: Scores, cases: Integers, random: np.random.Generator) -> Integers:
    """How many of each row's cases are chosen."""
    chosen = np.zeros_like(cases)
    for rows in (np.flatnonzero(scores.actual), np.flatnonzero(~scores.actual)):
        if cases[rows].sum() > max(MAX_SHUFFLED_CASES, len(rows)):
            chosen[rows] = random.binomial(cases[rows], 0.5)
        else:
            shuffled = random.permutation(rows.repeat(cases[rows]))
            chosen += np.bincount(shuffled[: len(shuffled) // 2], minlength=len(cases))
    return chosen


def half_of_the_clusters(scores: Scores, clusters: Integers, random: np.random.Generator) -> Integers:
    """1 for each row of a chosen cluster. Every second cluster is chosen, so that each half has both classes."""
    positive, negative = (np.unique(clusters[scores.sampling.used(rows)]) for rows in (scores.actual, ~scores.actual))
    kinds = [np.setdiff1d(positive, negative), np.intersect1d(positive, negative), np.setdiff1d(negative, positive)]
    in_order = np.concatenate([random.permutation(kind) for kind in kinds])
    return np.isin(clusters, in_order[1::2]).astype(np.int64)


def with_counts(scores: Scores, counts: Integers) -> Scores:
    rows = counts > 0
    sampling = scores.sampling if scores.sampling.counts is None else replace(scores.sampling, counts=counts)
    return Scores._from_cases(
        scores.actual[rows], scores.values[rows], sampling.take(rows), scores.words, scores.origin
    )
