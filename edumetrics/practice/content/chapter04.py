"""Practice for 04, on precision and recall."""

import math

import numpy as np

from edumetrics import datasets
from edumetrics._types import Booleans, Floats
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomArguments, RandomCases

ADULTS, MAILS = datasets.heart().scores("logistic"), datasets.spam().scores("logistic")
KEEN = ADULTS.at(0.08)
BEST_STEP = max(step / 200 for step in range(201) if ADULTS.at(step / 200).recall >= 0.9)
PROMISE = min(step / 100 for step in range(101) if MAILS.at(step / 100).false_positive_rate <= 0.01)
KEPT = MAILS.at(PROMISE)


def precision_of(tp: int, fp: int, fn: int, tn: int) -> float:
    return tp / (tp + fp) if tp + fp else math.nan


def recall_at(actual: Booleans, scores: Floats, threshold: float) -> float:
    return float(np.mean(scores[actual] >= threshold))


def goal_shortfall(values: Values) -> str | None:
    counts = ADULTS.at(values["threshold"])
    if counts.recall < 0.9:
        return "Recall is below 0.9, so the service reaches fewer than 90% of the patients. Lower the threshold."
    if counts.fp > ADULTS.at(BEST_STEP).fp:
        return "Recall is high enough, but this is also possible with fewer false positives. Raise the threshold."
    return None


