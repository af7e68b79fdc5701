"""Practice for 15, on imperfect labels."""

import numpy as np

from edumetrics import Confusion, corrected_rate, datasets
from edumetrics.datasets.simulations import JUDGED_MAILS, screening_counts
from edumetrics.metrics.intervals import wilson
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

WORST = Confusion.from_labels(*(datasets.word_ratings().ratings[:, :2].T == -4))
COLLEAGUES, CHANCE = Confusion(tp=10, fn=5, fp=15, tn=70), 0.15 * 0.25 + 0.85 * 0.75
CHECK = Confusion(tp=45, fp=12, fn=5, tn=388)
RATE, REPORTED = corrected_rate(1400, 20000, CHECK), wilson(1400, 20000)


def along(reported: float, start: float, length: float) -> float:
    return float(np.clip((reported - start) / length, 0, 1))


def corrected(reported: float, recall: float, specificity: float) -> float:
    return along(reported, 1 - specificity, recall + specificity - 1)


def goal_shortfall(values: Values) -> str | None:
    counts = screening_counts(values["rate"], values["recall"], 100 - values["specificity"], JUDGED_MAILS)
    if values["rate"] != 20:
        return "Set the true rate to 20%."
    if counts.fp == 0:
        return "This judge has no false positives, so nothing can cancel a false negative. Lower the specificity."
    errors = f"The judge has {counts.fp:,} false positives and {counts.fn:,} false negatives"
    if counts.fp > counts.fn:
        return f"{errors}, so it reports too much spam. {'Raise the specificity' if values['specificity'] < 95 else 'Lower the recall'}."
    if counts.fp < counts.fn:
        return f"{errors}, so it reports too little spam. Raise the recall."
    return None


