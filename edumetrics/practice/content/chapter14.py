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
T, F = True, False


def leaked(person: NDArray[np.int64], held: Booleans) -> int:
    return int(np.isin(person[held], person[~held]).sum())


def goal_shortfall(values: Values) -> str | None:
    from edumetrics.labs.model_selection import metric_by_fold

    f1 = metric_by_fold("f1", values["threshold"])[values["depth"] - 1].mean()
    return f"The mean F1 is {f1:.3f}." if round(f1, 3) < 0.32 else None


ITEMS = {
    "winner": Guess(
        f"Mei has {len(ADULTS):,} adults, of whom {len(ADULTS.positives)} are patients. She has scikit-learn try ten depths of tree and keep the best, "
        "leaving it to judge what is best. How many of those patients does the winner flag?",
        CAUGHT_BY_WINNER,
        len(ADULTS.positives),
        "Nothing went wrong in the search. It found exactly what it was asked for, and you will soon see what that was.",
    ),
    "f1": Goal(
        "At a threshold of 0.5, no depth gets a mean F1 of even 0.2. Use both sliders to get it to 0.32 or more.",
        lab("tree_depth"),
        goal_shortfall,
        {"depth": 4, "threshold": 0.15},
        "With a threshold that suits it, F1 prefers a fairly shallow tree too. At 0.5 it was using depth to do a threshold's job.",
    ),
    "weights": NumberExercise(
        task="Find the threshold that does the work of counting each positive 4 times.",
        right=1 / (1 + 4),
        mistakes=[
            Mistake(
                "one over the weight", 1 / 4, "That is the ratio of the two prices. The shortcut divides by their sum."
            ),
            Mistake(
                "the wrong way",
                4 / (1 + 4),
                "That flags fewer cases. Do heavier positives make the model flag fewer, or more?",
            ),
            Mistake(
                "half over the weight",
                0.5 / 4,
                "The weights do not multiply every score by 4, or some would pass 1. Use the formula with w in it.",
            ),
            Mistake(
                "no change",
                0.5,
                "The weights raised your colleague's scores, so at the same threshold you would flag fewer.",
            ),
        ],
        hint="Treat the weight as the price of a miss, with a false alarm priced at 1.",
        lesson="You flag about the same cases, and your scores are still probabilities.",
    ),
    "leaked": FunctionExercise(
        task="Count the held-back visits by someone who is also in training.",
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
                "You counted people. Someone with two held-back visits should count twice.",
            ),
            Mistake(
                "training visits",
                lambda person, held: leaked(person, ~held),
                "You counted the visits in training. Count the ones that are held back.",
            ),
            Mistake(
                "everyone",
                lambda person, held: np.sum(held),
                "Everyone who is held back is somewhere in `person`. Look for them in training only.",
            ),
            Mistake(
                "the new people",
                lambda person, held: np.sum(held) - leaked(person, held),
                "Those are the visits by people whom the model has not met. Count the others.",
            ),
            Mistake(
                "a share",
                lambda person, held: leaked(person, held) / np.sum(held),
                "That is their share of the held-back visits. Return how many there are.",
            ),
        ],
        hint="Go through the held-back visits, and ask of each whether its person is in `person[~held]`.",
        lesson="If the model is meant for new people, this should be 0 in every fold.",
    ),
    "spam": NumberExercise(
        task="Search four depths of tree on the spam data's validation half, and find the AUC to report.",
        right=SPAM_AUC["test"],
        places=3,
        mistakes=[
            Mistake(
                "the search's score",
                SPAM_AUC["folds"],
                "That is the score that won the search. Report on mails that had no part in the choice.",
            ),
            Mistake(
                "the training mails",
                SPAM_AUC["training"],
                "That is its AUC on the mails that it was trained on. Use the other half.",
            ),
            Mistake(
                "labels", SPAM_AUC["labels"], "That comes from `predict`, which gives labels. The AUC needs scores."
            ),
            Mistake(
                "searched by accuracy",
                SPAM_AUC["by accuracy"],
                "That tree won on accuracy, which is the default. Tell the search what you want.",
            ),
            Mistake(
                "chosen on the test half",
                SPAM_AUC["peeked"],
                "That depth does best on the test half, but the test half may not choose. Let the folds do it.",
            ),
        ],
        hint="Search by AUC on the `work` half, and score the winner once on the rest.",
        lesson="The folds chose depth 4. Its test figure happens to be above theirs: luck can go either way, and the final tree had more mails to learn from.",
    ),
    "scans": Question(
        "You have ten scans from each of 200 patients, and the model will be used on new patients. How should you deal the folds?",
        [
            Option(
                "Shuffle the scans, and deal at random",
                "Nearly every held-back scan would have its patient in training, so recognising the patient would pass for skill.",
            ),
            Option(
                "Stratify the scans by their diagnosis",
                "That evens out the classes, but still puts each patient on both sides.",
            ),
            Option(
                "Keep each patient's scans in one fold",
                "Then every held-back patient is new to the model, as they will be in use.",
                right=True,
            ),
            Option(
                "Put two of each patient's scans in each fold",
                "That makes the leak certain: every held-back patient has eight scans in training.",
            ),
        ],
    ),
    "copies": Question(
        "To balance the classes, a colleague copies each fraud twenty times, and then cross-validates a deep tree. Its recall is 0.99. What is the likeliest reason?",
        [
            Option(
                "Balanced classes let the tree rank better",
                "Copies bring no new information, and seldom improve a ranking much.",
            ),
            Option(
                "Held-back frauds have copies in training",
                "The tree is recalling cases that it has seen. Copy only after the split, and only in the training folds.",
                right=True,
            ),
            Option(
                "The copies have lowered the threshold",
                "Copies can act like a lower threshold, but a deep tree gains little from that on new cases. Ask whether the held-back cases are new.",
            ),
            Option(
                "Cross-validation always flatters deep trees",
                "With no leak it exposes them, as the lab on depth showed.",
            ),
        ],
    ),
    "spread": Question(
        "A model's AUC in five folds runs from 0.80 to 0.86. What does that range tell you?",
        [
            Option(
                "Its true AUC is in there, with 95% confidence",
                "Nothing makes the lowest and highest of five results a 95% interval, and these five share their training data.",
            ),
            Option(
                "Its AUC on the test data will be in there",
                "It may be, but nothing promises that. The test data have luck of their own.",
            ),
            Option(
                "It should be trained as in the best fold",
                "That fold had easier cases, most likely. Train the final model on all the folds.",
            ),
            Option(
                "Roughly how much one fold's result can vary",
                "It is a rough guide, and a reason not to trust one split. For an interval, use the test data.",
                right=True,
            ),
        ],
    ),
}
