"""Practice for 08, on costs and thresholds."""

import numpy as np

from edumetrics import datasets
from edumetrics._types import Booleans, Floats
from edumetrics.datasets.simulations import tuning_costs
from edumetrics.practice.exercises import NOT_A_PERCENTAGE, Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

ADULTS, SPAM = datasets.heart().scores(part="validation"), datasets.spam()
FORECAST, REAL = tuning_costs(ADULTS, 100)
MODELS = ("logistic", "knn", "tree", "naive_bayes")


def caught(fp_cost: float, fn_cost: float) -> float:
    return ADULTS.at(ADULTS.cheapest_threshold(fp_cost, fn_cost)).tp


DOCTORS_PRICE = min(price for price in range(5, 501, 5) if caught(10, price) >= 200)


def goal_shortfall(values: Values) -> str | None:
    if values["fp_cost"] != 10:
        return "Set the cost of a false positive to £10. Change only the cost of a false negative."
    if (patients := caught(**values)) < 200:
        return f"With that cost, the best threshold finds only {patients}. Raise the cost of a false negative."
    if values["fn_cost"] > DOCTORS_PRICE:
        return (
            f"That finds {patients} patients, but a lower cost also finds enough. Lower the cost of a false negative."
        )
    return None


def cost_at(actual: Booleans, scores: Floats, threshold: float, fp_cost: float, fn_cost: float) -> float:
    flagged = scores >= threshold
    return float(np.mean((flagged & ~actual) * fp_cost + (~flagged & actual) * fn_cost))


def choose_a_filter(price: int) -> NumberExercise:
    def bill(model: str, chosen_on: str, reported_on: str) -> float:
        threshold = SPAM.scores(model, part=chosen_on).cheapest_threshold(fp_cost=price, fn_cost=1)
        return SPAM.scores(model, part=reported_on).at(threshold).total_cost(fp_cost=price, fn_cost=1)

    best = min(MODELS, key=lambda model: bill(model, "validation", "validation"))
    right = bill(best, "validation", "test")
    mistakes = [
        Mistake(
            "reported on validation",
            bill(best, "validation", "validation"),
            "That is the cost on the validation set, which you used to make the choice. Which set should you report on?",
        ),
        Mistake(
            "threshold chosen on test",
            bill(best, "test", "test"),
            "That is the right model, but you tuned its threshold on the test set. Use the threshold that you found on the validation set.",
        ),
        Mistake(
            "all chosen on test",
            min(bill(model, "test", "test") for model in MODELS),
            "You tuned the threshold on the test set, so this cost is too optimistic.",
        ),
        Mistake(
            "model chosen on test",
            min(bill(model, "validation", "test") for model in MODELS),
            "That is the lowest of the four test results, so you used the test set to choose the model. Which set is for making choices?",
        ),
        Mistake(
            "one model only",
            bill("logistic", "validation", "test"),
            "That is a fair result for logistic regression. But is it the best of the four models?",
        ),
    ]
    return NumberExercise(
        task=f"Choose a spam model and threshold when a false positive costs {price} and a false negative costs 1. Report the total cost.",
        right=right,
        places=0,
        mistakes=[mistake for mistake in mistakes if mistake.gives != right],
        hint="Here a false positive is a good email that is blocked. Choose the model and its threshold before you use the test set. Give the total cost in cents.",
        lesson="You made both choices on the validation set, so the test result is a fair estimate.",
    )


