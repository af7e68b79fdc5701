"""Drills on fairness between groups."""

from edumetrics.practice.content.drills.rates import FPR, PRECISION, RECALL
from edumetrics.practice.content.drills.shared import (
    Counts,
    Mistakes,
    Table,
    box,
    last_number,
    number,
    options_for,
    result,
)
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require

SETTINGS = [
    "A clinic's model flags people who may be sick (the positive class).",
    "A bank's model flags people who may not repay a loan (the positive class).",
    "A college's model flags students who may need extra help (the positive class).",
    "An employer's model flags applicants who are qualified for a job (the positive class).",
]
CRITERIA = {
    "Demographic parity": "Demographic parity needs equal selection rates: the same share of each group is flagged.",
    "Equal opportunity, but not equalised odds": "Equal opportunity needs equal recall. Equalised odds also needs equal false positive rates.",
    "Equalised odds": "Equalised odds needs both equal recall and equal false positive rates.",
    "None of these": "Compare the selection rates, the recalls and the false positive rates.",
}


def draw_group(random: RandomNumbers, recall: float, fpr: float) -> Counts:
    positives, total = random.choice([10, 20, 30, 40, 50]), random.choice([100, 100, 200])
    tp, fp = round(positives * recall), round((total - positives) * fpr)
    return Counts(tn=total - positives - fp, fp=fp, fn=positives - tp, tp=tp)


def draw_rates(random: RandomNumbers) -> tuple[float, float]:
    """A recall and a false positive rate."""
    return random.integer(4, 9) / 10, random.integer(1, 3) / 10


def groups_table(first: Counts, second: Counts) -> Table:
    cells = ["TP", "FP", "FN", "TN"]
    return [
        ["", *cells],
        *(
            [name, *(str(counts.of(cell)) for cell in cells)]
            for name, counts in (("Group A", first), ("Group B", second))
        ),
    ]


def rates_of(counts: Counts) -> dict[str, tuple[float, str]]:
    """Each rate, with its calculation."""
    selection = ((counts.tp + counts.fp) / counts.total, f"({counts.tp} + {counts.fp}) / {counts.total}")
    return {"selection rate": selection} | {
        rate.name: (rate.of(counts), rate.calculation(counts)) for rate in (RECALL, FPR, PRECISION)
    }


def difference(random: RandomNumbers) -> DrillQuestion:
    first, second = draw_group(random, *draw_rates(random)), draw_group(random, *draw_rates(random))
    gaps = {name: value - rates_of(second)[name][0] for name, (value, _) in rates_of(first).items()}
    name, formula = random.choice(
        [("selection rate", "(TP + FP) / all cases"), ("recall", RECALL.formula), ("false positive rate", FPR.formula)]
    )
    right = gaps.pop(name)
    require(right > 0, "a minus sign is awkward to type on a phone")
    mistakes: Mistakes = {
        other: (gap, f"That is the difference in {other}. The {name} is {formula}.") for other, gap in gaps.items()
    }
    mistakes["order reversed"] = (-right, "You subtracted group A from group B. Subtract group B from group A.")
    (one, _), (other, _) = rates_of(first)[name], rates_of(second)[name]
    return DrillQuestion(
        story=f"{random.choice(SETTINGS)} The table shows its results in two groups.",
        table=groups_table(first, second),
        task=f"What is group A's {name} minus group B's?",
        boxes=[box("difference", right, mistakes, f"Compute the {name} in each group separately. Then subtract.")],
        working=[
            f"The {name} is {formula}.",
            f"In group A it is {rates_of(first)[name][1]} = {last_number(one)}",
            f"In group B it is {rates_of(second)[name][1]} = {last_number(other)}",
            f"The difference is {number(one)} − {number(other)} = {result(right)}.",
        ],
    )


