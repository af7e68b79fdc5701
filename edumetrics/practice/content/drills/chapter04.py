"""Drills on precision, recall, specificity and the two error rates."""

from edumetrics.practice.content.drills.rates import (
    FNR,
    FPR,
    PRECISION,
    RECALL,
    SPECIFICITY,
    Population,
    Rate,
    rate_question,
    rates_to_counts,
)
from edumetrics.practice.content.drills.shared import Mistakes, capital, count_box, number, options_for
from edumetrics.practice.content.drills.stories import STORIES
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require

CONFUSIONS = [
    (PRECISION, [RECALL]),
    (RECALL, [PRECISION, FNR, SPECIFICITY]),
    (SPECIFICITY, [FPR, RECALL]),
    (FPR, [SPECIFICITY, FNR]),
    (FNR, [RECALL, FPR]),
]

# Each need is about one group of cases, so that only one metric measures it.
NEEDS: list[tuple[Rate, str]] = [
    (
        RECALL,
        "A blood bank tests donations for a virus (positive). As many as possible of the infected donations must be found. Throwing away some clean donations is acceptable.",
    ),
    (
        RECALL,
        "An airport scans bags for weapons (positive). Searching a harmless bag takes a minute. The airport wants to find as many of the weapons as possible.",
    ),
    (
        RECALL,
        "A law firm searches for documents about a case (positive). The court asks what share of all such documents the search found.",
    ),
    (
        RECALL,
        "A hospital screens babies for a disease (positive) that is easy to treat early. A second test corrects any false positives. The doctors want every sick baby to be flagged.",
    ),
    (
        RECALL,
        "An airline inspects engines for cracks (positive). An extra inspection costs little, and an undetected crack can cause a crash.",
    ),
    (
        PRECISION,
        "A video app recommends films that a user may like (positive). It can ignore many good films, but the user should like nearly every film that it recommends.",
    ),
    (
        PRECISION,
        "A tax office investigates each company that is flagged for fraud (positive). It asks what share of its investigations will find fraud.",
    ),
    (
        PRECISION,
        "A person has just been flagged by a test for a disease (positive). She asks how likely it is that she has the disease.",
    ),
    (
        PRECISION,
        "A mining company drills wherever a model predicts copper (positive). Drilling is expensive, so most of the holes that it drills must contain copper.",
    ),
    (
        PRECISION,
        "A sales team phones the people who are predicted to buy (positive). It wants a high share of its calls to end in a sale.",
    ),
    (
        SPECIFICITY,
        "A sports body tests athletes for banned drugs (positive). Athletes who take no drugs ask how likely they are to pass the test.",
    ),
    (
        SPECIFICITY,
        "A bank blocks payments that look like fraud (positive). It promises shops that nearly all genuine payments will be accepted.",
    ),
    (
        SPECIFICITY,
        "A university checks essays for copying (positive). It must report what share of the honest essays pass the check.",
    ),
    (
        SPECIFICITY,
        "An email service blocks spam (positive). It promises that nearly all normal emails will be delivered.",
    ),
]


def precision(random: RandomNumbers) -> DrillQuestion:
    return rate_question(random, *CONFUSIONS[0])


def recall(random: RandomNumbers) -> DrillQuestion:
    return rate_question(random, *CONFUSIONS[1])


def specificity(random: RandomNumbers) -> DrillQuestion:
    return rate_question(random, *CONFUSIONS[2])


def error_rates(random: RandomNumbers) -> DrillQuestion:
    return rate_question(random, *random.choice(CONFUSIONS[3:]))


def in_words(random: RandomNumbers) -> DrillQuestion:
    return rate_question(random, *random.choice(CONFUSIONS), in_words=True)


def name_metric(random: RandomNumbers) -> DrillQuestion:
    story = random.choice(STORIES)
    rate, *others = random.shuffled([PRECISION, RECALL, SPECIFICITY, FPR, FNR])[:4]
    names = {each.name: random.choice(each.names) for each in (rate, *others)}
    reasons = {
        capital(names[each.name]): f"The {names[each.name]} is {each.formula}. It answers: “{each.asked_about(story)}”"
        for each in random.shuffled([rate, *others])
    }
    also = "" if names[rate.name] == rate.name else f", which is also called the {names[rate.name]}"
    return DrillQuestion(
        story=f"{story.opening} A manager asks: “{rate.asked_about(story)}”",
        task="Which metric answers this question?",
        options=options_for(capital(names[rate.name]), reasons),
        working=[
            f"The question is about the {rate.group}, so the denominator is {rate.cell} + {rate.other_cell}.",
            f"Among them, it counts {rate.cell}.",
            f"{rate.formula} is the {rate.name}{also}.",
        ],
    )


def from_rates(random: RandomNumbers) -> DrillQuestion:
    return rates_to_counts(
        random,
        Population(
            random.choice([100, 200, 400, 500]),
            random.choice([10, 20, 25, 30, 40]),
            random.choice([60, 70, 75, 80, 90]),
            random.choice([60, 70, 80, 90, 95]),
        ),
    )


