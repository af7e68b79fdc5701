"""The assignments' questions. Students' saved work is marked against these, so never change one: add an assignment."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edumetrics.metrics import Confusion, Scores, compare_groups, corrected_rate
from edumetrics.metrics.intervals import wilson
from edumetrics.practice.exercises import Mistake, NumberExercise


class StudentData(NamedTuple):
    """One student's cases, and the source of the random numbers in their questions."""

    cases: Scores
    ages: NDArray[np.int64]
    random: Callable[[], float]

    def random_integer(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def random_share(self, low: float, high: float) -> float:
        return self.random_integer(round(1000 * low), round(1000 * high)) / 1000

    def halves(self) -> tuple[Scores, Scores]:
        rows = np.arange(len(self.cases))
        return self.cases.take(rows[::2]), self.cases.take(rows[1::2])


Question = Callable[[StudentData], NumberExercise]


def make_exercise(task: str, right: float, mistakes: dict[str, float], places: int = 3) -> NumberExercise:
    """A student's own numbers go in backticks. They are in no variable, so copied code has the wrong ones."""
    known = [
        Mistake(name, gives, f"That is what you get from this mistake: {name}.") for name, gives in mistakes.items()
    ]
    return NumberExercise(task=task, right=right, mistakes=known, places=places)


def precision(data: StudentData) -> NumberExercise:
    counts = data.cases.at(threshold := data.random_share(0.03, 0.25))
    return make_exercise(
        f"The nurse calls everyone who scores `{threshold}` or more. What share of her calls reach a patient?",
        counts.precision,
        {
            "recall": counts.recall,
            "accuracy": counts.accuracy,
            "false alarms' share": 1 - counts.precision,
            "out of everyone": counts.tp / counts.total,
        },
    )


def balanced_accuracy(data: StudentData) -> NumberExercise:
    counts = data.cases.at(threshold := data.random_share(0.12, 0.35))
    return make_exercise(
        f"At a threshold of `{threshold}`, how often is the model right, if patients and other adults get an equal say?",
        counts.balanced_accuracy,
        {
            "plain accuracy": counts.accuracy,
            "mean of precision and recall": (counts.precision + counts.recall) / 2,
            "FPR for specificity": (counts.recall + counts.false_positive_rate) / 2,
        },
    )


def fbeta(data: StudentData) -> NumberExercise:
    counts, beta = data.cases.at(threshold := data.random_share(0.03, 0.15)), data.random_integer(15, 35) / 10
    return make_exercise(
        f"The doctor cares more about recall. At a threshold of `{threshold}`, what is F-beta with a beta of `{beta}`?",
        counts.fbeta(beta),
        {
            "F1": counts.f1,
            "leaning to precision": counts.fbeta(1 / beta),
            "beta not squared": counts.fbeta(beta**0.5),
            "plain mean": (counts.precision + counts.recall) / 2,
        },
    )


def auc(data: StudentData) -> NumberExercise:
    rows = data.ages >= (age := data.random_integer(30, 65))
    older = data.cases.take(rows)
    return make_exercise(
        f"Keep the adults aged `{age}` or over. Pick one patient and one other adult from them at random. What is the chance that the patient scores higher?",
        older.auc,
        {
            "all ages": data.cases.auc,
            "the younger adults": data.cases.take(~rows).auc,
            "from labels": older.at(0.5).balanced_accuracy,
            "upside down": 1 - older.auc,
        },
    )


def budget(data: StudentData) -> NumberExercise:
    roc, most = data.cases.roc, data.random_share(0.05, 0.35)
    best = np.flatnonzero(roc.fpr <= most)[-1]
    return make_exercise(
        f"The clinic can afford a false positive rate of at most `{most}`. What is the highest recall that it can get?",
        roc.tpr[best],
        {
            "budget as threshold": data.cases.at(most).recall,
            "budget as specificity": roc.tpr[roc.fpr <= 1 - most].max(),
            "the threshold": roc.thresholds[best],
        },
    )


def base_rate(data: StudentData) -> NumberExercise:
    counts, rate = data.cases.at(threshold := data.random_share(0.08, 0.2)), data.random_share(0.015, 0.06)
    caught, fpr = rate * counts.recall, counts.false_positive_rate
    return make_exercise(
        f"Suppose that the recall and false positive rate of all your cases, at a threshold of `{threshold}`, also hold in a town whose prevalence is `{rate}`. What is the precision there?",
        caught / (caught + (1 - rate) * fpr),
        {
            "the cases' own precision": counts.precision,
            "recall": counts.recall,
            "FPR applied to everyone": caught / (caught + fpr),
        },
    )


def bill(data: StudentData) -> NumberExercise:
    (validation, test), alarm, miss = data.halves(), data.random_integer(6, 14), data.random_integer(70, 190)

    def cost(chosen_on: Scores, measured_on: Scores) -> float:
        return measured_on.at(chosen_on.cheapest_threshold(alarm, miss)).expected_cost(fp_cost=alarm, fn_cost=miss)

    swapped = test.at(validation.cheapest_threshold(miss, alarm)).expected_cost(fp_cost=miss, fn_cost=alarm)
    return make_exercise(
        f"A false alarm costs £`{alarm}` and a miss £`{miss}`. Find the threshold with `cheapest_threshold`. What cost per adult should the director be told to expect?",
        cost(validation, test),
        {
            "reported on validation": cost(validation, validation),
            "chosen on test": cost(test, test),
            "no test data": cost(data.cases, data.cases),
            "prices swapped": swapped,
            "the total": cost(validation, test) * len(test),
        },
        places=2,
    )


def capacity(data: StudentData) -> NumberExercise:
    test, calls = data.halves()[1], data.random_integer(40, 200)
    ranked = test.actual[np.argsort(test.values)]
    return make_exercise(
        f"The nurse has time for `{calls}` calls among the test adults, and makes the best use of them. What share of her calls reach a patient?",
        ranked[-calls:].mean(),
        {
            "the lowest scores": ranked[:calls].mean(),
            "recall": ranked[-calls:].sum() / ranked.sum(),
            "the count": ranked[-calls:].sum(),
        },
    )


def brier(data: StudentData) -> NumberExercise:
    test, power = data.halves()[1], data.random_share(0.25, 0.6)
    bent = Scores(test.actual, test.values**power)
    return make_exercise(
        f"A faulty screen shows each score raised to the power `{power}`. What is the Brier score of what it shows, on the test adults?",
        bent.brier,
        {
            "scores not bent": test.brier,
            "not squared": np.abs(bent.values - bent.actual).mean(),
            "log loss": bent.log_loss,
        },
    )


def least_recall(data: StudentData) -> NumberExercise:
    counts = data.halves()[1].at(threshold := data.random_share(0.04, 0.22))
    recall, (low, high) = counts.recall, counts.interval("recall")
    return make_exercise(
        f"At a threshold of `{threshold}`, what is the lowest true recall that the test adults leave open, by a 95% Wilson interval?",
        low,
        {
            "the estimate": recall,
            "the top end": high,
            "out of all the cases": wilson(round(recall * counts.total), counts.total).low,
            "not Wilson's": recall - 1.96 * (recall * (1 - recall) / (counts.tp + counts.fn)) ** 0.5,
        },
    )


def fpr_gap(data: StudentData) -> NumberExercise:
    age, threshold = data.random_integer(45, 65), data.random_share(0.05, 0.2)
    young, old = (data.cases.take(rows).at(threshold) for rows in (data.ages < age, data.ages >= age))
    gap = old.false_positive_rate - young.false_positive_rate
    return make_exercise(
        f"Call an adult old from the age of `{age}`, and young below it. At a threshold of `{threshold}`, how much likelier is a needless call for a healthy old adult than for a healthy young one? Subtract the two shares.",
        gap,
        {
            "flag rates": old.flag_rate - young.flag_rate,
            "out of the whole group": old.fp / old.total - young.fp / young.total,
            "recall": old.recall - young.recall,
            "the wrong way round": -gap,
        },
    )


def least_gap(data: StudentData) -> NumberExercise:
    age, threshold = data.random_integer(55, 68), data.random_share(0.06, 0.16)
    groups = compare_groups(data.cases.actual, data.cases.values >= threshold, data.ages >= age)
    gap, (low, high) = groups.gap("recall", True, False)
    return make_exercise(
        f"Now the old start at `{age}`, and the threshold is `{threshold}`. Take recall for the old minus recall for the young. What is the smallest gap that Newcombe's 95% interval leaves open?",
        low,
        {
            "the estimate": gap,
            "the top end": high,
            "the wrong way round": -high,
            "two intervals": groups[True].interval("recall").low - groups[False].interval("recall").high,
        },
    )


def cross_validated(data: StudentData) -> NumberExercise:
    cases, alarm, miss = data.cases, data.random_integer(6, 14), data.random_integer(70, 190)
    fold = np.arange(len(cases)) % 5
    rounds = [(cases.take(fold != each), cases.take(fold == each)) for each in range(5)]

    def cost(pairs: list[tuple[Scores, Scores]]) -> float:
        counts = (on.at(chooser.cheapest_threshold(alarm, miss)) for chooser, on in pairs)
        return float(np.mean([each.expected_cost(fp_cost=alarm, fn_cost=miss) for each in counts]))

    return make_exercise(
        f"A false alarm costs £`{alarm}` and a miss £`{miss}`. Choosing a threshold with `cheapest_threshold` is a small piece of training, so cross-validate it, with the five folds in `fold`. What is the mean cost per adult?",
        cost(rounds),
        {
            "chosen before the split": cost([(cases, cases)]),
            "chosen on the held-back fold": cost([(held, held) for _, held in rounds]),
            "scored on the training folds": cost([(rest, rest) for rest, _ in rounds]),
        },
        places=2,
    )


def kappa(data: StudentData) -> NumberExercise:
    both, first, second, neither = (
        data.random_integer(15, 45),
        data.random_integer(5, 25),
        data.random_integer(5, 25),
        data.random_integer(150, 300),
    )
    counts = Confusion(tp=both, fn=first, fp=second, tn=neither)
    return make_exercise(
        f"Two doctors read the same records. Both call `{both}` of the adults patients, only the first says so of `{first}`, only the second of `{second}`, and neither of `{neither}`. What is kappa?",
        counts.kappa,
        {"agreement": counts.accuracy, "chance as a half": 2 * counts.accuracy - 1, "F1": counts.f1},
    )


def judged_rate(data: StudentData) -> NumberExercise:
    judge, flagged = data.cases.at(threshold := data.random_share(0.1, 0.16)), data.random_integer(2900, 3900)
    reported, recall, fpr = flagged / 10_000, judge.recall, judge.false_positive_rate
    return make_exercise(
        f"Treat the model at a threshold of `{threshold}` as a judge that you have checked on your cases. In a care home's records it flags `{flagged}` of ten thousand. If its recall and specificity hold there, what share are patients?",
        corrected_rate(flagged, 10_000, judge).estimate,
        {
            "the reported rate": reported,
            "not divided": reported - fpr,
            "divided by recall": (reported - fpr) / recall,
            "times precision": reported * judge.precision,
        },
    )


PARTS: dict[int, list[Question]] = {
    1: [precision, balanced_accuracy, fbeta, auc, budget],
    2: [base_rate, bill, capacity, brier, least_recall],
    3: [fpr_gap, least_gap, cross_validated, kappa, judged_rate],
}
