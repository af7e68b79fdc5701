"""The assignments' questions.

Students' saved work is marked against these. You may improve the wording, but never change a number, a mistake's value,
or the order in which numbers are drawn. To ask something else, add an assignment.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edumetrics.metrics import Confusion, Scores, compare_groups, corrected_rate
from edumetrics.metrics.intervals import wilson
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.random_numbers import RandomNumbers


class StudentData(NamedTuple):
    """One student's cases, and the source of the random numbers in their questions."""

    cases: Scores
    ages: NDArray[np.int64]
    random: RandomNumbers

    def halves(self) -> tuple[Scores, Scores]:
        rows = np.arange(len(self.cases))
        return self.cases.take(rows[::2]), self.cases.take(rows[1::2])


Question = Callable[[StudentData], NumberExercise]


def make_exercise(task: str, right: float, mistakes: dict[str, float], places: int = 3) -> NumberExercise:
    """A student's own numbers go in backticks. They are in no variable, so copied code has the wrong ones."""
    known = [Mistake(name, gives, f"Your answer matches a known mistake: {name}.") for name, gives in mistakes.items()]
    return NumberExercise(task=task, right=right, mistakes=known, places=places)


def precision(data: StudentData) -> NumberExercise:
    counts = data.cases.at(threshold := data.random.share(0.03, 0.25))
    return make_exercise(
        f"The nurse calls every adult whose score is `{threshold}` or more. What share of her calls are to patients?",
        counts.precision,
        {
            "recall instead of precision": counts.recall,
            "accuracy instead of precision": counts.accuracy,
            "1 minus precision": 1 - counts.precision,
            "divided by all cases": counts.tp / counts.total,
        },
    )


def balanced_accuracy(data: StudentData) -> NumberExercise:
    counts = data.cases.at(threshold := data.random.share(0.12, 0.35))
    return make_exercise(
        f"The threshold is `{threshold}`. Find the share of correct predictions among the patients. Then find it among the other adults. One metric gives these two shares the same weight. What is the value of that metric?",
        counts.balanced_accuracy,
        {
            "ordinary accuracy instead of balanced accuracy": counts.accuracy,
            "mean of precision and recall": (counts.precision + counts.recall) / 2,
            "FPR in place of specificity": (counts.recall + counts.false_positive_rate) / 2,
        },
    )


def fbeta(data: StudentData) -> NumberExercise:
    counts, beta = data.cases.at(threshold := data.random.share(0.03, 0.15)), data.random.integer(15, 35) / 10
    return make_exercise(
        f"The doctor cares more about recall than about precision. At a threshold of `{threshold}`, what is F-beta with a beta of `{beta}`?",
        counts.fbeta(beta),
        {
            "F1 instead of F-beta": counts.f1,
            "more weight on precision": counts.fbeta(1 / beta),
            "beta not squared": counts.fbeta(beta**0.5),
            "the arithmetic mean instead of F-beta": (counts.precision + counts.recall) / 2,
        },
    )


def auc(data: StudentData) -> NumberExercise:
    rows = data.ages >= (age := data.random.integer(30, 65))
    older = data.cases.take(rows)
    return make_exercise(
        f"Use only the adults aged `{age}` or over. From these adults, one patient and one adult who is not a patient are chosen at random. What is the probability that the patient has the higher score? A tie counts as half.",
        older.auc,
        {
            "adults of all ages were used": data.cases.auc,
            "the younger adults were used": data.cases.take(~rows).auc,
            "AUC of labels, not scores": older.at(0.5).balanced_accuracy,
            "1 minus AUC": 1 - older.auc,
        },
    )


def recall_within_limit(data: StudentData) -> NumberExercise:
    roc, most = data.cases.roc, data.random.share(0.05, 0.35)
    best = np.flatnonzero(roc.fpr <= most)[-1]
    return make_exercise(
        f"The clinic can accept a false positive rate of at most `{most}`. It may use any threshold. What is the highest recall (true positive rate) that it can get on your cases?",
        roc.tpr[best],
        {
            "FPR limit used as the threshold": data.cases.at(most).recall,
            "FPR limit used as the specificity": roc.tpr[roc.fpr <= 1 - most].max(),
            "the threshold, not the recall": roc.thresholds[best],
        },
    )


def base_rate(data: StudentData) -> NumberExercise:
    counts, rate = data.cases.at(threshold := data.random.share(0.08, 0.2)), data.random.share(0.015, 0.06)
    true_positives, fpr = rate * counts.recall, counts.false_positive_rate
    return make_exercise(
        f"Find the recall and the false positive rate on all your cases, at a threshold of `{threshold}`. Suppose that both rates stay the same in a town where the prevalence is `{rate}`. What is the precision (positive predictive value) in that town?",
        true_positives / (true_positives + (1 - rate) * fpr),
        {
            "precision at the original prevalence": counts.precision,
            "recall instead of precision": counts.recall,
            "FPR applied to all cases": true_positives / (true_positives + fpr),
        },
    )


