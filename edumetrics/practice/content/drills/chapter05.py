"""Drills on F1 and F-beta."""

from edumetrics.practice.content.drills.shared import (
    Mistakes,
    any_layout,
    box,
    draw_counts,
    last_number,
    number,
    options_for,
    result,
)
from edumetrics.practice.content.drills.stories import FALSE_NEGATIVE_IS_WORSE, FALSE_POSITIVE_IS_WORSE, STORIES
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require

F1_NAMES = ["F1", "F1 score", "F-measure"]
ARITHMETIC_MEAN = "That is the arithmetic mean of precision and recall. F1 is their harmonic mean."


def harmonic_mean(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall)


def f1_calculation(precision: float, recall: float) -> str:
    return f"2 × {precision} × {recall} / ({precision} + {recall}) = {number(2 * precision * recall)} / {number(precision + recall)}"


def f1_from_counts(random: RandomNumbers) -> DrillQuestion:
    story, counts = random.choice(STORIES), draw_counts(random)
    tn, fp, fn, tp = counts
    right = 2 * tp / (2 * tp + fp + fn)
    mistakes: Mistakes = {
        "arithmetic mean": ((tp / (tp + fp) + tp / (tp + fn)) / 2, ARITHMETIC_MEAN),
        "TP not doubled": (
            tp / (tp + fp + fn),
            "You counted TP once. F1 counts TP twice, in both the numerator and the denominator.",
        ),
        "factor of 2 missing": (right / 2, "That is half of F1. The numerator must be multiplied by 2."),
        "accuracy": ((tp + tn) / counts.total, "That is the accuracy. F1 does not use the true negatives."),
    }
    return DrillQuestion(
        story=f"{story.opening} This is the model's confusion matrix.",
        table=any_layout(random, story, counts),
        task=f"What is the model's {random.choice(F1_NAMES)}?",
        boxes=[
            box(
                "F1",
                right,
                mistakes,
                "Find TP, FP and FN in the table, and put them in the count formula for F1.",
            )
        ],
        working=[
            f"From the table, TP = {tp}, FP = {fp} and FN = {fn}. F1 does not use TN.",
            "The count formula for F1 (the F-measure) is 2 × TP / (2 × TP + FP + FN).",
            f"F1 = {2 * tp} / ({2 * tp} + {fp} + {fn}) = {2 * tp} / {2 * tp + fp + fn} = {result(right)}.",
        ],
    )


def f1_from_rates(random: RandomNumbers) -> DrillQuestion:
    story, precision, recall = random.choice(STORIES), random.integer(2, 19) / 20, random.integer(2, 20) / 20
    right = harmonic_mean(precision, recall)
    mistakes: Mistakes = {
        "arithmetic mean": ((precision + recall) / 2, ARITHMETIC_MEAN),
        "factor of 2 missing": (right / 2, "That is half of F1. The numerator must be multiplied by 2."),
        "not divided": (2 * precision * recall, "That is only the numerator. Divide it by precision + recall."),
        "multiplied": (
            2 * precision * recall * (precision + recall),
            "You multiplied by precision + recall. Divide by it.",
        ),
    }
    names = random.choice(
        [("precision", "recall"), ("precision", "recall"), ("positive predictive value", "sensitivity")]
    )
    return DrillQuestion(
        story=f"{story.setting} The model's {names[0]} is {precision}, and its {names[1]} is {recall}.",
        task=f"What is its {random.choice(F1_NAMES)}?",
        boxes=[
            box(
                "F1",
                right,
                mistakes,
                "F1 is the harmonic mean of precision and recall. It lies between them, nearer to the smaller one.",
            )
        ],
        working=[
            f"The precision (positive predictive value) is P = {precision}, and the recall (sensitivity) is R = {recall}.",
            "F1 (the F-measure) is their harmonic mean: 2 × P × R / (P + R).",
            f"F1 = {f1_calculation(precision, recall)} = {result(right)}.",
        ],
    )


def f_beta(random: RandomNumbers) -> DrillQuestion:
    story, counts, beta = random.choice(STORIES), draw_counts(random), random.choice([2, 2, 3, 0.5])
    _, fp, fn, tp = counts

    def score(weight: float) -> float:
        return (1 + weight) * tp / ((1 + weight) * tp + fp + weight * fn)

    weight = beta**2
    top = (1 + weight) * tp
    mistakes: Mistakes = {
        "F1": (score(1), f"That is F1, which has β = 1. Here β = {beta}."),
        "beta not squared": (score(beta), "You used β where the formula has β²."),
        "FP and FN swapped": (
            score(1 / weight),
            "You multiplied the false positives by β². Multiply the false negatives instead.",
        ),
    }
    return DrillQuestion(
        story=f"{story.opening} This is the model's confusion matrix.",
        table=any_layout(random, story, counts),
        task=f"What is the model's F-beta with β = {beta}?",
        boxes=[
            box(
                f"F{beta}",
                score(weight),
                mistakes,
                "Start from the count formula for F1. Replace each 2 by 1 + β², and multiply FN by β².",
            )
        ],
        working=[
            f"From the table, TP = {tp}, FP = {fp} and FN = {fn}.",
            f"F-beta = (1 + β²) × TP / ((1 + β²) × TP + FP + β² × FN). Here β² = {weight}.",
            f"The numerator is {1 + weight} × {tp} = {number(top)}. The denominator is {number(top)} + {fp} + {weight} × {fn} = {number(top + fp + weight * fn)}.",
            f"F{beta} = {number(top)} / {number(top + fp + weight * fn)} = {result(score(weight))}.",
        ],
    )


