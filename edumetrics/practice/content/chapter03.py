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
    if counts.balanced_accuracy < 0.74:
        return "Balanced accuracy is below 0.74. Which class is the model getting wrong?"
    return "Balanced accuracy is high enough, but accuracy is below 0.78." if counts.accuracy < 0.78 else None


def finds(name: str) -> str:
    return f"finds only {RESULTS[name].tp} of the {len(ADULTS.positives)} patients"


ITEMS = {
    "brochure": Guess(
        f"The model was tested on {len(ADULTS):,} adults, of whom {len(ADULTS.positives)} are patients, and it was "
        f"{BROCHURE.accuracy:.0%} accurate. How many of the patients did it find?",
        BROCHURE.tp,
        len(ADULTS.positives),
        "The patients are so few that a model can be wrong about nearly all of them, and still be right about most adults.",
    ),
    "both-high": Goal(
        "Find a threshold for the heart model with a balanced accuracy of at least 0.74 and an accuracy of at least 0.78.",
        lab("threshold", ADULTS, show=["cases", "matrix", "formulas"], metrics=["accuracy", "balanced_accuracy"]),
        goal_shortfall,
        {"threshold": 0.12},
        "To find most of the patients, you had to accept an accuracy far below the baseline's.",
    ),
    "parts": NumberExercise(
        task="Read the accuracy from TN 162, FP 18, FN 12, TP 8.",
        right=170 / 200,
        mistakes=[
            Mistake(
                "the error rate",
                30 / 200,
                "That is the share that it got wrong. Which diagonal holds the right answers?",
            ),
            Mistake(
                "TP alone",
                8 / 200,
                "You counted only the faulty parts that were caught. Leaving a sound part alone is right too.",
            ),
            Mistake(
                "TN alone",
                162 / 200,
                "You counted only the sound parts that were cleared. Catching a faulty part is right too.",
            ),
            Mistake(
                "one row",
                180 / 200,
                "That comes from the top row alone. Accuracy takes the right answers from both rows.",
            ),
            Mistake(
                "balanced accuracy",
                balanced(8, 18, 12, 162),
                "That is the balanced accuracy. Plain accuracy pools all the parts.",
            ),
            Mistake("a count", 170, "That is the number that it got right. Out of how many parts?"),
        ],
        hint="Add up the parts that the model got right, and divide by all the parts.",
        lesson="Now set it beside the baseline: flagging nothing would score 0.90.",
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
                "That is plain accuracy, with all the cases pooled. Work out a share for each class first.",
            ),
            Mistake(
                "FP and FN swapped",
                lambda tp, fp, fn, tn: balanced(tp, fn, fp, tn),
                "You have swapped FP and FN, which works down the columns. Which mistake happens to an actual positive?",
            ),
            Mistake(
                "not halved",
                lambda *counts: 2 * balanced(*counts),
                "That is the sum of the two shares. You want their mean.",
            ),
            Mistake(
                "one share halved",
                lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp) / 2,
                "Only the second share was halved. Python divides before it adds, so check your brackets.",
            ),
            Mistake(
                "the positives alone",
                lambda tp, fp, fn, tn: tp / (tp + fn),
                "That is the share right among the positives alone. The negatives get an equal say.",
            ),
        ],
        hint="Work out the share right in each row of the matrix, and take the mean of the two.",
        lesson="Each share stays within one class, so the size of the classes drops out.",
    ),
    "four-models": NameExercise(
        task="Choose the heart model that is best at 0.5 when both classes matter equally.",
        right=max(RESULTS, key=lambda name: RESULTS[name].balanced_accuracy),
        mistakes=[
            Mistake(
                "the highest accuracy",
                "knn",
                f"That one has the highest plain accuracy, and {finds('knn')}. Which metric gives each class an equal say?",
            ),
            Mistake(
                "the familiar model",
                "logistic",
                f"That one did well at a lower threshold, but at 0.5 it {finds('logistic')}. Compare all four at 0.5.",
            ),
            Mistake(
                "barely above the baseline",
                "tree",
                f"The tree {finds('tree')}, so on the two classes equally it barely beats saying no. Compare all four.",
            ),
        ],
        hint="The names are logistic, knn, tree and naive_bayes.",
        lesson="It has the lowest accuracy of the four, and by far the highest balanced accuracy.",
    ),
    "fraud": Question(
        "One payment in a thousand is a fraud. A detector is 99.5% accurate. What can you conclude?",
        [
            Option(
                "It catches nearly all of the frauds",
                "It could catch all of them or none. The frauds are too few to show in the accuracy.",
            ),
            Option(
                "It makes more mistakes than “always no”",
                "“Always no” is wrong once in a thousand, and the detector five times. It may still be the more useful.",
                right=True,
            ),
            Option(
                "It is of no use to the bank that runs it",
                "It loses to the baseline on accuracy, but it might be catching every fraud for five false alarms each.",
            ),
            Option(
                "Nearly all of its alarms are real frauds",
                "Five payments in a thousand are mistakes and only one is a fraud, so most of its alarms must be false.",
            ),
        ],
    ),
    "ninety": Question(
        "A model says “negative” for 90% of the cases, and 10% of the cases are positive. What is its accuracy?",
        [
            Option(
                "Exactly 90%, like the baseline",
                "The baseline says negative every time. This model flags a tenth of the cases, and we do not know which.",
            ),
            Option(
                "100%, since the two shares match",
                "Only if the tenth that it flags are the positive tenth. Matching totals do not mean matching cases.",
            ),
            Option(
                "Anywhere from 80% up to 100%",
                "If it flags just the positives, it makes no mistakes. If it flags none of them, there are 10% misses and 10% false alarms.",
                right=True,
            ),
            Option(
                "Anywhere from 0% up to 100%",
                "It flags only 10% and only 10% are positive, so at least 80% are negatives that it rightly leaves alone.",
            ),
        ],
    ),
    "suits": Question(
        "For which job is plain accuracy the most suitable metric?",
        [
            Option(
                "Screening for a rare cancer that is easy to treat",
                "A miss is far worse than a false alarm, and accuracy charges the same for both.",
            ),
            Option(
                "Finding cracks in wings, half of which are cracked",
                "The classes are balanced, but that is not enough. A missed crack costs far more than a second look.",
            ),
            Option(
                "Blocking spam without ever losing a real mail",
                "One kind of mistake matters much more than the other here, and accuracy cannot tell them apart.",
            ),
            Option(
                "Sorting holiday photos into indoor and outdoor",
                "Either mistake is the same small nuisance, so the number of mistakes is just what you care about.",
                right=True,
            ),
        ],
    ),
}