def from_precision(random: RandomNumbers) -> DrillQuestion:
    story, positives = random.choice(STORIES), random.choice([20, 30, 40, 50, 60, 80, 100, 120, 200])
    recall, precision = random.choice([50, 60, 75, 80, 90]), random.choice([20, 25, 40, 60, 75, 80])
    tp = positives * recall // 100
    flagged = tp * 100 // precision
    require(positives * recall % 100 == tp * 100 % precision == 0, "the counts are not whole numbers")
    mistakes: Mistakes = {
        "predicted positives": (flagged, f"That is all the flagged {story.cases}. Subtract the true positives."),
        "false negatives": (
            positives - tp,
            "That is the number of false negatives. Use the precision to find the false positives.",
        ),
        "share of the actual positives": (
            positives * (100 - precision) / 100,
            f"You took {100 - precision}% of the actual positives. Precision is a share of the predicted positives.",
        ),
    }
    return DrillQuestion(
        story=f"{story.opening} The test set contains {positives} {story.positives}. The model's recall is {recall}%, and its precision is {precision}%.",
        task="How many false positives are there?",
        boxes=[
            count_box(
                "false positives",
                flagged - tp,
                mistakes,
                "Use the recall to find TP. Then use TP and the precision to find how many cases are flagged.",
            )
        ],
        working=[
            f"Recall is a share of the actual positives, so TP = {recall}% of {positives} = {tp}.",
            f"Precision = TP / predicted positives. So there are {tp} / {number(precision / 100)} = {flagged} predicted positives.",
            f"FP = {flagged} − {tp} = {flagged - tp}.",
        ],
    )


def move_threshold(random: RandomNumbers) -> DrillQuestion:
    story, (old, new) = random.choice(STORIES), (step / 10 for step in random.shuffled(range(2, 9))[:2])
    rate, is_raised = random.choice([PRECISION, RECALL, SPECIFICITY, FPR, FNR]), new > old
    name = random.choice(rate.names)
    rises, falls, either, same = (
        "It rises or stays the same. It cannot fall.",
        "It falls or stays the same. It cannot rise.",
        "It can rise or fall.",
        "It always stays the same.",
    )
    movement = f"A {'higher' if is_raised else 'lower'} threshold can only move cases from {'flagged to not flagged' if is_raised else 'not flagged to flagged'}. So TP and FP can only {'fall' if is_raised else 'rise'}, and FN and TN can only {'rise' if is_raised else 'fall'}."
    if rate is PRECISION:
        right, reason = (
            either,
            f"Both its numerator and its denominator change. It usually {'rises' if is_raised else 'falls'}, but it can go the other way if the cases that move are mostly actual positives.",
        )
        advice = f"The {name} is {rate.formula}. Think about what happens if only an actual positive moves, and then if only an actual negative moves."
    else:
        goes_up = is_raised == (rate.cell in ("TN", "FN"))
        right, reason = (
            rises if goes_up else falls,
            f"Its denominator is the number of {rate.group}, which does not change. Its numerator, {rate.cell}, can only {'rise' if goes_up else 'fall'}.",
        )
        advice = f"The {name} is {rate.formula}. Are more cases flagged now, or fewer? Does the denominator change?"
    return DrillQuestion(
        story=f"{story.opening} The threshold is changed from {old} to {new}. The cases and their scores stay the same, and some cases are flagged at both thresholds.",
        task=f"Which statement about the {name} is true for any set of cases?",
        options=options_for(right, dict.fromkeys([rises, falls, either, same], advice) | {right: reason}),
        working=[movement, f"The {name} is {rate.formula}. {reason}", right],
    )


def choose_metric(random: RandomNumbers) -> DrillQuestion:
    rate, need = random.choice(NEEDS)
    meanings = {
        "precision": "the share of the predicted positives that are actually positive",
        "recall": "the share of the actual positives that are flagged",
        "specificity": "the share of the actual negatives that are not flagged",
        "accuracy": "the share of all cases that are predicted correctly",
    }
    reasons = {
        capital(
            name
        ): f"{capital(name)} is {meaning}. {'That is what is needed here.' if name == rate.name else 'Which group of cases is this need about?'}"
        for name, meaning in meanings.items()
    }
    return DrillQuestion(
        story=need,
        task="Which metric measures this most directly?",
        options=options_for(capital(rate.name), reasons),
        working=[
            f"The need is about one group of cases: the {rate.group}.",
            f"The errors in that group are the {'false positives' if rate.other_cell == 'FP' else 'false negatives'}.",
            f"{capital(rate.name)} is {meanings[rate.name]}: {rate.formula}.",
        ],
    )


KINDS = {
    "precision": Kind("Precision (PPV)", precision),
    "recall": Kind("Recall (sensitivity, TPR)", recall),
    "specificity": Kind("Specificity (true negative rate)", specificity),
    "error-rates": Kind("False positive rate and false negative rate", error_rates),
    "in-words": Kind("Computing a share that is described in words", in_words),
    "name-metric": Kind("Naming the metric that answers a question", name_metric),
    "from-rates": Kind("A confusion matrix from rates", from_rates),
    "from-precision": Kind("Counts from precision and recall", from_precision),
    "move-threshold": Kind("What happens when the threshold moves", move_threshold),
    "choose-metric": Kind("Choosing between precision, recall and specificity", choose_metric),
}
