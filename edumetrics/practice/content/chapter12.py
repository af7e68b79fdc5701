"""Practice for 12, on the learner's own model."""

import numpy as np

from edumetrics import Scores, datasets
from edumetrics._types import Booleans
from edumetrics.practice.exercises import NOT_A_PERCENTAGE, Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

SPAM = datasets.spam()
MAILS, OLD = SPAM.scores("logistic"), SPAM.scores("tree").at(0.5)
CONFIDENCE = Scores(MAILS.actual, np.maximum(MAILS.values, 1 - MAILS.values))
BUDGET = 1050


def cost_to_beat(actual: Booleans, fp_cost: float, fn_cost: float) -> float:
    return float(min(np.mean(actual) * fn_cost, np.mean(~actual) * fp_cost))


def goal_shortfall(values: Values) -> str | None:
    counts = MAILS.at(values["threshold"])
    bill = counts.total_cost(fp_cost=10, fn_cost=1)
    return f"The bill is 10 × {counts.fp:,} + {counts.fn:,} = {bill:,.0f}." if bill > BUDGET else None


ITEMS = {
    "confidence": Guess(
        f"Tomas's better filter has an AUC of {MAILS.auc:.2f}. Suppose that his software had saved how sure the filter was of each verdict, "
        "spam or good, and that he had used that column as the score. Out of 100 pairs of one spam and one good mail, in how many would the spam rank higher?",
        round(100 * CONFIDENCE.auc),
        100,
        "That is worse than tossing a coin. The filter is very sure about most good mail too, so being sure says little about being spam.",
    ),
    "bill": Goal(
        f"A blocked good mail costs 10, and a delivered spam mail costs 1. Get the bill for all the mails down to {BUDGET:,} or less.",
        lab("threshold", MAILS, show=["cases", "matrix"]),
        goal_shortfall,
        {"threshold": 0.9},
        "You found it by trying thresholds on these very mails, so the bill for new mail is likely to be a little higher.",
    ),
    "saving": NumberExercise(
        task="Find the share saved by a model that costs 520, beside baselines of 2,000 and 950.",
        right=430 / 950,
        mistakes=[
            Mistake(
                "the dearer baseline",
                1480 / 2000,
                "That is the saving over always saying no, which is the more accurate baseline. Is it the cheaper one?",
            ),
            Mistake(
                "the share still paid",
                520 / 950,
                "That is the share of the bill that is still paid. How much of it has gone?",
            ),
            Mistake(
                "out of the model's bill",
                430 / 520,
                "You divided the saving by the model's own bill. It is a share of what the factory would otherwise pay.",
            ),
            Mistake(
                "an amount for a share", 430, "That is the saving itself. What share of the baseline's bill is it?"
            ),
        ],
        hint="Find the cheaper baseline, take the model's bill from it, and divide by the baseline's bill.",
        lesson="The model is less accurate than always saying no, and still nearly halves the best bill that the factory could get without it.",
    ),
    "baseline": FunctionExercise(
        task="Write the expected cost of the cheaper baseline.",
        right=cost_to_beat,
        cases=[
            ([True, False, False], 10, 2),
            ([True, False, False, False], 1, 7),
            ([True, True, True, False, False], 3, 8),
        ],
        random_cases=RandomCases(lambda random: (random.flags(), random.price(), random.price())),
        mistakes=[
            Mistake(
                "the prices swapped",
                lambda a, fp, fn: cost_to_beat(a, fn, fp),
                "The prices are the wrong way round. Which mistake does flagging no one make?",
            ),
            Mistake(
                "always no alone",
                lambda a, fp, fn: np.mean(a) * fn,
                "That is the cost of flagging no one. Here the other baseline is cheaper.",
            ),
            Mistake(
                "always yes alone",
                lambda a, fp, fn: np.mean(~a) * fp,
                "That is the cost of flagging everyone. Here the other baseline is cheaper.",
            ),
            Mistake(
                "the dearer",
                lambda a, fp, fn: max(np.mean(a) * fn, np.mean(~a) * fp),
                "That is the dearer baseline, which nobody would use.",
            ),
            Mistake(
                "a total",
                lambda a, fp, fn: cost_to_beat(a, fp, fn) * len(a),
                "That is the total cost. Share it among the cases.",
            ),
        ],
        times_100=NOT_A_PERCENTAGE,
        hint="Work out what each baseline pays for its mistakes, divide by the number of cases, and keep the smaller.",
        lesson="A model that cannot beat this figure is not worth switching on.",
    ),
    "old": NumberExercise(
        task="Find the old filter's cost per mail, with a false alarm at 10 and a miss at 1.",
        right=OLD.expected_cost(fp_cost=10, fn_cost=1),
        mistakes=[
            Mistake(
                "the prices swapped",
                OLD.expected_cost(fp_cost=1, fn_cost=10),
                "That charges 10 for a delivered spam mail. Which mistake do Tomas's colleagues mind more?",
            ),
            Mistake("equal prices", OLD.error_rate, "That is the error rate, which charges 1 for either mistake."),
            Mistake(
                "a total",
                OLD.total_cost(fp_cost=10, fn_cost=1),
                "That is the bill for all the mails. What is it for one?",
            ),
            Mistake(
                "the false alarms alone",
                OLD.expected_cost(fp_cost=10, fn_cost=0),
                "That counts the blocked good mails only. The spam that gets through has a price too.",
            ),
        ],
        times_100=NOT_A_PERCENTAGE,
        hint="Multiply each kind of mistake by its price, add the two, and divide by the number of mails.",
        lesson=f"Having no filter costs {OLD.prevalence:.2f} per mail.",
    ),
    "perfect": Question(
        "Your first model for predicting which customers will leave has an AUC of 0.9998, on 50,000 test cases. What is the best next step?",
        [
            Option(
                "Work out an interval, to rule out luck",
                "With so many cases the interval will be tiny. It measures luck, and cannot see a flaw in how the file was made.",
            ),
            Option(
                "Look at when each feature was recorded",
                "People are not that predictable. A feature such as the date of the final bill would be known only after they had left.",
                right=True,
            ),
            Option(
                "Recalibrate, as the model is overconfident",
                "AUC looks only at the order of the scores, so confidence has nothing to do with it.",
            ),
            Option(
                "Collect more test cases in the same way",
                "If the answer has leaked into the features, it will leak into the new cases too.",
            ),
        ],
    ),
    "gaps": Question(
        "A model gave no score for 200 of 1,000 X-rays, because they were blurred. You drop those rows, and find a recall of 0.95. What is that an estimate of?",
        [
            Option(
                "Its recall on X-rays that are sharp",
                "Those are the cases that were measured. Say so, and say what will be done with the blurred ones.",
                right=True,
            ),
            Option(
                "Its recall on X-rays of every kind",
                "The model flags none of the blurred ones, and any sick people among them have gone uncounted.",
            ),
            Option(
                "The least that its recall could be",
                "Putting the rows back can only add misses, since none of them was flagged.",
            ),
            Option(
                "Nothing, with a fifth of the rows gone",
                "The 800 that remain are real evidence, about cases like themselves.",
            ),
        ],
    ),
    "sentence": Question(
        "You tried five models at every threshold on your only file. The best pair costs 0.20 per case there. Which of these may you tell your manager?",
        [
            Option(
                "0.20, as no model was trained on the file",
                "The choice was trained on it. The winner of many tries is partly lucky.",
            ),
            Option(
                "0.20, provided that you give its interval",
                "An interval allows for the luck of the cases, and not for having picked the best of many results.",
            ),
            Option(
                "Perhaps under 0.20, given more cases",
                "More cases would choose a better threshold, but they would also take away the luck that you picked. Expect the figure to rise.",
            ),
            Option(
                "Probably more than 0.20, until retested",
                "The figure is flattered by an unknown amount. Choose again on half of the file and measure on the other half, or get fresh cases.",
                right=True,
            ),
        ],
    ),
}
