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
        return "The accuracy, which equals the micro average, is below 0.9. Lower the number of reptiles."
    if values["reptiles"] < MAX_REPTILES:
        return (
            "The accuracy is at least 0.9, but this is also possible with more reptiles. Raise the number of reptiles."
        )
    return None


ITEMS = {
    "worst": Guess(
        "The k-NN model predicts the correct class for 92 of every 100 animals. Now look at each of the seven classes separately. In its worst class, what percentage of the animals does it get right?",
        round(100 * min(MODELS["knn"].per_class("recall").values())),
        100,
        "A model can fail on a small class, and still have a high accuracy. The confusion matrix below shows which class it is.",
    ),
    "flatter": Goal(
        "Someone is selling the invented model with three classes, and wants to advertise an accuracy (micro recall) of at least 0.9. What is the largest number of reptiles that the test set can contain?",
        lab("class_averages"),
        goal_shortfall,
        {"reptiles": MAX_REPTILES},
        f"With {MAX_REPTILES} reptiles, the micro average (the accuracy) is {animal_counts(MAX_REPTILES).accuracy:.3f}. But the model still misses four of every five reptiles. Always ask what the test set contained.",
    ),
    "metal": NumberExercise(
        task="Count the true negatives for metal, in a confusion matrix with three classes.",
        right=159,
        places=0,
        mistakes=[
            Mistake(
                "the diagonal only",
                146,
                "You counted only the glass and paper that were predicted correctly. What about glass that was predicted to be paper? Was it predicted to be metal?",
            ),
            Mistake(
                "all the negatives",
                170,
                "That is the number of actual negatives. Some of them were predicted to be metal, so they are false positives.",
            ),
            Mistake(
                "all the unflagged",
                169,
                "That is the number of predicted negatives. Some of them are actually metal, so they are false negatives.",
            ),
            Mistake(
                "TP taken away twice",
                139,
                "You subtracted the metal row and the metal column from the total. One cell is in both, so you subtracted it twice.",
            ),
            Mistake(
                "the true positives",
                20,
                "Those items are metal and were predicted to be metal, so they are true positives.",
            ),
        ],
        hint="For each of the nine cells, ask two questions. Is the actual class metal? Is the predicted class metal?",
        lesson="Confusing glass with paper is an error, but it is not an error about metal.",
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
                "One class here has no true positives, so computing F1 from precision and recall divides 0 by 0. Which formula for F1 uses the counts directly?",
            ),
            Mistake(
                "the F1 of the means",
                lambda matrix: harmonic(precisions(matrix).mean(), recalls(matrix).mean()),
                "You computed F1 from macro precision and macro recall. Compute the F1 of each class first, and then take the mean.",
            ),
            Mistake(
                "micro",
                lambda matrix: matrix.trace() / matrix.sum(),
                "That is micro F1, which equals the accuracy. Compute a separate F1 for each class.",
            ),
            Mistake(
                "weighted",
                lambda matrix: np.average(f1s(matrix), weights=matrix.sum(axis=1)),
                "That is weighted F1. How much weight does each class have in a macro average?",
            ),
            Mistake(
                "macro recall",
                lambda matrix: recalls(matrix).mean(),
                "That is macro recall, which uses only the rows. F1 also uses each class's false positives.",
            ),
            Mistake(
                "TP left in the totals",
                lambda matrix: np.mean(f1s(matrix) / (1 + f1s(matrix))),
                "You used a whole column as FP, and a whole row as FN. One cell in each of them holds the true positives.",
            ),
        ],
        hint="A class's TP is on the diagonal, its FN is the rest of its row, and its FP is the rest of its column.",
        lesson="Each class gets its own F1, and all the classes have the same weight.",
    ),
    "pond": NumberExercise(
        task="Estimate the best accuracy of any zoo model on 50% amphibians, 30% insects and 20% reptiles.",
        right=max(map(mixed, MODELS)),
        mistakes=[
            Mistake(
                "the zoo's accuracy",
                MODELS["logistic"].accuracy,
                "That is the best accuracy on the whole data set, where most animals are mammals and birds. The pond has neither.",
            ),
            Mistake(
                "the best model overall",
                mixed("logistic"),
                "That is the estimate for the model with the highest accuracy on the whole data set. Try all four models.",
            ),
            Mistake(
                "the tree alone",
                mixed("tree"),
                "That is the result for the decision tree. Your method is right, but another model is better.",
            ),
            Mistake(
                "an equal say",
                max(mixed(model, dict.fromkeys(POND, 1)) for model in MODELS),
                "You gave the three classes the same weight. How common is each class at the pond?",
            ),
            Mistake(
                "the zoo's sizes",
                max(mixed(model, {"amphibian": 4, "insect": 8, "reptile": 5}) for model in MODELS),
                "You weighted the three classes by their support in the zoo data. Use their shares at the pond.",
            ),
            Mistake(
                "precision",
                mixed("logistic", metric="precision"),
                "That result comes from the precisions, or from the accuracy on the whole data set. Which metric is the share of a class that is predicted correctly?",
            ),
        ],
        hint="Imagine 100 animals at the pond, of which 50 are amphibians. How many of these would each model get right?",
        lesson="The best model here is k-NN, although logistic regression has the higher accuracy and macro recall on the zoo data.",
    ),
    "gap": Question(
        "A model sorts complaints into ten topics. Its weighted recall is 0.93, and its macro recall is 0.58. What does this difference tell you?",
        [
            Option(
                "It has too many false positives",
                "Both numbers are averages of the same ten recalls, and recall does not use false positives.",
            ),
            Option(
                "Its recall is about 0.58 for every topic",
                "Then every average of the recalls would be about 0.58. The averages can differ only if the topics have different recalls.",
            ),
            Option(
                "Its recall is lower for the rare topics",
                "Both averages use the same ten recalls. The macro average gives more weight to the rare topics, and it is lower. So the rare topics must usually have the lower recalls.",
                right=True,
            ),
            Option(
                "Its accuracy is between the two numbers",
                "Weighted recall is equal to accuracy, so the accuracy is exactly 0.93.",
            ),
        ],
    ),
    "same": Question(
        "A model gives each photo one of five labels. Over all five classes, its micro precision and micro recall are both 0.87. What can you conclude?",
        [
            Option(
                "The five classes are about the same size",
                "These two metrics are equal for any sizes, because every error is one false positive and one false negative.",
            ),
            Option(
                "In each class, FP is equal to FN",
                "Only the totals must be equal. One class can have all the false negatives, while another has all the false positives.",
            ),
            Option(
                "No class has a recall far below 0.87",
                "A small class could have a recall of 0, and have almost no effect on a micro average.",
            ),
            Option(
                "The model is wrong for 13% of the photos",
                "Both metrics are equal to the accuracy. The fact that they agree tells you nothing more.",
                right=True,
            ),
        ],
    ),
    "steady": Question(
        "A test set has 5,000 cats, 500 dogs and 6 rabbits. The model's recall is about 0.8 for each class. You can add 100 more animals. Which choice would make the confidence interval for macro recall narrowest?",
        [
            Option(
                "100 cats",
                "Cats have only one third of the weight in macro recall, and their recall is already estimated well.",
            ),
            Option(
                "100 rabbits",
                "One third of macro recall is based on only six animals. So almost all of the uncertainty comes from the rabbits.",
                right=True,
            ),
            Option(
                "100 chosen at random",
                "Almost all of them would be cats, and there would probably be no rabbits. The uncertainty comes from the smallest class.",
            ),
            Option(
                "33 or 34 of each kind",
                "The classes have the same weight, but not the same uncertainty. The extra cats and dogs would hardly help.",
            ),
        ],
    ),
}
