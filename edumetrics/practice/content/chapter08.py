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


def caught(fp_cost: float, fn_cost: float) -> int:
    return ADULTS.at(ADULTS.cheapest_threshold(fp_cost, fn_cost)).tp


DOCTORS_PRICE = min(price for price in range(5, 501, 5) if caught(10, price) >= 200)


def goal_shortfall(values: Values) -> str | None:
    if values["fp_cost"] != 10:
        return "Keep a false alarm at £10, and change only the price of a miss."
    if (patients := caught(**values)) < 200:
        return f"At that price, the cheapest threshold catches only {patients}."
    return f"That catches {patients}, but a lower price would do." if values["fn_cost"] > DOCTORS_PRICE else None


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
            "That is the cost on the mails that made the choice. Which half is the report for?",
        ),
        Mistake(
            "threshold chosen on test",
            bill(best, "test", "test"),
            "That is the right model, with a threshold tuned on the test mails. Keep the one that you found on the other half.",
        ),
        Mistake(
            "all chosen on test",
            min(bill(model, "test", "test") for model in MODELS),
            "You searched the test mails for the threshold, so that figure has marked its own homework.",
        ),
        Mistake(
            "model chosen on test",
            min(bill(model, "validation", "test") for model in MODELS),
            "That is the lowest of the four test figures. Picking a model is a choice too. Which half is for choices?",
        ),
        Mistake(
            "one model only",
            bill("logistic", "validation", "test"),
            "That is an honest figure for the logistic model. Is it the cheapest of the four?",
        ),
    ]
    return NumberExercise(
        task=f"Choose a spam model and threshold when a false alarm costs {price} and a miss 1, and report the total cost.",
        right=right,
        places=0,
        mistakes=[mistake for mistake in mistakes if mistake.gives != right],
        hint="A false alarm here is a good mail blocked. Settle the model and its threshold before you touch the test mails, and give the total in pence.",
        lesson="Both choices were made on the validation mails, so the test figure is one that the company can quote.",
    )


