"""Practice for 10, on uncertainty."""

import math

from edumetrics import compare_auc, datasets
from edumetrics.datasets.simulations import HEART_TEST_SIZES, percent_close
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomArguments, RandomCases

SPAM = datasets.spam()
LOGISTIC, KNN = (SPAM.scores(name, part="test") for name in ("logistic", "knn"))
GAIN = compare_auc(LOGISTIC, KNN)
ENOUGH = next(adults for adults in HEART_TEST_SIZES if percent_close("recall", adults) == 90)


def standard_error(part: int, whole: int) -> float:
    return math.sqrt(part / whole * (1 - part / whole) / whole)


def precision_error(tp: int, fp: int, fn: int, tn: int) -> float:
    return standard_error(tp, tp + fp)


def goal_shortfall(values: Values) -> str | None:
    close = percent_close("recall", values["adults"])
    if close > 90:
        return (
            f"Recall is close in {close}% of the test sets, which is more than she needs. Lower the number of adults."
        )
    if close < 90:
        return f"Recall is close in only {close}% of the test sets. Raise the number of adults."
    return None


ITEMS = {
    "clinics": Guess(
        "Suppose that the model's recall really is 0.8. A hundred clinics each test it on 200 adults, chosen at random. How many of the clinics measure a recall between about 0.75 and 0.85?",
        percent_close("recall", 200),
        100,
        "Most clinics get a result outside this range, although nothing is wrong with the model. How many of the 200 adults are patients?",
    ),
    "plan": Goal(
        "Dr Okafor is planning a larger test, but testing each adult costs money. She wants 90% of the estimates of recall to be close (within 0.05 of the true value). Find roughly the smallest number of adults that does this.",
        lab("sample_size"),
        goal_shortfall,
        {"adults": ENOUGH},
        "She needs more than ten times as many adults as before, to get nearly 200 patients. For specificity, 250 adults would be enough.",
    ),
    "more": NumberExercise(
        task="A test on 400 people gives an estimate plus or minus 0.12. Find how many people are needed for plus or minus 0.04.",
        right=3600,
        places=0,
        mistakes=[
            Mistake(
                "no square root",
                1200,
                "Three times as many people do not make the standard error three times smaller. Remember the square root in its formula.",
            ),
            Mistake(
                "halved",
                1600,
                "Four times as many people halve the standard error, which gives plus or minus 0.06. The hospital wants 0.04.",
            ),
            Mistake(
                "the sick only",
                450,
                "That is the number of sick people that the hospital needs. How many people must it test, to get that many sick people?",
            ),
            Mistake("the extra people", 3200, "That is the number of extra people. How many people is that in total?"),
            Mistake(
                "only the sick added",
                800,
                "You added only sick people. The hospital does not know in advance who is sick, so both classes grow.",
            ),
        ],
        hint="Four times as many cases divide the standard error by 2. To divide it by 3, by what number must you multiply the cases?",
        lesson="To divide the standard error by 3, you need nine times as many sick people. So you need nine times as many people.",
    ),
    "error": FunctionExercise(
        task="Write the standard error of precision from the four counts.",
        right=precision_error,
        cases=[(3, 1, 6, 10), (11, 63, 6, 120), (30, 90, 20, 860)],
        edge_cases=[(5, 0, 2, 9)],
        random_cases=RandomCases(RandomArguments.counts, where=lambda tp, fp, fn, tn: tp + fp),
        mistakes=[
            Mistake(
                "all the cases",
                lambda tp, fp, fn, tn: precision_error(tp, fp, fn, tn) * math.sqrt((tp + fp) / (tp + fp + fn + tn)),
                "You used the size of the whole test set. What is the denominator of precision?",
            ),
            Mistake(
                "the positives",
                lambda tp, fp, fn, tn: precision_error(tp, fp, fn, tn) * math.sqrt((tp + fp) / (tp + fn)),
                "You divided by the number of actual positives, which is the denominator of recall. What is the denominator of precision?",
            ),
            Mistake(
                "recall",
                lambda tp, fp, fn, tn: standard_error(tp, tp + fn),
                "That is the standard error of recall. Precision uses a column of the matrix.",
            ),
            Mistake(
                "no square root",
                lambda *counts: precision_error(*counts) ** 2,
                "That is the square of the standard error. One more step is needed.",
            ),
            Mistake(
                "outside the root",
                lambda tp, fp, fn, tn: precision_error(tp, fp, fn, tn) / math.sqrt(tp + fp),
                "You divided after taking the square root. Check your brackets.",
            ),
            Mistake(
                "the give or take",
                lambda *counts: 1.96 * precision_error(*counts),
                "That is the distance from the estimate to each end of a 95% confidence interval. Return just one standard error.",
            ),
        ],
        hint="In the formula, p is the precision and n is its denominator.",
        lesson="TN and FN have no effect. Only more predicted positives make the estimate of precision more certain.",
    ),
    "switch": NumberExercise(
        task="On the spam test set, find the lower end of the confidence interval for the AUC of logistic regression minus the AUC of k-NN.",
        right=GAIN.interval.low,
        places=3,
        mistakes=[
            Mistake(
                "the estimate",
                GAIN.difference,
                "That is the estimate of the gain. What is the lower end of its confidence interval?",
            ),
            Mistake("the top end", GAIN.interval.high, "That is the upper end of the confidence interval."),
            Mistake(
                "two intervals",
                LOGISTIC.auc_interval().low - KNN.auc_interval().high,
                "You compared the ends of two separate intervals. The models were tested on the same emails, so use one interval for the difference.",
            ),
            Mistake(
                "the wrong way round",
                -GAIN.interval.high,
                "That is for k-NN minus logistic regression. Which model should come first?",
            ),
            Mistake(
                "the p-value",
                GAIN.p_value,
                "That looks like the p-value, which does not tell you the size of the gain.",
            ),
            Mistake(
                "all the mails",
                compare_auc(SPAM.scores("logistic"), SPAM.scores("knn")).interval.low,
                "That result uses all the emails. Use only the test set.",
            ),
        ],
        hint="Compute a confidence interval for the difference between the two AUCs, and look at its lower end.",
        lesson="The gain is statistically significant, but it may be only half as large as the company needs.",
    ),
    "steadiest": Question(
        "Four fraud models each report a recall of 0.8, on different test sets. Which test set gives the narrowest confidence interval for recall?",
        [
            Option(
                "100,000 payments, 20 frauds, 400 flagged",
                "This is the largest test set. But recall uses only the frauds, and there are only 20 of them.",
            ),
            Option(
                "20,000 payments, 50 frauds, 2,000 flagged",
                "Many predicted positives give a narrow interval for precision. Recall has a different denominator.",
            ),
            Option(
                "1,000 payments, 150 frauds, 200 flagged",
                "The denominator of recall is the number of frauds, and this test set has the most frauds.",
                right=True,
            ),
            Option(
                "160 payments, 80 frauds, 70 flagged",
                "The classes are balanced here. But the width depends on the number of frauds, and not on their share.",
            ),
        ],
    ),
    "p-value": Question(
        "A new model and an old model are tested on the same cases. The new model has the higher AUC, and the p-value is 0.3. What have you learned?",
        [
            Option(
                "Equal models often show such a difference",
                "Two equal models would show a difference at least this large in 30% of test sets. So these models may be equal, or the test set may be too small to show their difference.",
                right=True,
            ),
            Option(
                "The probability that they are equal is 30%",
                "A p-value is computed by assuming that the models are equal. It is not the probability that they are equal.",
            ),
            Option(
                "The new model would win 70% of future tests",
                "That would depend on the true difference, which is unknown. The p-value assumes that the true difference is 0.",
            ),
            Option(
                "Any true difference is too small to matter",
                "A small test set can fail to show a large difference. Only a narrow confidence interval around 0 would show that the difference is small.",
            ),
        ],
    ),
    "narrower": Question(
        "With 2,000 bootstrap samples, the confidence interval for F1 is from 0.50 to 0.70. Which change would make this interval about half as wide?",
        [
            Option(
                "Using 8,000 bootstrap samples",
                "The ends would change less between runs, but they would stay in about the same place. Bootstrap samples add no information.",
            ),
            Option(
                "Making the test set twice as large",
                "That helps. But the width is divided only by the square root of 2, so it becomes about 0.14.",
            ),
            Option(
                "Asking for 99% confidence instead of 95%",
                "To contain the true value more often, an interval must be wider.",
            ),
            Option(
                "Making the test set four times as large",
                "Only new cases add information. Four times as many cases halve the standard error.",
                right=True,
            ),
        ],
    ),
}
