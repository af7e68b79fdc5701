"""Drills on inter-rater agreement, label noise and automatic judges."""

from edumetrics.practice.content.drills.shared import Mistakes, box, number, result
from edumetrics.practice.content.drills.stories import STORIES
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require

JUDGED = [
    ("messages", "abusive"),
    ("chatbot answers", "incorrect"),
    ("reviews", "fake"),
    ("summaries", "misleading"),
    ("comments", "spam"),
]


def kappa(random: RandomNumbers) -> DrillQuestion:
    story, total = random.choice(STORIES), random.choice([50, 100])
    first, second = (total * random.integer(1, 6) // 10 for _ in range(2))
    both = random.integer(min(first, second) // 2, min(first, second) - 1)
    neither = total - first - second + both
    agreement, yes, no = (
        (both + neither) / total,
        first * second / total**2,
        (total - first) * (total - second) / total**2,
    )
    chance = yes + no
    right = (agreement - chance) / (1 - chance)
    require(right > 0.1, "the raters hardly agree")
    mistakes: Mistakes = {
        "agreement": (agreement, "That is the observed agreement. Kappa compares it with the chance agreement."),
        "not divided": (agreement - chance, "That is the numerator. Divide it by 1 − chance agreement."),
        "chance as a half": (
            2 * agreement - 1,
            "You used 0.5 as the chance agreement. Compute it from how often each rater uses each label.",
        ),
        "chance on one label only": (
            (agreement - yes) / (1 - yes),
            "Your chance agreement covers only one label. The raters can agree by chance on either label.",
        ),
    }
    return DrillQuestion(
        story=f"Two raters, A and B, label the same {total} {story.cases} as {story.positive} or {story.negative}.",
        table=[
            ["", f"B says {story.negative}", f"B says {story.positive}"],
            [f"A says {story.negative}", str(neither), str(second - both)],
            [f"A says {story.positive}", str(first - both), str(both)],
        ],
        task="What is Cohen's kappa?",
        boxes=[
            box(
                "kappa",
                right,
                mistakes,
                "Kappa = (observed agreement − chance agreement) / (1 − chance agreement).",
                is_share=False,
            )
        ],
        working=[
            f"The observed agreement is ({neither} + {both}) / {total} = {number(agreement)}.",
            f"A says “{story.positive}” for {first} / {total} = {number(first / total)} of the cases. B says it for {second} / {total} = {number(second / total)}.",
            f"The chance agreement is {number(first / total)} × {number(second / total)} + {number(1 - first / total)} × {number(1 - second / total)} = {number(chance)}.",
            f"Kappa = ({number(agreement)} − {number(chance)}) / (1 − {number(chance)}) = {result(right)}.",
        ],
    )


def chance_agreement(random: RandomNumbers) -> DrillQuestion:
    story, first, second = random.choice(STORIES), random.integer(1, 8) / 20, random.integer(1, 4) / 10
    yes, no = first * second, (1 - first) * (1 - second)
    mistakes: Mistakes = {
        "positive label only": (
            yes,
            f"That is the probability that both say “{story.positive}” by chance. They also agree when both say “{story.negative}”.",
        ),
        "negative label only": (
            no,
            f"That is the probability that both say “{story.negative}” by chance. They also agree when both say “{story.positive}”.",
        ),
        "one half": (
            0.5,
            f"Both raters usually say “{story.negative}”, so they agree by chance more than half of the time.",
        ),
    }
    return DrillQuestion(
        story=f"Two raters label the same {story.cases} as {story.positive} or {story.negative}. Rater A says “{story.positive}” for {first:.0%} of them. Rater B says “{story.positive}” for {second:.0%} of them.",
        task="What is their chance agreement?",
        boxes=[
            box(
                "chance agreement",
                yes + no,
                mistakes,
                "Suppose that each rater gives the labels at random. For each label, multiply the two raters' shares.",
            )
        ],
        working=[
            f"By chance, both say “{story.positive}” for {first} × {second} = {number(yes)} of the cases.",
            f"Both say “{story.negative}” for {number(1 - first)} × {number(1 - second)} = {number(no)}.",
            f"The chance agreement is {number(yes)} + {number(no)} = {result(yes + no)}.",
        ],
    )


def draw_judge(random: RandomNumbers) -> tuple[str, float, float, float]:
    """A description, the recall, the false positive rate and the true rate."""
    (cases, label), recall, fpr = (
        random.choice(JUDGED),
        random.integer(6, 9) / 10,
        random.choice([0.05, 0.1, 0.15, 0.2]),
    )
    description = f"An LLM judge reads {cases}, and flags those that seem to be {label}. It has a recall of {recall:.0%} and a specificity of {1 - fpr:.0%}."
    return description, recall, fpr, random.integer(1, 8) / 20


def reported_rate(random: RandomNumbers) -> DrillQuestion:
    description, recall, fpr, rate = draw_judge(random)
    found, false = rate * recall, (1 - rate) * fpr
    mistakes: Mistakes = {
        "true positives only": (
            found,
            "You counted only the true positives. The judge also flags some actual negatives.",
        ),
        "specificity for FPR": (
            found + (1 - rate) * (1 - fpr),
            "You used the specificity. The share of the negatives that are flagged is 1 − specificity.",
        ),
        "FPR applied to all cases": (
            found + fpr,
            "You applied the false positive rate to all the cases. It applies only to the actual negatives.",
        ),
    }
    return DrillQuestion(
        story=f"{description} The true rate (the prevalence) is {rate:.0%}.",
        task="What share of all the cases will the judge flag?",
        boxes=[
            box(
                "reported rate",
                found + false,
                mistakes,
                "The judge flags its true positives and its false positives. Find each as a share of all the cases.",
            )
        ],
        working=[
            f"The true positives are {rate} × {recall} = {number(found)} of all the cases.",
            f"The false positive rate is 1 − {number(1 - fpr)} = {fpr}. So the false positives are {number(1 - rate)} × {fpr} = {number(false)} of all the cases.",
            f"The judge flags {number(found)} + {number(false)} = {result(found + false)}.",
        ],
    )


def corrected_rate(random: RandomNumbers) -> DrillQuestion:
    description, recall, fpr, rate = draw_judge(random)
    reported = rate * recall + (1 - rate) * fpr
    mistakes: Mistakes = {
        "the reported rate": (reported, "That is the rate that the judge reports. Correct it for the judge's errors."),
        "not divided": (reported - fpr, "That is the numerator. Divide it by recall − FPR."),
        "divided by recall": ((reported - fpr) / recall, "You divided by the recall. Divide by recall − FPR."),
    }
    return DrillQuestion(
        story=f"{description} It then reads new cases of the same kind, and flags {number(100 * reported)}% of them.",
        task="Use the Rogan-Gladen correction to estimate the true rate. What is the corrected rate?",
        boxes=[
            box(
                "corrected rate",
                rate,
                mistakes,
                "With no positives, the judge would report its false positive rate. With only positives, it would report its recall. The reported rate lies between these two values. What share of the way from the first to the second is it?",
            )
        ],
        working=[
            f"The false positive rate is FPR = 1 − {number(1 - fpr)} = {fpr}.",
            "The corrected rate is (reported rate − FPR) / (recall − FPR).",
            f"({number(reported)} − {fpr}) / ({recall} − {fpr}) = {number(reported - fpr)} / {number(recall - fpr)} = {result(rate)}.",
        ],
    )


def label_noise(random: RandomNumbers) -> DrillQuestion:
    story, percent, positives = random.choice(STORIES), random.choice([2, 4, 5, 10]), random.choice([50, 100, 200, 300])
    total = random.choice([1000, 2000])
    require(positives * percent % 100 == 0, "the counts are not whole numbers")
    kept, added = positives * (100 - percent) // 100, (total - positives) * percent // 100
    right = kept / (kept + added)
    mistakes: Mistakes = {
        "accuracy": (
            1 - percent / 100,
            "That is the measured accuracy. Recall is a share of the cases that are labelled positive, and some of those cases are really negative.",
        ),
        "noise ignored": (
            1,
            "That is the recall against the correct labels. The question measures it against the noisy labels.",
        ),
    }
    return DrillQuestion(
        story=f"{story.opening} Of {total:,} {story.cases}, {positives} are really {story.positive}. In each class, {percent}% of the cases have the wrong label. The model is perfect: it always predicts the correct class.",
        task="What is the model's recall, measured against the noisy labels?",
        boxes=[
            box(
                "measured recall",
                right,
                mistakes,
                "Count the cases that are labelled positive. Which of them does a perfect model flag?",
            )
        ],
        working=[
            f"Of the {positives} cases that are really positive, {100 - percent}% keep their label. The model flags these, so TP = {kept}.",
            f"Of the {total - positives:,} cases that are really negative, {percent}% are now labelled positive. The model does not flag these, so FN = {added}.",
            f"The measured recall is {kept} / ({kept} + {added}) = {result(right)}.",
        ],
    )


KINDS = {
    "chance-agreement": Kind("Chance agreement", chance_agreement),
    "kappa": Kind("Cohen's kappa", kappa),
    "label-noise": Kind("What label noise does to recall", label_noise),
    "reported-rate": Kind("The rate that a judge reports", reported_rate),
    "corrected-rate": Kind("Correcting a judge's rate", corrected_rate),
}
