"""Practice for 01, on classifiers."""

import numpy as np

from edumetrics._types import Booleans, Floats
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

TRAIN, TEST = 222, 111
# The chapter's k-NN mistakes on those two sets, with k = 1 and k = 3. They depend on which of two equally near
# penguins scikit-learn picks, so they are written out here, and a test compares them with scikit-learn's.
(SEEN_1, UNSEEN_1), (SEEN_3, UNSEEN_3) = (1, 20), (15, 12)


def knn_score(distances: Floats, female: Booleans, k: int) -> float:
    return float(female[np.argsort(distances)[:k]].mean())


def goal_shortfall(values: Values) -> str | None:
    from edumetrics.labs.classifiers import classify  # which needs scikit-learn

    scores, _ = classify(**values)
    if scores["tree"] < 0.5:
        return "The decision tree predicts male here. Lower the bill depth."
    if scores["knn"] >= 0.5 or scores["naive_bayes"] >= 0.5:
        return "The decision tree predicts female here, but so does another model. Raise the body mass."
    return None


ITEMS = {
    "new-penguins": Guess(
        f"We ask this model to predict the sex of the {TRAIN} training penguins, and it gets only {SEEN_1} wrong. How many of the {TEST} test penguins does it get wrong?",
        UNSEEN_1,
        TEST,
        "For a training penguin, the most similar penguin in the training set is itself. So the first result tells us almost nothing about new penguins.",
    ),
    "odd-one-out": Goal(
        "Move the star to a place where the decision tree predicts female, while k-NN and naive Bayes both predict male.",
        lab("learners"),
        goal_shortfall,
        {"mass": 6, "depth": 14},
        "All three models learned from the same birds. They often disagree in places where there were few training cases.",
        js_check="onlyTheTree",
    ),
    "nine-scores": NumberExercise(
        task="Count the scores that are predicted positive at a threshold of 0.5.",
        right=4,
        places=0,
        mistakes=[
            Mistake("> for >=", 2, "You left out the scores that equal the threshold. Is the rule > or ≥?"),
            Mistake(
                "the other side",
                5,
                "That is the number that are predicted negative. Which side of the threshold is predicted positive?",
            ),
            Mistake(
                "<= for >=",
                7,
                "You counted the scores at or below the threshold. Which side of the threshold is predicted positive?",
            ),
        ],
        hint="Look at each of the nine scores. Is it at or above 0.5?",
        lesson="A score that equals the threshold is predicted positive.",
    ),
    "vote": FunctionExercise(
        task="Write k-NN's score.",
        right=knn_score,
        cases=[
            ([0.9, 0.1, 0.4], [False, True, False], 2),
            ([0.7, 0.2, 0.9, 0.1, 0.5], [False, True, False, True, False], 3),
            ([3.0, 8.0, 1.0, 6.0, 2.0, 9.0, 4.0], [True, False, True, False, False, True, True], 4),
            ([5.0, 1.5, 2.5, 0.5, 4.0, 3.0], [True, False, True, False, True, False], 1),
        ],
        random_cases=RandomCases(
            lambda random: (
                [each / 10 for each in random.sample(range(40), random.size)],
                random.flags(),
                random.randint(1, random.size),
            )
        ),
        mistakes=[
            Mistake(
                "not sorted",
                lambda d, f, k: f[:k].mean(),
                "You used the first k penguins in the array, but the array is not sorted. Use the distances to find the nearest penguins.",
            ),
            Mistake(
                "the farthest",
                lambda d, f, k: f[np.argsort(d)[-k:]].mean(),
                "You used the k farthest penguins. Are the small distances at the start or at the end of `np.argsort`?",
            ),
            Mistake(
                "a count",
                lambda d, f, k: f[np.argsort(d)[:k]].sum(),
                "That is the number of neighbours that are female. The score is the share of the neighbours that are female.",
            ),
            Mistake("everyone", lambda d, f, k: f.mean(), "You used every penguin. Only the k nearest penguins vote."),
            Mistake(
                "the distances",
                lambda d, f, k: np.sort(d)[:k].mean(),
                "That is the mean distance. Use the distances only to choose the neighbours. Their votes are in `female`.",
            ),
            Mistake(
                "divided by all",
                lambda d, f, k: f[np.argsort(d)[:k]].sum() / len(f),
                "You divided by the number of all penguins. How many penguins voted?",
            ),
        ],
        hint="Find the positions of the k smallest distances, and then look at those positions in `female`.",
        lesson="That is all that k-NN does: it sorts the cases by distance, and the nearest cases vote.",
    ),
    "blood-test": NumberExercise(
        task="Estimate the share of new penguins that k-NN with k = 3 gets wrong.",
        right=UNSEEN_3 / TEST,
        mistakes=[
            Mistake(
                "the training set",
                SEEN_3 / TRAIN,
                "That is the share of errors in the training set, where each penguin is its own nearest neighbour. Which penguins has the model not seen?",
            ),
            Mistake(
                "both sets",
                (SEEN_3 + UNSEEN_3) / (TRAIN + TEST),
                "You included the training penguins, which make the model look better than it is. Use only penguins that it has not seen.",
            ),
            Mistake(
                "the wrong total",
                UNSEEN_3 / TRAIN,
                "You divided the errors in the test set by the size of the training set. How many penguins are in the test set?",
            ),
            Mistake(
                "a count",
                UNSEEN_3,
                "That is the number of errors. Divide it by the number of penguins that were tested.",
            ),
            Mistake(
                "the share right",
                1 - UNSEEN_3 / TEST,
                "That is the share of correct predictions. The team asked for the share of wrong predictions.",
            ),
        ],
        hint="`mistakes(3, cases, female)` counts the errors in one set of penguins. Divide that count by the size of the same set.",
        lesson="That is slightly more than 10%. The test set is small, so the true share could be higher or lower.",
    ),
    "parcels": Question(
        "A delivery company wants to predict four things about each parcel. Which one is binary classification?",
        [
            Option(
                "How many minutes late it will arrive",
                "The answer is a quantity, so this is regression.",
            ),
            Option(
                "Which of warehouses 1, 2 or 3 will send it",
                "The warehouses have numbers, but they are classes. There are three of them, so this is multiclass classification.",
            ),
            Option(
                "Whether it will be over 10 minutes late",
                "The question mentions a quantity, but the answer is yes or no. So there are two classes.",
                right=True,
            ),
            Option(
                "What it will weigh, given its length and width",
                "There are two features here, but not two classes. The answer is a quantity, so this is regression.",
            ),
        ],
    ),
    "phone": Question(
        "An app must classify photos on a phone that has little memory. Its model was trained on a million photos. Why is an eager learner a good choice?",
        [
            Option(
                "It does not need to store the training photos",
                "It has already turned the training photos into a model. A lazy learner would have to store them all, and search them for every new photo.",
                right=True,
            ),
            Option(
                "It has classified the user's photos in advance",
                "It builds its model in advance. It cannot classify a photo that has not been taken yet.",
            ),
            Option(
                "It makes fewer errors than any lazy learner",
                "Lazy and eager describe when the work is done. Either kind of learner can make fewer errors.",
            ),
            Option(
                "It needs no training, so it is ready at once",
                "That is closer to a lazy learner. An eager learner does most of its work during training.",
            ),
        ],
    ),
    "two-models": Question(
        "Ana's model makes no errors on its training set. Ben's model is wrong for 10% of the same training set. What does this tell you about new cases?",
        [
            Option(
                "Ana's model will be at least as good as Ben's",
                "Ana's model may only have memorised the training set, as k-NN did with k = 1.",
            ),
            Option(
                "Ana's model is overfitted, and will be worse",
                "That is possible. But some problems are so easy that a model can be right every time. The training set cannot tell you which is true.",
            ),
            Option(
                "Ben's model will be wrong at most 10% of the time",
                "Errors on the training set do not limit errors on new cases. Most models do worse on cases that they have not seen.",
            ),
            Option(
                "Either model could be the better one",
                "The training set cannot show whether a model has learned the pattern or only memorised the cases. You need a test set.",
                right=True,
            ),
        ],
    ),
}