ITEMS = {
    "clinics": Guess(
        "A hundred clinics use this model. Each clinic takes 100 of its own records, which the model was not trained on. It finds the threshold with the lowest cost on those records, and it expects the same cost per adult in future. Then new adults arrive, from the same population. How many of the clinics pay more per adult than they expected?",
        int(np.sum(REAL > FORECAST)),
        100,
        "If the estimates were only affected by chance, about half of the clinics would pay more. So there is another cause, which this chapter will explain.",
    ),
    "doctor": Goal(
        "The doctor wants to find at least 200 of the 222 patients. Keep the cost of a false positive at £10. Find the lowest cost of a false negative for which the best threshold does this.",
        lab("costs", ADULTS),
        goal_shortfall,
        {"fn_cost": DOCTORS_PRICE},
        f"The answer is £{DOCTORS_PRICE:g}, which is a cost ratio of {DOCTORS_PRICE / 10:g}. Anyone who chooses a threshold is also choosing a cost ratio, even if they do not say so.",
    ),
    "factory": NumberExercise(
        task="Find the expected cost of 40 false positives at £4 and 6 false negatives at £50, among 500 parts.",
        right=460 / 500,
        mistakes=[
            Mistake("the total", 460, "That is the total cost. What is the cost per part?"),
            Mistake("prices swapped", 2024 / 500, "You exchanged the two costs. Which parts cost £50 each?"),
            Mistake("per mistake", 460 / 46, "You divided by the number of errors. Divide by the number of all parts."),
            Mistake(
                "every scrapped part",
                (74 * 4 + 300) / 500,
                "You counted a cost for every part that was thrown away. Throwing away a cracked part is not an error.",
            ),
            Mistake("no prices", 46 / 500, "That is the error rate. Multiply each kind of error by its cost."),
        ],
        times_100="That is 100 times too large. Give the cost in pounds.",
        hint="Find the good parts that were thrown away, and the cracked parts that were sold.",
        lesson="The six false negatives cost nearly twice as much as the forty false positives.",
    ),
    "expected": FunctionExercise(
        task="Write the expected cost from the scores, a threshold and the two costs.",
        right=cost_at,
        cases=[
            ([True, False, False, True], [0.2, 0.7, 0.6, 0.9], 0.5, 1, 5),
            ([False, True, True, False, True, False, False], [0.1, 0.2, 0.8, 0.4, 0.25, 0.05, 0.15], 0.3, 3, 20),
            ([True, False, False], [0.6, 0.7, 0.1], 0.9, 10, 2),
        ],
        edge_cases=[([True, False, False], [0.4, 0.6, 0.1], 0.4, 2, 7), ([False, True], [0.3, 0.8], 0.3, 4, 9)],
        random_cases=RandomCases(
            lambda random: (random.flags(), random.shares(), random.share(), random.price(), random.price())
        ),
        mistakes=[
            Mistake(
                "the total",
                lambda actual, *rest: cost_at(actual, *rest) * len(actual),
                "That is the total cost. What is the cost per case?",
            ),
            Mistake(
                "prices swapped",
                lambda actual, scores, threshold, fp, fn: cost_at(actual, scores, threshold, fn, fp),
                "You exchanged the two costs. Is a false positive a flagged negative, or a positive that is not flagged?",
            ),
            Mistake(
                "every alarm charged",
                lambda actual, scores, threshold, fp, fn: np.mean(np.where(scores >= threshold, fp, actual * fn)),
                "You counted a cost for every predicted positive. Which of them are errors?",
            ),
            Mistake(
                "rates for counts",
                lambda actual, scores, threshold, fp, fn: (
                    np.mean(scores[~actual] >= threshold) * fp + np.mean(scores[actual] < threshold) * fn
                ),
                "You divided each kind of error by the size of its own class. Divide the total cost by the number of all cases.",
            ),
            Mistake(
                "strictly above",
                lambda actual, scores, threshold, fp, fn: cost_at(actual, scores, threshold + 1e-9, fp, fn),
                "One score is exactly equal to the threshold. Is that case predicted positive?",
            ),
        ],
        times_100=NOT_A_PERCENTAGE,
        hint="Count the false positives and the false negatives, and multiply each count by its cost.",
        lesson="To tune the threshold, call this function with each score as the threshold, and keep the threshold with the lowest cost.",
    ),
    "choose": choose_a_filter(12),
    "prices": Question(
        "A false positive costs £10, and a false negative costs £200. You have found the best threshold. For which new costs will this threshold certainly still be the best, on the same cases?",
        [
            Option(
                "£110 and £300",
                "The difference is still £190, but the cost ratio has fallen from 20 to less than 3.",
            ),
            Option(
                "£20 and £100",
                "Both changes make false negatives less important. The cost ratio falls from 20 to 5.",
            ),
            Option(
                "£3 and £60",
                "The cost ratio is still 20. The expected cost at every threshold is multiplied by the same number, so the best threshold does not change.",
                right=True,
            ),
            Option(
                "£10 and £400",
                "The cost ratio is now 40, so a lower threshold may be better.",
            ),
        ],
    ),
    "homework": Question(
        "Sam trains a model on January's cases. He tries 500 thresholds on February's cases, and keeps the best one. All the months are similar. Which number should he report as the expected cost for April?",
        [
            Option(
                "The cost on new cases, from March",
                "March was not used to train the model or to tune the threshold. So it is a fair test set.",
                right=True,
            ),
            Option(
                "The cost on the cases from February",
                "The model was not trained on February, but the threshold was tuned on it. So this cost is too optimistic.",
            ),
            Option(
                "The cost on all three months together",
                "This sample is larger. But two of its months were used for training or tuning, so the cost is too optimistic.",
            ),
            Option(
                "The cost on the cases from January",
                "The model was trained on January, so it does better there than on new cases.",
            ),
        ],
    ),
    "halved": Question(
        "A model's scores are correct probabilities, and the formula gives a threshold of 0.2. Then a software bug divides every score by 2. The costs stay the same. Which threshold is best now?",
        [
            Option(
                "0.2, because the costs are the same",
                "The formula assumes that scores are probabilities. Now a score of 0.2 means a probability of 0.4. So this threshold would miss cases that should be flagged.",
            ),
            Option(
                "0.5, because the formula no longer works",
                "The formula does not work now, but 0.5 is not a safe choice. No score is above 0.5 any more, so you would flag almost nothing.",
            ),
            Option(
                "0.4, because that corrects the bug",
                "That is the wrong direction. A case that had a score of 0.2 now has 0.1, and it should still be flagged.",
            ),
            Option(
                "0.1, because it flags the same cases",
                "Dividing by 2 does not change the order of the scores. Tuning would find this new threshold, but the formula would not.",
                right=True,
            ),
        ],
    ),
}
