"""Practice for 11, on many classes."""

from collections.abc import Mapping

import numpy as np

from edumetrics import datasets
from edumetrics._types import Floats
from edumetrics.datasets.simulations import REPTILE_COUNTS, animal_counts
from edumetrics.metrics import MulticlassConfusion
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomArguments, RandomCases

ZOO = datasets.zoo()
MODELS = {
    name: MulticlassConfusion.from_labels(ZOO.actual, ZOO.predicted(name))
    for name in ("logistic", "naive_bayes", "knn", "tree")
}
POND = {"amphibian": 5, "insect": 3, "reptile": 2}
MAX_REPTILES = max(reptiles for reptiles in REPTILE_COUNTS if animal_counts(reptiles).accuracy >= 0.9)


def precisions(matrix: Floats) -> Floats:
    return np.asarray(np.diag(matrix) / matrix.sum(axis=0))


def recalls(matrix: Floats) -> Floats:
    return np.asarray(np.diag(matrix) / matrix.sum(axis=1))


def f1s(matrix: Floats) -> Floats:
    return np.asarray(2 * np.diag(matrix) / (matrix.sum(axis=0) + matrix.sum(axis=1)))


def square_of_counts(random: RandomArguments) -> tuple[list[list[int]]]:
    classes = range(random.randint(2, 5))
    return ([[random.count() for _ in classes] for _ in classes],)


def macro_f1_of(matrix: Floats) -> float:
    return float(f1s(matrix).mean())


def harmonic(precision: Floats, recall: Floats) -> Floats:
    return 2 * precision * recall / (precision + recall)


def mixed(model: str, says: Mapping[str, float] = POND, metric: str = "recall") -> float:
    values = MODELS[model].per_class(metric)
    return sum(say * values[label] for label, say in says.items()) / sum(says.values())


def goal_shortfall(values: Values) -> str | None:
    if animal_counts(values["reptiles"]).accuracy < 0.9:
        return "The accuracy is below 0.9. Which of the three averages tells you what it is?"
    return "That reaches 0.9, but so would a test with more reptiles." if values["reptiles"] < MAX_REPTILES else None