ITEMS = {
    "worst": Guess(
        f"Two people (the raters) rate each word. We record only whether each rater gives the worst rating, −4. On this yes-or-no question, they agree for {WORST.accuracy:.0%} of the words. Out of every 100 words that get −4 from the first rater, how many also get −4 from the second rater?",
        round(100 * WORST.recall),
        100,
        "So the raters usually disagree about which words are the worst. Almost all of their agreement is about words that neither rater gave −4.",
    ),
    "cancel": Goal(
        "Set the true rate to 20%. Find a judge that makes errors, but still reports a rate of exactly 20%.",
        lab("judge"),
        goal_shortfall,
        {"rate": 20, "recall": 80, "specificity": 95},
        "This judge has as many false positives as false negatives, but only at this true rate. A correct total does not mean that the individual predictions are correct.",
    ),
    "colleagues": NumberExercise(
        task="Find kappa for 100 messages, when both raters label 10 as abusive, only the first labels 5, and only the second labels 15.",
        right=COLLEAGUES.kappa,
        mistakes=[
            Mistake(
                "agreement",
                COLLEAGUES.accuracy,
                "That is the observed agreement. Kappa compares it with the chance agreement.",
            ),
            Mistake("chance", CHANCE, "That is the chance agreement. Now put it into the formula for kappa."),
            Mistake(
                "not divided",
                0.8 - CHANCE,
                "That is only the numerator of kappa. Divide it by 1 minus the chance agreement.",
            ),
            Mistake(
                "a coin",
                (0.8 - 0.5) / 0.5,
                "You used 0.5 as the chance agreement. It is higher than that when both raters usually say “not abusive”.",
            ),
            Mistake(
                "chance of yes only",
                (0.8 - 0.15 * 0.25) / (1 - 0.15 * 0.25),
                "Your chance agreement includes only the messages that both label as abusive. Add those that both label as not abusive.",
            ),
        ],
        hint="The raters agree when both say “abusive”, and also when both say “not abusive”.",
        lesson="The observed agreement is 0.8, but much of that is due to chance. The colleagues may need clearer instructions.",
    ),
    "correct": FunctionExercise(
        task="Write the corrected rate from the reported rate, the recall and the specificity.",
        right=corrected,
        cases=[(0.3, 0.9, 0.8), (0.5, 0.7, 0.95), (0.02, 0.9, 0.9), (0.95, 0.8, 0.9)],
        random_cases=RandomCases(
            lambda random: tuple(random.shares(3)), where=lambda _, recall, specificity: recall + specificity > 1.001
        ),
        mistakes=[
            Mistake(
                "not clipped",
                lambda reported, recall, specificity: (reported + specificity - 1) / (recall + specificity - 1),
                "A rate cannot be below 0 or above 1. Keep your result within these limits.",
            ),
            Mistake(
                "specificity for FPR",
                lambda reported, recall, specificity: along(reported, specificity, recall - specificity),
                "You used the specificity instead of the FPR. The FPR is 1 minus the specificity.",
            ),
            Mistake(
                "not divided",
                lambda reported, recall, specificity: along(reported, 1 - specificity, 1),
                "You subtracted the FPR, but you did not divide. What is the denominator of the formula?",
            ),
            Mistake(
                "divided by recall",
                lambda reported, recall, specificity: along(reported, 1 - specificity, recall),
                "You divided by the recall. The denominator is the recall minus the FPR.",
            ),
            Mistake(
                "forwards",
                lambda reported, recall, specificity: reported * recall + (1 - reported) * (1 - specificity),
                "That converts a true rate into a reported rate. You need the opposite conversion.",
            ),
        ],
        hint="Subtract the FPR from the reported rate. Then divide by the recall minus the FPR.",
        lesson="A result slightly below 0 is common when the true rate is near 0. But a reported rate far below the FPR suggests that the judge behaves differently on the new cases.",
    ),
    "manager": NumberExercise(
        task="Find the upper end of the confidence interval for the true rate, when a judge with TP 45, FP 12, FN 5 and TN 388 flags 1,400 of 20,000.",
        right=RATE.interval.high,
        places=3,
        mistakes=[
            Mistake(
                "the reported rate", 1400 / 20000, "That is the reported rate, which includes the false positives."
            ),
            Mistake(
                "the estimate",
                RATE.estimate,
                "That is the corrected rate. What is the upper end of its confidence interval?",
            ),
            Mistake("the low end", RATE.interval.low, "That is the lower end of the confidence interval."),
            Mistake(
                "uncorrected interval",
                REPORTED.high,
                "That is the upper end of the interval for the reported rate. It assumes that the judge is perfect.",
            ),
            Mistake(
                "the judge taken as known",
                corrected(REPORTED.high, CHECK.recall, CHECK.specificity),
                "You included only the uncertainty from the new messages. The recall and the FPR are estimates too.",
            ),
        ],
        hint="`corrected_rate` takes the number flagged, the total, and the judge's confusion matrix. The four counts in that matrix should add up to 450.",
        lesson="The judge reported 7%. Tell the manager that the true rate is between about 2% and 6%.",
    ),
    "agree": Question(
        "Two doctors look for tumours in the same X-rays. Their observed agreement is 98%, but kappa is about 0. What could explain this?",
        [
            Option(
                "Both flag the real tumours, and nothing else",
                "Then they would flag the same X-rays, and kappa would be high.",
            ),
            Option(
                "Each flags 1%, but they flag different X-rays",
                "They agree only on negative cases, and no more often than they would by chance.",
                right=True,
            ),
            Option(
                "Each flags half, and they make the same errors",
                "Then the chance agreement would be 0.5, so kappa would be 0.96. Kappa cannot detect errors that both raters make.",
            ),
            Option(
                "There are too few X-rays to compute kappa",
                "With few cases, kappa is uncertain, but it is not always near 0. What would the chance agreement be?",
            ),
        ],
    ),
    "ceiling": Question(
        "About 5% of the labels in a large test set are wrong. A new model agrees with 99.5% of the labels. What can you conclude?",
        [
            Option(
                "It is right about 99.5% of the cases",
                "It agrees with the labels that often. But 5% of the labels are wrong.",
            ),
            Option(
                "It has corrected most of the wrong labels",
                "If it corrected a wrong label, it would disagree with that label. But it disagrees with only 0.5% of the labels.",
            ),
            Option(
                "It repeats most of the errors in the labels",
                "A perfect model would agree with only 95% of the labels. This model may have been trained on these cases, or it may make the same errors as the raters.",
                right=True,
            ),
            Option(
                "It is almost a perfect model",
                "A perfect model would disagree with every wrong label. So it would agree with only 95% of the labels.",
            ),
        ],
    ),
    "narrow": Question(
        "A judge was evaluated on 50 positives and 50 negatives. Then it was run on 100,000 new cases. The corrected rate is about 3%, with a wide confidence interval. Which action would make the interval narrowest?",
        [
            Option(
                "Evaluating it on 500 more negatives",
                "Almost all the new cases are negative. So a small error in the estimated FPR causes a large error in the corrected rate.",
                right=True,
            ),
            Option(
                "Evaluating it on 500 more positives",
                "That improves the estimate of recall. But recall affects only about 3% of the cases.",
            ),
            Option(
                "Running it on a million more new cases",
                "The reported rate is already very certain. The uncertainty comes from the judge's recall and FPR.",
            ),
            Option(
                "Running it twice on the same cases",
                "A judge can make exactly the same errors twice. You can find its errors only on cases whose classes are known.",
            ),
        ],
    ),
}
