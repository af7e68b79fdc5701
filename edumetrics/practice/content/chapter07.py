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
    advice = "Raise the recall." if values["recall"] < 100 else "Lower the false positive rate."
    if counts.tp == 0:
        return f"This test finds no sick people. {advice}"
    if counts.precision < 0.5:
        return f"With FP = {counts.fp} and TP = {counts.tp}, precision is below 0.5. {advice}"
    if screening_counts(**values, people=1_000_000).precision < 0.5:
        return f"The picture rounds to whole people. Without rounding, precision is slightly below 0.5. {advice}"
    if values["fpr"] < 5:
        return "Precision is at least 0.5, but you can accept more false positives. Raise the false positive rate."
    return None


ITEMS = {
    "doctors": Guess(
        "Most doctors said nine in ten. With the same test, that answer would be right if cancer were more common. At the moment, 1 woman in 100 has cancer. How many women in 100 would have to have cancer, to make those doctors right?",
        next(share for share in range(101) if screening_counts(share, 90, 9).precision >= 0.9),
        100,
        "That is nearly half of the women. The doctors answered as if having cancer were about as common as not having it.",
    ),
    "coin": Guess(
        "A dishonest clinic has no X-ray machine. It tosses a coin for each of the same 1,000 women, and tells half of them that their result is negative. Out of every 100 women with a negative result, how many really have no cancer?",
        round(100 * screening_counts(1, 50, 50).npv),
        100,
        "The clinic could advertise this number, and it would be true. The lab below shows why.",
    ),
    "even": Goal(
        "You need a test for a disease with a prevalence of 5%. Its precision must be at least 0.5. Set the prevalence, and then use both of the other sliders. How high can the false positive rate be?",
        lab("base_rate"),
        goal_shortfall,
        {"prevalence": 5, "recall": 100, "fpr": 5},
        "Even with perfect recall, the limit is only slightly above 5%. For a rare disease, a precision of 0.5 needs a false positive rate about as small as the prevalence.",
        js_check="shortOfEven",
    ),
    "welds": NumberExercise(
        task="Find the precision from a prevalence of 4%, a recall of 75% and a specificity of 90%.",
        right=300 / 1260,
        mistakes=[
            Mistake(
                "the recall",
                0.75,
                "That is the recall: the share of the cracked pipes that are flagged. The question asks for a share of the flagged pipes.",
            ),
            Mistake(
                "the base rate left out",
                75 / 85,
                "That would be right if half of the pipes were cracked. Out of 10,000 pipes, how many are cracked?",
            ),
            Mistake(
                "specificity as the false positive rate",
                300 / 8940,
                "Did you flag 90% of the good pipes, or divide by all the pipes? First count the good pipes that are flagged.",
            ),
            Mistake(
                "out of the false alarms",
                300 / 960,
                "You divided by the false positives only. The flagged pipes also include the true positives.",
            ),
            Mistake(
                "false alarms from everyone",
                300 / 1300,
                "You took 10% of all the pipes. Only a good pipe can be a false positive.",
            ),
        ],
        hint="Imagine 10,000 pipes. Count the cracked pipes that are flagged, and then the good pipes that are flagged.",
        lesson="Among 10,000 pipes, there are 300 true positives and 960 false positives.",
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
                "You averaged the precision at the score of every case. Which cases raise the recall?",
            ),
            Mistake(
                "a sum",
                lambda actual, scores: average_precision_of(actual, scores) * actual.sum(),
                "That is the sum of the precisions. Average precision is their mean.",
            ),
            Mistake(
                "divided by cases",
                lambda actual, scores: average_precision_of(actual, scores) * actual.mean(),
                "You divided by the number of cases. How many precisions did you add up?",
            ),
            Mistake(
                "recall averaged",
                lambda actual, scores: np.mean([np.mean(scores[actual] >= score) for score in scores[actual]]),
                "You averaged the recall. The denominator of precision is the number of predicted positives.",
            ),
            Mistake(
                "the positive left out",
                lambda actual, scores: np.mean(
                    [np.sum(actual[scores > score]) / np.sum(scores > score) for score in scores[actual]]
                ),
                "You did not count each positive at its own threshold. Is a score that equals the threshold predicted positive?",
            ),
            Mistake(
                "ties split",
                one_at_a_time,
                "You took tied cases one at a time. A threshold flags all the cases with the same score together.",
            ),
        ],
        hint="Use each positive's score as a threshold, and find the precision there.",
        lesson="Tied cases are flagged together. So if every case has the same score, the average precision equals the prevalence.",
    ),
    "inbox": NumberExercise(
        task="Find the best precision of any spam filter at a threshold of 0.9, when 2% of the emails are spam.",
        right=max(precision_among(counts, 0.02) for counts in FILTERS.values()),
        mistakes=[
            Mistake(
                "the collection's precision",
                FILTERS["knn"].precision,
                "That is the precision in the test data, where spam is common. Which two rates stay the same at the company?",
            ),
            Mistake(
                "one filter only",
                precision_among(FILTERS["logistic"], 0.02),
                "That is the result for logistic regression. It has the highest average precision, but compare all four filters at this threshold.",
            ),
            Mistake(
                "the tree alone",
                precision_among(FILTERS["tree"], 0.02),
                "That is the result for the decision tree. Your method is right, but another filter is better.",
            ),
            Mistake(
                "the wrong threshold",
                precision_among(SPAM.scores("logistic").at(0.5), 0.02),
                "That is the best result at a threshold of 0.5. The company uses a threshold of 0.9.",
            ),
            Mistake(
                "the highest recall",
                precision_among(FILTERS["naive_bayes"], 0.02),
                "That is the result for the filter with the highest recall. Precision also depends on the false positive rate, so compare all four filters.",
            ),
        ],
        hint="For each filter, imagine 10,000 of the company's emails. Count the true positives and the false positives.",
        lesson="The best filter is `knn`. It has the lowest recall of the four, but also the lowest false positive rate.",
    ),
    "balanced": Question(
        "One payment in 500 is a fraud. To save time, a team tests its model on all the frauds and an equal number of honest payments, chosen at random. Which result will be about the same in real use?",
        [
            Option(
                "Precision at its threshold",
                "The team removed most of the honest payments, and so most of the false positives. In real use, precision will be far lower.",
            ),
            Option(
                "Average precision",
                "Average precision is a mean of precisions. These will fall when all the honest payments are included.",
            ),
            Option(
                "Area under the ROC curve",
                "TPR and FPR are each computed within one class. So a random sample of either class gives about the same curve.",
                right=True,
            ),
            Option(
                "Matthews correlation",
                "MCC depends on the prevalence. The same model usually has a lower MCC when the positives are much rarer.",
            ),
        ],
    ),
    "fifth": Question(
        "A colleague reports that a model has an average precision of 0.2. What do you need to know, to decide whether it is better than random guessing?",
        [
            Option(
                "The prevalence of the positive class",
                "The prevalence is the baseline. At a prevalence of 0.2, the model is no better than guessing. At 0.002, it is far better.",
                right=True,
            ),
            Option(
                "The threshold that the model uses",
                "Average precision uses every threshold, so no single threshold was chosen.",
            ),
            Option(
                "The number of true negatives",
                "Neither precision nor recall uses TN. And a count at one threshold does not tell you the baseline.",
            ),
            Option(
                "Nothing, because guessing gives 0.5",
                "That is the baseline for the AUC. If you flag cases at random, what is your precision?",
            ),
        ],
    ),
    "swap": Question(
        "Two teams test the same model on the same cases. One team calls the sick people positive, and the other calls the healthy people positive. Which metric must be the same for both teams?",
        [
            Option("F1", "F1 ignores TN, and one team's TN is the other team's TP."),
            Option("NPV", "One team's NPV is the other team's precision."),
            Option("Recall", "One team's recall is the other team's specificity."),
            Option(
                "MCC",
                "TP and TN are exchanged, and so are FP and FN. This changes neither the numerator nor the denominator of MCC.",
                right=True,
            ),
        ],
    ),
}
