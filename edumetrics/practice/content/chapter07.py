"""Practice for 07, on rare positives."""

import numpy as np

from edumetrics import datasets
from edumetrics._types import Booleans, Floats
from edumetrics.datasets.simulations import screening_counts
from edumetrics.metrics import Confusion
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

SPAM = datasets.spam()
FILTERS = {name: SPAM.scores(name).at(0.9) for name in ("logistic", "naive_bayes", "knn", "tree")}


def precision_among(counts: Confusion, prevalence: float) -> float:
    caught, false_alarms = prevalence * counts.recall, (1 - prevalence) * counts.false_positive_rate
    return caught / (caught + false_alarms)


def average_precision_of(actual: Booleans, scores: Floats) -> float:
    return float(np.mean([actual[scores >= score].mean() for score in scores[actual]]))


def one_at_a_time(actual: Booleans, scores: Floats) -> float:
    ranked = actual[np.argsort(-scores, kind="stable")]
    return float(np.mean([ranked[: place + 1].mean() for place in np.flatnonzero(ranked)]))


def goal_shortfall(values: Values) -> str | None:
    if values["prevalence"] != 5:
        return "Set the prevalence to 5%."
    counts = screening_counts(**values)
    if counts.tp == 0:
        return "This test catches nobody."
    if counts.precision < 0.5:
        return f"The {counts.fp} false alarms outnumber the {counts.tp} real ones."
    if screening_counts(**values, people=1_000_000).precision < 0.5:
        return "Without rounding to whole people, the false alarms just outnumber the real ones."
    if values["fpr"] < 5:
        return "At least half of the alarms are real, but that can be done at a higher false positive rate."
    return None