def tuned_cost(data: StudentData) -> NumberExercise:
    (validation, test), fp_cost, fn_cost = data.halves(), data.random.integer(6, 14), data.random.integer(70, 190)

    def cost(chosen_on: Scores, measured_on: Scores) -> float:
        return measured_on.at(chosen_on.cheapest_threshold(fp_cost, fn_cost)).expected_cost(
            fp_cost=fp_cost, fn_cost=fn_cost
        )

    swapped = test.at(validation.cheapest_threshold(fn_cost, fp_cost)).expected_cost(fp_cost=fn_cost, fn_cost=fp_cost)
    return make_exercise(
        f"A false positive costs £`{fp_cost}`, and a false negative costs £`{fn_cost}`. Tune the threshold with `cheapest_threshold`, and then measure its expected cost. Decide which set to use for each of these two steps. What expected cost per adult should you report to the director?",
        cost(validation, test),
        {
            "reported on the validation set": cost(validation, validation),
            "tuned on the test set": cost(test, test),
            "tuned and reported on all cases": cost(data.cases, data.cases),
            "costs swapped": swapped,
            "the total cost instead of the cost per case": cost(validation, test) * len(test),
        },
        places=2,
    )


def capacity(data: StudentData) -> NumberExercise:
    test, calls = data.halves()[1], data.random.integer(40, 200)
    ranked = test.actual[np.argsort(test.values)]
    return make_exercise(
        f"The nurse has time for `{calls}` calls to adults in the test set. She wants to reach as many patients as possible, and she uses the scores to choose whom to call. What share of her calls are to patients?",
        ranked[-calls:].mean(),
        {
            "the lowest scores were called": ranked[:calls].mean(),
            "recall instead of precision": ranked[-calls:].sum() / ranked.sum(),
            "the count, not the share": ranked[-calls:].sum(),
        },
    )


def brier(data: StudentData) -> NumberExercise:
    test, power = data.halves()[1], data.random.share(0.25, 0.6)
    shown = Scores(test.actual, test.values**power)
    return make_exercise(
        f"A faulty program raises each score to the power `{power}`. What is the Brier score of these changed scores, on the test set?",
        shown.brier,
        {
            "the original scores were used": test.brier,
            "differences not squared": np.abs(shown.values - shown.actual).mean(),
            "log loss instead of the Brier score": shown.log_loss,
        },
    )


def recall_lower_limit(data: StudentData) -> NumberExercise:
    counts = data.halves()[1].at(threshold := data.random.share(0.04, 0.22))
    recall, (low, high) = counts.recall, counts.interval("recall", method="wilson")
    return make_exercise(
        f"Use the test set and a threshold of `{threshold}`. What is the lower end of the 95% Wilson confidence interval for recall?",
        low,
        {
            "the estimate, not the lower end": recall,
            "the upper end, not the lower end": high,
            "all cases as the denominator": wilson(round(recall * counts.total), counts.total).low,
            "1.96 standard errors, not Wilson's interval": recall
            - 1.96 * (recall * (1 - recall) / (counts.tp + counts.fn)) ** 0.5,
        },
    )


def fpr_gap(data: StudentData) -> NumberExercise:
    age, threshold = data.random.integer(45, 65), data.random.share(0.05, 0.2)
    young, old = (data.cases.take(rows).at(threshold) for rows in (data.ages < age, data.ages >= age))
    gap = old.false_positive_rate - young.false_positive_rate
    return make_exercise(
        f"The older group is aged `{age}` or over, and the younger group is everyone else. The threshold is `{threshold}`. In each group, find the share of the actual negatives that are flagged. What is the older group's share minus the younger group's share?",
        gap,
        {
            "selection rates instead of false positive rates": old.flag_rate - young.flag_rate,
            "divided by the whole group": old.fp / old.total - young.fp / young.total,
            "recall instead of the false positive rate": old.recall - young.recall,
            "subtracted in the wrong order": -gap,
        },
    )


def gap_lower_limit(data: StudentData) -> NumberExercise:
    age, threshold = data.random.integer(55, 68), data.random.share(0.06, 0.16)
    groups = compare_groups(data.cases.actual, data.cases.values >= threshold, data.ages >= age)
    gap, (low, high) = groups.gap("recall", True, False, method="wilson")
    return make_exercise(
        f"Now the older group is aged `{age}` or over, and the younger group is everyone else. The threshold is `{threshold}`. Take the older group's recall minus the younger group's recall. What is the lower end of the 95% confidence interval for this difference, by Newcombe's method?",
        low,
        {
            "the estimate, not the lower end": gap,
            "the upper end, not the lower end": high,
            "subtracted in the wrong order": -high,
            "ends of two separate intervals subtracted": groups[True].interval("recall", method="wilson").low
            - groups[False].interval("recall", method="wilson").high,
        },
    )


