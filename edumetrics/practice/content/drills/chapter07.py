"""Drills on rare positives: predictive values, likelihood ratios and the precision-recall curve."""

import math

from edumetrics.practice.content.drills.rates import (
    FNR,
    FPR,
    NPV,
    PRECISION,
    RECALL,
    SPECIFICITY,
    Population,
    rate_question,
    rates_to_counts,
)
from edumetrics.practice.content.drills.shared import (
    Counts,
    Mistakes,
    any_layout,
    box,
    joined,
    last_number,
    number,
    options_for,
    ranked_cases,
    result,
    scores_table,
)
from edumetrics.practice.content.drills.stories import STORIES, stories_about
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require

OPTIONAL = "This question uses an optional section of chapter 07."


def rare_population(random: RandomNumbers) -> Population:
    return Population(
        random.choice([1000, 2000, 10_000]),
        random.choice([1, 2, 4, 5, 10]),
        random.choice([60, 70, 75, 80, 90, 95]),
        random.choice([80, 85, 90, 95, 96, 98]),
    )


def natural_frequencies(random: RandomNumbers) -> DrillQuestion:
    return rates_to_counts(random, rare_population(random))


def ppv_from_rates(random: RandomNumbers) -> DrillQuestion:
    story, population = random.choice(STORIES), rare_population(random)
    counts, recall, fpr = population.counts, population.recall / 100, 1 - population.specificity / 100
    mistakes: Mistakes = {
        "base rate fallacy": (
            recall,
            f"That is the recall: the share of the {story.positives} that are flagged. Confusing it with the PPV is the base rate fallacy. You need the prevalence too.",
        ),
        "prevalence ignored": (
            recall / (recall + fpr),
            "That would be right if the two classes were the same size. Use the prevalence to find the size of each class.",
        ),
        "divided by all cases": (
            counts.tp / counts.total,
            "You divided the true positives by all the cases. Divide by the flagged cases only.",
        ),
        "divided by the false positives": (
            counts.tp / counts.fp,
            "You divided TP by FP. The flagged cases are TP + FP.",
        ),
    }
    task = random.choice(
        [
            "What is the positive predictive value (PPV)?",
            "What is the model's precision?",
            f"One {story.case} is flagged. What is the probability that this {story.case} is actually {story.positive}?",
        ]
    )
    return DrillQuestion(
        story=f"{story.opening} {population.describe(random)}",
        task=task,
        boxes=[
            box(
                "answer",
                PRECISION.of(counts),
                mistakes,
                f"Imagine {population.total:,} {story.cases}. Count the true positives and the false positives among them.",
            )
        ],
        working=[
            f"The question asks for the PPV, which is the precision. Imagine {population.total:,} {story.cases}. Any total gives the same answer.",
            *population.working(story),
            f"PPV = {PRECISION.formula} = {PRECISION.calculation(counts)} = {result(PRECISION.of(counts))}.",
        ],
    )


def npv(random: RandomNumbers) -> DrillQuestion:
    return rate_question(random, NPV, [SPECIFICITY, PRECISION], in_words=random.uniform() < 0.3)


def likelihood_ratio(random: RandomNumbers) -> DrillQuestion:
    story, sensitivity = random.choice(STORIES), random.integer(11, 19) / 20
    specificity = random.choice([0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.96, 0.98])
    fpr, fnr = 1 - specificity, 1 - sensitivity
    mistakes: Mistakes
    if random.uniform() < 0.6:
        name, outcome, event, top, bottom, formula = "LR+", "positive", "flagged", sensitivity, fpr, "TPR / FPR"
        rates = f"The TPR is the sensitivity, {sensitivity}. The FPR is 1 − {specificity} = {number(fpr)}."
        mistakes = {
            "divided by specificity": (
                sensitivity / specificity,
                "You divided by the specificity. Divide by the false positive rate, which is 1 − specificity.",
            ),
            "LR−": (fnr / specificity, "That is LR−, the ratio for a negative result."),
        }
    else:
        name, outcome, event, top, bottom, formula = "LR−", "negative", "not flagged", fnr, specificity, "FNR / TNR"
        rates = f"The FNR is 1 − {sensitivity} = {number(fnr)}. The TNR is the specificity, {specificity}."
        mistakes = {
            "divided by FPR": (
                fnr / fpr,
                "You divided by the false positive rate. Divide by the true negative rate, which is the specificity.",
            ),
            "LR+": (sensitivity / fpr, "That is LR+, the ratio for a positive result."),
        }
    mistakes["inverted"] = (
        bottom / top,
        "You divided in the wrong order. The rate for the actual positives is the numerator.",
    )
    hint = f"Find the share of the {story.positives} that are {event}. Divide it by the share of the {story.negatives} that are {event}."
    return DrillQuestion(
        story=f"{story.opening} The model has a sensitivity of {sensitivity:.0%} and a specificity of {specificity:.0%}.",
        task=f"What is the likelihood ratio of a {outcome} result ({name})? {OPTIONAL}",
        boxes=[box(name, top / bottom, mistakes, hint, is_share=False)],
        working=[
            f"{name} compares how often the two actual classes are {event}. It is {formula}.",
            rates,
            f"{name} = {number(top)} / {number(bottom)} = {result(top / bottom)}.",
        ],
    )


