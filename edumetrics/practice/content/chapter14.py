"""Practice for 14, on choosing a model."""

import numpy as np
from numpy.typing import NDArray

from edumetrics import datasets
from edumetrics._types import Booleans
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

ADULTS = datasets.heart().scores(part="validation")
# These results of scikit-learn's are written out, since the checker has only NumPy. Tests fit the models again.
CAUGHT_BY_WINNER = 0
SPAM_AUC = {
    "test": 0.9205,
    "folds": 0.9044,
    "training": 0.9239,
    "labels": 0.8838,
    "by accuracy": 0.8859,
    "peeked": 0.9276,
}
BEST_THRESHOLD = 0.15  # for F1, among the steps of the lab's slider
T, F = True, False


def leaked(person: NDArray[np.int64], held: Booleans) -> int:
    return int(np.isin(person[held], person[~held]).sum())


def goal_shortfall(values: Values) -> str | None:
    from edumetrics.labs.model_selection import metric_by_fold

    f1_by_depth = metric_by_fold("f1", values["threshold"]).mean(axis=1).round(3)
    if (f1 := f1_by_depth[values["depth"] - 1]) >= 0.32:
        return None
    if f1_by_depth.max() < 0.32:
        move = "Lower" if values["threshold"] > BEST_THRESHOLD else "Raise"
        return f"The mean F1 is {f1:.3f}. At this threshold, no depth reaches 0.32. {move} the threshold."
    move = "Lower" if values["depth"] > f1_by_depth.argmax() + 1 else "Raise"
    return f"The mean F1 is {f1:.3f}. At this threshold, another depth reaches 0.32. {move} the depth."


