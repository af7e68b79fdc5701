"""Practice for 05, on F1."""

from edumetrics import datasets
from edumetrics.practice.exercises import NOT_A_PERCENTAGE, Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

ADULTS = datasets.heart().scores("logistic")
OUTCOMES = {step / 100: ADULTS.at(step / 100) for step in range(101)}


def best_for(beta: float) -> float:
    return max(OUTCOMES, key=lambda threshold: OUTCOMES[threshold].fbeta(beta))


def f1_of(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0


def goal_shortfall(values: Values) -> str | None:
    precision, recall = values.values()
    lower, higher = ("precision", "recall") if precision <= recall else ("recall", "precision")
    if round(precision + recall, 2) < 1.1:
        return f"The arithmetic mean is below 0.55. Raise {higher if values[higher] < 1 else lower}."
    if f1_of(precision, recall) > 0.2:
        return f"The arithmetic mean is high enough, but F1 is above 0.2. Lower {lower}."
    return None


ITEMS = {
    "winner": Guess(
        "How many of the 3,500 people does model 3 flag?",
        round(70 / 0.02),
        3500,
        "It flags all 70 infected people, and they are only 2% of the people that it flags.",
    ),
    "fool": Goal(
        "Drag the star to a model with a high arithmetic mean but a low F1. Its arithmetic mean must be at least 0.55, and its F1 must be 0.2 or less.",
        lab("means"),
        goal_shortfall,
        {"precision": 0.1, "recall": 1},
        "This is possible only near two corners of the picture, where one metric is nearly perfect and the other is very low.",
        js_check="notFooled",
    ),
    "matrix": NumberExercise(
        task="Compute F1 from TN 130, FP 10, FN 36, TP 24.",
        right=48 / 94,
        mistakes=[
            Mistake(
                "the plain mean",
                (24 / 34 + 24 / 60) / 2,
                "That is the arithmetic mean of precision and recall. F1 is their harmonic mean.",
            ),
            Mistake(
                "TP counted once",
                24 / 70,
                "You counted TP only once. What is TP multiplied by, in the numerator and in the denominator?",
            ),
            Mistake("no 2 on top", 24 / 94, "That is half of F1. Check the numerator."),
            Mistake(
                "F1 multiplied",
                2 * (24 / 34) * 0.4 * (24 / 34 + 0.4),
                "You multiplied by the sum of precision and recall. The formula divides by that sum.",
            ),
            Mistake("accuracy", 154 / 200, "That is the accuracy. F1 does not use the true negatives."),
            Mistake("precision", 24 / 34, "That is the precision. F1 also uses the false negatives."),
            Mistake("recall", 24 / 60, "That is the recall. F1 also uses the false positives."),
        ],
        hint="Find TP, FP and FN in the table, and put them in the count formula.",
        lesson="Precision is 0.71 and recall is 0.40. F1 is closer to the lower of the two.",
    ),
    "formula": FunctionExercise(
        task="Write F1 from precision and recall. It is 0 when both are 0.",
        right=f1_of,
        cases=[(0.5, 1.0), (0.7, 0.1), (0.02, 1.0), (0.9, 0.6)],
        edge_cases=[(0.0, 0.0), (0.5, 0.5)],
        random_cases=RandomCases(lambda random: (random.share(), random.share())),
        mistakes=[
            Mistake(
                "the plain mean",
                lambda p, r: (p + r) / 2,
                "That is the arithmetic mean. F1 is the harmonic mean.",
            ),
            Mistake(
                "F1 multiplied",
                lambda p, r: 2 * p * r * (p + r),
                "You multiplied by the sum of precision and recall. Is that sum in the numerator or in the denominator?",
            ),
            Mistake(
                "no 2",
                lambda p, r: p * r / (p + r),
                "That is half of F1. If precision and recall are both 1, F1 should be 1.",
            ),
            Mistake(
                "no brackets",
                lambda p, r: 2 * p * r / p + r,
                "Python divides before it adds. Put brackets around the denominator.",
            ),
            Mistake(
                "not turned back",
                lambda p, r: (1 / p + 1 / r) / 2,
                "You took the arithmetic mean of the two reciprocals. The harmonic mean has one more step.",
            ),
            Mistake(
                "0/0 unhandled",
                lambda p, r: 2 * p * r / (p + r),
                "Your formula is right, but here its denominator is 0. Check for that before you divide.",
            ),
        ],
        hint="The numerator is a product, and the denominator is a sum.",
        lesson="Your function also works for a model that has no true positives.",
    ),
    "service": NumberExercise(
        task="Choose the heart model's threshold by the F-beta score that gives more weight to recall.",
        right=best_for(2),
        is_choice=True,
        mistakes=[
            Mistake(
                "the wrong lean",
                best_for(0.5),
                "That is the best threshold for F0.5, which gives more weight to precision. Which metric matters more to the service?",
            ),
            Mistake(
                "a position",
                round(100 * best_for(2)),
                "That is a position in the list of thresholds, or a percentage. Give the threshold itself.",
            ),
            Mistake("F1", best_for(1), "That is the best threshold for F1, which treats precision and recall equally."),
            Mistake(
                "beta squared twice",
                best_for(4),
                "That is the best threshold for a beta of 4. Give `fbeta` the value of beta, not beta squared.",
            ),
            Mistake(
                "the score",
                OUTCOMES[best_for(2)].fbeta(2),
                "That is the highest F2 score. At which threshold does it occur?",
            ),
            Mistake(
                "recall alone",
                0,
                "That threshold flags everyone, which is best only for recall. F-beta also uses the false positives.",
            ),
        ],
        times_100=NOT_A_PERCENTAGE,
        hint="Compute F-beta at each threshold. Give the threshold at which it is highest.",
        lesson="This threshold is lower than the best threshold for F1. So more people are called, and more patients are found.",
    ),
    "improve": Question(
        "A model has a precision of 0.9 and a recall of 0.1. Which change raises its F1 the most?",
        [
            Option(
                "Precision up by 0.1, and recall the same",
                "F1 rises only from 0.18 to 0.182, because the low recall keeps it low.",
            ),
            Option(
                "Recall up by 0.1, and precision down by 0.3",
                "The arithmetic mean falls. But F1 rises from 0.18 to 0.30, because the lower metric has doubled.",
                right=True,
            ),
            Option(
                "Precision up by 0.05, and recall up by 0.05",
                "That raises F1 to 0.26. Nearly all of this gain comes from recall, and another option raises recall more.",
            ),
            Option(
                "All three changes raise it by the same amount",
                "F1 does not change if you exchange precision and recall. But it responds most to whichever of the two is lower.",
            ),
        ],
    ),
    "costs": Question(
        "In a factory, a false negative and a false positive have the same cost. Two models are tested on the same parts. Which metric always chooses the model with the lower total cost?",
        [
            Option(
                "The F1 score",
                "F1 can prefer the model with more errors. In this chapter, it preferred the bold model.",
            ),
            Option(
                "Balanced accuracy",
                "It gives both classes the same weight. So an error in the minority class counts for more.",
            ),
            Option(
                "Ordinary accuracy",
                "With equal costs, the total cost depends only on the number of errors. Fewer errors always means higher accuracy.",
                right=True,
            ),
            Option(
                "The mean of precision and recall",
                "Flagging everything gives this mean a value above 0.5, even with very many false positives.",
            ),
        ],
    ),
    "more": Question(
        "A model has some true positives and some errors on a test set. You add 10,000 healthy people, and it correctly predicts negative for all of them. What happens?",
        [
            Option("F1 and accuracy both rise", "Accuracy does rise. But is TN in the formula for F1?"),
            Option(
                "F1 falls, and accuracy rises",
                "The prevalence falls. But F1 would fall only if some of the new people were false positives.",
            ),
            Option(
                "F1 and accuracy both stay the same",
                "F1 does stay the same. But accuracy gains 10,000 correct predictions.",
            ),
            Option(
                "F1 stays the same, and accuracy rises",
                "The new people are all true negatives. Accuracy counts true negatives, and F1 does not.",
                right=True,
            ),
        ],
    ),
}
