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
        return "You are catching fewer than 90% of the patients."
    return (
        "That catches enough, but it can be done with fewer false alarms."
        if counts.fp > ADULTS.at(BEST_STEP).fp
        else None
    )


ITEMS = {
    "calls": Guess(
        f"At the threshold chosen, the model flags {KEEN.recall:.0%} of the patients, and rightly leaves "
        f"{KEEN.specificity:.0%} of the other adults alone. Out of every 100 calls that the nurse makes, how many reach a patient?",
        round(100 * KEEN.precision),
        100,
        f"The other adults far outnumber the patients. The nurse calls {KEEN.fp:,} of them, and {KEEN.tp} patients.",
    ),
    "ninety": Goal(
        "Catch at least 90% of the patients, with as few false alarms as you can. Near the end, move the slider one step at a time.",
        lab("threshold", ADULTS, show=["cases", "matrix", "formulas"]),
        goal_shortfall,
        {"threshold": BEST_STEP},
        f"With the slider's steps, it takes {ADULTS.at(BEST_STEP).fp:,} false alarms. Fixing one metric and doing your best on the other is a common way to set a threshold.",
    ),
    "bank": NumberExercise(
        task="Read the share of alarms that are real from TN 860, FP 90, FN 20, TP 30.",
        right=30 / 120,
        mistakes=[
            Mistake(
                "recall",
                30 / 50,
                "That is the recall: you divided by all the frauds. The question is out of a different group.",
            ),
            Mistake(
                "accuracy",
                890 / 1000,
                "That is the accuracy, which counts every payment. The question is only about the alarms.",
            ),
            Mistake(
                "the false share", 90 / 120, "That is the share of the alarms that are false. You want the others."
            ),
            Mistake("TP over FP", 30 / 90, "You divided the real alarms by the false ones. Divide by all the alarms."),
            Mistake("out of everyone", 30 / 1000, "You divided by every payment. How many set off the alarm?"),
        ],
        hint="Which column holds the alarms, and how much of it is fraud?",
        lesson="That is the precision. The alarm catches most of the frauds, yet three alarms in four are false.",
    ),
    "precision": FunctionExercise(
        task="Write precision from the four counts, undefined when nothing is flagged.",
        right=precision_of,
        cases=[(3, 1, 6, 2), (2, 5, 1, 9), (30, 90, 10, 870), (7, 2, 0, 4)],
        edge_cases=[(0, 0, 2, 3), (0, 4, 1, 5), (2, 0, 3, 1)],
        random_cases=RandomCases(RandomArguments.counts, where=lambda *counts: any(counts)),
        mistakes=[
            Mistake(
                "recall",
                lambda tp, fp, fn, tn: tp / (tp + fn),
                "That is the recall: you divided by all the actual positives. Precision asks about a different group. Which column of the matrix is it?",
            ),
            Mistake(
                "the false share",
                lambda tp, fp, fn, tn: fp / (tp + fp),
                "That is the share of the alarms that are false. Precision counts the others.",
            ),
            Mistake(
                "out of everyone",
                lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn),
                "You divided by every case. Precision looks only at those that were flagged.",
            ),
            Mistake(
                "no brackets",
                lambda tp, fp, fn, tn: tp / tp + fp,
                "Python divides before it adds. Put brackets around the denominator.",
            ),
            Mistake(
                "0/0 unhandled",
                lambda tp, fp, fn, tn: tp / (tp + fp),
                "Your formula is right, but here nothing was flagged. Test for that before you divide.",
            ),
            Mistake(
                "0 for undefined",
                lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp else 0,
                "A precision of 0 says that every alarm was false, but here there were no alarms. What stands for undefined?",
            ),
            Mistake(
                "undefined too often",
                lambda tp, fp, fn, tn: tp / (tp + fp) if tp else math.nan,
                "There were alarms here, all of them false, so precision has a value. What exactly must be 0 for it to have none?",
            ),
        ],
        hint="Precision is out of the flagged cases, and is undefined only when there are none.",
        lesson="It works when nothing is flagged, too.",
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
                "That is the precision: you divided by the cases flagged. Recall is out of a different group.",
            ),
            Mistake(
                "> for >=",
                lambda a, s, t: np.mean(s[a] > t),
                "A score that equals the threshold was left out. Is the rule > or ≥?",
            ),
            Mistake(
                "the misses",
                lambda a, s, t: np.mean(s[a] < t),
                "That is the share of the positives that were missed. Which side of the threshold is flagged?",
            ),
            Mistake(
                "out of everyone",
                lambda a, s, t: np.mean((s >= t) & a),
                "You divided by every case. Recall is out of the actual positives alone.",
            ),
            Mistake(
                "every flag",
                lambda a, s, t: np.sum(s >= t) / np.sum(a),
                "Your numerator counts every flagged case, false alarms included. Keep those that are also positive.",
            ),
            Mistake(
                "a fixed threshold",
                lambda a, s, t: np.mean(s[a] >= 0.5),
                "You used 0.5 whatever the threshold. Use the one that is passed in.",
            ),
        ],
        hint="Count the cases that are both positive and flagged, and divide by the positives.",
        lesson="The threshold lab does this on every move.",
    ),
    "promise": NumberExercise(
        task="Find the most spam that can be caught while blocking at most 1% of good mail.",
        right=KEPT.recall,
        mistakes=[
            Mistake("the threshold", PROMISE, "That is the threshold to use. What share of the spam does it catch?"),
            Mistake(
                "precision",
                KEPT.precision,
                "That is the precision at the right threshold. The share of the spam that is caught is another metric.",
            ),
            Mistake(
                "the strictest threshold",
                MAILS.at(1).recall,
                "That comes from the strictest threshold. Either you asked for 99% precision, where the promise is about a share of the good mail, or you kept the last threshold that passes and not the best.",
            ),
            Mistake(
                "one step too strict",
                MAILS.at(0.99).recall,
                "That is the recall at 0.99, which keeps the promise. Is there a lower threshold that does too?",
            ),
            Mistake(
                "1% as a threshold",
                MAILS.at(0.01).recall,
                "That could be a threshold, the specificity, or the recall at a threshold of 0.01. The 1% limits the share of good mail that is blocked. How much spam is caught within that limit?",
            ),
        ],
        hint="Keep the thresholds whose false positive rate is at most 0.01, and take the best recall among them.",
        lesson="The promise is expensive: more than half of the spam gets through.",
    ),
    "two-percent": Question(
        "A screening test has a precision of 0.02. What does that tell you?",
        [
            Option(
                "It finds 2% of the people who are sick",
                "That would be a recall of 0.02. This test could be finding every one of them.",
            ),
            Option(
                "It flags 2% of the people who are healthy",
                "That would be a false positive rate of 0.02, which is out of the healthy.",
            ),
            Option(
                "2% of the people that it flags are sick",
                "Precision is out of the flagged. It says nothing about how many of the sick were found.",
                right=True,
            ),
            Option(
                "2% of all its answers turn out to be right",
                "That would be accuracy. Precision ignores everyone who was not flagged.",
            ),
        ],
    ),
    "raise": Question(
        "You raise the threshold a little, and exactly one case stops being flagged. It is a true positive, and some false alarms remain. What happens?",
        [
            Option(
                "Recall falls and precision falls",
                "Both lose one from the numerator. The alarms that are left are a little more often false.",
                right=True,
            ),
            Option(
                "Recall falls and precision rises",
                "That is the usual trend, but precision rises only when the case dropped is a false alarm.",
            ),
            Option(
                "Recall holds and precision rises",
                "Recall's numerator has lost a case. So have both parts of precision, which lowers it: 3/4 becomes 2/3.",
            ),
            Option(
                "Recall holds and precision falls", "Recall's denominator holds, but its numerator has lost a case."
            ),
        ],
    ),
    "move": Question(
        "A test moves from a hospital, where half of those tested are sick, to a town where one in a hundred is. Its recall and specificity both stay at 0.9. What happens to its precision?",
        [
            Option(
                "It holds, as the test has not changed",
                "Precision depends on the people as well as on the test, because it mixes the two classes.",
            ),
            Option(
                "It falls, as false alarms swamp real ones",
                "Of 1,000 people, 9 of the 10 sick are flagged, and 99 of the 990 healthy. It goes from 0.9 to about 0.08.",
                right=True,
            ),
            Option(
                "It rises, as there are fewer sick to miss",
                "Misses are not in precision at all. Fewer sick people means fewer real alarms.",
            ),
            Option(
                "It rises, as there are more true negatives",
                "True negatives are not in precision. More healthy people bring more false alarms.",
            ),
        ],
    ),
}