def best_model(random: RandomNumbers) -> DrillQuestion:
    models = {f"Model {name}": (random.integer(1, 9) / 10, random.integer(1, 10) / 10) for name in (1, 2, 3)}
    f1 = {name: harmonic_mean(*rates) for name, rates in models.items()}
    best, second, _ = sorted(f1, key=lambda name: -f1[name])
    by_mean = max(models, key=lambda name: sum(models[name]))
    require(f1[best] - f1[second] > 0.02, "two models are nearly equal")
    mean_misleads = sum(models[by_mean]) > sum(models[best]) + 0.01
    require(mean_misleads or random.uniform() < 0.05, "the arithmetic mean should usually pick another model")
    reasons = {name: f"Its F1 is {number(f1[name])}, and another model's F1 is higher." for name in models}
    reasons[by_mean] = (
        "It has the highest arithmetic mean. F1 is the harmonic mean, which stays near the smaller of the two numbers."
    )
    reasons[best] = f"Its F1 is {number(f1[best])}, and the next highest is {last_number(f1[second])}"
    return DrillQuestion(
        story=f"{random.choice(STORIES).setting} Three models are compared on the same cases.",
        table=[["", "Precision", "Recall"], *([name, *map(str, rates)] for name, rates in models.items())],
        task="Which model has the highest F1?",
        options=options_for(best, reasons),
        working=[
            "F1 = 2 × P × R / (P + R), where P is the precision and R is the recall.",
            *(f"{name}: {f1_calculation(*rates)} = {last_number(f1[name])}" for name, rates in models.items()),
            f"{best} has the highest F1.",
        ],
    )


def choose_beta(random: RandomNumbers) -> DrillQuestion:
    favours_recall = random.choice([True, False])
    story = random.choice(FALSE_NEGATIVE_IS_WORSE if favours_recall else FALSE_POSITIVE_IS_WORSE)
    errors = [f"flagging {story.one(False)}", f"failing to flag {story.one(True)}"]
    large, small = random.choice([(2, 0.5), (3, 0.5), (4, 0.25)])
    reasons = {
        f"F-beta with β = {small}": "A β below 1 gives more weight to precision. It suits a problem in which false positives are worse.",
        "F1": "F1 gives precision and recall the same weight.",
        f"F-beta with β = {large}": "A β above 1 gives more weight to recall. It suits a problem in which false negatives are worse.",
        "Accuracy": "Accuracy counts both kinds of error equally.",
    }
    error, rate, side = (
        ("false negative", "recall", "above") if favours_recall else ("false positive", "precision", "below")
    )
    right = f"F-beta with β = {large if favours_recall else small}"
    return DrillQuestion(
        story=f"{story.opening} The team decides that {errors[favours_recall]} is much worse than {errors[not favours_recall]}.",
        task="Which of these metrics suits this view best?",
        options=options_for(right, reasons),
        working=[
            f"The worse error is {errors[favours_recall]}. That is a {error}.",
            f"A {error} lowers {rate}, so {rate} needs more weight.",
            f"A β {side} 1 gives more weight to {rate}. So choose {right}.",
        ],
    )


def what_changes_f1(random: RandomNumbers) -> DrillQuestion:
    story, counts, added = random.choice(STORIES), draw_counts(random), random.choice([10, 20, 50, 100])
    _, fp, fn, tp = counts
    actual, flagged = random.choice([(False, False), (False, False), (False, True), (True, False), (True, True)])
    new_tp, new_fp, new_fn = (
        tp + added * (actual and flagged),
        fp + added * (flagged and not actual),
        fn + added * (actual and not flagged),
    )
    cell = f"{'true' if actual == flagged else 'false'} {'positives' if flagged else 'negatives'}"
    right, reason = {
        "true negatives": ("F1 stays the same.", "TN is not in the formula."),
        "true positives": ("F1 rises.", "TP grows, and the number of errors stays the same."),
    }.get(cell, ("F1 falls.", "The denominator grows, and the numerator stays the same."))
    advice = "Which cell do the new cases join? Look for that cell in 2 × TP / (2 × TP + FP + FN)."
    return DrillQuestion(
        story=f"{story.opening} The model has {counts}. Then {added} more {story.positives if actual else story.negatives} are added to the test set, and the model flags {'all' if flagged else 'none'} of them.",
        task="What happens to F1?",
        options=options_for(
            right,
            dict.fromkeys(["F1 rises.", "F1 falls.", "F1 stays the same."], advice)
            | {right: f"The new cases are {cell}. {reason}"},
        ),
        working=[
            f"The new cases are {cell}.",
            f"Before, F1 = {2 * tp} / ({2 * tp} + {fp} + {fn}) = {last_number(2 * tp / (2 * tp + fp + fn))}",
            f"After, F1 = {2 * new_tp} / ({2 * new_tp} + {new_fp} + {new_fn}) = {last_number(2 * new_tp / (2 * new_tp + new_fp + new_fn))}",
            f"{right} {reason}",
        ],
    )


KINDS = {
    "from-counts": Kind("F1 from a confusion matrix", f1_from_counts),
    "from-rates": Kind("F1 from precision and recall", f1_from_rates),
    "f-beta": Kind("F-beta from a confusion matrix", f_beta),
    "best-model": Kind("Comparing models by F1", best_model),
    "choose-beta": Kind("Choosing beta", choose_beta),
    "what-changes": Kind("Which cases change F1", what_changes_f1),
}
