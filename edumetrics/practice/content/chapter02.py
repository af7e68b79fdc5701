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
    totals = {
        "sick": (fn + tp, 20),
        "flagged": (fp + tp, 30),
        "mistakes": (fp + fn, 16),
        "people": (tn + fp + fn + tp, 100),
    }
    return (
        " ".join(f"{name.capitalize()}: {have}, not {want}." for name, (have, want) in totals.items() if have != want)
        or None
    )


ITEMS = {
    "clinic": Guess(
        f"Of the {USUAL.total} tumours, {USUAL.tp + USUAL.fn} are cancers and {USUAL.tn + USUAL.fp} are benign, or harmless. "
        f"How many of the model's {USUAL.fp + USUAL.fn} mistakes are missed cancers?",
        USUAL.fn,
        USUAL.fp + USUAL.fn,
        "Mistakes need not be shared out as the cases are, and the total cannot tell you how they split.",
    ),
    "lost-table": Goal(
        "A report has lost its table. The text says that of 100 people, 20 were sick and 30 were flagged, and that there were 16 mistakes. Rebuild the matrix.",
        lab("counts"),
        goal_shortfall,
        {"tn": 67, "fp": 13, "fn": 3, "tp": 17},
        "Only one matrix fits. Ten more flags than sick people means ten more false alarms than misses.",
        js_check="unlikeTheReport",
    ),
    "spam-report": NumberExercise(
        task="Find the false negatives in a matrix with the prediction in the rows.",
        right=14,
        places=0,
        mistakes=[
            Mistake(
                "FP for FN",
                5,
                "Those are good mails that were blocked: the filter said positive, so they are false positives. What does it do when it says negative?",
            ),
            Mistake(
                "TN for FN",
                119,
                "The filter did say negative about those, but it was right. You want the ones where that was false.",
            ),
            Mistake(
                "all predicted negatives",
                133,
                "That is every mail that the filter called negative. Only some of those calls were false.",
            ),
            Mistake(
                "all mistakes", 19, "That is both kinds of mistake together. In which kind did the filter say negative?"
            ),
        ],
        hint="The answer is one cell of the table. Read the row and column headings first.",
        lesson="A false negative is an actual positive: here, spam that got through.",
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
                "Your matrix is transposed, so FP and FN have swapped places. Do the rows hold what is actual, or what was predicted?",
            ),
            Mistake(
                "positive first",
                lambda a, p: matrix_of(~a, ~p),
                "You put the positive class first. Which class has the first row and column in this course?",
            ),
            Mistake(
                "the medical layout",
                lambda a, p: matrix_of(~p, ~a),
                "You have TP and TN in each other's places, as medical books do. Which cell is at the top left in this course?",
            ),
            Mistake(
                "columns swapped",
                lambda a, p: matrix_of(a, ~p),
                "Your columns are swapped. Do the flagged cases go on the left or the right?",
            ),
            Mistake(
                "one flat list",
                lambda a, p: np.ravel(matrix_of(a, p)),
                "The counts are right, but they are in one list. Make a list for each row, and put those in a list.",
            ),
        ],
        hint="Each cell counts the cases where two things hold, such as `~actual & predicted`.",
        lesson="That is what scikit-learn's `confusion_matrix` returns.",
    ),
    "price": NumberExercise(
        task="Find the extra false alarms for each extra cancer caught, from threshold 0.5 to 0.1.",
        right=EXTRA_ALARMS / EXTRA_CATCHES,
        places=1,
        mistakes=[
            Mistake(
                "upside down",
                EXTRA_CATCHES / EXTRA_ALARMS,
                "That is extra cancers for each extra false alarm. Which count belongs on top?",
            ),
            Mistake(
                "totals, not changes",
                LOWERED.fp / LOWERED.tp,
                "You divided the totals at 0.1. Most of those cancers were already caught at 0.5, so count only what changes.",
            ),
            Mistake(
                "all the false alarms",
                LOWERED.fp / EXTRA_CATCHES,
                "You counted every false alarm at 0.1, including those that 0.5 already raised.",
            ),
            Mistake(
                "not divided", EXTRA_ALARMS, "That is all the extra false alarms. How many extra cancers did they buy?"
            ),
            Mistake(
                "the wrong sign",
                -EXTRA_ALARMS / EXTRA_CATCHES,
                "One of your differences runs backwards. Misses fall as catches rise, so check what you subtract from what.",
            ),
        ],
        hint="Compare `tumours.at(0.1)` with `tumours.at(0.5)`. How much do FP and TP each grow?",
        lesson="That is under ten, so the doctor lowers the threshold.",
    ),
    "smoke": Question(
        "A smoke alarm treats fire as the positive class. It stays silent while a pan burns. What is that?",
        [
            Option(
                "A false positive",
                "There is a real positive here, but the second word is what the alarm said, and by staying silent it said negative.",
            ),
            Option("A false negative", "The alarm said negative, and that was false.", right=True),
            Option("A true negative", "The alarm did say negative, but “true” would mean that it was right."),
            Option("A true positive", "There truly is a fire, but “positive” would mean that the alarm went off."),
        ],
    ),
    "lower": Question(
        "You keep the same cases and scores, and lower the threshold. Which of these must stay the same?",
        [
            Option("TP + FP", "That is the number flagged, a column, and a lower threshold can flag more."),
            Option("FP + FN", "Misses can fall and false alarms rise, but nothing makes them do so by equal amounts."),
            Option(
                "TP + TN", "That is the number right. It gains with each new catch and loses with each new false alarm."
            ),
            Option("TP + FN", "That is the number of actual positives, a row. Cases only move sideways.", right=True),
        ],
    ),
    "rename": Question(
        "With spam as the positive class, a filter has 5 false positives and 14 false negatives. A colleague counts the same results with good mail as the positive class. How many false positives does she get?",
        [
            Option(
                "14, the spam that was delivered",
                "For her, delivering a mail is saying positive. For those 14 it was false.",
                right=True,
            ),
            Option(
                "5, the good mail that was blocked",
                "Those are still mistakes, but for her, blocking a mail is saying negative.",
            ),
            Option(
                "19, since both kinds now count",
                "There are still two kinds of mistake, 19 in all. They only swap names.",
            ),
        ],
    ),
}