ITEMS = {
    "winner": Guess(
        f"Mei has {len(ADULTS):,} adults, and {len(ADULTS.positives)} of them are patients. She asks scikit-learn to try ten depths and keep the best tree. She does not tell it how to decide which tree is best. How many of the patients does the chosen tree flag?",
        CAUGHT_BY_WINNER,
        len(ADULTS.positives),
        "The search worked correctly. You will soon see which metric it used, and why that metric prefers this tree.",
    ),
    "f1": Goal(
        "At a threshold of 0.5, the mean F1 is below 0.2 at every depth. Use both sliders to reach a mean F1 of at least 0.32.",
        lab("tree_depth"),
        goal_shortfall,
        {"depth": 4, "threshold": BEST_THRESHOLD},
        "With a suitable threshold, F1 also prefers a fairly small tree. At 0.5, it preferred a deep tree only because that tree flags more people.",
    ),
    "weights": NumberExercise(
        task="Find the threshold that has the same effect as giving each positive a weight of 4.",
        right=1 / (1 + 4),
        mistakes=[
            Mistake(
                "one over the weight",
                1 / 4,
                "That is cost(FP) / cost(FN). The threshold formula divides by the sum of the two costs.",
            ),
            Mistake(
                "the wrong way",
                4 / (1 + 4),
                "That threshold flags fewer cases. Does a higher weight for positives make the model flag fewer cases, or more?",
            ),
            Mistake(
                "half over the weight",
                0.5 / 4,
                "The weights do not multiply every score by 4, because then some scores would be above 1. Use the formula with w.",
            ),
            Mistake(
                "no change",
                0.5,
                "The weights raised your colleague's scores. So with the same threshold, you would flag fewer cases than she does.",
            ),
        ],
        hint="Use the weight as the cost of a false negative, and 1 as the cost of a false positive.",
        lesson="You flag about the same cases, and your scores are still calibrated.",
    ),
    "leaked": FunctionExercise(
        task="Count the held-out visits whose visitor also appears in the training folds.",
        right=leaked,
        cases=[
            ([1, 1, 1, 2, 3], [T, T, F, T, F]),
            ([1, 2, 2, 3, 3, 3, 3, 4], [F, T, T, T, F, F, F, F]),
        ],
        edge_cases=[([1, 1, 2], [T, T, F])],
        random_cases=RandomCases(
            lambda random: ([random.randint(1, 4) for _ in range(random.size)], random.flags()),
            where=lambda _, held: any(held) and not all(held),
        ),
        mistakes=[
            Mistake(
                "people",
                lambda person, held: len(np.intersect1d(person[held], person[~held])),
                "You counted people. A person with two held-out visits should count twice.",
            ),
            Mistake(
                "training visits",
                lambda person, held: leaked(person, ~held),
                "You counted visits in the training folds. Count the held-out visits.",
            ),
            Mistake(
                "everyone",
                lambda person, held: np.sum(held),
                "Every held-out visitor appears somewhere in `person`. Look for them only in the training folds.",
            ),
            Mistake(
                "the new people",
                lambda person, held: np.sum(held) - leaked(person, held),
                "You counted the held-out visits by people who are not in the training folds. Count the other held-out visits.",
            ),
            Mistake(
                "a share",
                lambda person, held: leaked(person, held) / np.sum(held),
                "That is a share of the held-out visits. Return the number of visits.",
            ),
        ],
        hint="For each held-out visit, check whether its visitor is in `person[~held]`.",
        lesson="If the model will be used on new people, this number should be 0 for every fold.",
    ),
    "spam": NumberExercise(
        task="Search four depths of tree on one half of the spam data, and find the AUC to report.",
        right=SPAM_AUC["test"],
        places=3,
        mistakes=[
            Mistake(
                "the search's score",
                SPAM_AUC["folds"],
                "That is the best result in the search. Report the AUC on the test set, which had no influence on the choice.",
            ),
            Mistake(
                "the training mails",
                SPAM_AUC["training"],
                "That is the AUC on the emails that the tree was trained on. Use the test set.",
            ),
            Mistake(
                "labels", SPAM_AUC["labels"], "You used `predict`, which gives predicted classes. The AUC needs scores."
            ),
            Mistake(
                "searched by accuracy",
                SPAM_AUC["by accuracy"],
                "That tree was chosen by accuracy, which is the default. Set `scoring` to the metric that you want.",
            ),
            Mistake(
                "chosen on the test half",
                SPAM_AUC["peeked"],
                "That depth is the best on the test set. But you must not use the test set to choose. Use cross-validation.",
            ),
        ],
        hint="Search by AUC on the `work` emails. Then measure the chosen tree once, on the test set.",
        lesson="Cross-validation chose depth 4. This time the test result is higher than the cross-validation result. That can happen by chance, and also because the final tree was trained on more emails.",
    ),
    "scans": Question(
        "You have ten scans from each of 200 patients. The model will be used on new patients. How should you split the scans into folds?",
        [
            Option(
                "Shuffle the scans, and split at random",
                "Almost every held-out scan would come from a patient who is also in the training folds. The model could get a good result just by recognising patients.",
            ),
            Option(
                "Stratify the scans by their diagnosis",
                "That gives each fold the same share of each class. But the same patients are still in both the training folds and the held-out fold.",
            ),
            Option(
                "Keep each patient's scans in one fold",
                "Then every held-out patient is new to the model, as in real use.",
                right=True,
            ),
            Option(
                "Put two of each patient's scans in each fold",
                "That guarantees data leakage. Every held-out patient has eight scans in the training folds.",
            ),
        ],
    ),
    "copies": Question(
        "A colleague oversamples the frauds, by making twenty copies of each. Then he runs cross-validation with a deep tree, and gets a recall of 0.99. What is the most likely reason?",
        [
            Option(
                "Balanced classes improve the tree's ranking",
                "Copies add no new information, so they seldom improve a ranking much.",
            ),
            Option(
                "Held-out frauds have copies in the training folds",
                "This is data leakage: the tree remembers cases that it has seen. Split first, and oversample only the training folds.",
                right=True,
            ),
            Option(
                "The copies act like a lower threshold",
                "They can, but that would not give a deep tree such a high recall on new cases. Are the held-out cases really new?",
            ),
            Option(
                "Cross-validation always favours deep trees",
                "Without data leakage, cross-validation shows that deep trees overfit. You saw this in the lab.",
            ),
        ],
    ),
    "spread": Question(
        "In cross-validation with five folds, a model's AUC is between 0.80 and 0.86. What does this range tell you?",
        [
            Option(
                "It is a 95% confidence interval for the AUC",
                "The lowest and highest of five results do not form a 95% confidence interval. Also, these five models share most of their training data.",
            ),
            Option(
                "The AUC on the test set will be in this range",
                "It may be, but there is no guarantee. The test set has its own sampling variation.",
            ),
            Option(
                "The model from the best fold is the one to use",
                "That held-out fold probably had easier cases. Train the final model on all the folds.",
            ),
            Option(
                "Roughly how much the result varies between folds",
                "It is a rough guide, and a reason not to trust a single split. For a confidence interval, use the test set.",
                right=True,
            ),
        ],
    ),
}
