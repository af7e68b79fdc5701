"""Practice for 02, on the confusion matrix."""

import numpy as np

from edumetrics import datasets
from edumetrics._types import Booleans
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

TUMOURS = datasets.cancer().scores("logistic")
USUAL, LOWERED = TUMOURS.at(0.5), TUMOURS.at(0.1)
EXTRA_ALARMS, EXTRA_CATCHES = LOWERED.fp - USUAL.fp, LOWERED.tp - USUAL.tp


def matrix_of(actual: Booleans, predicted: Booleans) -> list[list[int]]:
    return [[int(np.sum(row & column)) for column in (~predicted, predicted)] for row in (~actual, actual)]


def goal_shortfall(values: Values) -> str | None:
    tn, fp, fn, tp = values.values()
    sick, flagged, errors, people = fn + tp, fp + tp, fp + fn, tn + fp + fn + tp
    if sick != 20:
        return f"The number of sick people is {sick}, not 20. {'Raise FN' if sick < 20 else 'Lower FN' if fn else 'Lower TP'}."
    if flagged != 30:
        return f"The number of flagged people is {flagged}, not 30. {'Raise' if flagged < 30 else 'Lower'} FP."
    if errors != 16:
        return f"The number of errors is {errors}, not 16. {'Lower' if errors < 16 else 'Raise'} TP, and then correct FN and FP."
    if people != 100:
        return f"The number of people is {people}, not 100. {'Raise' if people < 100 else 'Lower'} TN."
    return None


