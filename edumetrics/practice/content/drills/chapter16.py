"""Drills on sampling weights."""

from edumetrics.practice.content.drills.shared import Counts, Mistakes, box, draw_counts, result
from edumetrics.practice.content.drills.stories import STORIES
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers

HINT = "Multiply the counts of the actual negatives by their weight. Then use the usual formula."


def draw_sample(random: RandomNumbers) -> tuple[str, Counts, int, str]:
    """A description, the counts in the test set, the weight of a negative, and the first line of the working."""
    story, counts, weight = random.choice(STORIES), draw_counts(random), random.choice([2, 4, 5, 10, 20])
    description = f"{story.opening} The test set has all the {story.positives}, but only a random 1 in {weight} of the {story.negatives}. In the test set, {counts}."
    weighted = f"Each actual negative has the weight {weight}. So FP = {weight} × {counts.fp} = {weight * counts.fp:,}, and TN = {weight} × {counts.tn} = {weight * counts.tn:,}. TP and FN do not change."
    return description, counts, weight, weighted


def weighted_precision(random: RandomNumbers) -> DrillQuestion:
    story, (_, fp, _, tp), weight, weighted = draw_sample(random)
    right = tp / (tp + weight * fp)
    mistakes: Mistakes = {
        "no weights": (
            tp / (tp + fp),
            "That is the precision in the test set, which has only some of the false positives.",
        ),
        "weight on the positives": (
            weight * tp / (weight * tp + fp),
            "You gave the weight to the wrong class. Every actual positive was kept, so its weight is 1.",
        ),
        "result divided by the weight": (
            tp / (tp + fp) / weight,
            "You divided the whole precision by the weight. Only the false positives are multiplied by it.",
        ),
    }
    return DrillQuestion(
        story=story,
        task="Estimate the precision in the whole population.",
        boxes=[box("precision", right, mistakes, HINT)],
        working=[weighted, f"Precision is {tp} / ({tp} + {weight * fp:,}) = {result(right)}."],
    )


def weighted_accuracy(random: RandomNumbers) -> DrillQuestion:
    story, (tn, fp, fn, tp), weight, weighted = draw_sample(random)
    correct, total = tp + weight * tn, tp + fn + weight * (tn + fp)
    mistakes: Mistakes = {
        "no weights": (
            (tp + tn) / (tp + fp + fn + tn),
            "That is the accuracy in the test set. The population has more negatives.",
        ),
        "only TN weighted": (
            correct / (correct + fp + fn),
            "You multiplied only the true negatives. A false positive is an actual negative too.",
        ),
    }
    return DrillQuestion(
        story=story,
        task="Estimate the accuracy in the whole population.",
        boxes=[box("accuracy", correct / total, mistakes, HINT)],
        working=[
            weighted,
            f"The total is now {total:,}. Accuracy is ({tp} + {weight * tn:,}) / {total:,} = {result(correct / total)}.",
        ],
    )


def weighted_recall(random: RandomNumbers) -> DrillQuestion:
    story, (_, _, fn, tp), weight, weighted = draw_sample(random)
    mistakes: Mistakes = {
        "FN weighted": (
            tp / (tp + weight * fn),
            "You multiplied the false negatives. They are actual positives, and all the actual positives were kept.",
        ),
        "result divided by the weight": (
            tp / (tp + fn) / weight,
            "You divided by the weight. Does recall use any actual negatives?",
        ),
    }
    return DrillQuestion(
        story=story,
        task="Estimate the recall in the whole population.",
        boxes=[box("recall", tp / (tp + fn), mistakes, HINT)],
        working=[
            weighted,
            f"So recall is the same as in the test set: {tp} / ({tp} + {fn}) = {result(tp / (tp + fn))}.",
        ],
    )


def weighted_prevalence(random: RandomNumbers) -> DrillQuestion:
    story, (tn, fp, fn, tp), weight, weighted = draw_sample(random)
    positives, negatives = tp + fn, weight * (tn + fp)
    right = positives / (positives + negatives)
    mistakes: Mistakes = {
        "no weights": (
            positives / (positives + tn + fp),
            "That is the prevalence in the test set. The population has more negatives.",
        ),
        "odds": (positives / negatives, "You divided by the negatives only. Divide by all the cases."),
    }
    return DrillQuestion(
        story=story,
        task="Estimate the prevalence in the whole population.",
        boxes=[box("prevalence", right, mistakes, HINT)],
        working=[
            weighted,
            f"There are {positives} actual positives and {negatives:,} actual negatives. The prevalence is {positives} / {positives + negatives:,} = {result(right)}.",
        ],
    )


KINDS = {
    "weighted-prevalence": Kind("Prevalence with sampling weights", weighted_prevalence),
    "weighted-precision": Kind("Precision with sampling weights", weighted_precision),
    "weighted-accuracy": Kind("Accuracy with sampling weights", weighted_accuracy),
    "weighted-recall": Kind("Recall with sampling weights", weighted_recall),
}
