"""Practice for 17, on a score for each class, several labels, and ordered classes."""

import numpy as np

from edumetrics import MulticlassConfusion, datasets
from edumetrics._types import Floats, Integers
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomArguments, RandomCases

TAGS = datasets.photo_tags()
GRADES = ["bad", "bad", "poor", "poor", "good", "good", "great", "great"]
GUESSES = ["bad", "poor", "poor", "good", "poor", "good", "good", "great"]


def graded(*scale: str) -> MulticlassConfusion:
    return MulticlassConfusion.from_labels(GRADES, GUESSES, labels=scale)


WHOLE_SCALE = graded("bad", "poor", "fair", "good", "great")


def classes_above(columns: Integers, scores: Floats) -> Integers:
    return np.array([np.sum(row > row[column]) for row, column in zip(scores, columns, strict=True)])


def top_k_accuracy(columns: Integers, scores: Floats, k: int) -> float:
    return float(np.mean(classes_above(columns, scores) < k))


def random_ranking(random: RandomArguments) -> tuple[list[int], list[list[float]], int]:
    classes = random.randint(2, 5)
    rows = [[each / 20 for each in random.sample(range(20), classes)] for _ in range(random.size)]
    return [random.randrange(classes) for _ in rows], rows, random.randint(1, classes)


def goal_shortfall(values: Values) -> str | None:
    if values["model"] != "baseline":
        return "Set the predictions to “baseline (no tags)”."
    loss = TAGS.actual[:, : values["tags"]].mean()  # each actual tag is one of the baseline's errors
    if loss >= 0.1:
        return f"The baseline's Hamming loss is still {loss:.3f}. Raise the number of tags."
    if TAGS.actual[:, : values["tags"] - 1].mean() < 0.1:
        return "The Hamming loss is below 0.1, but fewer tags are enough. Lower the number of tags."
    return None