def update_odds(random: RandomNumbers) -> DrillQuestion:
    story, percent, ratio = (
        random.choice(STORIES),
        random.choice([2, 4, 5, 10, 20, 25]),
        random.choice([3, 4, 5, 6, 8, 9, 10, 12]),
    )
    before, top, bottom = percent / 100, percent * ratio, 100 - percent
    right = top / (top + bottom)
    mistakes: Mistakes = {
        "probability multiplied": (
            before * ratio,
            "You multiplied the probability by the likelihood ratio. Turn the probability into odds first.",
        ),
        "the odds": (top / bottom, "Those are the odds after the test. Turn them into a probability."),
    }
    return DrillQuestion(
        story=f"{story.opening} The prevalence is {percent}%. The likelihood ratio of a positive result is {ratio}.",
        task=f"One {story.case} is flagged. What is the probability that this {story.case} is actually {story.positive}? {OPTIONAL}",
        boxes=[
            box(
                "probability",
                right,
                mistakes,
                "Turn the prevalence into odds, and multiply by the likelihood ratio. Then turn the odds into a probability.",
            )
        ],
        working=[
            f"Before the test, there are {percent} positives for every {bottom} negatives. So the odds are {percent} / {bottom}.",
            f"Multiply the odds by the likelihood ratio, {ratio}. The odds after the test are {top} / {bottom}, which means {top} positives for every {bottom} negatives.",
            f"The probability is odds / (1 + odds). That is the same as {top} / ({top} + {bottom}) = {result(right)}.",
        ],
    )


def average_precision(random: RandomNumbers) -> DrillQuestion:
    story, cases = random.choice(STORIES), ranked_cases(random, random.integer(2, 4), random.integer(4, 5))
    ranks = [rank for rank, (_, actual) in enumerate(cases, start=1) if actual]
    precisions = [found / rank for found, rank in enumerate(ranks, start=1)]
    right = sum(precisions) / len(ranks)
    at_every_row = [sum(each <= rank for each in ranks) / rank for rank in range(1, len(cases) + 1)]
    mistakes: Mistakes = {
        "mean over every row": (
            sum(at_every_row) / len(cases),
            "You averaged the precision at every row. Use only the rows that hold a positive.",
        ),
        "divided by all cases": (
            sum(precisions) / len(cases),
            "You divided the sum by the number of cases. Divide by the number of positives.",
        ),
        "last precision only": (
            precisions[-1],
            "That is the precision at the last positive only. Take the mean over all the positives.",
        ),
    }
    return DrillQuestion(
        story=f"{story.opening} These are the model's scores for {len(cases)} {story.cases}.",
        table=scores_table(story, cases),
        task="What is the average precision (AP)?",
        boxes=[
            box(
                "average precision",
                right,
                mistakes,
                "Use each positive's score as a threshold, and find the precision there. Then take the mean of these precisions.",
            )
        ],
        working=[
            "Use each positive's score as a threshold. That threshold flags the positive's own row, and all the rows above it.",
            *(
                f"The {('first', 'second', 'third', 'fourth')[found - 1]} positive is in row {rank}, so the precision there is {found} / {rank} = {last_number(found / rank)}"
                for found, rank in enumerate(ranks, start=1)
            ),
            f"AP = ({joined(precisions, ' + ')}) / {len(ranks)} = {result(right)}.",
        ],
    )


def pr_baseline(random: RandomNumbers) -> DrillQuestion:
    story, total, percent = random.choice(STORIES), random.choice([500, 1000, 2000, 5000]), random.integer(2, 20)
    positives = total * percent // 100
    name = random.choice(["average precision", "area under the precision-recall curve (PR-AUC)"])
    mistakes: Mistakes = {
        "the ROC baseline": (
            0.5,
            "That is the baseline for the area under the ROC curve. The baseline of a precision-recall curve is different for each data set.",
        ),
        "share of negatives": (
            1 - percent / 100,
            "That is the share of actual negatives. Precision counts the positives among the flagged cases.",
        ),
        "zero": (0, "Some of the flagged cases are positives by chance, so the precision is above 0."),
    }
    return DrillQuestion(
        story=f"{story.opening} The test set has {positives:,} {story.positives} and {total - positives:,} {story.negatives}.",
        task=f"The team wants to compare its model with random guessing. What is the baseline for the {name}?",
        boxes=[
            box(
                "baseline",
                percent / 100,
                mistakes,
                "If cases are flagged at random, what share of the flagged cases are positives?",
            )
        ],
        working=[
            "Cases that are flagged at random contain the same share of positives as the whole test set.",
            "So the baseline is a horizontal line at the prevalence. The area under this line also equals the prevalence.",
            f"The prevalence is {positives:,} / ({positives:,} + {total - positives:,}) = {result(percent / 100)}.",
        ],
    )


