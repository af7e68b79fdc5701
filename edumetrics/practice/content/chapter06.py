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
        return f"That gives {counts.fp:,} false positives, and the limit is {ALLOWED:,}. Raise the threshold."
    if counts.tp < ADULTS.at(BUDGET_STEP).tp:
        return "That is within the limit, but you can find more patients. Lower the threshold."
    return None


ITEMS = {
    "pair": Guess(
        "At a threshold of 0.5, this model was less accurate than always predicting negative. Now choose one patient and one other adult at random, and compare their scores. Repeat this 100 times. How many times does the patient have the higher score?",
        round(100 * ADULTS.auc),
        100,
        "Random scores would give about 50. This model puts people in a good order, although few of its scores reach 0.5.",
    ),
    "budget": Goal(
        f"A clinic can accept a false positive rate of at most 0.2. Here that means {ALLOWED:,} false positives. Get the highest recall that you can within this limit.",
        lab("threshold", ADULTS),
        goal_shortfall,
        {"threshold": BUDGET_STEP},
        f"A limit on the false positive rate is a vertical line in the ROC picture. Within this limit, the highest recall on the slider is {ADULTS.at(BUDGET_STEP).recall:.2f}.",
    ),
    "seven": NumberExercise(
        task="Compute the AUC when the sick people's scores are 0.9, 0.6, 0.4 and the healthy people's scores are 0.6, 0.5, 0.2, 0.1.",
        right=9.5 / 12,
        mistakes=[
            Mistake("a tie as a loss", 9 / 12, "You counted the tied pair as wrong. How much does a tie count?"),
            Mistake("a tie as a win", 10 / 12, "You counted the tied pair as correct. How much does a tie count?"),
            Mistake(
                "the tie left out",
                9 / 11,
                "You left out the tied pair. It must be counted in both the numerator and the denominator.",
            ),
            Mistake(
                "upside down",
                2.5 / 12,
                "That is the share of pairs that are ranked wrongly. Who should have the higher score?",
            ),
            Mistake("divided by people", 9.5 / 7, "You divided by the number of people. How many pairs are there?"),
        ],
        hint="Draw the grid, with a row for each sick person and a column for each healthy one.",
        lesson="Of the twelve pairs, nine are ranked correctly and one is a tie.",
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
                "You counted a tied pair as wrong. How much does a tie count?",
            ),
            Mistake(
                "ties as wins",
                lambda ps, ns: np.mean([p >= n for p in ps for n in ns]),
                "You counted a tied pair as correct. How much does a tie count?",
            ),
            Mistake(
                "upside down",
                lambda ps, ns: auc_of(ns, ps),
                "That is the share of pairs that are ranked wrongly. Which class should have the higher scores?",
            ),
            Mistake(
                "a count",
                lambda ps, ns: auc_of(ps, ns) * len(ps) * len(ns),
                "That is the number of correctly ranked pairs. Divide it by the number of all pairs.",
            ),
            Mistake(
                "divided by cases",
                lambda ps, ns: auc_of(ps, ns) * len(ps) * len(ns) / (len(ps) + len(ns)),
                "You divided by the number of cases. How many pairs are there?",
            ),
            Mistake(
                "no brackets",
                lambda ps, ns: auc_of(ps, ns) * len(ns) ** 2,
                "Python divided by one length and then multiplied by the other. Put brackets around the denominator.",
            ),
            Mistake(
                "paired by position",
                lambda ps, ns: np.mean([p > n for p, n in zip(ps, ns, strict=False)]),
                "You compared the first positive with the first negative, the second with the second, and so on. Compare every positive with every negative.",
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
                "That is the best recall of the model with the highest AUC. ROC curves can cross, so try all four models.",
            ),
            Mistake(
                "one model only",
                AFFORDABLE["knn"],
                "That is the best recall of `knn`. The clinic may use any of the four models.",
            ),
            Mistake(
                "the AUC",
                ADULTS.auc,
                "That is an AUC, which summarises the whole curve. The clinic needs the recall at one operating point.",
            ),
            Mistake(
                "5% as a threshold",
                ADULTS.at(0.05).recall,
                "That is the recall at a threshold of 0.05. The 5% is a limit on the false positive rate, not a threshold.",
            ),
            Mistake(
                "the wrong side",
                1,
                "That recall needs a threshold that flags most adults. Keep the points whose false positive rate is at or below the limit.",
            ),
        ],
        hint="For each model, keep the points where `fpr` is at most 0.05. Then find the highest `tpr` among them.",
        lesson="This recall comes from naive Bayes, which does not have the highest AUC.",
    ),
    "meaning": Question(
        "A model has an AUC of 0.9, and none of its scores are tied. Here, a pair means one positive and one negative. Which statement must be true?",
        [
            Option(
                "It predicts the right class for 90% of cases",
                "That describes accuracy, which depends on a threshold. The AUC does not use a threshold.",
            ),
            Option(
                "90% of its highest-scoring cases are positive",
                "That describes precision at a high threshold. When positives are rare, precision can be low even when the AUC is high.",
            ),
            Option(
                "In 90% of pairs, both predictions are right",
                "A predicted class needs a threshold. The AUC asks only which of the two cases has the higher score.",
            ),
            Option(
                "In 90% of pairs, the positive scores higher",
                "The AUC is the share of pairs that are ranked correctly.",
                right=True,
            ),
        ],
    ),
    "choose": Question(
        "Three models are tested on many thousands of cases. You may use each model's scores as they are, or reverse their order. Which model can give you the best ranking?",
        [
            Option(
                "The one with an AUC of 0.08",
                "Its ranking is good, but reversed. Put a minus sign before each score, and the AUC becomes 0.92.",
                right=True,
            ),
            Option(
                "The one with an AUC of 0.50",
                "It ranks half of the pairs correctly. If you reverse its scores, the AUC is 0.50 again.",
            ),
            Option(
                "The one with an AUC of 0.85",
                "It is the best model if you do not reverse any scores. What happens to each AUC if you reverse them?",
            ),
        ],
    ),
    "perfect": Question(
        "A model has an AUC of 1. But at a threshold of 0.5, half of the positives are false negatives. What is the reason?",
        [
            Option(
                "One of the two results must be wrong",
                "Both results can be right. The AUC depends only on the order of the scores, and not on whether they are above 0.5.",
            ),
            Option(
                "The threshold is too high for these scores",
                "Every positive has a higher score than every negative, but some positives have scores below 0.5. There is a lower threshold that makes no errors.",
                right=True,
            ),
            Option(
                "Some negatives score higher than some positives",
                "Those pairs would be ranked wrongly, so the AUC would be below 1.",
            ),
            Option(
                "The positives are rare, which raises the AUC",
                "TPR and FPR are each computed within one class. So the prevalence alone does not change the ROC curve.",
            ),
        ],
    ),
}
