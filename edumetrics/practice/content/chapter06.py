"""Practice for 06, on ROC and AUC."""

import numpy as np

from edumetrics import datasets
from edumetrics._types import Floats
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

HEART = datasets.heart()
MODELS = {name: HEART.scores(name) for name in ("logistic", "naive_bayes", "knn", "tree")}
ADULTS = MODELS["logistic"]
ALLOWED = len(ADULTS.negatives) // 5
BUDGET_STEP = min(step / 200 for step in range(201) if ADULTS.at(step / 200).false_positive_rate <= 0.2)
AFFORDABLE = {name: float(model.roc.tpr[model.roc.fpr <= 0.05].max()) for name, model in MODELS.items()}


def auc_of(positives: Floats, negatives: Floats) -> float:
    return float(np.mean([(p > n) + (p == n) / 2 for p in positives for n in negatives]))


def goal_shortfall(values: Values) -> str | None:
    counts = ADULTS.at(values["threshold"])
    if counts.false_positive_rate > 0.2:
        return f"That makes {counts.fp:,} false alarms, and the budget allows {ALLOWED:,}."
    return "That is within the budget, but it could catch more." if counts.tp < ADULTS.at(BUDGET_STEP).tp else None


ITEMS = {
    "pair": Guess(
        "This is the model that was less accurate than always saying no. Pick one patient and one other adult at random, "
        "and compare their scores. Out of 100 such pairs, in how many does the patient score higher?",
        round(100 * ADULTS.auc),
        100,
        "Useless scores would manage 50. These put people in a good order, even though few of them reach 0.5.",
    ),
    "budget": Goal(
        f"A clinic can afford a false positive rate of 0.2, which here is {ALLOWED:,} false alarms. Catch as many patients as you can within that budget.",
        lab("threshold", ADULTS),
        goal_shortfall,
        {"threshold": BUDGET_STEP},
        f"A budget is a vertical line on the ROC picture. The best that the slider can reach within this one is a recall of {ADULTS.at(BUDGET_STEP).recall:.2f}.",
    ),
    "seven": NumberExercise(
        task="Count the AUC of sick scores 0.9, 0.6, 0.4 against healthy scores 0.6, 0.5, 0.2, 0.1.",
        right=9.5 / 12,
        mistakes=[
            Mistake("a tie as a loss", 9 / 12, "You gave nothing for the tied pair. What is a tie worth?"),
            Mistake("a tie as a win", 10 / 12, "You counted the tied pair as ranked rightly. What is a tie worth?"),
            Mistake(
                "the tie left out", 9 / 11, "You left the tied pair out. It is still a pair, and is worth something."
            ),
            Mistake(
                "upside down", 2.5 / 12, "That is the share of pairs ranked wrongly. Who should have the higher score?"
            ),
            Mistake("divided by people", 9.5 / 7, "You divided by the number of people. How many pairs do they make?"),
        ],
        hint="Draw the grid, with a row for each sick person and a column for each healthy one.",
        lesson="There are nine wins and a tie among the twelve pairs.",
    ),
    "area": FunctionExercise(
        task="Write the AUC from each class's scores.",
        right=auc_of,
        cases=[
            ([0.8], [0.3, 0.9, 0.1]),
            ([0.4, 0.9], [0.5, 0.2, 0.1]),
            ([0.2, 0.7, 0.35], [0.8, 0.3, 0.6, 0.4]),
            ([0.6, 0.3, 0.9], [0.1, 0.7, 0.2]),
        ],
        edge_cases=[([0.5], [0.5, 0.2]), ([0.4, 0.4, 0.8], [0.4, 0.4, 0.1, 0.9])],
        random_cases=RandomCases(lambda random: (random.shares(), random.shares(random.randint(1, 5)))),
        mistakes=[
            Mistake(
                "ties ignored",
                lambda ps, ns: np.mean([p > n for p in ps for n in ns]),
                "A tied pair got nothing. What is a tie worth?",
            ),
            Mistake(
                "ties as wins",
                lambda ps, ns: np.mean([p >= n for p in ps for n in ns]),
                "A tied pair counted as a full win. What is a tie worth?",
            ),
            Mistake(
                "upside down",
                lambda ps, ns: auc_of(ns, ps),
                "That is the share of pairs ranked wrongly. Which class should score higher?",
            ),
            Mistake(
                "a count",
                lambda ps, ns: auc_of(ps, ns) * len(ps) * len(ns),
                "That is the number of pairs ranked rightly. Out of how many?",
            ),
            Mistake(
                "divided by cases",
                lambda ps, ns: auc_of(ps, ns) * len(ps) * len(ns) / (len(ps) + len(ns)),
                "You divided by the number of cases. How many pairs do they make?",
            ),
            Mistake(
                "no brackets",
                lambda ps, ns: auc_of(ps, ns) * len(ns) ** 2,
                "Python divided by one length and then multiplied by the other. Put brackets around the denominator.",
            ),
            Mistake(
                "paired by position",
                lambda ps, ns: np.mean([p > n for p, n in zip(ps, ns, strict=False)]),
                "You compared first with first, second with second, and so on. Every positive must meet every negative.",
            ),
        ],
        hint="Compare every positive with every negative, using one loop inside another.",
        lesson="You have found the area without drawing the curve.",
    ),
    "clinic": NumberExercise(
        task="Find the best recall of any heart model at a false positive rate of at most 0.05.",
        right=max(AFFORDABLE.values()),
        mistakes=[
            Mistake(
                "the highest AUC",
                AFFORDABLE["logistic"],
                "That is the best that the model with the highest AUC can do there. Curves can cross, so try them all.",
            ),
            Mistake(
                "one model only",
                AFFORDABLE["knn"],
                "That is the best that `knn` can do there. The clinic may use any of the four.",
            ),
            Mistake(
                "the AUC",
                ADULTS.auc,
                "That is an AUC, which sums up the whole curve. The clinic needs the height of a curve at one place.",
            ),
            Mistake(
                "5% as a threshold",
                ADULTS.at(0.05).recall,
                "That is the recall at a threshold of 0.05. The 5% limits the false positive rate.",
            ),
            Mistake(
                "the wrong side",
                1,
                "Only a threshold that flags most adults gets that. Keep the points at or below the limit, not above it.",
            ),
        ],
        hint="For each model, keep the points with `fpr` at most 0.05, and take the highest `tpr` among them.",
        lesson="It comes from naive Bayes, which does not have the highest AUC.",
    ),
    "meaning": Question(
        "A model has an AUC of 0.9, and none of its scores are tied. A pair here is one positive and one negative. Which of these must be true?",
        [
            Option(
                "It puts 90% of cases in the right class", "That is accuracy, which needs a threshold. AUC has none."
            ),
            Option(
                "Its top-ranked cases are 90% positive",
                "That is precision at a high threshold, which can be tiny at a high AUC when positives are rare.",
            ),
            Option(
                "In 90% of pairs, both labels are right",
                "Labels need a threshold. AUC asks only which of the two has the higher score, even if both are low.",
            ),
            Option(
                "In 90% of pairs, the positive is higher",
                "Take every pair of one positive and one negative. The positive scores higher in 90% of them.",
                right=True,
            ),
        ],
    ),
    "choose": Question(
        "Three models are tested on many thousands of cases. You may use each model's scores as they are, or reverse them. Which model can give you the best ranking?",
        [
            Option(
                "The one with an AUC of 0.08",
                "Its ranking is good but upside down. Put a minus sign before each score, and the AUC is 0.92.",
                right=True,
            ),
            Option(
                "The one with an AUC of 0.50",
                "It ranks as many pairs wrongly as rightly, and reversing it gives 0.50 again.",
            ),
            Option(
                "The one with an AUC of 0.85",
                "It is the best as it stands. But what happens to each AUC if you reverse the scores?",
            ),
        ],
    ),
    "perfect": Question(
        "A model has an AUC of 1, yet at a threshold of 0.5 it misses half of the positives. What is going on?",
        [
            Option(
                "One of the two figures has been miscalculated",
                "Both can be right. AUC looks at the order of the scores, and not at where 0.5 falls among them.",
            ),
            Option(
                "The threshold is too high for these scores",
                "Every positive outscores every negative, but some score below 0.5. A lower threshold makes no mistakes.",
                right=True,
            ),
            Option(
                "Some negatives outscore the missed positives",
                "Those pairs would be ranked wrongly, and the AUC would be below 1.",
            ),
            Option(
                "The positives are rare, which inflates the AUC",
                "Both axes are shares within one class, so rarity alone does not move the curve.",
            ),
        ],
    ),
}