ITEMS = {
    "perfect": Guess(
        f"Tomas's second model knows 40 tags. For each photo, it makes a yes-or-no decision about every tag, and {1 - TAGS.hamming_loss:.1%} of these decisions are right. Out of every 100 photos, how many get exactly the right set of tags?",
        round(100 * TAGS.exact_match),
        100,
        "Each photo needs 40 right decisions. On average, about two of them are wrong, so a photo with no error is rare.",
    ),
    "flatter": Goal(
        "Choose the baseline. Find the smallest number of tags that gives it a Hamming loss below 0.1.",
        lab("many_labels"),
        goal_shortfall,
        {"tags": 35, "model": "baseline"},
        "More than 90% of the baseline's decisions are right, but it never finds a tag. Its micro F1 of 0 shows that it is useless.",
    ),
    "news": NumberExercise(
        task="Find the Hamming loss for four articles and five topics, when the predictions lack 2 topics and have 4 extra topics.",
        right=6 / 20,
        mistakes=[
            Mistake(
                "divided by the cases",
                6 / 4,
                "That is the number of errors per article. Each article needs a decision for every topic.",
            ),
            Mistake(
                "exact match",
                1 / 4,
                "You may have computed exact match. Or you may have counted only one error for article C. It has two errors: one missing topic and one extra topic.",
            ),
            Mistake(
                "cases with an error",
                3 / 4,
                "That is the share of the articles that have an error. Hamming loss counts decisions.",
            ),
            Mistake(
                "right decisions",
                14 / 20,
                "That is the share of the decisions that are right. A loss counts those that are wrong.",
            ),
            Mistake(
                "extra topics only",
                4 / 20,
                "You counted only the extra topics. A missing topic is a wrong decision too.",
            ),
            Mistake(
                "missing topics only",
                2 / 20,
                "You counted only the missing topics. An extra topic is a wrong decision too.",
            ),
        ],
        hint="Count the missing topics and the extra topics. Divide by the number of articles times the number of possible topics.",
        lesson="So 70% of the decisions are right, although only one article in four is completely right.",
    ),
    "top": FunctionExercise(
        task="Write top-k accuracy from each case's actual column, the scores, and k.",
        right=top_k_accuracy,
        cases=[
            ([0, 1, 0], [[0.6, 0.3, 0.1], [0.5, 0.4, 0.1], [0.7, 0.1, 0.2]], 2),
            ([2, 0, 1, 1], [[0.6, 0.3, 0.1], [0.5, 0.4, 0.1], [0.7, 0.2, 0.1], [0.1, 0.6, 0.3]], 1),
        ],
        random_cases=RandomCases(random_ranking),
        mistakes=[
            Mistake(
                "k ignored",
                lambda columns, scores, k: top_k_accuracy(columns, scores, 1),
                "That is the ordinary accuracy. Use `k` to decide how long the list is.",
            ),
            Mistake(
                "one too many",
                lambda columns, scores, k: top_k_accuracy(columns, scores, k + 1),
                "Your list has k + 1 classes. A class is in the top k if fewer than k classes have a higher score.",
            ),
            Mistake(
                "lowest scores",
                lambda columns, scores, k: top_k_accuracy(columns, -scores, k),
                "You used the k lowest scores. Sorting puts the lowest score first.",
            ),
            Mistake(
                "only place k",
                lambda columns, scores, k: np.mean(classes_above(columns, scores) == k - 1),
                "You counted only the cases whose class is exactly in place k. The earlier places count too.",
            ),
        ],
        hint="For each case, count the scores that are higher than the score of its actual class. Then compare that count with k.",
        lesson="Only the order within each row matters. So this works for any scores, and not only for probabilities.",
    ),
    "grades": NumberExercise(
        task="Find the quadratic weighted kappa for eight photos, on a scale of five grades of which one is never used.",
        right=WHOLE_SCALE.weighted_kappa("quadratic"),
        mistakes=[
            Mistake(
                "a grade left out",
                graded("bad", "poor", "good", "great").weighted_kappa("quadratic"),
                "Your scale has only the grades that occur. “Poor” and “good” are two steps apart, because “fair” is between them.",
            ),
            Mistake(
                "alphabetical order",
                graded("bad", "good", "great", "poor").weighted_kappa("quadratic"),
                "The grades were put in alphabetical order. List the whole scale, from worst to best, in `labels=`.",
            ),
            Mistake(
                "linear",
                WHOLE_SCALE.weighted_kappa("linear"),
                "That uses linear penalties. The question asks for quadratic ones.",
            ),
            Mistake(
                "no penalties", WHOLE_SCALE.kappa, "That is Cohen's kappa, which treats all errors as equally bad."
            ),
        ],
        hint="List all five grades in order in `labels=`, and then call `weighted_kappa`.",
        lesson="Only half of the grades are exactly right. But no grade is wrong by more than two steps.",
    ),
    "list": Question(
        "A report says: “Our model has a top-5 accuracy of 97%.” What do you most need to know before you can judge this result?",
        [
            Option(
                "Which threshold was used",
                "Top-k accuracy uses no threshold. It uses only the order of each case's scores.",
            ),
            Option(
                "Whether the scores are calibrated",
                "Only the order of each case's scores matters, so they need not be probabilities.",
            ),
            Option(
                "How many classes there are",
                "With 6 equally common classes, a random list of 5 gets 83%. With 1,000 classes, it gets 0.5%.",
                right=True,
            ),
            Option(
                "Which class is the positive class",
                "Top-k accuracy has no positive class. It treats all the classes in the same way.",
            ),
        ],
    ),
    "hamming": Question(
        "There are 200 possible labels, and a document has 2 of them on average. A model has a Hamming loss of 0.01. What can you conclude?",
        [
            Option(
                "It finds 99% of the labels",
                "That would be its recall. Hamming loss is a share of all the decisions, and most of those are true negatives.",
            ),
            Option(
                "99% of the documents have no error",
                "That would be its exact match. With 200 decisions each, the documents have 2 errors on average.",
            ),
            Option(
                "It might not find any labels",
                "A model that predicts no labels makes 2 errors in 200 decisions. That is a Hamming loss of 0.01.",
                right=True,
            ),
            Option(
                "Its micro F1 is about 0.99",
                "F1 ignores the true negatives, which are almost all of the right decisions here.",
            ),
        ],
    ),
    "columns": Question(
        "A scikit-learn model's own predictions are 95% correct. You compute its one-vs-rest AUCs on the same cases. You get 0.99 for cats, 0.30 for dogs and 0.25 for foxes. What is the most likely cause?",
        [
            Option(
                "The dog and fox columns are swapped",
                "With the columns swapped, you used the fox scores to find dogs. So the dogs came near the bottom of the ranking. Check the order in `model.classes_`.",
                right=True,
            ),
            Option("The threshold is too high for those classes", "AUC uses no threshold."),
            Option(
                "Dogs and foxes are the larger classes",
                "A large class does not have a lower AUC. An AUC far below 0.5 means that the ranking is reversed.",
            ),
            Option(
                "The probabilities are not calibrated",
                "AUC depends on the order of the scores, and not on whether they are true probabilities.",
            ),
        ],
    ),
}