ITEMS = {
    "clinic": Guess(
        f"Of the {USUAL.total} tumours, {USUAL.tp + USUAL.fn} are cancers and {USUAL.tn + USUAL.fp} are benign (harmless). The model made {USUAL.fp + USUAL.fn} errors. How many of these errors are cancers that it called harmless?",
        USUAL.fn,
        USUAL.fp + USUAL.fn,
        "The larger class does not always have more of the errors. The total number of errors cannot tell you how many there are of each kind.",
    ),
    "lost-table": Goal(
        "A report has no table, but its text gives four facts. There were 100 people, 20 were sick, 30 were predicted positive, and there were 16 errors. Use the sliders to build the confusion matrix. Start with TP + FN = 20 and TP + FP = 30.",
        lab("counts"),
        goal_shortfall,
        {"tn": 67, "fp": 13, "fn": 3, "tp": 17},
        "Only one matrix fits these facts. There are ten more predicted positives than actual positives. Both totals include TP, so there must be ten more false positives than false negatives.",
        js_check="unlikeTheReport",
    ),
    "spam-report": NumberExercise(
        task="Find the false negatives in a matrix that has the predicted class in the rows.",
        right=14,
        places=0,
        mistakes=[
            Mistake(
                "FP for FN",
                5,
                "Those are good emails that were blocked. The filter predicted positive, so they are false positives. What does the filter do when it predicts negative?",
            ),
            Mistake(
                "TN for FN",
                119,
                "For those emails, the filter predicted negative and was right. So they are true negatives. Which cell holds the wrong negative predictions?",
            ),
            Mistake(
                "all predicted negatives",
                133,
                "That is the number of all predicted negatives. Only some of those predictions were false.",
            ),
            Mistake(
                "all mistakes",
                19,
                "That is both kinds of error together. In which kind of error did the filter predict negative?",
            ),
        ],
        hint="The answer is one cell of the table. Read the row and column headings first.",
        lesson="A false negative is an actual positive. Here it is a spam email that was delivered.",
    ),
    "build": FunctionExercise(
        task="Build the confusion matrix from two arrays of booleans.",
        right=matrix_of,
        cases=[
            ([True], [False]),
            ([False, False, True], [False, False, True]),
            ([True] * 3 + [False] * 7, [True, False, False, True, True, True] + [False] * 4),
            ([False, True, True, False, True, True], [True, True, True, True, False, True]),
        ],
        random_cases=RandomCases(lambda random: (random.flags(), random.flags())),
        mistakes=[
            Mistake(
                "transposed",
                lambda a, p: matrix_of(p, a),
                "Your matrix is transposed, so FP and FN are exchanged. Should the rows hold the actual class or the predicted class?",
            ),
            Mistake(
                "positive first",
                lambda a, p: matrix_of(~a, ~p),
                "You put the positive class first. Which class has the first row and the first column in this course?",
            ),
            Mistake(
                "the medical layout",
                lambda a, p: matrix_of(~p, ~a),
                "TP and TN are exchanged, as in many medical books. Which cell is at the top left in this course?",
            ),
            Mistake(
                "columns swapped",
                lambda a, p: matrix_of(a, ~p),
                "Your two columns are exchanged. Do the predicted positives go on the left or on the right?",
            ),
            Mistake(
                "one flat list",
                lambda a, p: np.ravel(matrix_of(a, p)),
                "The counts are right, but they are all in one list. Make a list for each row, and put the two rows in another list.",
            ),
        ],
        hint="Each cell counts the cases that meet two conditions, such as `~actual & predicted`.",
        lesson="scikit-learn's `confusion_matrix` uses the same layout.",
    ),
    "price": NumberExercise(
        task="Find the extra false positives for each extra true positive, when the threshold falls from 0.5 to 0.1.",
        right=EXTRA_ALARMS / EXTRA_CATCHES,
        places=1,
        mistakes=[
            Mistake(
                "upside down",
                EXTRA_CATCHES / EXTRA_ALARMS,
                "That is the number of extra cancers found for each extra false positive. Which count should be divided by which?",
            ),
            Mistake(
                "totals, not changes",
                LOWERED.fp / LOWERED.tp,
                "You divided the total counts at 0.1. Most of those cancers were already found at 0.5. Use only the changes in the counts.",
            ),
            Mistake(
                "all the false alarms",
                LOWERED.fp / EXTRA_CATCHES,
                "You counted all the false positives at 0.1. Some of them were already false positives at 0.5.",
            ),
            Mistake(
                "not divided",
                EXTRA_ALARMS,
                "That is the number of extra false positives. Divide it by the number of extra cancers found.",
            ),
            Mistake(
                "the wrong sign",
                -EXTRA_ALARMS / EXTRA_CATCHES,
                "Your answer is negative, so one subtraction is in the wrong order. When the threshold falls, TP and FP rise, and FN falls.",
            ),
        ],
        hint="Compare `tumours.at(0.1)` with `tumours.at(0.5)`. How much does FP grow? How much does TP grow?",
        lesson="That is less than ten, so the doctor prefers 0.1 to 0.5.",
    ),
    "smoke": Question(
        "For a smoke alarm, fire is the positive class. There is a fire in the kitchen, but the alarm stays silent. What is this outcome called?",
        [
            Option(
                "A false positive (type I error)",
                "The actual class is positive. But the second word of the name is the prediction, and a silent alarm predicts negative.",
            ),
            Option(
                "A false negative (type II error)",
                "The alarm predicted negative, and that prediction was false.",
                right=True,
            ),
            Option(
                "A true negative (no error)",
                "The alarm did predict negative. But “true” would mean that this prediction was right.",
            ),
            Option(
                "A true positive (no error)", "There really is a fire. But “positive” would mean that the alarm rang."
            ),
        ],
    ),
    "lower": Question(
        "You keep the same cases and scores, and lower the threshold. Which of these must stay the same?",
        [
            Option(
                "TP + FP",
                "That is the number of predicted positives, a column total. A lower threshold can increase it.",
            ),
            Option(
                "FP + FN",
                "That is the number of errors. FN can fall and FP can rise, but not necessarily by the same amount.",
            ),
            Option(
                "TP + TN",
                "That is the number of correct predictions. TP can rise and TN can fall, but not necessarily by the same amount.",
            ),
            Option(
                "TP + FN",
                "That is the number of actual positives, a row total. A threshold can only move cases between the columns.",
                right=True,
            ),
        ],
    ),
    "rename": Question(
        "With spam as the positive class, a filter has 5 false positives and 14 false negatives. A colleague uses the same results, but she makes good email the positive class. How many false positives does she count?",
        [
            Option(
                "14: the spam that was delivered",
                "For her, delivering an email is a positive prediction. For these 14 emails, that prediction was false.",
                right=True,
            ),
            Option(
                "5: the good emails that were blocked",
                "These are still errors. But for her, blocking an email is a negative prediction, so they are false negatives.",
            ),
            Option(
                "19: both kinds of error together",
                "There are still two kinds of error, and 19 errors in total. The two kinds only exchange their names.",
            ),
        ],
    ),
}
