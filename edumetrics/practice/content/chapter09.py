"""Practice for 09, on calibration."""

import math

import numpy as np

from edumetrics import datasets
from edumetrics._types import Booleans, Floats
from edumetrics.metrics import Scores
from edumetrics.practice.exercises import NOT_A_PERCENTAGE, Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

BAYES = datasets.heart().scores("naive_bayes")
SUREST = BAYES.at(0.9)
SPAM = datasets.spam()
VALIDATION, TEST = (SPAM.scores("naive_bayes", part=part) for part in ("validation", "test"))


def log_loss_of(actual: Booleans, probabilities: Floats) -> float:
    return float(-np.mean(np.log(np.where(actual, probabilities, 1 - probabilities))))


def recalibrated(fitted_on: Scores, applied_to: Scores) -> Scores:
    """What the chapter gets from IsotonicRegression: neighbouring scores are pooled until the shares only rise."""
    levels: list[float] = []
    for score in np.sort(fitted_on.values).tolist():
        if not levels or score - levels[-1] >= 1e-15:  # scikit-learn takes closer scores to be the same
            levels.append(score)
    level = np.searchsorted(levels, fitted_on.values, side="right") - 1
    pools: list[tuple[float, int, int]] = []
    for positives, cases in zip(np.bincount(level, fitted_on.actual), np.bincount(level), strict=True):
        width = 1
        while pools and pools[-1][0] / pools[-1][1] >= positives / cases:
            more_positives, more_cases, more_width = pools.pop()
            positives, cases, width = positives + more_positives, cases + more_cases, width + more_width
        pools.append((positives, cases, width))
    shares = [positives / cases for positives, cases, width in pools for _ in range(width)]
    return Scores(applied_to.actual, np.interp(applied_to.values, levels, shares))


def cost(mails: Scores, threshold: float = 0.8) -> float:
    return mails.at(threshold).total_cost(fp_cost=4, fn_cost=1)


def goal_shortfall(values: Values) -> str | None:
    surplus = round((BAYES.values ** values["power"]).sum()) - len(BAYES.positives)
    if abs(surplus) <= 10:
        return None
    return f"The scores promise {abs(surplus):,} patients too {'many' if surplus > 0 else 'few'}."