ITEMS = {
    "doctors": Guess(
        "There is a group of women for whom the doctors would be right. Keep the same test, and make cancer more common. "
        "Out of every 100 women screened, how many must have cancer before nine in ten of the letters go to women who have it?",
        next(share for share in range(101) if screening_counts(share, 90, 9).precision >= 0.9),
        100,
        "Nearly half of the waiting room. The doctors answered as if cancer were about as common as its absence.",
    ),
    "coin": Guess(
        "A fraudster opens a clinic with no machine. For each of the same 1,000 women he tosses a coin, and on tails he "
        "tells her that she is clear. Out of every 100 women whom he clears, how many really have no cancer?",
        round(100 * screening_counts(1, 50, 50).npv),
        100,
        "He could print that on his leaflets, and it would be true. The lab below shows how he does it.",
    ),
    "even": Goal(
        "You are ordering a test for a disease with a prevalence of 5%, and at least half of its alarms must be real. "
        "Find the highest false positive rate that you could accept. You may ask for any recall.",
        lab("base_rate"),
        goal_shortfall,
        {"prevalence": 5, "recall": 100, "fpr": 5},
        "Even with perfect recall the limit is barely over 5%. For half of the alarms to be real, the false positive rate must be about as small as the prevalence, or smaller.",
        js_check="shortOfEven",
    ),
    "welds": NumberExercise(
        task="Find the precision from a prevalence of 4%, a recall of 75% and a specificity of 90%.",
        right=300 / 1260,
        mistakes=[
            Mistake(
                "the recall", 0.75, "That is the share of cracked welds that are flagged. Start from the flagged ones."
            ),
            Mistake(
                "the base rate left out",
                75 / 85,
                "That would be right if half of the welds were cracked. How many of 10,000 are?",
            ),
            Mistake(
                "specificity as the false positive rate",
                300 / 8940,
                "You flagged 90% of the sound welds, or divided by all the welds. How many sound ones are flagged?",
            ),
            Mistake(
                "out of the false alarms",
                300 / 960,
                "You divided by the false alarms alone. The flagged welds include the cracked ones too.",
            ),
            Mistake(
                "false alarms from everyone",
                300 / 1300,
                "You took 10% of all the welds. Only a sound weld can be a false alarm.",
            ),
        ],
        hint="Imagine 10,000 welds. Count the cracked ones that are flagged, and then the sound ones that are flagged.",
        lesson="Of 10,000 welds, 300 cracked ones and 960 sound ones are flagged.",
    ),
    "average": FunctionExercise(
        task="Write average precision from the actual classes and the scores.",
        right=average_precision_of,
        cases=[
            ([True, False, True], [0.9, 0.6, 0.3]),
            ([True, False, False, True, False], [0.2, 0.9, 0.1, 0.7, 0.4]),
            ([False, True, True, False, True, False], [0.5, 0.8, 0.3, 0.1, 0.6, 0.7]),
        ],
        edge_cases=[([True, False, False, False], [0.5] * 4), ([True, True, False, True], [0.9, 0.4, 0.4, 0.4])],
        random_cases=RandomCases(lambda random: (random.flags(), random.shares()), where=lambda actual, _: any(actual)),
        mistakes=[
            Mistake(
                "every threshold",
                lambda actual, scores: np.mean([actual[scores >= score].mean() for score in scores]),
                "You averaged the precision at every case's score. Which cases make the curve move to the right?",
            ),
            Mistake(
                "a sum",
                lambda actual, scores: average_precision_of(actual, scores) * actual.sum(),
                "That is the sum of the precisions. How many of them are there?",
            ),
            Mistake(
                "divided by cases",
                lambda actual, scores: average_precision_of(actual, scores) * actual.mean(),
                "You divided by the number of cases. How many precisions did you add up?",
            ),
            Mistake(
                "recall averaged",
                lambda actual, scores: np.mean([np.mean(scores[actual] >= score) for score in scores[actual]]),
                "You averaged the recall. Precision is out of everyone who is flagged.",
            ),
            Mistake(
                "the positive left out",
                lambda actual, scores: np.mean(
                    [np.sum(actual[scores > score]) / np.sum(scores > score) for score in scores[actual]]
                ),
                "Each positive was left out of its own count. Is a score that equals the threshold flagged?",
            ),
            Mistake(
                "ties split",
                one_at_a_time,
                "You took tied cases one at a time. A threshold flags all of them together.",
            ),
        ],
        hint="Use each positive's score as a threshold, and find the precision there.",
        lesson="Tied cases are flagged together, so a constant score earns the prevalence and no more.",
    ),
    "inbox": NumberExercise(
        task="Find the best precision of any spam filter at a threshold of 0.9, where 2% of the mail is spam.",
        right=max(precision_among(counts, 0.02) for counts in FILTERS.values()),
        mistakes=[
            Mistake(
                "the collection's precision",
                FILTERS["knn"].precision,
                "That is the precision in the collection, where spam is common. Which two rates carry over to the firm?",
            ),
            Mistake(
                "one filter only",
                precision_among(FILTERS["logistic"], 0.02),
                "That is what the logistic filter would give. It has the highest average precision, but try all four at this threshold.",
            ),
            Mistake(
                "the tree alone",
                precision_among(FILTERS["tree"], 0.02),
                "That is the right method, applied to the tree. Another filter does better.",
            ),
            Mistake(
                "the wrong threshold",
                precision_among(SPAM.scores("logistic").at(0.5), 0.02),
                "That is the best at a threshold of 0.5. The firm blocks at 0.9.",
            ),
            Mistake(
                "the highest recall",
                precision_among(FILTERS["naive_bayes"], 0.02),
                "That comes from the filter with the highest recall. When spam is rare, which rate matters more to precision?",
            ),
        ],
        hint="For each filter, imagine 10,000 of the firm's mails, and count the spam and the good mail that it would block.",
        lesson="It comes from `knn`, which has the lowest recall of the four, and also the lowest false positive rate.",
    ),
    "balanced": Question(
        "One payment in 500 is a fraud. To save time, a team tests its model on every fraud and an equal number of honest payments, picked at random. Which result can it expect to hold in real use?",
        [
            Option(
                "Precision at its threshold",
                "Most of the honest payments were thrown away, and their false alarms with them. Real precision will be far lower.",
            ),
            Option(
                "Average precision",
                "It covers every threshold, but it is made of precisions, and they fall when the honest payments come back.",
            ),
            Option(
                "Area under the ROC curve",
                "Both of its axes are shares within one class, so a random sample of either class gives about the same curve.",
                right=True,
            ),
            Option(
                "Matthews correlation",
                "It uses all four cells, so it changes when one row grows 500 times. The same test scores less on a rarer class.",
            ),
        ],
    ),
    "fifth": Question(
        "A colleague reports that a model has an average precision of 0.2. What do you need to know to tell whether it beats guessing?",
        [
            Option(
                "The share of cases that are positive",
                "That is the baseline. At a prevalence of 0.2 the model is level with guessing, and at 0.002 it is far ahead.",
                right=True,
            ),
            Option(
                "The threshold at which cases are flagged",
                "Average precision sweeps through every threshold, so none was chosen.",
            ),
            Option(
                "The number of true negatives it had",
                "Neither precision nor recall uses TN, and a count at one threshold does not give the baseline.",
            ),
            Option(
                "Nothing more, as guessing scores 0.5",
                "That is the baseline of the AUC. Flag cases at random, and what share of your alarms is real?",
            ),
        ],
    ),
    "swap": Question(
        "Two teams test the same model on the same cases. One calls the sick positive, and the other calls the healthy positive. Which figure are they sure to agree on?",
        [
            Option("F1", "F1 leaves out TN, and one team's TN is the other's TP."),
            Option("NPV", "One team's NPV is the other's precision."),
            Option("Recall", "One team's recall is the other's specificity."),
            Option(
                "MCC",
                "TP trades places with TN, and FP with FN. That leaves the top and the bottom of the formula as they were.",
                right=True,
            ),
        ],
    ),
}
