"""Practice for 16, on weights and clusters."""

import numpy as np

from edumetrics import Confusion
from edumetrics._types import Booleans, Floats
from edumetrics.datasets.simulations import heart_sample
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

FLAGGED = (np.arange(8) < np.repeat([8, 7, 2, 0], [15, 4, 2, 4])[:, np.newaxis]).ravel()
BY_PHOTO = Confusion.from_labels(np.full(200, True), FLAGGED)
BY_PATIENT = Confusion.from_labels(np.full(200, True), FLAGGED, clusters=np.arange(25).repeat(8))


def precision_when(kept: int) -> float:
    return heart_sample(kept).at(0.1).precision


def weighted_accuracy(actual: Booleans, predicted: Booleans, weights: Floats) -> float:
    return float(weights[actual == predicted].sum() / weights.sum())


def goal_shortfall(values: Values) -> str | None:
    if values["metric"] != "precision":
        return "Set the metric to “precision”."
    precision = precision_when(values["kept"])
    if precision <= 0.5:
        return f"Precision without weights is only {precision:.3f}. Lower the share of negatives."
    if precision_when(values["kept"] + 5) > 0.5:
        return "Precision is above 0.5, but you can keep more negatives. Raise the share of negatives."
    return None


ITEMS = {
    "flagged": Guess(
        f"Amira's test set has all the patients, and one in ten of the other adults. In this test set, {precision_when(10):.0%} of the people whom the model flags are patients. Now the model is used on all the adults. Out of every 100 people whom it flags, how many are patients?",
        round(100 * precision_when(100)),
        100,
        "The whole population has the same patients, but ten times as many other adults. So there are about ten times as many false positives.",
    ),
    "double": Goal(
        "Make precision without weights higher than 0.5, and keep as many negatives as you can.",
        lab("negatives_kept"),
        goal_shortfall,
        {"kept": 25, "metric": "precision"},
        "In this sample, most of the flagged people are patients. In the population, fewer than a quarter are. Only the test set has changed.",
    ),
    "bank": NumberExercise(
        task="Find the precision on all payments, when a detector flags 90 of all 120 frauds, and 6 of a 1 in 50 sample of the honest payments.",
        right=90 / (90 + 50 * 6),
        mistakes=[
            Mistake(
                "no weights",
                90 / 96,
                "That is the precision in the test set, which has only 1 in 50 of the false positives.",
            ),
            Mistake("recall", 90 / 120, "That is the recall. Precision is a share of the flagged payments."),
            Mistake(
                "weight on the frauds",
                90 * 50 / (90 * 50 + 6),
                "You gave the weight to the wrong class. Every fraud was kept, so its weight is 1.",
            ),
            Mistake(
                "only FP in the denominator",
                90 / 300,
                "Your denominator has only the false positives. Add the true positives to it.",
            ),
        ],
        hint="Multiply the false positives by their weight, and then use the usual formula.",
        lesson="In the test set, 94% of the flagged payments are frauds. Among all the bank's payments, fewer than a quarter of the flagged ones are.",
    ),
    "accuracy": FunctionExercise(
        task="Write accuracy with a weight for each case.",
        right=weighted_accuracy,
        cases=[
            ([True, False, False], [True, True, False], [1, 10, 4]),
            ([True, True, False, False], [False, True, False, False], [2, 3, 5, 0.5]),
        ],
        random_cases=RandomCases(
            lambda random: (random.flags(), random.flags(), [random.price() for _ in range(random.size)])
        ),
        mistakes=[
            Mistake(
                "no weights",
                lambda actual, predicted, weights: np.mean(actual == predicted),
                "That is the accuracy without weights. Add up the weights of the correct cases.",
            ),
            Mistake(
                "divided by the rows",
                lambda actual, predicted, weights: np.mean(weights * (actual == predicted)),
                "You divided by the number of rows. The denominator needs the weights too.",
            ),
            Mistake(
                "not divided",
                lambda actual, predicted, weights: weights[actual == predicted].sum(),
                "That is the total weight of the correct cases. Divide it by the total weight of all the cases.",
            ),
            Mistake(
                "true positives only",
                lambda actual, predicted, weights: weights[actual & predicted].sum() / weights.sum(),
                "You counted only the true positives. The true negatives are correct too.",
            ),
        ],
        hint="Divide the total weight of the correct cases by the total weight of all the cases.",
        lesson="If you multiply all the weights by the same number, the result stays the same. Only their ratios matter.",
    ),
    "photos": NumberExercise(
        task="Find the lower end of the confidence interval for recall, for 200 photos from 25 patients, allowing for the clusters.",
        right=BY_PATIENT.interval("recall").low,
        mistakes=[
            Mistake(
                "clusters ignored",
                BY_PHOTO.interval("recall").low,
                "That interval treats the 200 photos as independent. Say which patient each photo comes from.",
            ),
            Mistake(
                "the estimate", BY_PHOTO.recall, "That is the recall. What is the lower end of its confidence interval?"
            ),
            Mistake(
                "the high end", BY_PATIENT.interval("recall").high, "That is the upper end of the confidence interval."
            ),
        ],
        hint="Pass `clusters=patient_id` to `Confusion.from_labels`, and then use `interval`.",
        lesson="For most patients, the model flags almost all of the photos, or almost none. So the effective sample size is only a little more than 25.",
    ),
    "balanced": Question(
        "A disease affects 1% of people. A study tests a model on 500 random sick people and 500 random healthy people, and uses no weights. Which result also applies to the whole population?",
        [
            Option(
                "The precision",
                "Precision depends on the prevalence, which is 50% in the study and 1% in the population.",
            ),
            Option(
                "The accuracy",
                "Accuracy mixes recall and specificity in the proportions of the two classes. The study changed those proportions.",
            ),
            Option(
                "The AUC",
                "AUC compares a positive with a negative. It does not depend on how many of each there are.",
                right=True,
            ),
            Option("The F1 score", "F1 includes precision, which is much too high in the study."),
        ],
    ),
    "scale": Question(
        "You multiply every sampling weight in a test set by 100. What should happen to the confidence interval for precision?",
        [
            Option(
                "It becomes 10 times narrower",
                "That would happen with about 100 times as many real cases. But you have not checked any new case.",
            ),
            Option(
                "It stays the same",
                "The ratios of the weights are the same, and so are the cases that were sampled.",
                right=True,
            ),
            Option(
                "It becomes 10 times wider",
                "Each row stands for more cases. But precision is a ratio, so the factor of 100 cancels.",
            ),
            Option(
                "It moves to higher values",
                "The true positives and the false positives both become 100 times larger, so their ratio is the same.",
            ),
        ],
    ),
    "collect": Question(
        "A model is tested on 100 recordings of speech from each of 10 speakers. It is almost always right for some speakers, and often wrong for others. What would best improve the estimate of its accuracy for new speakers?",
        [
            Option(
                "100 more recordings from each speaker",
                "You already know the accuracy for these 10 speakers well. The uncertainty comes from which speakers were chosen.",
            ),
            Option(
                "5 recordings from each of 100 new speakers",
                "This adds only 500 rows, but it gives 11 times as many clusters.",
                right=True,
            ),
            Option(
                "1,000 recordings from each of 2 new speakers", "This adds the most rows, but it adds only 2 clusters."
            ),
            Option(
                "A bootstrap with 10 times as many resamples",
                "Resampling measures the uncertainty. It does not add any information.",
            ),
        ],
    ),
}
