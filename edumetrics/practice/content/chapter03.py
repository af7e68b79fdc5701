"""Practice for 03, on accuracy."""

from edumetrics import datasets
from edumetrics.practice.exercises import Mistake, NameExercise, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomArguments, RandomCases

HEART = datasets.heart()
ADULTS = HEART.scores("logistic")
RESULTS = {name: HEART.scores(name).at(0.5) for name in ("logistic", "knn", "tree", "naive_bayes")}
BROCHURE = RESULTS["logistic"]


def balanced(tp: int, fp: int, fn: int, tn: int) -> float:
    return (tp / (tp + fn) + tn / (tn + fp)) / 2


def goal_shortfall(values: Values) -> str | None:
    counts = ADULTS.at(values["threshold"])
    if counts.balanced_accuracy < 0.74 and counts.recall < counts.specificity:
        return "Balanced accuracy is below 0.74, because too many patients are missed. Lower the threshold."
    if counts.balanced_accuracy < 0.74:
        return "Balanced accuracy is below 0.74, because too many other adults are flagged. Raise the threshold."
    if counts.accuracy < 0.78:
        return "Balanced accuracy is high enough, but accuracy is below 0.78. Raise the threshold."
    return None


def finds(name: str) -> str:
    return f"finds only {RESULTS[name].tp} of the {len(ADULTS.positives)} patients"


