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
    if round(precision + recall, 2) < 1.1:
        return "The plain mean is below 0.55."
    return "The plain mean is high enough, but F1 is above 0.2." if f1_of(precision, recall) > 0.2 else None


ITEMS = {
    "winner": Guess(
        "Model 3 is tried on the 3,500 people. How many of them does it flag?",
        round(70 / 0.02),
        3500,
        "It catches all 70 who are infected, and they make up only 2% of its alarms.",
    ),
    "fool": Goal(
        "Invent a model that would have won the committee's contest with a plain mean of at least 0.55, and yet has an F1 of 0.2 or less.",
        lab("means"),
        goal_shortfall,
        {"precision": 0.1, "recall": 1},
        "Only two corners of the map allow it: one number nearly perfect, and the other very poor.",
        js_check="notFooled",
    ),
    "matrix": NumberExercise(
        task="Read F1 from TN 130, FP 10, FN 36, TP 24.",
        right=48 / 94,
        mistakes=[
            Mistake(
                "the plain mean",
                (24 / 34 + 24 / 60) / 2,
                "That is the plain mean of precision and recall. F1 lies nearer to the weaker one.",
            ),
            Mistake(
                "TP counted once",
                24 / 70,
                "You counted TP only once. How often does it appear, above and below the line?",
            ),
            Mistake("no 2 on top", 24 / 94, "That is half of F1. Check the numerator."),
            Mistake(
                "F1 multiplied",
                2 * (24 / 34) * 0.4 * (24 / 34 + 0.4),
                "You multiplied by precision plus recall. The formula divides by it.",
            ),
            Mistake("accuracy", 154 / 200, "That is the accuracy. F1 does not use the true negatives."),
            Mistake("precision", 24 / 34, "That is the precision. F1 counts the misses as well."),
            Mistake("recall", 24 / 60, "That is the recall. F1 counts the false alarms as well."),
        ],
        hint="Find TP, FP and FN in the table, and put them in the count formula.",
        lesson="Precision is 0.71 and recall 0.40, and F1 sits nearer to the lower.",
    ),
    "formula": FunctionExercise(
        task="Write F1 from precision and recall, 0 when both are 0.",
        right=f1_of,
        cases=[(0.5, 1.0), (0.7, 0.1), (0.02, 1.0), (0.9, 0.6)],
        edge_cases=[(0.0, 0.0), (0.5, 0.5)],
        random_cases=RandomCases(lambda random: (random.share(), random.share())),
        mistakes=[
            Mistake(
                "the plain mean",
                lambda p, r: (p + r) / 2,
                "That is the plain mean. F1 is the harmonic mean, which stays near the weaker number.",
            ),
            Mistake(
                "F1 multiplied",
                lambda p, r: 2 * p * r * (p + r),
                "You multiplied by precision plus recall. Look at where that sum sits in the formula.",
            ),
            Mistake("no 2", lambda p, r: p * r / (p + r), "That is half of F1. A model with both at 1 should score 1."),
            Mistake(
                "no brackets",
                lambda p, r: 2 * p * r / p + r,
                "Python divides before it adds. Put brackets around the denominator.",
            ),
            Mistake(
                "not turned back",
                lambda p, r: (1 / p + 1 / r) / 2,
                "You turned both numbers upside down and took their mean. There is one more step.",
            ),
            Mistake(
                "0/0 unhandled",
                lambda p, r: 2 * p * r / (p + r),
                "Your formula is right, but here its denominator is 0. Test for that before you divide.",
            ),
        ],
        hint="The numerator has a product in it, and the denominator is a sum.",
        lesson="It also copes with a model that catches nothing.",
    ),
    "service": NumberExercise(
        task="Choose the heart model's threshold by the F-beta that leans towards recall.",
        right=best_for(2),
        mistakes=[
            Mistake(
                "the wrong lean",
                best_for(0.5),
                "That is the best threshold for F0.5, which leans towards precision. Which way does the service lean?",
            ),
            Mistake(
                "a position",
                round(100 * best_for(2)),
                "That is a position in the list of thresholds, or a percentage. Give the threshold itself.",
            ),
            Mistake("F1", best_for(1), "That is the best threshold for F1, which does not lean either way."),
            Mistake(
                "beta squared twice",
                best_for(4),
                "That is the best threshold for a beta of 4. `fbeta` does the squaring for you.",
            ),
            Mistake(
                "the score",
                OUTCOMES[best_for(2)].fbeta(2),
                "That is the best F2 itself. At which threshold does it occur?",
            ),
            Mistake(
                "recall alone",
                0,
                "That flags everyone, which is best for recall alone. F-beta still counts the false alarms.",
            ),
        ],
        times_100=NOT_A_PERCENTAGE,
        hint="Work out F-beta at each threshold, and give the threshold where it is highest.",
        lesson="Leaning towards recall moves the threshold down from F1's choice, so that more people are called.",
    ),
    "improve": Question(
        "A model has a precision of 0.9 and a recall of 0.1. Which change raises its F1 the most?",
        [
            Option(
                "Precision up by 0.1, and recall the same",
                "F1 hardly moves, from 0.18 to 0.182. It is held down by the recall.",
            ),
            Option(
                "Recall up by 0.1, and precision down by 0.3",
                "The plain mean falls, but F1 goes from 0.18 to 0.30, because the weaker number has doubled.",
                right=True,
            ),
            Option(
                "Precision up by 0.05, and recall up by 0.05",
                "That helps, giving 0.26, but nearly all of the gain comes from the recall, which another option raises more.",
            ),
            Option(
                "None, as F1 weighs the two numbers equally",
                "It treats them alike, in that swapping them changes nothing. But it responds most to whichever is lower.",
            ),
        ],
    ),
    "costs": Question(
        "Every miss and every false alarm costs a factory the same amount. Which metric always picks the cheaper of two models tested on the same parts?",
        [
            Option(
                "F1",
                "F1 can prefer the model with more mistakes, as it preferred the bold one.",
            ),
            Option(
                "Balanced accuracy",
                "It makes the classes equal, so a mistake on the rarer class counts for more.",
            ),
            Option(
                "Plain accuracy",
                "With equal costs, the bill is the number of mistakes, and fewer mistakes means higher accuracy.",
                right=True,
            ),
            Option(
                "The mean of precision and recall",
                "It gives more than a half to flagging everything, however many mistakes that makes.",
            ),
        ],
    ),
    "more": Question(
        "A model makes some mistakes on a test set. You add 10,000 healthy people, and it rightly clears every one. What happens?",
        [
            Option("F1 and accuracy both go up", "Accuracy does, but look for TN in F1's formula."),
            Option(
                "F1 goes down and accuracy up",
                "The prevalence falls, but F1 would drop only if some of the newcomers were flagged.",
            ),
            Option("F1 and accuracy both stay put", "F1 does, but accuracy gains 10,000 right answers."),
            Option(
                "F1 stays put and accuracy goes up",
                "They are all true negatives, which accuracy counts and F1 does not.",
                right=True,
            ),
        ],
    ),
}