ITEMS = {
    "ninety": Guess(
        f"The naive Bayes model ranks people well, with an AUC of {BAYES.auc:.2f}. It gives {SUREST.tp + SUREST.fp} of the "
        "adults a score of 0.9 or more. Out of every 100 of those, how many are patients?",
        round(100 * SUREST.precision),
        100,
        f"That is far more than the {100 * SUREST.prevalence:.0f} in 100 among all the adults, so a high score does mean something. It does not mean what it says.",
    ),
    "total": Goal(
        f"Bend the naive Bayes scores until the number of patients that they promise is within 10 of the true {len(BAYES.positives)}. Then look at the diagram: are they calibrated?",
        lab("miscalibration", "naive_bayes"),
        goal_shortfall,
        {"power": 2.75},
        "The total is right, and the scores are still not calibrated. The lowest bin promises too few patients and the highest far too many, and the errors cancel.",
    ),
    "surplus": NumberExercise(
        task="From three bins of a reliability table, find how many more frauds the scores promise than there are.",
        right=42,
        places=0,
        mistakes=[
            Mistake("the promised", 172, "That is how many frauds the scores promise. How many were there?"),
            Mistake("the actual", 130, "That is how many frauds there were. How many did the scores promise?"),
            Mistake(
                "gaps added", 0.45, "You added up gaps between shares. Turn each share into a number of payments first."
            ),
            Mistake(
                "bins weighted alike",
                126,
                "You averaged the three gaps as if the bins were the same size. Work out each bin separately.",
            ),
            Mistake(
                "the worst bin",
                12,
                "That is the bin furthest from the diagonal. A smaller gap in a fuller bin counts too.",
            ),
        ],
        hint="In each bin, the mean score times the number of payments is the number of frauds promised.",
        lesson="Most of the surplus comes from the middle bin, which is nearer the diagonal than the top one but holds five times as many payments.",
    ),
    "loss": FunctionExercise(
        task="Write log loss from the actual classes and the probabilities.",
        right=log_loss_of,
        cases=[
            ([True, False], [0.5, 0.2]),
            ([False, True, False], [0.1, 0.7, 0.6]),
            ([True, True, False, False], [0.9, 0.3, 0.25, 0.05]),
        ],
        edge_cases=[([True, False], [1.0, 0.5]), ([False, True], [0.0, 0.25])],
        random_cases=RandomCases(
            lambda random: (random.flags(), random.shares()),
            where=lambda actual, given: np.all(np.add(actual, given) != 1),
        ),
        mistakes=[
            Mistake(
                "no minus sign",
                lambda a, p: -log_loss_of(a, p),
                "The logarithm of a probability is negative, and a penalty should not be.",
            ),
            Mistake(
                "everyone as positive",
                lambda a, p: -np.mean(np.log(p)),
                "You treated every case as positive. What probability did the model give to a negative case being negative?",
            ),
            Mistake(
                "negatives go free",
                lambda a, p: -np.sum(np.log(p[a])) / len(p),
                "Only the positives paid a penalty. A high probability for a negative case should cost something too.",
            ),
            Mistake(
                "a total",
                lambda a, p: log_loss_of(a, p) * len(p),
                "That is the total penalty, which grows with the number of cases. What is it for each case?",
            ),
            Mistake(
                "base 10",
                lambda a, p: log_loss_of(a, p) / math.log(10),
                "You used another kind of logarithm. The natural one is `np.log`.",
            ),
            Mistake(
                "the Brier score",
                lambda a, p: np.mean((p - a) ** 2),
                "That is the Brier score. Log loss has a different penalty.",
            ),
            Mistake(
                "nothing times infinity",
                lambda a, p: log_loss_of(a, p) if np.all((p > 0) & (p < 1)) else math.nan,
                "A certainty that came true should cost nothing, but 0 times the logarithm of 0 is undefined. Take the logarithm only for what happened.",
            ),
        ],
        times_100=NOT_A_PERCENTAGE,
        hint="For each case, find the probability given to what happened, and take minus its logarithm. Then average.",
        lesson="Only the probability given to what happened matters.",
    ),
    "filter": NumberExercise(
        task="Recalibrate the naive Bayes spam filter, and find its cost on the test mails when a false alarm costs 4 and a miss 1.",
        right=cost(recalibrated(VALIDATION, TEST)),
        places=0,
        mistakes=[
            Mistake(
                "raw scores",
                cost(TEST),
                "That is the cost with the raw scores. The shortcut is meant for calibrated ones.",
            ),
            Mistake(
                "fitted on the test part",
                cost(recalibrated(TEST, TEST)),
                "You fitted the recalibration on the mails that you report on. Fit it on the other part.",
            ),
            Mistake(
                "reported on the validation part",
                cost(recalibrated(VALIDATION, VALIDATION)),
                "That is the cost on the mails that the recalibration was fitted on. Report on the other part.",
            ),
            Mistake(
                "the threshold upside down",
                cost(recalibrated(VALIDATION, TEST), 0.2),
                "That is the cost at a threshold of 0.2. When false alarms are the dearer mistake, should the filter be quick to block?",
            ),
            Mistake(
                "the cost per mail",
                cost(recalibrated(VALIDATION, TEST)) / len(TEST),
                "That is the cost per mail. The company asked for the total.",
            ),
            Mistake(
                "the usual threshold",
                cost(recalibrated(VALIDATION, TEST), 0.5),
                "That is the cost at a threshold of 0.5, which suits mistakes that cost the same.",
            ),
        ],
        hint="Fit on the validation mails, convert the test scores, and count the mistakes at the shortcut's threshold.",
        lesson=f"At the same threshold the raw scores cost {cost(TEST):,.0f}, more than twice as much.",
    ),
    "weak": Question(
        "A model has an AUC of 0.6, and its reliability curve is far from the diagonal. You recalibrate it on plenty of validation cases. What should you expect on the test cases?",
        [
            Option(
                "Fewer misses and false alarms at the same time",
                "That would take a better ROC curve. Recalibrating renames the thresholds, and gives you no better ones.",
            ),
            Option(
                "Truer probabilities and much the same ranking",
                "The scores will match the shares, but no two change places. Apart from new ties, the AUC stays at 0.6.",
                right=True,
            ),
            Option(
                "A better ranking and an AUC that is nearer to 1",
                "To rank better, some positives would have to overtake some negatives. Recalibrating never reverses two scores.",
            ),
            Option(
                "Bolder scores and more of them near 0 or 1",
                "A model that can hardly tell the classes apart has little to be sure of. Its honest scores huddle near the prevalence.",
            ),
        ],
    ),
    "dry": Question(
        "In a town where it rains on 20% of days, a forecaster says “20% chance of rain” every day of the year. Which describes her forecasts?",
        [
            Option(
                "Not calibrated, as most of the days are dry",
                "One day cannot show that a probability was wrong. Calibration is about all the days that got the same forecast.",
            ),
            Option(
                "Calibrated, and they have an AUC of 0.8",
                "Calibrated, yes. But 0.8 is the accuracy of always saying “dry”. Every pair of days is tied, so the AUC is 0.5.",
            ),
            Option(
                "Calibrated, so their Brier score is zero",
                "They are on the diagonal, but each day still has a gap of 0.2 or 0.8. The Brier score is 0.16.",
            ),
            Option(
                "Calibrated, but they have an AUC of 0.5",
                "Her one bin is on the diagonal. She is also no help in choosing a day for a picnic, since her AUC is 0.5.",
                right=True,
            ),
        ],
    ),
    "lower": Question(
        "On the same large set of cases, a new model has a Brier score of 0.06 and the old one has 0.09. What follows about the new model?",
        [
            Option(
                "Its scores lie closer to the actual outcomes",
                "That is what the Brier score measures, by squared gaps. The new model may owe it to better calibration, to telling the classes apart better, or to both.",
                right=True,
            ),
            Option(
                "Its reliability curve lies closer to the diagonal",
                "The old one could be exactly on the diagonal, by always saying a prevalence of 0.1. The Brier score also rewards telling the classes apart.",
            ),
            Option(
                "Its scores put more pairs in the right order",
                "The old one could be the new one with its scores bent, and then the two would have the same AUC.",
            ),
            Option(
                "Its labels are wrong for 6% of the cases",
                "That is an error rate, which needs a threshold. The Brier score is a mean of squared gaps.",
            ),
        ],
    ),
}
