"""Drills on costs and thresholds."""

from edumetrics.practice.content.drills.shared import (
    Mistakes,
    any_layout,
    box,
    count_box,
    draw_counts,
    listed,
    options_for,
    ranked_cases,
    result,
    scores_table,
)
from edumetrics.practice.content.drills.stories import FALSE_POSITIVE_IS_WORSE, STORIES, Story, stories_about
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require

DATA_SETS = {
    "The training set": "The training set is for training the model. The model has seen these cases, so its results on them are too optimistic.",
    "The validation set": "The validation set is for making choices. The team can compare many options on it, and the test set stays unused.",
    "The test set": "The test set is used once, after every choice has been made, to measure the result.",
}
STEPS = [
    ("The training set", "train the model"),
    ("The validation set", "find the threshold with the lowest expected cost"),
    ("The validation set", "choose between two trained models"),
    ("The validation set", "tune the threshold again, because the cost ratio has changed"),
    ("The test set", "estimate the expected cost of the final model and threshold, for next year's budget"),
    ("The test set", "measure the recall that it will publish, after it has chosen the threshold"),
]


def draw_costs(random: RandomNumbers) -> tuple[Story, int, int]:
    """A story in which errors cost a few pounds, with the costs of a false positive and of a false negative."""
    low = random.choice([1, 2, 3, 4, 5, 10])
    high = low * random.choice([2, 3, 4, 5, 9, 10, 19])
    if random.uniform() < 0.75:
        return random.choice(stories_about("payments", "parts", "plants", "files")), low, high
    return random.choice(FALSE_POSITIVE_IS_WORSE), high, low


def cost_from_matrix(random: RandomNumbers) -> DrillQuestion:
    (story, fp_cost, fn_cost), counts = draw_costs(random), draw_counts(random)
    _, fp, fn, _ = counts
    total, swapped = fp * fp_cost + fn * fn_cost, fp * fn_cost + fn * fp_cost
    swap_advice, hint = (
        "You exchanged the two costs. Check which error is the false positive.",
        "Multiply the number of each kind of error by its cost, and add the results.",
    )
    working = [
        f"There are {fp} false positives, which cost {fp} × £{fp_cost} = £{fp * fp_cost:,}.",
        f"There are {fn} false negatives, which cost {fn} × £{fn_cost} = £{fn * fn_cost:,}.",
        f"The total cost is £{fp * fp_cost:,} + £{fn * fn_cost:,} = £{total:,}.",
    ]
    mistakes: Mistakes
    if random.uniform() < 0.4:
        mistakes = {
            "costs swapped": (swapped, swap_advice),
            "false negatives only": (fn * fn_cost, "That is the cost of the false negatives only."),
            "false positives only": (fp * fp_cost, "That is the cost of the false positives only."),
        }
        task, answer = "What is the total cost, in pounds?", count_box("total cost (£)", total, mistakes, hint)
    else:
        mistakes = {
            "costs swapped": (swapped / counts.total, swap_advice),
            "the total": (total, "That is the total cost. Divide it by the number of cases."),
            "divided by the errors": (
                total / (fp + fn),
                "You divided by the number of errors. Divide by the number of cases.",
            ),
        }
        task, answer = (
            f"What is the expected cost per {story.case}, in pounds?",
            box(
                "expected cost (£)",
                total / counts.total,
                mistakes,
                f"{hint} Then divide by the number of cases.",
                is_share=False,
            ),
        )
        working.append(
            f"There are {counts.total} cases, so the expected cost in pounds is {total:,} / {counts.total} = {result(total / counts.total)}."
        )
    return DrillQuestion(
        story=f"{story.opening} Flagging {story.one(False)} costs £{fp_cost}. Failing to flag {story.one(True)} costs £{fn_cost}. Correct predictions cost nothing. This is the model's confusion matrix.",
        table=any_layout(random, story, counts),
        task=task,
        boxes=[answer],
        working=working,
    )


def lowest_cost(random: RandomNumbers) -> DrillQuestion:
    story, fp_cost, fn_cost = draw_costs(random)
    fps = [random.integer(*limits) for limits in ((50, 90), (22, 36), (8, 14), (2, 4))]
    fns = [random.integer(*limits) for limits in ((1, 3), (5, 7), (11, 15), (22, 30))]
    errors = dict(zip((0.2, 0.4, 0.6, 0.8), zip(fps, fns, strict=True), strict=True))
    costs = {threshold: fp * fp_cost + fn * fn_cost for threshold, (fp, fn) in errors.items()}
    best, fewest = min(costs, key=lambda each: costs[each]), min(errors, key=lambda each: sum(errors[each]))
    require(len(set(costs.values())) == 4 and sum(errors[fewest]) < sum(errors[best]), "the costs do not matter")
    reasons = {
        f"Threshold {threshold}": f"Its total cost is £{cost:,}, and another threshold costs less."
        for threshold, cost in costs.items()
    }
    reasons[f"Threshold {fewest}"] = "It makes the fewest errors, but the two kinds of error have different costs."
    reasons[f"Threshold {best}"] = f"Its total cost is £{costs[best]:,}, which is the lowest."
    return DrillQuestion(
        story=f"{story.opening} A false positive costs £{fp_cost}, and a false negative costs £{fn_cost}. The table shows the errors on the validation set.",
        table=[
            ["Threshold", "FP", "FN"],
            *([str(threshold), str(fp), str(fn)] for threshold, (fp, fn) in errors.items()),
        ],
        task="Which threshold has the lowest total cost?",
        options=options_for(f"Threshold {best}", reasons),
        working=[
            *(
                f"At {threshold}, the cost is {fp} × £{fp_cost} + {fn} × £{fn_cost} = £{costs[threshold]:,}."
                for threshold, (fp, fn) in errors.items()
            ),
            f"The lowest cost is at a threshold of {best}.",
        ],
    )


