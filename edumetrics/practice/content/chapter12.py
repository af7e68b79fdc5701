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
    if (total := counts.total_cost(fp_cost=10, fn_cost=1)) <= BUDGET:
        return None
    move = "Raise" if values["threshold"] < MAILS.cheapest_threshold(fp_cost=10, fn_cost=1) else "Lower"
    return f"The total cost is 10 × {counts.fp:,} + {counts.fn:,} = {total:,.0f}. {move} the threshold."


ITEMS = {
    "confidence": Guess(
        f"Tomas's better filter has an AUC of {MAILS.auc:.2f}. Now suppose that he saves the wrong column. This column shows how sure the filter is. Its value is high when the filter is sure that an email is spam, and also when the filter is sure that an email is good. He uses this column as the score. In 100 pairs of one spam email and one good email, how many times does the spam have the higher score?",
        round(100 * CONFIDENCE.auc),
        100,
        "That is worse than random guessing. The filter is also very sure about most good emails. So a high value in this column does not mean spam.",
    ),
    "bill": Goal(
        f"A false positive (a good email that is blocked) costs 10. A false negative (a spam email that is delivered) costs 1. Find a threshold with a total cost of {BUDGET:,} or less.",
        lab("threshold", MAILS, show=["cases", "matrix"]),
        goal_shortfall,
        {"threshold": 0.9},
        "You tuned this threshold on these same emails. So the cost on new emails will probably be a little higher.",
    ),
    "saving": NumberExercise(
        task="Find the share of the cost that a model saves, when it costs 520 and the baselines cost 2,000 and 950.",
        right=430 / 950,
        mistakes=[
            Mistake(
                "the dearer baseline",
                1480 / 2000,
                "You compared the model with “always predict negative”, which is the more accurate baseline. Does it also have the lower cost?",
            ),
            Mistake(
                "the share still paid",
                520 / 950,
                "That is the share of the cost that remains. What share is saved?",
            ),
            Mistake(
                "out of the model's bill",
                430 / 520,
                "You divided the saving by the model's cost. Divide it by the baseline's cost.",
            ),
            Mistake(
                "an amount for a share",
                430,
                "That is the amount that is saved. What share of the baseline's cost is it?",
            ),
        ],
        hint="Find the baseline with the lower cost. Subtract the model's cost from it, and divide by the baseline's cost.",
        lesson="The model is less accurate than always predicting negative. But it nearly halves the cost of the best baseline.",
    ),
    "baseline": FunctionExercise(
        task="Write the expected cost of the better baseline.",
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
                "You exchanged the two costs. If you flag no one, which kind of error do you make?",
            ),
            Mistake(
                "always no alone",
                lambda a, fp, fn: np.mean(a) * fn,
                "That is the cost of flagging no one. Here the other baseline has a lower cost.",
            ),
            Mistake(
                "always yes alone",
                lambda a, fp, fn: np.mean(~a) * fp,
                "That is the cost of flagging everyone. Here the other baseline has a lower cost.",
            ),
            Mistake(
                "the dearer",
                lambda a, fp, fn: max(np.mean(a) * fn, np.mean(~a) * fp),
                "That is the baseline with the higher cost. Return the lower cost.",
            ),
            Mistake(
                "a total",
                lambda a, fp, fn: cost_to_beat(a, fp, fn) * len(a),
                "That is the total cost. Divide it by the number of cases.",
            ),
        ],
        times_100=NOT_A_PERCENTAGE,
        hint="Compute the total cost of each baseline, and divide by the number of cases. Return the smaller result.",
        lesson="A model is useful only if its expected cost is lower than this.",
    ),
    "old": NumberExercise(
        task="Find the old filter's cost per email, when a false positive costs 10 and a false negative costs 1.",
        right=OLD.expected_cost(fp_cost=10, fn_cost=1),
        mistakes=[
            Mistake(
                "the prices swapped",
                OLD.expected_cost(fp_cost=1, fn_cost=10),
                "You used a cost of 10 for a delivered spam email. Which error is worse for Tomas's colleagues?",
            ),
            Mistake(
                "equal prices", OLD.error_rate, "That is the error rate, which gives both kinds of error a cost of 1."
            ),
            Mistake(
                "a total",
                OLD.total_cost(fp_cost=10, fn_cost=1),
                "That is the total cost for all the emails. What is the cost per email?",
            ),
            Mistake(
                "the false alarms alone",
                OLD.expected_cost(fp_cost=10, fn_cost=0),
                "You counted only the false positives. The false negatives have a cost too.",
            ),
        ],
        times_100=NOT_A_PERCENTAGE,
        hint="Multiply the count of each kind of error by its cost. Add the two results, and divide by the number of emails.",
        lesson=f"Having no filter costs {OLD.prevalence:.2f} per email.",
    ),
    "perfect": Question(
        "You build your first model to predict which customers will leave a company. Its AUC is 0.9998, on 50,000 test cases. What is the best next step?",
        [
            Option(
                "Compute a confidence interval for the AUC",
                "With so many cases, the interval will be very narrow. It measures only sampling variation, and cannot show a problem in the data.",
            ),
            Option(
                "Check when each feature was recorded",
                "People are not so easy to predict, so suspect data leakage. For example, the date of a customer's final payment is known only after they have left.",
                right=True,
            ),
            Option(
                "Recalibrate the model, as it is overconfident",
                "The AUC depends only on the order of the scores. It tells you nothing about calibration.",
            ),
            Option(
                "Collect more test cases in the same way",
                "If a feature contains the answer, it will contain the answer for the new cases too.",
            ),
        ],
    ),
    "gaps": Question(
        "A model gave no score for 200 of 1,000 X-rays, because those images were unclear. You leave out those rows, and measure a recall of 0.95. What does this number estimate?",
        [
            Option(
                "The recall on clear X-rays only",
                "Those are the cases that you measured. Say this in your report, and say what will happen to the unclear X-rays.",
                right=True,
            ),
            Option(
                "The recall on all kinds of X-ray",
                "The model flags none of the unclear X-rays. Any sick people among them are false negatives that you did not count.",
            ),
            Option(
                "The lowest that the recall could be",
                "None of the missing rows was flagged. So including them can only add false negatives, which lowers the recall.",
            ),
            Option(
                "Nothing, because many rows are missing",
                "The 800 remaining rows do give real information, but only about clear X-rays.",
            ),
        ],
    ),
    "sentence": Question(
        "You have only one file. On it, you tried five models with every threshold. The best model and threshold cost 0.20 per case. What should you tell your manager to expect?",
        [
            Option(
                "0.20, because no model was trained on the file",
                "You used the file to choose the model and the threshold. The best of many results is partly due to chance.",
            ),
            Option(
                "0.20, together with its confidence interval",
                "A confidence interval includes sampling variation. It does not correct for choosing the best of many results.",
            ),
            Option(
                "Less than 0.20, when there are more cases",
                "More cases would help you to choose a better threshold. But 0.20 is too optimistic, so expect a fair estimate to be higher.",
            ),
            Option(
                "Probably more than 0.20, so we need a new test",
                "The result is too optimistic, by an unknown amount. Choose the model and the threshold again on half of the file, and measure on the other half. Or collect new cases.",
                right=True,
            ),
        ],
    ),
}