def which_criterion(random: RandomNumbers) -> DrillQuestion:
    right, rates = random.choice(list(CRITERIA)), draw_rates(random)
    parity, opportunity, odds, _ = CRITERIA
    first = draw_group(random, *rates)
    other_rates = draw_rates(random)
    second = draw_group(
        random,
        rates[0] if right in (opportunity, odds) else other_rates[0],
        rates[1] if right == odds else other_rates[1],
    )
    if right == parity:
        fp = (first.tp + first.fp) * second.total // first.total - second.tp
        second = second._replace(fp=fp, tn=second.tn + second.fp - fp)
        require(fp > 0, "a count is negative")
    names = ["selection rate", "recall", "false positive rate"]
    gaps = [abs(rates_of(first)[name][0] - rates_of(second)[name][0]) for name in names]
    equal = {parity: names[:1], opportunity: names[1:2], odds: names[1:]}.get(right, [])
    require(
        all(gap < 1e-9 if name in equal else gap > 0.03 for name, gap in zip(names, gaps, strict=True)),
        "another criterion holds, or nearly holds",
    )
    finding = (
        f"Of the three rates, only the {' and the '.join(equal)} {'are' if len(equal) > 1 else 'is'} equal."
        if equal
        else "None of the three rates is equal."
    )
    return DrillQuestion(
        story=f"{random.choice(SETTINGS)} The table shows its results in two groups.",
        table=groups_table(first, second),
        task="Which definition of fairness does the model meet?",
        options=options_for(right, CRITERIA | {right: finding}),
        working=[
            *(
                f"The {name} is {rates_of(first)[name][1]} = {number(rates_of(first)[name][0])} in group A, and {rates_of(second)[name][1]} = {number(rates_of(second)[name][0])} in group B."
                for name in names
            ),
            f"{finding} {CRITERIA[right] if equal else ''}".strip(),
        ],
    )


def overall_recall(random: RandomNumbers) -> DrillQuestion:
    sizes, positives = random.shuffled([200, 300, 500, 800])[:2], random.shuffled([10, 20, 40, 60, 80, 90])[:2]
    recalls = [step / 10 for step in random.shuffled(range(3, 10))[:2]]
    found = [round(count * recall) for count, recall in zip(positives, recalls, strict=True)]
    right = sum(found) / sum(positives)
    mistakes: Mistakes = {
        "mean of the groups": (
            sum(recalls) / 2,
            "That is the mean of the two recalls. A group with more actual positives counts for more.",
        ),
        "weighted by group size": (
            sum(size * recall for size, recall in zip(sizes, recalls, strict=True)) / sum(sizes),
            "You weighted each group by its number of people. Recall uses only the actual positives.",
        ),
    }
    return DrillQuestion(
        story=f"{random.choice(SETTINGS)} The table shows its recall in two groups.",
        table=[
            ["", "People", "Actual positives", "Recall"],
            *([f"Group {name}", *map(str, row)] for name, *row in zip("AB", sizes, positives, recalls, strict=True)),
        ],
        task="What is the recall over both groups together?",
        boxes=[box("recall", right, mistakes, "Find the number of true positives in each group first.")],
        working=[
            *(
                f"In group {name}, TP = {recall} × {count} = {tp}."
                for name, recall, count, tp in zip("AB", recalls, positives, found, strict=True)
            ),
            f"The overall recall is ({found[0]} + {found[1]}) / ({positives[0]} + {positives[1]}) = {result(right)}.",
        ],
    )


def precision_under_equalised_odds(random: RandomNumbers) -> DrillQuestion:
    (recall, fpr), prevalences = draw_rates(random), random.shuffled([5, 10, 20, 30, 40, 50])[:2]
    counts = [(round(10 * percent * recall), round(10 * (100 - percent) * fpr)) for percent in prevalences]
    first, second = (tp / (tp + fp) for tp, fp in counts)
    tp, fp = counts[1]
    mistakes: Mistakes = {
        "group A's precision": (
            first,
            "That is group A's precision. Equalised odds does not make precision equal, because the prevalences differ.",
        ),
        "recall": (recall, "That is the recall. Precision is a share of the flagged people."),
        "prevalence ignored": (
            recall / (recall + fpr),
            "That would be right if half of the group were positive. Use group B's prevalence.",
        ),
    }
    return DrillQuestion(
        story=f"{random.choice(SETTINGS)} The model has equalised odds. In group A, the prevalence is {prevalences[0]}%, the recall is {recall:.0%} and the false positive rate is {fpr:.0%}. In group B, the prevalence is {prevalences[1]}%.",
        task="What is the precision in group B?",
        boxes=[
            box(
                "precision",
                second,
                mistakes,
                "Which two rates does equalised odds make equal? Apply them to 1,000 people from group B.",
            )
        ],
        working=[
            f"With equalised odds, group B also has a recall of {recall:.0%} and a false positive rate of {fpr:.0%}.",
            f"Of 1,000 people in group B, {10 * prevalences[1]} are actual positives. TP = {recall:.0%} of {10 * prevalences[1]} = {tp}, and FP = {fpr:.0%} of {1000 - 10 * prevalences[1]} = {fp}.",
            f"The precision is {tp} / ({tp} + {fp}) = {result(second)}.",
        ],
    )


KINDS = {
    "difference": Kind("The difference between two groups", difference),
    "which-criterion": Kind("Demographic parity, equal opportunity and equalised odds", which_criterion),
    "overall-recall": Kind("Recall over two groups together", overall_recall),
    "precision": Kind("Precision when prevalences differ", precision_under_equalised_odds),
}
