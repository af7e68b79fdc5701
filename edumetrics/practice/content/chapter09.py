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


def suits_every_method(actual: list[bool], probabilities: list[float]) -> bool:
    """scikit-learn needs both classes. And a tiny number added to a probability matters if that probability is tiny."""
    return len(set(actual)) == 2 and bool(np.all(np.abs(np.subtract(actual, probabilities)) < 0.95))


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
    if surplus > 10:
        return f"The scores predict {surplus:,} patients too many. Raise the power."
    if surplus < -10:
        return f"The scores predict {-surplus:,} patients too few. Lower the power."
    return None


ITEMS = {
    "ninety": Guess(
        f"The naive Bayes model has a good AUC of {BAYES.auc:.2f}. It gives {SUREST.tp + SUREST.fp} adults a score of 0.9 or more. Out of every 100 of these adults, how many are patients?",
        round(100 * SUREST.precision),
        100,
        f"Among all the adults, only {100 * SUREST.prevalence:.0f} in 100 are patients. So an adult with a high score really is more likely to be a patient. But the score is not the probability.",
    ),
    "total": Goal(
        f"Change the power until the sum of the naive Bayes scores is within 10 of the true number of patients, {len(BAYES.positives)}. Then look at the calibration curve. Are the scores calibrated?",
        lab("miscalibration", "naive_bayes"),
        goal_shortfall,
        {"power": 2.75},
        "The sum is right, but the scores are still not calibrated. The lowest bin predicts too few patients, and the highest bin predicts far too many. These two errors cancel in the sum.",
    ),
    "surplus": NumberExercise(
        task="From three bins of a calibration table, find the predicted number of frauds minus the actual number.",
        right=42,
        places=0,
        mistakes=[
            Mistake(
                "the promised",
                172,
                "That is the number of frauds that the model predicts. How many frauds were there actually?",
            ),
            Mistake("the actual", 130, "That is the actual number of frauds. How many does the model predict?"),
            Mistake(
                "gaps added",
                0.45,
                "You added the differences between shares. First turn each share into a number of payments.",
            ),
            Mistake(
                "bins weighted alike",
                126,
                "You averaged the three differences, as if the bins had the same size. Compute each bin separately.",
            ),
            Mistake(
                "the worst bin",
                12,
                "That is the result for only one bin. The other bins count too.",
            ),
        ],
        hint="In each bin, the predicted number of frauds is the mean score times the number of payments.",
        lesson="Most of the difference comes from the middle bin. It is closer to the diagonal than the last bin, but it holds five times as many payments.",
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
            where=suits_every_method,
        ),
        mistakes=[
            Mistake(
                "no minus sign",
                lambda a, p: -log_loss_of(a, p),
                "The logarithm of a probability is negative, but a penalty should be positive.",
            ),
            Mistake(
                "everyone as positive",
                lambda a, p: -np.mean(np.log(p)),
                "You treated every case as positive. For a negative case, what probability did the model give to the actual class?",
            ),
            Mistake(
                "negatives go free",
                lambda a, p: -np.sum(np.log(p[a])) / len(p),
                "Only the positive cases got a penalty. A negative case with a high score should get a penalty too.",
            ),
            Mistake(
                "a total",
                lambda a, p: log_loss_of(a, p) * len(p),
                "That is the sum of the penalties. Log loss is their mean.",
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
                "A prediction that is certain and correct should have no penalty. But 0 times the logarithm of 0 is undefined. Take the logarithm only of the probability given to the actual class.",
            ),
        ],
        times_100=NOT_A_PERCENTAGE,
        hint="For each case, find the probability given to the actual class, and take minus its logarithm. Then take the mean.",
        lesson="Log loss uses only the probability given to the actual class.",
    ),
    "filter": NumberExercise(
        task="Recalibrate the naive Bayes spam filter. Find its cost on the test set, when a false positive costs 4 and a false negative costs 1.",
        right=cost(recalibrated(VALIDATION, TEST)),
        places=0,
        mistakes=[
            Mistake(
                "raw scores",
                cost(TEST),
                "That is the cost with the raw scores. The formula needs calibrated scores.",
            ),
            Mistake(
                "fitted on the test part",
                cost(recalibrated(TEST, TEST)),
                "You fitted the recalibration on the test set. Fit it on the validation set.",
            ),
            Mistake(
                "reported on the validation part",
                cost(recalibrated(VALIDATION, VALIDATION)),
                "That is the cost on the validation set, which you used to fit the recalibration. Report the cost on the test set.",
            ),
            Mistake(
                "the threshold upside down",
                cost(recalibrated(VALIDATION, TEST), 0.2),
                "That is the cost at a threshold of 0.2. When false positives cost more, should the threshold be low or high?",
            ),
            Mistake(
                "the cost per mail",
                cost(recalibrated(VALIDATION, TEST)) / len(TEST),
                "That is the cost per email. The company asked for the total cost.",
            ),
            Mistake(
                "the usual threshold",
                cost(recalibrated(VALIDATION, TEST), 0.5),
                "That is the cost at a threshold of 0.5, which is right only when both errors have the same cost.",
            ),
        ],
        hint="Fit on the validation set, and convert the test scores. Then count the errors at the threshold from the formula.",
        lesson=f"At the same threshold, the raw scores cost {cost(TEST):,.0f}, which is more than twice as much.",
    ),
    "weak": Question(
        "A model has an AUC of 0.6, and its calibration curve is far from the diagonal. You recalibrate it on a large validation set. What should you expect on the test set?",
        [
            Option(
                "Fewer false positives and fewer false negatives",
                "That would need a better ROC curve. Recalibration changes the values of the scores, but it does not improve their order.",
            ),
            Option(
                "Better probabilities and a similar ranking",
                "The scores will match the observed frequencies. No two scores change their order, so the AUC stays near 0.6.",
                right=True,
            ),
            Option(
                "A better ranking and an AUC closer to 1",
                "For a better ranking, some positives would have to move above some negatives. Recalibration does not change the order of the scores.",
            ),
            Option(
                "More scores that are close to 0 or 1",
                "This model can hardly separate the classes, so it cannot be confident. Its calibrated scores will be close to the prevalence.",
            ),
        ],
    ),
    "dry": Question(
        "In a town where it rains on 20% of days, a forecaster says “20% probability of rain” every day. Which statement describes her forecasts?",
        [
            Option(
                "Not calibrated, because most days are dry",
                "One dry day cannot show that a probability was wrong. Calibration is about all the days that had the same forecast.",
            ),
            Option(
                "Calibrated, with an AUC of 0.8",
                "They are calibrated. But 0.8 is the accuracy of always predicting “dry”. All her scores are tied, so the AUC is 0.5.",
            ),
            Option(
                "Calibrated, with a Brier score of 0",
                "They are calibrated. But each day, the forecast differs from the outcome by 0.2 or by 0.8. The Brier score is 0.16.",
            ),
            Option(
                "Calibrated, with an AUC of 0.5",
                "Her only bin is on the diagonal. But her forecasts cannot separate rainy days from dry days.",
                right=True,
            ),
        ],
    ),
    "lower": Question(
        "On the same large test set, a new model has a Brier score of 0.06, and the old model has 0.09. What must be true of the new model?",
        [
            Option(
                "On average, its scores are closer to the outcomes",
                "The Brier score measures this, as a mean squared difference. The cause could be better calibration, better discrimination, or both.",
                right=True,
            ),
            Option(
                "Its calibration curve is closer to the diagonal",
                "Suppose that the prevalence is 0.1, and the old model gives everyone 0.1. Then it is perfectly calibrated, and its Brier score is 0.09.",
            ),
            Option(
                "Its scores rank more of the pairs correctly",
                "The two models could have the same ranking, and differ only in calibration. Then they would have the same AUC.",
            ),
            Option(
                "Its predictions are wrong for 6% of the cases",
                "That describes an error rate, which needs a threshold. The Brier score is a mean of squared differences.",
            ),
        ],
    ),
}
