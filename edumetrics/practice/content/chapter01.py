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
    if [name for name, score in scores.items() if score >= 0.5] == ["tree"]:
        return None
    return "Look for a place that is shaded for the tree and for neither of the others."


ITEMS = {
    "new-penguins": Guess(
        f"Asked about the {TRAIN} training penguins, this copying model gets just {SEEN_1} wrong. "
        f"How many of the {TEST} test penguins does it get wrong?",
        UNSEEN_1,
        TEST,
        "A training penguin's most similar penguin is itself, so the first figure says almost nothing.",
    ),
    "odd-one-out": Goal(
        "Find a penguin that the tree calls female, while k-NN and naive Bayes both call it male.",
        lab("learners"),
        goal_shortfall,
        {"mass": 6, "depth": 14},
        "All three learned from the same birds. They differ most where there were few birds to learn from.",
        js_check="onlyTheTree",
    ),
    "nine-scores": NumberExercise(
        task="Count the scores flagged at a threshold of 0.5.",
        right=4,
        places=0,
        mistakes=[
            Mistake("> for >=", 2, "You left out the scores that equal the threshold. Is the rule > or ≥?"),
            Mistake("the other side", 5, "That is how many are not flagged. Which side of the threshold is flagged?"),
            Mistake("<= for >=", 7, "You counted the scores at or below the threshold. Which way do flags lie?"),
        ],
        hint="Go through the nine scores, and ask of each whether it reaches 0.5.",
        lesson="A score that equals the threshold is flagged.",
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
                "You asked the first k penguins in the list. They are in no order, so use the distances to find the nearest.",
            ),
            Mistake(
                "the farthest",
                lambda d, f, k: f[np.argsort(d)[-k:]].mean(),
                "You asked the k farthest penguins. Which end of `np.argsort` has the small distances?",
            ),
            Mistake(
                "a count",
                lambda d, f, k: f[np.argsort(d)[:k]].sum(),
                "That is the number of females among the neighbours. A score is their share.",
            ),
            Mistake("everyone", lambda d, f, k: f.mean(), "You asked every penguin. Only the k nearest get a vote."),
            Mistake(
                "the distances",
                lambda d, f, k: np.sort(d)[:k].mean(),
                "That is the mean distance. The distances only choose the voters, and the votes are in `female`.",
            ),
            Mistake(
                "divided by all",
                lambda d, f, k: f[np.argsort(d)[:k]].sum() / len(f),
                "You divided by all the penguins. How many voted?",
            ),
        ],
        hint="Find the positions of the k smallest distances, and then look at those positions in `female`.",
        lesson="That is the whole of k-NN: sort by distance, and let the nearest vote.",
    ),
    "blood-test": NumberExercise(
        task="Estimate the share of new penguins that k-NN with k = 3 gets wrong.",
        right=UNSEEN_3 / TEST,
        mistakes=[
            Mistake(
                "the training set",
                SEEN_3 / TRAIN,
                "That is the share wrong in the training set, where each penguin votes for itself. Which penguins has the model not seen?",
            ),
            Mistake(
                "both sets",
                (SEEN_3 + UNSEEN_3) / (TRAIN + TEST),
                "That mixes in the training penguins, which flatter the model. Use only birds that it has not seen.",
            ),
            Mistake(
                "the wrong total",
                UNSEEN_3 / TRAIN,
                "You divided the test set's mistakes by the size of the training set. How many penguins were tested?",
            ),
            Mistake("a count", UNSEEN_3, "That is the number of mistakes. Out of how many penguins?"),
            Mistake(
                "the share right",
                1 - UNSEEN_3 / TEST,
                "That is the share that it gets right. The team asked about the rest.",
            ),
        ],
        hint="`mistakes(3, cases, female)` gives a count for one set of penguins. Turn it into a share of that set.",
        lesson="That is just over one in ten, and a small test set could be off either way. The training set would have told the team to go ahead.",
    ),
    "parcels": Question(
        "A delivery firm has four things to predict about each parcel. Which one is binary classification?",
        [
            Option(
                "How many minutes late it will arrive",
                "That is a quantity, which can be a little or a lot off, so it is regression.",
            ),
            Option(
                "Which of depots 1, 2 or 3 will handle it",
                "The depots have numbers, but they are categories, and there are three. That is multiclass.",
            ),
            Option(
                "Whether it will be over 10 minutes late",
                "The question mentions a quantity, but the answer is yes or no: two classes.",
                right=True,
            ),
            Option(
                "What it will weigh, given its length and width",
                "Two features do not make a problem binary. The answer is a quantity, so it is regression.",
            ),
        ],
    ),
    "phone": Question(
        "An app must label photos on a phone with little memory. Its model was trained on a million photos. Why would an eager learner suit it?",
        [
            Option(
                "It can leave the million training photos behind",
                "It has boiled them down to a model. A lazy learner would have to carry them all, and search them for every new photo.",
                right=True,
            ),
            Option(
                "It has labelled the user's photos ahead of time",
                "It builds its model ahead of time. It cannot label a photo that has not been taken.",
            ),
            Option(
                "It makes fewer mistakes than any lazy learner",
                "Lazy and eager say when the work is done, not how well. Either kind can win.",
            ),
            Option(
                "It skips the training, and so is ready at once",
                "That is nearer to a lazy learner. An eager one does most of its work in training.",
            ),
        ],
    ),
    "two-models": Question(
        "Ana's model makes no mistakes on its training set. Ben's gets one in ten of the same set wrong. What does that tell you about new cases?",
        [
            Option(
                "Ana's will do at least as well as Ben's",
                "It may only have memorised the answers, as the one-neighbour model did.",
            ),
            Option(
                "Ana's is overfitted, and will do worse",
                "It might be, but some problems are easy enough to get right. A perfect training score proves neither.",
            ),
            Option(
                "Ben's will get at most one in ten wrong",
                "Mistakes in training put no limit on later ones. Most models do worse on cases they have not seen.",
            ),
            Option(
                "Ben's could beat Ana's, or lose to it",
                "Mistakes on the training set cannot separate learning from memorising. Only unseen cases can.",
                right=True,
            ),
        ],
    ),
}
