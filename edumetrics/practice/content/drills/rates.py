"""The metrics that are one cell divided by its row or column, and the question that asks for one of them."""

from typing import NamedTuple

from edumetrics.practice.content.drills.shared import (
    CELLS,
    Counts,
    Mistakes,
    any_layout,
    box,
    capital,
    draw_counts,
    matrix_boxes,
    matrix_headings,
    result,
)
from edumetrics.practice.content.drills.stories import STORIES, Story
from edumetrics.practice.drill_questions import DrillQuestion
from edumetrics.practice.random_numbers import RandomNumbers


class Rate(NamedTuple):
    names: list[str]
    """The course's name comes first."""
    cell: str
    other_cell: str
    group: str
    """The cases in the denominator."""
    question: str
    """The rate in a story's words."""

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def formula(self) -> str:
        return f"{self.cell} / ({self.cell} + {self.other_cell})"

    def of(self, counts: Counts) -> float:
        return counts.of(self.cell) / (counts.of(self.cell) + counts.of(self.other_cell))

    def asked_about(self, story: Story) -> str:
        return self.question.format(story=story)

    def calculation(self, counts: Counts) -> str:
        top, other = counts.of(self.cell), counts.of(self.other_cell)
        return f"{top:,} / ({top:,} + {other:,}) = {top:,} / {top + other:,}"


PRECISION = Rate(
    ["precision", "positive predictive value", "PPV"],
    "TP",
    "FP",
    "predicted positives",
    "What share of the flagged {story.cases} are actually {story.positive}?",
)
RECALL = Rate(
    ["recall", "sensitivity", "true positive rate", "TPR"],
    "TP",
    "FN",
    "actual positives",
    "What share of the {story.positives} does the model flag?",
)
SPECIFICITY = Rate(
    ["specificity", "true negative rate", "TNR"],
    "TN",
    "FP",
    "actual negatives",
    "What share of the {story.negatives} are not flagged?",
)
FPR = Rate(
    ["false positive rate", "FPR"],
    "FP",
    "TN",
    "actual negatives",
    "What share of the {story.negatives} does the model flag?",
)
FNR = Rate(
    ["false negative rate", "FNR"],
    "FN",
    "TP",
    "actual positives",
    "What share of the {story.positives} are not flagged?",
)
NPV = Rate(
    ["negative predictive value", "NPV"],
    "TN",
    "FN",
    "predicted negatives",
    "Of the {story.cases} that are not flagged, what share are actually {story.negative}?",
)


def rate_question(
    random: RandomNumbers, rate: Rate, confused_with: list[Rate], in_words: bool = False
) -> DrillQuestion:
    story, counts, name = random.choice(STORIES), draw_counts(random), random.choice(rate.names)
    subject = "The question asks for" if in_words else f"The {name} is"
    cell = CELLS[rate.cell]
    mistakes: Mistakes = {}
    for other in confused_with:
        advice = (
            f"{subject} a share of the {rate.group}."
            if other.group != rate.group
            else "Your denominator is right, but the other cell belongs in the numerator."
        )
        mistakes[other.name] = (other.of(counts), f"That is the {other.name}, {other.formula}. {advice}")
    third_cell = next(
        short
        for short, each in CELLS.items()
        if short not in (rate.cell, rate.other_cell)
        and (each.actual == cell.actual or each.predicted == cell.predicted)
    )
    crossed = counts.of(rate.cell) / (counts.of(rate.cell) + counts.of(third_cell))
    if all(value != crossed for value, _ in mistakes.values()):
        mistakes["row and column confused"] = (
            crossed,
            f"You divided by {rate.cell} + {third_cell}. {subject} a share of the {rate.group}, so check the table's headings.",
        )
    mistakes["divided by all cases"] = (
        counts.of(rate.cell) / counts.total,
        f"You divided by all {counts.total} {story.cases}. {subject} a share of the {rate.group} only.",
    )
    if in_words:
        meaning = f"The question is about the {rate.group}, and it asks for the {rate.name}: {rate.formula}."
    else:
        other_name = "" if name == rate.name else f"“{capital(name)}” is another name for the {rate.name}. "
        meaning = f"{other_name}The {rate.name} is a share of the {rate.group}: {rate.formula}."
    return DrillQuestion(
        story=f"{story.opening} This is the model's confusion matrix.",
        table=any_layout(random, story, counts),
        task=rate.asked_about(story) if in_words else f"What is the model's {name}?",
        boxes=[
            box(
                "share" if in_words else name,
                rate.of(counts),
                mistakes,
                f"{subject} a share of the {rate.group}. Find the two cells that count the {rate.group}.",
            )
        ],
        working=[
            meaning,
            *(
                f"{short} is the number of {CELLS[short].describe(story)}: {counts.of(short)}."
                for short in (rate.cell, rate.other_cell)
            ),
            f"{capital(rate.name)} = {rate.calculation(counts)} = {result(rate.of(counts))}.",
        ],
    )