def threshold_from_costs(random: RandomNumbers) -> DrillQuestion:
    story, fp_cost, fn_cost = draw_costs(random)
    right = fp_cost / (fp_cost + fn_cost)
    mistakes: Mistakes = {
        "costs swapped": (
            1 - right,
            "You exchanged the two costs. If a false negative costs more, the threshold should be lower.",
        ),
        "ratio of the costs": (
            fp_cost / fn_cost,
            "You divided one cost by the other. The denominator is the sum of the two costs.",
        ),
        "the usual threshold": (0.5, "A threshold of 0.5 has the lowest cost only if the two errors cost the same."),
    }
    return DrillQuestion(
        story=f"{story.opening} Each score is a correct probability. For example, of all the {story.cases} with a score of 0.3, 30% are {story.positive}. A false positive costs £{fp_cost}, and a false negative costs £{fn_cost}.",
        task="Which threshold gives the lowest expected cost?",
        boxes=[
            box(
                "threshold",
                right,
                mistakes,
                "Find the score at which flagging a case and not flagging it have the same expected cost.",
            )
        ],
        working=[
            f"Take a case with score p. Flagging it costs (1 − p) × £{fp_cost} on average. Not flagging it costs p × £{fn_cost} on average.",
            "These two costs are equal when p = cost(FP) / (cost(FP) + cost(FN)). Above that score, flagging costs less.",
            f"The threshold is {fp_cost} / ({fp_cost} + {fn_cost}) = {result(right)}.",
        ],
    )


def baseline_cost(random: RandomNumbers) -> DrillQuestion:
    story, fp_cost, fn_cost = draw_costs(random)
    total, positives = random.choice([100, 200, 500]), random.choice([10, 15, 20, 25, 30, 40])
    flag_all, flag_none = (total - positives) * fp_cost, positives * fn_cost
    mistakes: Mistakes = {
        "the other baseline": (
            max(flag_all, flag_none),
            "That is the cost of one baseline, but the other baseline costs less.",
        ),
        "costs swapped": (
            min((total - positives) * fn_cost, positives * fp_cost),
            "You exchanged the two costs. If no case is flagged, every error is a false negative.",
        ),
        "every case counted": (
            total * fp_cost,
            f"You counted every case as a false positive. Flagging {story.one(True)} is correct, and costs nothing.",
        ),
    }
    return DrillQuestion(
        story=f"{story.opening} Of {total} {story.cases}, {positives} are actually {story.positive}. A false positive costs £{fp_cost}, and a false negative costs £{fn_cost}. There are two baselines: flag every case, and flag no case.",
        task="What is the total cost of the better baseline, in pounds?",
        boxes=[
            count_box(
                "total cost (£)",
                min(flag_all, flag_none),
                mistakes,
                "Each baseline makes only one kind of error. Compute the cost of each baseline.",
            )
        ],
        working=[
            f"Flagging every case makes {total - positives} false positives. They cost {total - positives} × £{fp_cost} = £{flag_all:,}.",
            f"Flagging no case makes {positives} false negatives. They cost {positives} × £{fn_cost} = £{flag_none:,}.",
            f"The lower cost is £{min(flag_all, flag_none):,}. A useful model must cost less than that.",
        ],
    )


def precision_at_k(random: RandomNumbers) -> DrillQuestion:
    story, k, positives = random.choice(STORIES), random.integer(3, 5), random.integer(3, 5)
    ranked = ranked_cases(random, positives, 9 - positives)
    cases, found = random.shuffled(ranked), sum(actual for _, actual in ranked[:k])
    mistakes: Mistakes = {
        "recall": (
            found / positives,
            f"You divided by all the {story.positives}. Divide by the {k} cases that are checked.",
        ),
        "not sorted": (
            sum(actual for _, actual in cases[:k]) / k,
            f"Did you take the first {k} rows? The table is not sorted. Take the {k} highest scores.",
        ),
        "divided by all cases": (
            found / len(cases),
            f"You divided by all the cases. Divide by the {k} cases that are checked.",
        ),
    }
    return DrillQuestion(
        story=f"{story.opening} The team has time to check only {k} of these {story.cases}, so it checks those with the highest scores.",
        table=scores_table(story, cases),
        task=f"What is the precision at k, with k = {k}?",
        boxes=[
            box(
                f"precision at {k}",
                found / k,
                mistakes,
                f"Find the {k} highest scores. What share of those cases are actual positives?",
            )
        ],
        working=[
            f"The {k} highest scores are {listed(f'{score:.2f}' for score, _ in ranked[:k])}.",
            f"The number of actual positives among them is {found}.",
            f"The precision at {k} is {found} / {k} = {result(found / k)}.",
        ],
    )


def which_data(random: RandomNumbers) -> DrillQuestion:
    right, step = random.choice(STEPS)
    return DrillQuestion(
        story=f"{random.choice(STORIES).setting} The team has split its data into three sets. The team now wants to {step}.",
        task="Which set should the team use?",
        options=options_for(right, DATA_SETS),
        working=[
            "Train the model on the training set. Make choices on the validation set. Report results on the test set.",
            DATA_SETS[right],
        ],
    )


KINDS = {
    "cost": Kind("Total cost and expected cost", cost_from_matrix),
    "lowest-cost": Kind("Finding the threshold with the lowest cost", lowest_cost),
    "threshold-from-costs": Kind("A threshold from the two costs", threshold_from_costs),
    "baseline-cost": Kind("The cost of a baseline", baseline_cost),
    "precision-at-k": Kind("Precision at k", precision_at_k),
    "which-data": Kind("Training, validation and test sets", which_data),
}