def change_prevalence(random: RandomNumbers) -> DrillQuestion:
    story, (old, new) = (
        random.choice(stories_about("people", "emails", "apples", "plants", "lakes")),
        random.shuffled([random.choice([1, 2, 5]), random.choice([20, 30, 40, 50])]),
    )
    rate = random.choice([PRECISION, PRECISION, PRECISION, NPV, NPV, RECALL, SPECIFICITY, FPR, FNR])
    name = random.choice(rate.names)
    before, after = (Population(1000, percent, 80, 90).counts for percent in (old, new))
    if rate in (PRECISION, NPV):
        right, reason = (
            "It rises." if rate.of(after) > rate.of(before) else "It falls.",
            f"The {rate.group} come from both actual classes. Positives are now {'more' if new > old else 'less'} common, so they are a {'larger' if new > old else 'smaller'} share of the {rate.group}.",
        )
    else:
        right, reason = (
            "It stays the same.",
            f"The {name} is a share within one actual class, so the size of that class does not matter.",
        )
    advice = f"The {name} is {rate.formula}. What happens to each of those counts when positives become {'more' if new > old else 'less'} common?"
    return DrillQuestion(
        story=f"{story.opening} Some time later, the prevalence is {new}% instead of {old}%. The model and its threshold stay the same. The {story.positives} get the same kind of scores as before, and so do the {story.negatives}. The model makes some errors of each kind.",
        task=f"What happens to the {name}?",
        options=options_for(
            right, dict.fromkeys(["It rises.", "It falls.", "It stays the same."], advice) | {right: reason}
        ),
        working=[
            f"Try an example: 1,000 {story.cases}, and a model that flags 80% of the positives and 10% of the negatives.",
            *(
                f"At a prevalence of {percent}%, {counts}. The {name} is {rate.calculation(counts)} = {last_number(rate.of(counts))}"
                for percent, counts in ((old, before), (new, after))
            ),
            f"{right} {reason}",
        ],
    )


def mcc(random: RandomNumbers) -> DrillQuestion:
    story, counts = (
        random.choice(STORIES),
        Counts(tn=random.integer(8, 20), fp=random.integer(1, 6), fn=random.integer(1, 5), tp=random.integer(2, 8)),
    )
    tn, fp, fn, tp = counts
    top, product = tp * tn - fp * fn, (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    right = top / math.sqrt(product)
    require(right > 0.1, "the model is no better than chance")
    mistakes: Mistakes = {
        "no square root": (top / product, "You left out the square root in the denominator."),
        "errors added": ((tp * tn + fp * fn) / math.sqrt(product), "You added FP × FN. Subtract it."),
        "accuracy": ((tp + tn) / counts.total, "That is the accuracy."),
    }
    return DrillQuestion(
        story=f"{story.opening} This is the model's confusion matrix.",
        table=any_layout(random, story, counts),
        task="What is the Matthews correlation coefficient (MCC)? You will need a calculator.",
        boxes=[
            box(
                "MCC",
                right,
                mistakes,
                "The numerator is TP × TN − FP × FN. The denominator uses both row totals and both column totals.",
                is_share=False,
            )
        ],
        working=[
            f"The numerator is TP × TN − FP × FN = {tp} × {tn} − {fp} × {fn} = {top}.",
            f"Multiply the totals of both rows and both columns: {tp + fp} × {tp + fn} × {tn + fp} × {tn + fn} = {product:,}.",
            f"MCC = {top} / √{product:,} = {result(right)}.",
        ],
    )


KINDS = {
    "natural-frequencies": Kind("Turning percentages into counts", natural_frequencies),
    "ppv": Kind("PPV from prevalence, sensitivity and specificity", ppv_from_rates),
    "npv": Kind("Negative predictive value", npv),
    "likelihood-ratio": Kind("Likelihood ratios", likelihood_ratio),
    "update-odds": Kind("A probability from a likelihood ratio", update_odds),
    "change-prevalence": Kind("What happens when the prevalence changes", change_prevalence),
    "average-precision": Kind("Average precision from a list of scores", average_precision),
    "pr-baseline": Kind("The baseline of the precision-recall curve", pr_baseline),
    "mcc": Kind("The Matthews correlation coefficient", mcc),
}