def cross_validated(data: StudentData) -> NumberExercise:
    cases, fp_cost, fn_cost = data.cases, data.random.integer(6, 14), data.random.integer(70, 190)
    fold = np.arange(len(cases)) % 5
    rounds = [(cases.take(fold != each), cases.take(fold == each)) for each in range(5)]

    def cost(pairs: list[tuple[Scores, Scores]]) -> float:
        counts = (on.at(chooser.cheapest_threshold(fp_cost, fn_cost)) for chooser, on in pairs)
        return float(np.mean([each.expected_cost(fp_cost=fp_cost, fn_cost=fn_cost) for each in counts]))

    return make_exercise(
        f"A false positive costs £`{fp_cost}`, and a false negative costs £`{fn_cost}`. Tuning a threshold with `cheapest_threshold` is a kind of training, so the threshold must be tested on other cases. Use cross-validation, with the five folds in `fold`. What is the mean of the five expected costs per adult?",
        cost(rounds),
        {
            "tuned before the split": cost([(cases, cases)]),
            "tuned on the held-out fold": cost([(held, held) for _, held in rounds]),
            "scored on the training folds": cost([(rest, rest) for rest, _ in rounds]),
        },
        places=2,
    )


def kappa(data: StudentData) -> NumberExercise:
    both, first, second, neither = (
        data.random.integer(15, 45),
        data.random.integer(5, 25),
        data.random.integer(5, 25),
        data.random.integer(150, 300),
    )
    counts = Confusion(tp=both, fn=first, fp=second, tn=neither)
    return make_exercise(
        f"Two doctors label the same adults. Both doctors label `{both}` adults as patients. Another `{first}` adults are labelled as patients by the first doctor only. Another `{second}` are labelled as patients by the second doctor only. Both label the remaining `{neither}` as not patients. What is Cohen's kappa?",
        counts.kappa,
        {
            "the observed agreement instead of kappa": counts.accuracy,
            "chance agreement taken as 0.5": 2 * counts.accuracy - 1,
            "F1 instead of kappa": counts.f1,
        },
    )


def judged_rate(data: StudentData) -> NumberExercise:
    judge, flagged = data.cases.at(threshold := data.random.share(0.1, 0.16)), data.random.integer(2900, 3900)
    reported, recall, fpr = flagged / 10_000, judge.recall, judge.false_positive_rate
    return make_exercise(
        f"Use the model as an automatic judge, with a threshold of `{threshold}`. Measure its recall and specificity on all your cases. The judge is then used on ten thousand adults who live in homes for old people, and it flags `{flagged}` of them. Suppose that its recall and specificity are the same there. Estimate the share of these adults who are patients. What is this corrected rate?",
        corrected_rate(flagged, 10_000, judge).estimate,
        {
            "the reported rate, with no correction": reported,
            "not divided by recall minus FPR": reported - fpr,
            "divided by recall alone": (reported - fpr) / recall,
            "multiplied by precision": reported * judge.precision,
        },
    )


PARTS: dict[int, list[Question]] = {
    1: [precision, balanced_accuracy, fbeta, auc, recall_within_limit],
    2: [base_rate, tuned_cost, capacity, brier, recall_lower_limit],
    3: [fpr_gap, gap_lower_limit, cross_validated, kappa, judged_rate],
}
# The chapter and the heading of the section that teaches each question.
SECTIONS: dict[Question, tuple[str, str]] = {
    precision: ("04-precision-and-recall", "Two questions, two denominators"),
    balanced_accuracy: ("03-accuracy", "Giving both classes the same weight"),
    fbeta: ("05-f1-and-the-mean", "Giving one metric more weight: F-beta"),
    auc: ("06-roc-and-auc", "What the area means"),
    recall_within_limit: ("06-roc-and-auc", "The ROC curve of the heart model"),
    base_rate: ("07-rare-positives", "Count people"),
    tuned_cost: ("08-costs-and-thresholds", "The trap: reporting on the cases that you tuned on"),
    capacity: ("08-costs-and-thresholds", "Only a hundred calls"),
    brier: ("09-calibration", "A penalty for each case"),
    recall_lower_limit: ("10-uncertainty", "Confidence intervals"),
    fpr_gap: ("13-groups", "A confusion matrix for each group"),
    gap_lower_limit: ("13-groups", "Could the difference be due to chance?"),
    cross_validated: ("14-choosing-a-model", "Cross-validation"),
    kappa: ("15-imperfect-labels", "Agreement between two raters"),
    judged_rate: ("15-imperfect-labels", "An automatic judge is a classifier"),
}
