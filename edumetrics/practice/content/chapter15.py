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
    if counts.fp != counts.fn:
        return f"It reports too {'much' if counts.fp > counts.fn else 'little'} spam."
    return None if counts.fn else "That judge makes no mistakes. Find one that does."


ITEMS = {
    "worst": Guess(
        f"Take the first two ratings of each word, and ask only whether it got the worst rating, −4. They agree on {WORST.accuracy:.0%} of the words. "
        "Of every 100 words that get −4 from the first, how many get it from the second?",
        round(100 * WORST.recall),
        100,
        "They disagree about most of the words that matter. Ask what all that agreement is about.",
    ),
    "cancel": Goal(
        "Set the true rate to 20%. Find a judge that makes mistakes, and still reports exactly 20%.",
        lab("judge"),
        goal_shortfall,
        {"rate": 20, "recall": 80, "specificity": 95},
        "Its misses and false alarms cancel, but only at this rate. A right total does not show that a judge is right about the cases.",
    ),
    "colleagues": NumberExercise(
        task="Find kappa when, of 100 messages, both colleagues mark 10, only the first 5, and only the second 15.",
        right=COLLEAGUES.kappa,
        mistakes=[
            Mistake(
                "agreement", COLLEAGUES.accuracy, "That is their agreement. How much of it would chance have given?"
            ),
            Mistake("chance", CHANCE, "That is the chance agreement. How far have they come from there towards 1?"),
            Mistake(
                "not divided",
                0.8 - CHANCE,
                "That is how far they are above chance. Divide by how far they could have been.",
            ),
            Mistake("a coin", (0.8 - 0.5) / 0.5, "You took chance to be a half. It is higher when both mostly say no."),
            Mistake(
                "chance of yes only",
                (0.8 - 0.15 * 0.25) / (1 - 0.15 * 0.25),
                "Your chance agreement has only the messages that both mark. Add those that both leave alone.",
            ),
        ],
        hint="They agree on the messages that both mark, and on those that neither does.",
        lesson="They agree on four messages in five, yet have come well under half of the way from chance to perfect. They need clearer instructions.",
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
                "No rate can be below 0 or above 1. Clip it.",
            ),
            Mistake(
                "specificity for FPR",
                lambda reported, recall, specificity: along(reported, specificity, recall - specificity),
                "You used the specificity where the formula has the FPR, which is 1 minus it.",
            ),
            Mistake(
                "not divided",
                lambda reported, recall, specificity: along(reported, 1 - specificity, 1),
                "You took off the FPR, and stopped. The line also rises more slowly than the truth.",
            ),
            Mistake(
                "divided by recall",
                lambda reported, recall, specificity: along(reported, 1 - specificity, recall),
                "You divided by the recall alone. The line rises from the FPR to the recall.",
            ),
            Mistake(
                "forwards",
                lambda reported, recall, specificity: reported * recall + (1 - reported) * (1 - specificity),
                "That goes from a true rate to what the judge reports. Go the other way.",
            ),
        ],
        hint="Take the FPR from both the reported rate and the recall, and divide the first by the second.",
        lesson="Clipping is common when the rate is near 0 or the check is small. But a report far below the FPR means that the judge has changed.",
    ),
    "manager": NumberExercise(
        task="Find how high the true rate could be, when a judge with TP 45, FP 12, FN 5 and TN 388 flags 1,400 of 20,000.",
        right=RATE.interval.high,
        places=3,
        mistakes=[
            Mistake("the reported rate", 1400 / 20000, "That is what the judge reports, false alarms and all."),
            Mistake("the estimate", RATE.estimate, "That is the corrected rate. How high does its interval go?"),
            Mistake("the low end", RATE.interval.low, "That is the lowest rate that the interval leaves open."),
            Mistake(
                "uncorrected interval",
                REPORTED.high,
                "That is the top of the interval for the reported rate, which takes the judge to be perfect.",
            ),
            Mistake(
                "the judge taken as known",
                corrected(REPORTED.high, CHECK.recall, CHECK.specificity),
                "You allowed for luck in the new messages only. The recall and the FPR are estimates too.",
            ),
        ],
        hint="`corrected_rate` takes the number flagged, the total and the check. The check's four counts should add up to 450.",
        lesson="The judge said 7%. Tell the manager that it is between about 2% and 6%.",
    ),
    "agree": Question(
        "Two doctors agree on 98% of some X-rays, and kappa is about 0. Which of these would explain it?",
        [
            Option(
                "Both are right about nearly every tumour",
                "Then they would mark the same X-rays, and kappa would be high.",
            ),
            Option(
                "Each marks 1%, and they are different ones",
                "They agree only on saying no, and no more often than if they had marked at random.",
                right=True,
            ),
            Option(
                "Each marks half, and they share the same errors",
                "With half marked, chance agreement is 0.5, so kappa would be 0.96. Kappa cannot see shared errors.",
            ),
            Option(
                "There are far too few X-rays to work it out",
                "Few cases make kappa uncertain, but do not pull it to 0. Ask what chance would give.",
            ),
        ],
    ),
    "ceiling": Question(
        "About 5% of a large test set's labels are wrong. A new model matches 99.5% of the labels. What can you conclude?",
        [
            Option(
                "It is right about 99.5% of the cases",
                "It matches the labels that often, and the labels are wrong on 5%.",
            ),
            Option(
                "It has put right most of the wrong labels",
                "Each label that it put right would count against it, and it differs on only 0.5%.",
            ),
            Option(
                "It repeats most of the labels' mistakes",
                "A perfect model would match only 95%. It may have been trained on these cases, or share a blind spot with whoever labelled them.",
                right=True,
            ),
            Option(
                "It is perfect, apart from a little luck",
                "A perfect model would disagree with every wrong label, and match only 95%.",
            ),
        ],
    ),
    "narrow": Question(
        "A judge was checked on 50 positives and 50 negatives, and then run on 100,000 cases. The corrected rate is about 3%, with a wide interval. What would narrow it most?",
        [
            Option(
                "Checking it on 500 more negatives",
                "Nearly all the new cases are negative, so a small doubt about the FPR is a large doubt about the rate.",
                right=True,
            ),
            Option("Checking it on 500 more positives", "That pins down recall, which acts on only 3% of the cases."),
            Option(
                "Running it on a million more cases",
                "The reported rate is already known closely. The doubt is about the judge.",
            ),
            Option(
                "Running it twice on the same cases",
                "A judge can repeat its own mistakes exactly. Only cases with known classes can reveal them.",
            ),
        ],
    ),
}