ITEMS = {
    "calls": Guess(
        f"At the service's threshold, the model flags {KEEN.recall:.0%} of the patients. It also wrongly flags {KEEN.false_positive_rate:.0%} of the other adults. Out of every 100 calls that the nurse makes, how many reach a patient?",
        round(100 * KEEN.precision),
        100,
        f"There are only {KEEN.tp + KEEN.fn} patients, but {KEEN.fp + KEEN.tn:,} other adults. The nurse calls {KEEN.tp} of the patients and {KEEN.fp:,} of the other adults. So {KEEN.tp} of her {KEEN.tp + KEEN.fp:,} calls reach a patient.",
    ),
    "ninety": Goal(
        "Reach a recall of at least 0.9, with as few false positives as possible. When you are close, move the slider one step at a time.",
        lab("threshold", ADULTS, show=["cases", "matrix", "formulas"]),
        goal_shortfall,
        {"threshold": BEST_STEP},
        f"The best position of the slider gives {ADULTS.at(BEST_STEP).fp:,} false positives. This is a common way to choose a threshold. First decide how much recall you need. Then make the number of false positives as small as possible.",
    ),
    "bank": NumberExercise(
        task="Find the share of the flagged payments that are fraud, from TN 860, FP 90, FN 20, TP 30.",
        right=30 / 120,
        mistakes=[
            Mistake(
                "recall",
                30 / 50,
                "That is the recall: you divided by all the frauds. The question is about a different group of payments.",
            ),
            Mistake(
                "accuracy",
                890 / 1000,
                "That is the accuracy, which uses every payment. The question is only about the flagged payments.",
            ),
            Mistake(
                "the false share",
                90 / 120,
                "That is the share of the flagged payments that are honest. The question asks for the share that are fraud.",
            ),
            Mistake(
                "TP over FP",
                30 / 90,
                "You divided the true positives by the false positives. The denominator should be all the flagged payments.",
            ),
            Mistake(
                "out of everyone",
                30 / 1000,
                "You divided by the number of all payments. How many payments were flagged?",
            ),
        ],
        hint="Which column holds the flagged payments? What share of that column is fraud?",
        lesson="That is the precision. The model finds most of the frauds, but three of every four flagged payments are false positives.",
    ),
    "precision": FunctionExercise(
        task="Write precision from the four counts. It is undefined when there are no predicted positives.",
        right=precision_of,
        cases=[(3, 1, 6, 2), (2, 5, 1, 9), (30, 90, 10, 870), (7, 2, 0, 4)],
        edge_cases=[(0, 0, 2, 3), (0, 4, 1, 5), (2, 0, 3, 1)],
        random_cases=RandomCases(RandomArguments.counts, where=lambda *counts: any(counts)),
        mistakes=[
            Mistake(
                "recall",
                lambda tp, fp, fn, tn: tp / (tp + fn),
                "That is the recall: you divided by all the actual positives. The denominator of precision is a column of the matrix. Which column?",
            ),
            Mistake(
                "the false share",
                lambda tp, fp, fn, tn: fp / (tp + fp),
                "That is the share of the predicted positives that are wrong. Precision is the share that are correct.",
            ),
            Mistake(
                "out of everyone",
                lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn),
                "You divided by the number of all cases. Precision uses only the predicted positives.",
            ),
            Mistake(
                "no brackets",
                lambda tp, fp, fn, tn: tp / tp + fp,
                "Python divides before it adds. Put brackets around the denominator.",
            ),
            Mistake(
                "0/0 unhandled",
                lambda tp, fp, fn, tn: tp / (tp + fp),
                "Your formula is right, but here there are no predicted positives. Check for that before you divide.",
            ),
            Mistake(
                "0 for undefined",
                lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp else 0,
                "A precision of 0 would mean that every positive prediction was wrong. Here there are no positive predictions, so precision is undefined. Which value means undefined?",
            ),
            Mistake(
                "undefined too often",
                lambda tp, fp, fn, tn: tp / (tp + fp) if tp else math.nan,
                "Here there are some predicted positives, and all of them are false positives. So precision has a value. Which sum must be 0 for precision to be undefined?",
            ),
        ],
        hint="The denominator of precision is the number of predicted positives. Precision is undefined only when that number is 0.",
        lesson="Your function also works when there are no predicted positives.",
    ),
    "recall": FunctionExercise(
        task="Write recall from the actual classes, the scores and a threshold.",
        right=recall_at,
        cases=[
            ([True, True, True, False], [0.9, 0.3, 0.2, 0.1], 0.6),
            ([False, True, False, True, True, False, True], [0.8, 0.7, 0.6, 0.1, 0.4, 0.5, 0.9], 0.35),
            ([True, False, False, True, False], [0.3, 0.9, 0.1, 0.25, 0.05], 0.2),
        ],
        edge_cases=[([True, True], [0.5, 0.2], 0.5), ([True, False], [0.2, 0.3], 0.9)],
        random_cases=RandomCases(
            lambda random: (random.flags(), random.shares(), random.share()), where=lambda actual, *_: any(actual)
        ),
        mistakes=[
            Mistake(
                "precision",
                lambda a, s, t: a[s >= t].mean(),
                "That is the precision: you divided by the number of predicted positives. Recall has a different denominator.",
            ),
            Mistake(
                "> for >=",
                lambda a, s, t: np.mean(s[a] > t),
                "You left out a score that equals the threshold. Is the rule > or ≥?",
            ),
            Mistake(
                "the misses",
                lambda a, s, t: np.mean(s[a] < t),
                "That is the false negative rate. Which side of the threshold is predicted positive?",
            ),
            Mistake(
                "out of everyone",
                lambda a, s, t: np.mean((s >= t) & a),
                "You divided by the number of all cases. The denominator of recall is the number of actual positives.",
            ),
            Mistake(
                "every flag",
                lambda a, s, t: np.sum(s >= t) / np.sum(a),
                "Your numerator counts every predicted positive, including the false positives. Count only the true positives.",
            ),
            Mistake(
                "a fixed threshold",
                lambda a, s, t: np.mean(s[a] >= 0.5),
                "You always used 0.5 as the threshold. Use the argument `threshold`.",
            ),
        ],
        hint="Count the true positives, and divide by the number of actual positives.",
        lesson="The threshold lab does this calculation each time you move its slider.",
    ),
    "promise": NumberExercise(
        task="Find the highest recall for spam while at most 1% of good emails are blocked.",
        right=KEPT.recall,
        mistakes=[
            Mistake(
                "the threshold",
                PROMISE,
                "That is the right threshold. What share of the spam is blocked at that threshold?",
            ),
            Mistake(
                "precision",
                KEPT.precision,
                "That is the precision at the right threshold. The share of the spam that is blocked is a different metric.",
            ),
            Mistake(
                "the strictest threshold",
                MAILS.at(1).recall,
                "That is the recall at the highest threshold. Does your condition use the false positive rate? Does your loop keep the highest recall, and not the last one?",
            ),
            Mistake(
                "one step too strict",
                MAILS.at(0.99).recall,
                "That is the recall at a threshold of 0.99, which does keep the promise. Does a lower threshold also keep it?",
            ),
            Mistake(
                "1% as a threshold",
                MAILS.at(0.01).recall,
                "Your answer is too high. The 1% is not a threshold. It is the largest share of the good emails that may be blocked. What share of the spam can be blocked within that limit?",
            ),
        ],
        hint="Keep the thresholds whose false positive rate is at most 0.01. Then find the highest recall among them.",
        lesson="The promise has a high cost: more than half of the spam reaches the inbox.",
    ),
    "two-percent": Question(
        "A test for a disease has a precision of 0.02. What does that tell you?",
        [
            Option(
                "It finds 2% of the people who are sick",
                "That would be a recall of 0.02. A test with low precision can still find every sick person.",
            ),
            Option(
                "It flags 2% of the people who are healthy",
                "That would be a false positive rate of 0.02. Its denominator is the number of healthy people.",
            ),
            Option(
                "2% of the people that it flags are sick",
                "Precision is a share of the predicted positives. It does not tell you how many of the sick people were found.",
                right=True,
            ),
            Option(
                "2% of all of its predictions are correct",
                "That would be an accuracy of 0.02. Precision ignores everyone who is predicted negative.",
            ),
        ],
    ),
    "raise": Question(
        "A model has some true positives and some false positives. You raise the threshold a little, and one true positive becomes a false negative. Nothing else changes. What happens?",
        [
            Option(
                "Recall falls and precision falls",
                "TP is the numerator of both recall and precision, and it falls by 1. The denominator of precision also falls by 1, but precision still falls: for example, 3/4 becomes 2/3.",
                right=True,
            ),
            Option(
                "Recall falls and precision rises",
                "That is the usual trade-off. But precision rises only when the case that is no longer flagged was a false positive.",
            ),
            Option(
                "Recall stays the same and precision rises",
                "There is one true positive fewer, so recall falls. Precision falls too: for example, 3/4 becomes 2/3.",
            ),
            Option(
                "Recall stays the same and precision falls",
                "The denominator of recall stays the same, but its numerator is now smaller.",
            ),
        ],
    ),
    "move": Question(
        "A test has a sensitivity of 0.9 and a specificity of 0.9. It is first used in a hospital, where half of the people are sick. Then it is used in a town, where 1% are sick. What happens to its precision?",
        [
            Option(
                "It stays the same, because the test is the same",
                "Precision depends on the prevalence as well as on the test, because its denominator holds people from both classes.",
            ),
            Option(
                "It falls, because most flagged people are healthy",
                "Among 1,000 people in the town, the test flags 9 of the 10 sick people and 99 of the 990 healthy people. So precision falls from 0.9 to about 0.08.",
                right=True,
            ),
            Option(
                "It rises, because there are fewer false negatives",
                "False negatives are not part of precision. With fewer sick people, there are fewer true positives.",
            ),
            Option(
                "It rises, because there are more true negatives",
                "True negatives are not part of precision. With more healthy people, there are more false positives.",
            ),
        ],
    ),
}