ITEMS = {
    "worst": Guess(
        "The k-NN model gets 92% of the animals right. Now take the seven classes one at a time. "
        "In the class where it does worst, what percentage of the animals does it get right?",
        round(100 * min(MODELS["knn"].per_class("recall").values())),
        100,
        "A class can go almost wholly wrong and cost the total very little. The matrix will show you which one.",
    ),
    "flatter": Goal(
        "A seller wants to advertise an accuracy of at least 0.9, and gets to choose the test. How many reptiles can they leave in? Keep as many as you can.",
        lab("class_averages"),
        goal_shortfall,
        {"reptiles": MAX_REPTILES},
        f"With {MAX_REPTILES} reptiles the micro average, which is the accuracy, is {animal_counts(MAX_REPTILES).accuracy:.3f}. The model still misses four reptiles in five. Ask what was in the test.",
    ),
    "metal": NumberExercise(
        task="Count the true negatives for metal, in a recycling plant's 3 × 3 matrix.",
        right=159,
        places=0,
        mistakes=[
            Mistake(
                "the diagonal only",
                146,
                "You counted only the glass and paper that were sorted rightly. Was a bottle that went in with the paper called metal?",
            ),
            Mistake(
                "all the negatives",
                170,
                "That is everything that is not metal. Some of it was called metal, and belongs in another cell.",
            ),
            Mistake(
                "all the unflagged",
                169,
                "That is everything that was not called metal. Some of it is metal, and belongs in another cell.",
            ),
            Mistake(
                "TP taken away twice",
                139,
                "You took the row and the column away from the total. One cell is in both, and went twice.",
            ),
            Mistake("the true positives", 20, "Those are metal and were called metal, so they are true positives."),
        ],
        hint="Go through the nine cells. Of each, ask whether it is metal, and whether it was called metal.",
        lesson="Mixing up glass and paper is a mistake, but it is not a mistake about metal.",
    ),
    "macro": FunctionExercise(
        task="Write macro F1 from a confusion matrix of any size.",
        right=macro_f1_of,
        cases=[
            ([[6, 3], [1, 2]],),
            ([[1, 1, 0], [0, 2, 0], [1, 2, 5]],),
            ([[9, 1, 0, 2], [3, 4, 0, 0], [1, 1, 1, 0], [0, 5, 1, 20]],),
        ],
        edge_cases=[([[4, 0], [1, 0]],), ([[5, 1, 0], [0, 3, 1], [2, 0, 0]],)],
        random_cases=RandomCases(square_of_counts, where=lambda matrix: all(map(any, matrix))),
        mistakes=[
            Mistake(
                "by way of precision and recall",
                lambda matrix: harmonic(precisions(matrix), recalls(matrix)).mean(),
                "One class here has no true positives, so going by way of precision and recall divides 0 by 0. Which formula for F1 uses the counts directly?",
            ),
            Mistake(
                "the F1 of the means",
                lambda matrix: harmonic(precisions(matrix).mean(), recalls(matrix).mean()),
                "That is the F1 of macro precision and macro recall. Which comes first, the F1 or the mean?",
            ),
            Mistake(
                "micro",
                lambda matrix: matrix.trace() / matrix.sum(),
                "That is micro F1, which is the accuracy. Keep the classes' counts apart until each has an F1.",
            ),
            Mistake(
                "weighted",
                lambda matrix: np.average(f1s(matrix), weights=matrix.sum(axis=1)),
                "That is weighted F1. How much say does each class have in a macro average?",
            ),
            Mistake(
                "macro recall",
                lambda matrix: recalls(matrix).mean(),
                "That is macro recall, which reads only the rows. F1 counts a class's false alarms too.",
            ),
            Mistake(
                "TP left in the totals",
                lambda matrix: np.mean(f1s(matrix) / (1 + f1s(matrix))),
                "You used a whole column as FP and a whole row as FN. One cell in each is not a mistake.",
            ),
        ],
        hint="A class's TP is on the diagonal, its FN is the rest of its row, and its FP is the rest of its column.",
        lesson="Each class gets an F1 of its own, and then each F1 gets an equal say.",
    ),
    "pond": NumberExercise(
        task="Estimate the best accuracy of any zoo model on 50% amphibians, 30% insects and 20% reptiles.",
        right=max(map(mixed, MODELS)),
        mistakes=[
            Mistake(
                "the zoo's accuracy",
                MODELS["logistic"].accuracy,
                "That is the best accuracy on the whole data set, which is mostly mammals and birds. The pond has neither.",
            ),
            Mistake(
                "the best model overall",
                mixed("logistic"),
                "That is the estimate for the model that is most accurate on the whole data set. Try them all.",
            ),
            Mistake(
                "the tree alone",
                mixed("tree"),
                "That is the right method, applied to the tree. Another model does better.",
            ),
            Mistake(
                "an equal say",
                max(mixed(model, dict.fromkeys(POND, 1)) for model in MODELS),
                "You gave the three classes an equal say. How often does each turn up at the pond?",
            ),
            Mistake(
                "the zoo's sizes",
                max(mixed(model, {"amphibian": 4, "insect": 8, "reptile": 5}) for model in MODELS),
                "You weighted the three classes by their sizes in the data set. Use their shares at the pond.",
            ),
            Mistake(
                "precision",
                mixed("logistic", metric="precision"),
                "That comes from the precisions, or from an accuracy on the whole data set. Which metric is the share of a class that the model gets right?",
            ),
        ],
        hint="Out of 100 animals at the pond, 50 are amphibians. How many of those would each model get right?",
        lesson="It comes from k-NN, although logistic regression has the higher accuracy and the higher macro recall.",
    ),
    "gap": Question(
        "A model sorts complaints into ten topics. Its weighted recall is 0.93 and its macro recall is 0.58. What does the gap tell you?",
        [
            Option(
                "It raises too many false alarms",
                "Both figures average the same ten recalls, and recall does not count a topic's false alarms.",
            ),
            Option(
                "It gets about 58% of each topic right",
                "Then every average of the recalls would be about 0.58. A gap needs the topics to differ.",
            ),
            Option(
                "It does worse on the rarer topics",
                "The same ten recalls go into both. The average falls when the rarer topics get an equal say, so theirs must tend to be the low ones.",
                right=True,
            ),
            Option(
                "Its accuracy lies between the two",
                "Weighted recall is the accuracy, so the accuracy is exactly 0.93.",
            ),
        ],
    ),
    "same": Question(
        "A model gives each photo one of five labels. Over all five, its micro precision and micro recall are both 0.87. What can you conclude?",
        [
            Option(
                "The five classes are about the same size",
                "The two figures are equal whatever the sizes, since every mistake is one FP and one FN.",
            ),
            Option(
                "Each class has as many misses as false alarms",
                "Only the totals must match. One class can have all the misses, and another all the false alarms.",
            ),
            Option(
                "No class's recall is far below 0.87",
                "A small class could have a recall of 0 and hardly move a micro average.",
            ),
            Option(
                "The model mislabels 13% of the photos",
                "Both figures are the accuracy under another name. Their agreement tells you nothing more.",
                right=True,
            ),
        ],
    ),
    "steady": Question(
        "A test set has 5,000 cats, 500 dogs and 6 ferrets, and the model gets about 80% of each right. You can label 100 more animals. Which would do most to narrow the interval for its macro recall?",
        [
            Option(
                "100 cats",
                "Cats dominate the accuracy, but they have only a third of the say here, and their recall is already well known.",
            ),
            Option(
                "100 ferrets",
                "A third of macro recall rests on six animals, so nearly all of its noise comes from them.",
                right=True,
            ),
            Option(
                "100 picked at random",
                "They would be nearly all cats, and probably include no ferret. The total is not what limits a macro average.",
            ),
            Option(
                "33 or 34 of each kind",
                "The classes have an equal say, but not equal noise. Two thirds of these would go where they are hardly needed.",
            ),
        ],
    ),
}