class Population(NamedTuple):
    """The rates are percentages."""

    total: int
    prevalence: int
    recall: int
    specificity: int

    @property
    def counts(self) -> Counts:
        positives, remainder = divmod(self.total * self.prevalence, 100)
        negatives = self.total - positives
        if remainder or positives * self.recall % 100 or negatives * self.specificity % 100:
            raise ValueError("These rates do not give whole numbers of cases.")
        tp, tn = positives * self.recall // 100, negatives * self.specificity // 100
        return Counts(tn=tn, fp=negatives - tn, fn=positives - tp, tp=tp)

    def describe(self, random: RandomNumbers) -> str:
        recall = f"a {random.choice(RECALL.names[:3])} of {self.recall}%"
        other = random.choice(
            [f"a specificity of {self.specificity}%", f"a false positive rate of {100 - self.specificity}%"]
        )
        return f"The prevalence is {self.prevalence}%. The model has {recall} and {other}."

    def working(self, story: Story) -> list[str]:
        tn, fp, fn, tp = self.counts
        return [
            f"Of {self.total:,} {story.cases}, {self.prevalence}% are {story.positive}. That is {tp + fn:,} actual positives, so there are {tn + fp:,} actual negatives.",
            f"The recall (sensitivity, or true positive rate) is a share of the actual positives. TP = {self.recall}% of {tp + fn:,} = {tp:,}, and FN = {tp + fn:,} − {tp:,} = {fn:,}.",
            f"The specificity is {self.specificity}% and the false positive rate is {100 - self.specificity}%. Both are shares of the actual negatives. FP = {100 - self.specificity}% of {tn + fp:,} = {fp:,}, and TN = {tn + fp:,} − {fp:,} = {tn:,}.",
        ]


def rates_to_counts(random: RandomNumbers, population: Population) -> DrillQuestion:
    story, counts = random.choice(STORIES), population.counts
    rows, columns = matrix_headings(story)
    negatives, positives = (f"First find the number of {group}." for group in (story.negatives, story.positives))
    hints = {
        "TN": f"{negatives} Then multiply it by the specificity, which is 1 − false positive rate.",
        "FP": f"{negatives} Then multiply it by the false positive rate, which is 1 − specificity.",
        "FN": f"{positives} Then subtract the true positives.",
        "TP": f"{positives} Then multiply it by the recall, which is also called the sensitivity or the true positive rate.",
    }
    shares = {"TN": population.specificity, "FP": 100 - population.specificity, "TP": population.recall}
    more: dict[str, Mistakes] = {
        short: {
            "rate applied to all cases": (
                population.total * share / 100,
                f"You took {share}% of all the {story.cases}. That rate is a share of the {story.positives if CELLS[short].actual else story.negatives} only.",
            )
        }
        for short, share in shares.items()
    }
    return DrillQuestion(
        story=f"{story.opening} The model is tested on {population.total:,} {story.cases}. {population.describe(random)}",
        task="Fill in the confusion matrix.",
        rows=rows,
        columns=columns,
        boxes=matrix_boxes(story, counts, hints, more),
        working=population.working(story),
    )