ITEMS = {
    "clinics": Guess(
        "A hundred clinics use this model. Each takes 100 of its own records, none of which the model was trained on, "
        "finds the threshold whose mistakes cost least, and takes that cost per adult as its forecast. "
        "New adults then arrive, from the same population. How many of the clinics pay more per adult than they forecast?",
        int(np.sum(REAL > FORECAST)),
        100,
        "Luck alone would put roughly half of them in that position. Something else is at work, and this chapter will catch it in the act.",
    ),
    "doctor": Goal(
        "The doctor insists on catching at least 200 of the 222 patients. With a false alarm at £10, find the lowest price of a miss at which the cheapest threshold does so.",
        lab("costs", ADULTS),
        goal_shortfall,
        {"fn_cost": DOCTORS_PRICE},
        f"Her demand makes sense if a miss is worth about {DOCTORS_PRICE / 10:g} false alarms, or more. Whoever picks a threshold is putting a price on a miss, whether they name it or not.",
    ),
    "factory": NumberExercise(
        task="Find the expected cost of 40 false alarms at £4 and 6 misses at £50, among 500 parts.",
        right=460 / 500,
        mistakes=[
            Mistake("the total", 460, "That is the total cost. What does it come to for each part?"),
            Mistake("prices swapped", 2024 / 500, "The prices are on the wrong cells. Which parts cost £50 each?"),
            Mistake("per mistake", 460 / 46, "You shared the bill among the mistakes. Share it among all the parts."),
            Mistake(
                "every scrapped part",
                (74 * 4 + 300) / 500,
                "You charged for every scrapped part. Scrapping a cracked one is not a mistake.",
            ),
            Mistake("no prices", 46 / 500, "That is the share of parts predicted wrongly. Each mistake has a price."),
        ],
        times_100="That is the cost in pence. Give it in pounds.",
        hint="Find the sound parts that were scrapped, and the cracked parts that were shipped.",
        lesson="The six misses cost nearly twice as much as the forty false alarms.",
    ),
    "expected": FunctionExercise(
        task="Write the expected cost from the scores, a threshold and the two prices.",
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
                "That is the total cost. What does it come to for each case?",
            ),
            Mistake(
                "prices swapped",
                lambda actual, scores, threshold, fp, fn: cost_at(actual, scores, threshold, fn, fp),
                "Each price is on the other mistake. Is a false positive a false alarm, or a miss?",
            ),
            Mistake(
                "every alarm charged",
                lambda actual, scores, threshold, fp, fn: np.mean(np.where(scores >= threshold, fp, actual * fn)),
                "You charged for every flagged case. Which of them are mistakes?",
            ),
            Mistake(
                "rates for counts",
                lambda actual, scores, threshold, fp, fn: (
                    np.mean(scores[~actual] >= threshold) * fp + np.mean(scores[actual] < threshold) * fn
                ),
                "You divided each kind of mistake by the size of its own class. Share the bill among all the cases.",
            ),
            Mistake(
                "strictly above",
                lambda actual, scores, threshold, fp, fn: cost_at(actual, scores, threshold + 1e-9, fp, fn),
                "A score sits exactly on the threshold. Is that case flagged?",
            ),
        ],
        times_100=NOT_A_PERCENTAGE,
        hint="Count the flagged negatives and the unflagged positives, and give each count its price.",
        lesson="Call it for every score in turn, keep the lowest, and you have the search for the cheapest threshold.",
    ),
    "choose": choose_a_filter(12),
    "prices": Question(
        "A false alarm costs £10 and a miss £200, and you have found the cheapest threshold. Which new prices are sure to leave it the cheapest on the same cases?",
        [
            Option(
                "£110 and £300",
                "The difference is still £190, but a miss is now worth fewer than three false alarms, where it was worth twenty.",
            ),
            Option(
                "£20 and £100",
                "The two changes do not cancel. Both make a miss matter less, and the ratio falls from twenty to five.",
            ),
            Option(
                "£3 and £60",
                "A miss is still worth twenty false alarms. Every bill shrinks by the same factor, so the lowest stays lowest.",
                right=True,
            ),
            Option(
                "£10 and £400",
                "A miss is now worth forty false alarms, so it may pay to lower the threshold and catch more.",
            ),
        ],
    ),
    "homework": Question(
        "Sam trains a model on January's cases. He tries 500 thresholds on February's, and keeps the cheapest. The months are alike. Which figure should he give as its likely cost in April?",
        [
            Option(
                "Its cost on March, which is newly collected",
                "March had no part in training the model or in choosing the threshold, so it can act as test data.",
                right=True,
            ),
            Option(
                "Its cost on February, which the model never saw",
                "The model never saw February, but the search did. The winner among 500 was partly lucky there.",
            ),
            Option(
                "Its cost on all three months, for a larger sample",
                "The sample is larger, but two of its months helped to make the model or the threshold, and flatter them.",
            ),
            Option(
                "Its cost on January, which it knows best",
                "The model was trained on January, so it does better there than it will on new cases.",
            ),
        ],
    ),
    "halved": Question(
        "A model's scores are honest probabilities, and the shortcut gives a threshold of 0.2. Then a bug halves every score. The prices stay the same. Which threshold should now be cheapest?",
        [
            Option(
                "0.2, since the prices have not changed",
                "The shortcut takes scores at their word. A score of 0.2 now hides a chance of 0.4, so you would skip cases worth flagging.",
            ),
            Option(
                "0.5, since the shortcut no longer applies",
                "It does not, but 0.5 is no safe default. No halved score is above it, so you would flag next to nothing.",
            ),
            Option(
                "0.4, since that makes up for the halving",
                "That goes the wrong way. A case that scored 0.2 now scores 0.1, and it is still worth flagging.",
            ),
            Option(
                "0.1, since it flags the same cases",
                "Halving keeps the order, so the same bill is still within reach. A search would follow the scores down, and the shortcut would not.",
                right=True,
            ),
        ],
    ),
}