ITEMS = {
    "brochure": Guess(
        f"The model was tested on {len(ADULTS):,} adults, and {len(ADULTS.positives)} of them are patients. Its accuracy was {BROCHURE.accuracy:.0%}. How many of the patients did it find?",
        BROCHURE.tp,
        len(ADULTS.positives),
        "There are very few patients. So a model can be wrong about nearly all the patients, and still be right about most of the adults.",
    ),
    "both-high": Goal(
        "Find a threshold at which balanced accuracy is at least 0.74, and accuracy is at least 0.78.",
        lab("threshold", ADULTS, show=["cases", "matrix", "formulas"], metrics=["accuracy", "balanced_accuracy"]),
        goal_shortfall,
        {"threshold": 0.12},
        "To find most of the patients, you had to accept an accuracy that is far below the baseline's accuracy.",
    ),
    "parts": NumberExercise(
        task="Compute the accuracy from TN 162, FP 18, FN 12, TP 8.",
        right=170 / 200,
        mistakes=[
            Mistake(
                "the error rate",
                30 / 200,
                "That is the error rate. Which diagonal holds the correct predictions?",
            ),
            Mistake(
                "TP alone",
                8 / 200,
                "You counted only the true positives. True negatives are correct predictions too.",
            ),
            Mistake(
                "TN alone",
                162 / 200,
                "You counted only the true negatives. True positives are correct predictions too.",
            ),
            Mistake(
                "one row",
                180 / 200,
                "You used only the top row. Accuracy uses the correct predictions in both rows.",
            ),
            Mistake(
                "balanced accuracy",
                balanced(8, 18, 12, 162),
                "That is the balanced accuracy. Ordinary accuracy counts all the parts together.",
            ),
            Mistake("a count", 170, "That is the number of correct predictions. Divide it by the number of all parts."),
        ],
        hint="Count the correct predictions, and divide by the number of all parts.",
        lesson="Now compare it with the baseline. Predicting that every part is good has an accuracy of 0.90.",
    ),
    "balanced": FunctionExercise(
        task="Write balanced accuracy from the four counts.",
        right=balanced,
        cases=[(1, 1, 2, 4), (3, 5, 1, 2), (8, 18, 12, 162), (45, 7, 2, 30)],
        random_cases=RandomCases(RandomArguments.counts, where=lambda tp, fp, fn, tn: tp + fn and tn + fp),
        mistakes=[
            Mistake(
                "plain accuracy",
                lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn),
                "That is ordinary accuracy, which counts all the cases together. First compute a share for each class.",
            ),
            Mistake(
                "FP and FN swapped",
                lambda tp, fp, fn, tn: balanced(tp, fn, fp, tn),
                "You exchanged FP and FN, so you used the columns instead of the rows. Which kind of error can happen to an actual positive?",
            ),
            Mistake(
                "not halved",
                lambda *counts: 2 * balanced(*counts),
                "That is the sum of the two shares. Balanced accuracy is their mean.",
            ),
            Mistake(
                "one share halved",
                lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp) / 2,
                "You divided only the second share by 2. Python divides before it adds, so check your brackets.",
            ),
            Mistake(
                "the positives alone",
                lambda tp, fp, fn, tn: tp / (tp + fn),
                "That is the share of correct predictions for the actual positives only. Include the actual negatives too.",
            ),
        ],
        hint="Compute the share of correct predictions in each row of the matrix. Then take the mean of the two shares.",
        lesson="Each share is computed within one class, so the sizes of the classes have no effect.",
    ),
    "four-models": NameExercise(
        task="Choose the heart model that is best at a threshold of 0.5, when both classes have the same weight.",
        right=max(RESULTS, key=lambda name: RESULTS[name].balanced_accuracy),
        mistakes=[
            Mistake(
                "the highest accuracy",
                "knn",
                f"That model has the highest accuracy, but it {finds('knn')}. Which metric gives both classes the same weight?",
            ),
            Mistake(
                "the familiar model",
                "logistic",
                f"That model did well at a lower threshold. But at 0.5 it {finds('logistic')}. Compare all four models at 0.5.",
            ),
            Mistake(
                "barely above the baseline",
                "tree",
                f"The decision tree {finds('tree')}, so it is only slightly better than the baseline. Compare all four models.",
            ),
        ],
        hint="The names are logistic, knn, tree and naive_bayes.",
        lesson="It has the lowest accuracy of the four models, but by far the highest balanced accuracy.",
    ),
    "fraud": Question(
        "One payment in a thousand is a fraud. A fraud detector is 99.5% accurate. What can you conclude?",
        [
            Option(
                "It finds nearly all of the frauds",
                "It might find all of the frauds, or none of them. There are too few frauds to have much effect on the accuracy.",
            ),
            Option(
                "It makes more errors than the baseline",
                "Predicting “no fraud” every time makes 1 error in 1,000 payments, and the detector makes 5. The detector may still be more useful.",
                right=True,
            ),
            Option(
                "It is useless to the bank that runs it",
                "It is less accurate than the baseline. But in 1,000 payments, it might find the one fraud and have only 5 false positives.",
            ),
            Option(
                "Nearly all the payments it flags are frauds",
                "In 1,000 payments there are 5 errors and only 1 fraud. So at least 4 of the errors are false positives, and there is at most 1 true positive.",
            ),
        ],
    ),
    "ninety": Question(
        "A model predicts negative for 90% of the cases. The prevalence is 10%. What is the model's accuracy?",
        [
            Option(
                "Exactly 90%, the same as the baseline",
                "The baseline predicts negative for every case. This model flags 10% of the cases, and we do not know which ones.",
            ),
            Option(
                "100%, because the two shares match",
                "That is true only if the flagged cases are exactly the positive cases. Two groups of the same size can hold different cases.",
            ),
            Option(
                "Anywhere from 80% up to 100%",
                "If it flags exactly the positives, it makes no errors. If it flags none of the positives, 10% of the cases are false negatives and 10% are false positives.",
                right=True,
            ),
            Option(
                "Anywhere from 0% up to 100%",
                "At most 10% of the cases can be false positives, and at most 10% can be false negatives. So at least 80% of the predictions are correct.",
            ),
        ],
    ),
    "suits": Question(
        "For which task is accuracy the most suitable metric?",
        [
            Option(
                "Testing for a rare cancer that is easy to treat",
                "Here a false negative is far worse than a false positive, but accuracy counts them as equally bad.",
            ),
            Option(
                "Finding cracks in aircraft parts, when half are cracked",
                "The classes are balanced, but that is not enough. A missed crack is far worse than an unnecessary inspection.",
            ),
            Option(
                "Blocking spam without ever losing a good email",
                "Here a false positive is far worse than a false negative, but accuracy counts them as equally bad.",
            ),
            Option(
                "Sorting holiday photos into indoor and outdoor",
                "Both kinds of error are equally small problems. So the number of errors is exactly what you care about.",
                right=True,
            ),
        ],
    ),
}
