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
        return f"Recall is close in {close}% of the test sets. She could manage with fewer adults."
    return f"Recall is close in only {close}% of the test sets." if close < 90 else None


ITEMS = {
    "clinics": Guess(
        "Suppose that the service is right about its model. A hundred clinics each test it on 200 adults, picked at random. "
        "How many of them get a recall within 0.05 of the promised one, so roughly 0.75 to 0.85?",
        percent_close("recall", 200),
        100,
        "Most clinics miss by more than that, with nothing wrong in the model. Ask how many of the 200 adults are patients.",
    ),
    "plan": Goal(
        "Dr Okafor is planning a better test, and every adult costs money. Find about the smallest size at which recall is close in 90% of the test sets.",
        lab("sample_size"),
        goal_shortfall,
        {"adults": ENOUGH},
        "She needs over ten times as many adults as she first tested, to get nearly 200 patients. Specificity got there with 250 adults.",
    ),
    "more": NumberExercise(
        task="Find how many people must be tested to turn “give or take 0.12” on 400 people into 0.04.",
        right=3600,
        places=0,
        mistakes=[
            Mistake(
                "no square root",
                1200,
                "Three times the people does not make the error three times smaller. What does the square root do?",
            ),
            Mistake("halved", 1600, "Four times the people halves the error, to 0.06. The hospital wants less."),
            Mistake("the sick only", 450, "That is how many sick people it needs. How many must it test to find them?"),
            Mistake("the extra people", 3200, "That is how many more it needs. How many is that in all?"),
            Mistake(
                "only the sick added",
                800,
                "You added sick people alone. The hospital cannot pick them out beforehand, so both classes grow.",
            ),
        ],
        hint="Four times the cases makes the error half as large. What makes it a third as large?",
        lesson="A third of the error takes nine times the sick people, and so nine times the people.",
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
                "You used the size of the whole test set. Which cases is precision a share of?",
            ),
            Mistake(
                "the positives",
                lambda tp, fp, fn, tn: precision_error(tp, fp, fn, tn) * math.sqrt((tp + fp) / (tp + fn)),
                "You divided by the actual positives, which are recall's denominator. What is precision's?",
            ),
            Mistake(
                "recall",
                lambda tp, fp, fn, tn: standard_error(tp, tp + fn),
                "That is the standard error of recall. Precision reads down a column of the matrix.",
            ),
            Mistake(
                "no square root",
                lambda *counts: precision_error(*counts) ** 2,
                "That is the square of the standard error. One step is left.",
            ),
            Mistake(
                "outside the root",
                lambda tp, fp, fn, tn: precision_error(tp, fp, fn, tn) / math.sqrt(tp + fp),
                "You divided after taking the square root. Check your brackets.",
            ),
            Mistake(
                "the give or take",
                lambda *counts: 1.96 * precision_error(*counts),
                "That is how far a 95% interval reaches either way. Return one standard error.",
            ),
        ],
        hint="In the formula, p is the precision and n is its denominator.",
        lesson="TN and FN play no part. Only more alarms can pin precision down.",
    ),
    "switch": NumberExercise(
        task="Find the smallest gain in AUC, from k-NN to logistic regression, that the test half of the spam data leaves open.",
        right=GAIN.interval.low,
        places=3,
        mistakes=[
            Mistake(
                "the estimate", GAIN.difference, "That is the gain on these mails. How low could the true gain be?"
            ),
            Mistake("the top end", GAIN.interval.high, "That is the largest gain that the interval leaves open."),
            Mistake(
                "two intervals",
                LOGISTIC.auc_interval().low - KNN.auc_interval().high,
                "You set one model's worst against the other's best. On the same mails, much of their luck is shared.",
            ),
            Mistake(
                "the wrong way round",
                -GAIN.interval.high,
                "That is for k-NN minus logistic regression. Which model should come first?",
            ),
            Mistake(
                "the p-value", GAIN.p_value, "That looks like the p-value, which does not say how large a gain is."
            ),
            Mistake(
                "all the mails",
                compare_auc(SPAM.scores("logistic"), SPAM.scores("knn")).interval.low,
                "That comes from all the mails. Use the test half.",
            ),
        ],
        hint="Put the interval on the gap between the two AUCs, and look at its ends.",
        lesson="The gain is significant, but it may be only half of what the company needs.",
    ),
    "steadiest": Question(
        "Four fraud models each report a recall of 0.8. Whose figure has the narrowest interval?",
        [
            Option(
                "100,000 payments, 20 frauds, 400 alarms",
                "It is the largest test set, but honest payments play no part in recall, which here rests on 20 cases.",
            ),
            Option(
                "20,000 payments, 50 frauds, 2,000 alarms",
                "Many alarms pin down precision. Recall has a different denominator.",
            ),
            Option(
                "1,000 payments, 150 frauds, 200 alarms",
                "Recall is a share of the frauds, and this test set has the most of them.",
                right=True,
            ),
            Option(
                "160 payments, 80 frauds, 70 alarms",
                "Its classes are balanced, but what counts is the number in the denominator, and not its share.",
            ),
        ],
    ),
    "p-value": Question(
        "A new model and an old one are scored on the same cases. The new one has the higher AUC, with a p-value of 0.3. What have you learnt?",
        [
            Option(
                "Equal models would often show such a gap",
                "They would show one at least this large in 30% of test sets. So these may be equal, or may differ by more than this test set can reveal.",
                right=True,
            ),
            Option(
                "There is a 30% chance that they are equal",
                "The p-value supposes that they are equal, so it cannot also be the chance of that.",
            ),
            Option(
                "The new one would win 70% of fresh tests",
                "How often it would win depends on the true gap, which is unknown. The p-value supposes a gap of 0.",
            ),
            Option(
                "Any true gap is probably too small to matter",
                "A small test set can hide a large gap. Only a narrow interval around 0 would show that it is small.",
            ),
        ],
    ),
    "narrower": Question(
        "A bootstrap of 2,000 resamples gives an F1 from 0.50 to 0.70. Which change would roughly halve the width of that interval?",
        [
            Option(
                "Raising the number of resamples to 8,000",
                "The ends would wobble less from seed to seed, but stay about where they are. Resamples add no information.",
            ),
            Option(
                "Collecting enough fresh cases to double the total",
                "That helps, but the width shrinks with the square root, to about 0.14.",
            ),
            Option(
                "Asking for 99% confidence in place of 95%",
                "To cover the true value more often, an interval has to be wider.",
            ),
            Option(
                "Growing the test set to four times its size",
                "Only new cases bring new information, and four times as many halves the standard error.",
                right=True,
            ),
        ],
    ),
}
