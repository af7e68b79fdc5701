"""The made-up clinics, test sets and collections that a lab draws and its practice asks about."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from edumetrics._types import Floats
from edumetrics.datasets import bundled
from edumetrics.datasets.invented import CLINIC
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores
from edumetrics.metrics.groups import RATES

CLINICS, PRICES = 100, {"fp_cost": 10, "fn_cost": 200}
TEST_SETS, STEP, LARGEST = 4000, 50, 5000
CLOSE, EQUAL = 0.05, 0.02
REACH = CLOSE + 1e-12  # in floating point, 0.8 - 0.75 is just over 0.05
MAILS = 2000  # so that 5% of 5% of them is a whole number
ANIMALS, REPTILES = ["mammal", "bird", "reptile"], range(0, 1001, 10)


def screened(prevalence: float, recall: float, fpr: float, people: int = 1000) -> Confusion:
    """What three percentages mean for a group of people, to the nearest person."""
    sick = round(people * prevalence / 100)
    caught, false_alarms = round(sick * recall / 100), round((people - sick) * fpr / 100)
    return Confusion(tp=caught, fn=sick - caught, fp=false_alarms, tn=people - sick - false_alarms, words=CLINIC)


def clinics(adults: Scores, records: int, seed: int = 0, prices: Mapping[str, float] = PRICES) -> Floats:
    """Two rows: each clinic's cost on the records that chose its threshold, and its cost on all the other adults."""
    rng, outcomes = np.random.default_rng(seed), []
    for _ in range(CLINICS):
        order = rng.permutation(len(adults))
        own, others = adults.take(order[:records]), adults.take(order[records:])
        threshold = own.cheapest_threshold(**prices)
        outcomes.append([cases.at(threshold).expected_cost(**prices) for cases in (own, others)])
    forecast, real = np.transpose(outcomes)
    tied = np.isclose(real, forecast, rtol=1e-12, atol=0)  # but for rounding
    return np.array([forecast, np.where(tied, forecast, real)])


@cache
def population() -> Confusion:
    return bundled.heart().scores("logistic").at(0.08)


def growth(counts: Confusion) -> int:
    """A round number of cases that holds about four of the rarer class."""
    least = 4 * counts.total / counts.matrix.sum(axis=1).min()
    return next(step for power in range(20) for times in (1, 2, 5) if (step := int(times * 10**power)) >= least)


@lru_cache(4)
def tallies(counts: Confusion, seed: int = 0) -> Floats:
    """TN, FP, FN and TP of each test set at each size. A test set grows by a few random cases at a time."""
    shares = counts.matrix.ravel() / counts.total
    newcomers = np.random.default_rng(seed).multinomial(growth(counts), shares, size=(LARGEST // STEP, TEST_SETS))
    return newcomers.cumsum(axis=0, dtype=np.float32)


def measured(adults: int, seed: int = 0, counts: Confusion | None = None) -> dict[str, Floats]:
    counts = counts or population()
    tn, fp, fn, tp = tallies(counts, seed)[adults // growth(counts) - 1].T.astype(float)
    with np.errstate(invalid="ignore"):  # a small test set may hold no patients
        return {"recall": tp / (tp + fn), "specificity": tn / (tn + fp)}


def percent_close(metric: str, adults: int, seed: int = 0, counts: Confusion | None = None) -> int:
    distances = np.abs(measured(adults, seed, counts)[metric] - getattr(counts or population(), metric))
    return round(100 * float(np.mean(distances <= REACH)))


def collection(reptiles: int) -> MulticlassConfusion:
    """An invented model that recognises 95% of 1,000 mammals, 95% of 1,000 birds and 20% of the reptiles."""
    fifth = reptiles // 5
    return MulticlassConfusion(ANIMALS, [[950, 30, 20], [30, 950, 20], [2 * fifth, 2 * fifth, fifth]])


@cache
def by_age(*cuts: int) -> dict[str, Scores]:
    """The heart data's logistic scores, in groups that start at these ages."""
    heart = bundled.heart()
    names = [f"under {cuts[0]}", *(f"{low} to {high - 1}" for low, high in pairwise(cuts)), f"{cuts[-1]} and over"]
    return {name: heart.scores().take(np.digitize(heart.columns["age"], cuts) == at) for at, name in enumerate(names)}


def what_if(younger: float, older: float, alike: int, groups: Sequence[Scores] = ()) -> tuple[Confusion, Confusion]:
    """Two groups at a threshold each. If `alike` is 1 they share an ROC curve, and if 2, a prevalence too."""
    young, old = groups or by_age(65).values()
    counts = (young if alike else old).at(older)
    if alike == 1:  # copy each class until the two are in the older group's proportions
        sick, healthy = len(old.positives) * len(young.negatives), len(old.negatives) * len(young.positives)
        counts = replace(
            counts, tp=counts.tp * sick, fn=counts.fn * sick, fp=counts.fp * healthy, tn=counts.tn * healthy
        )
    return young.at(younger), counts


def gaps_between(one: Confusion, other: Confusion) -> dict[str, float]:
    """Between the rates as they are shown, to three places."""
    return {rate: round(abs(round(getattr(one, rate), 3) - round(getattr(other, rate), 3)), 3) for rate in RATES}
