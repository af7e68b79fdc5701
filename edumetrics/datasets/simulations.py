"""The simulations that a lab draws and that its practice items ask about. They need only NumPy."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from edumetrics._types import Floats, Integers
from edumetrics.datasets import bundled
from edumetrics.datasets.invented import CLINIC
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores
from edumetrics.metrics.groups import RATES

TEAMS, CLINIC_COSTS = 100, {"fp_cost": 10, "fn_cost": 200}
MAX_DRAWN_SINGLY = 5000
TEST_SETS, SIZE_STEPS = 4000, 100
HEART_TEST_SIZES = range(50, 50 * SIZE_STEPS + 1, 50)
CLOSE_WITHIN, EQUAL_WITHIN = 0.05, 0.02
CLOSE_TOLERANCE = CLOSE_WITHIN + 1e-12  # in floating point, 0.8 - 0.75 is just over 0.05
JUDGED_MAILS = 2000  # so that 5% of 5% of them is a whole number
ANIMALS, REPTILE_COUNTS = ["mammal", "bird", "reptile"], range(0, 1001, 10)


def screening_counts(prevalence: float, recall: float, fpr: float, people: int = 1000) -> Confusion:
    """The counts that three percentages give for a group of people, to the nearest person."""
    sick = round(people * prevalence / 100)
    tp, fp = round(sick * recall / 100), round((people - sick) * fpr / 100)
    return Confusion(tp=tp, fn=sick - tp, fp=fp, tn=people - sick - fp, words=CLINIC)


def split_at_random(scores: Scores, size: int, rng: np.random.Generator) -> list[Scores]:
    """Some cases, chosen one by one, and all the others. From a table of counts, a large size is only approximate."""
    if (counts := scores.sampling.counts) is None:
        order = rng.permutation(len(scores))
        return [scores.take(order[:size]), scores.take(order[size:])]
    if size <= MAX_DRAWN_SINGLY:
        rows = rows_of_cases(scores, rng.choice(counts.sum(), size, replace=False))
        chosen = np.bincount(rows, minlength=len(scores))
    else:
        chosen = rng.binomial(counts, size / counts.sum())
    parts = (replace(scores.sampling, counts=each) for each in (chosen, counts - chosen))
    return [Scores._from_cases(scores.actual, scores.values, part, scores.words, scores.origin) for part in parts]


def rows_of_cases(scores: Scores, cases: Integers) -> Integers:
    """The row that holds each case. The cases are numbered from 0, as if each row were repeated by its count."""
    counts = scores.sampling.counts
    return cases if counts is None else np.asarray(counts.cumsum().searchsorted(cases, "right"))


def tuning_costs(scores: Scores, records: int, seed: int = 0, prices: Mapping[str, float] = CLINIC_COSTS) -> Floats:
    """Two rows: each team's cost on the records that chose its threshold, and its cost on all the other cases."""
    rng, costs = np.random.default_rng(seed), []
    for _ in range(TEAMS):
        own, others = split_at_random(scores, records, rng)
        threshold = own.cheapest_threshold(**prices)
        costs.append([cases.at(threshold).expected_cost(**prices) for cases in (own, others)])
    forecast, real = np.transpose(costs)
    is_equal = np.isclose(real, forecast, rtol=1e-12, atol=0)  # apart from rounding errors
    return np.array([forecast, np.where(is_equal, forecast, real)])


@cache
def heart_population() -> Confusion:
    return bundled.heart().scores("logistic").at(0.08)


def size_step(population: Confusion) -> int:
    """A round number of cases that holds at least four of the rarer class, on average."""
    at_least = 4 * population.total / population.matrix.sum(axis=1).min()
    steps = (digit * int(10**power) for power in range(20) for digit in (1, 2, 5))
    return next(step for step in steps if step >= at_least)


@lru_cache(4)
def simulated_counts(population: Confusion, seed: int) -> Floats:
    """TN, FP, FN and TP of each test set at each size. A test set grows by one step of random cases at a time."""
    shares = population.matrix.ravel() / population.total
    new_cases = np.random.default_rng(seed).multinomial(size_step(population), shares, size=(SIZE_STEPS, TEST_SETS))
    return new_cases.cumsum(axis=0, dtype=np.float32)


def simulated_rates(size: int, seed: int = 0, population: Confusion | None = None) -> dict[str, Floats]:
    """The recall and specificity of each test set of this size."""
    population = population or heart_population()
    tn, fp, fn, tp = simulated_counts(population, seed)[size // size_step(population) - 1].T.astype(float)
    with np.errstate(invalid="ignore"):  # a small test set may lack a class
        return {"recall": tp / (tp + fn), "specificity": tn / (tn + fp)}


def percent_close(metric: str, size: int, seed: int = 0, population: Confusion | None = None) -> int:
    """The percentage of test sets whose result is close to the population's."""
    population = population or heart_population()
    errors = np.abs(simulated_rates(size, seed, population)[metric] - getattr(population, metric))
    return round(100 * float(np.mean(errors <= CLOSE_TOLERANCE)))


def animal_counts(reptiles: int) -> MulticlassConfusion:
    """An invented model that recognises 95% of 1,000 mammals, 95% of 1,000 birds and 20% of the reptiles."""
    fifth = reptiles // 5
    return MulticlassConfusion(ANIMALS, [[950, 30, 20], [30, 950, 20], [2 * fifth, 2 * fifth, fifth]])


@cache
def heart_by_age(*ages: int) -> dict[str, Scores]:
    """The heart data's logistic scores, split into groups at these ages."""
    heart = bundled.heart()
    names = [f"under {ages[0]}", *(f"{low} to {high - 1}" for low, high in pairwise(ages)), f"{ages[-1]} and over"]
    groups = np.digitize(heart.columns["age"], ages)
    return {name: heart.scores().take(groups == index) for index, name in enumerate(names)}


def two_group_counts(
    younger: float, older: float, alike: int, groups: Sequence[Scores] = ()
) -> tuple[Confusion, Confusion]:
    """Two groups' counts, at a threshold each. If `alike` is 1 they share an ROC curve, and if 2, a prevalence too."""
    young, old = groups or heart_by_age(65).values()
    counts = (young if alike else old).at(older)
    if alike == 1:  # copy each class until the two are in the older group's proportions
        sick = old.of_positives.total * young.of_negatives.total
        well = old.of_negatives.total * young.of_positives.total
        totals = [counts.tn * well, counts.fp * well, counts.fn * sick, counts.tp * sick]
        counts = Confusion._from_totals(totals, counts.words)
    return young.at(younger), counts


def rate_gaps(one: Confusion, other: Confusion) -> dict[str, float]:
    """The gaps between the rates as they are shown, to three decimal places."""
    return {rate: round(abs(round(getattr(one, rate), 3) - round(getattr(other, rate), 3)), 3) for rate in RATES}


@cache
def heart_sample(percent: int, has_weights: bool = False) -> Scores:
    """Every positive of the heart data, and a random share of its negatives."""
    everyone = bundled.heart().scores()
    negatives = np.random.default_rng(0).permutation(np.flatnonzero(~everyone.actual))
    rows = np.append(np.flatnonzero(everyone.actual), negatives[: len(negatives) * percent // 100])
    weights = np.where(everyone.actual[rows], 1, 100 / percent) if has_weights else None
    return Scores(everyone.actual[rows], everyone.values[rows], weights=weights)
