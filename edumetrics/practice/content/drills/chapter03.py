"""Drills on accuracy, baselines and class imbalance. Recall and specificity have no names yet."""

from edumetrics.practice.content.drills.rates import Population
from edumetrics.practice.content.drills.shared import (
    Counts,
    Mistakes,
    any_layout,
    box,
    draw_counts,
    last_number,
    number,
    options_for,
    result,
)
from edumetrics.practice.content.drills.stories import STORIES, stories_about
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers


def accuracy(random: RandomNumbers) -> DrillQuestion:
    story, counts = random.choice(STORIES), draw_counts(random)
    tn, fp, fn, tp = counts
    name = random.choice(["accuracy", "accuracy", "accuracy", "error rate", "misclassification rate"])
    mistakes: Mistakes
    if name == "accuracy":
        first, second, outcome, formula = tp, tn, "correct", "TP + TN"
        mistakes = {
            "error rate": ((fp + fn) / counts.total, "That is the error rate, the share of wrong predictions."),
            "true positives only": (
                tp / counts.total,
                "You counted only the true positives. True negatives are correct predictions too.",
            ),
            "positives only": (
                tp / (tp + fn),
                f"That is the share of correct predictions among the {story.positives} only. Accuracy uses all the cases.",
            ),
        }
    else:
        first, second, outcome, formula = fp, fn, "wrong", "FP + FN"
        mistakes = {
            "accuracy": ((tp + tn) / counts.total, "That is the accuracy, the share of correct predictions."),
            "false positives only": (
                fp / counts.total,
                "You counted only the false positives. False negatives are errors too.",
            ),
            "false negatives only": (
                fn / counts.total,
                "You counted only the false negatives. False positives are errors too.",
            ),
        }
    right = (first + second) / counts.total
    return DrillQuestion(
        story=f"{story.opening} This is the model's confusion matrix.",
        table=any_layout(random, story, counts),
        task=f"What is the model's {name}?",
        boxes=[
            box(
                name,
                right,
                mistakes,
                f"Add the two cells in which the prediction is {outcome}. Then divide by the number of cases.",
            )
        ],
        working=[
            f"The {outcome} predictions are {formula} = {first} + {second} = {first + second}.",
            f"The number of cases is {tp} + {fp} + {fn} + {tn} = {counts.total}.",
            f"The {name} is {first + second} / {counts.total} = {result(right)}.",
        ],
    )


def prevalence(random: RandomNumbers) -> DrillQuestion:
    story, counts = random.choice(STORIES), draw_counts(random)
    tn, fp, fn, tp = counts
    mistakes: Mistakes = {
        "predicted positives": (
            (tp + fp) / counts.total,
            "That is the share that the model flags. The prevalence depends only on the actual classes.",
        ),
        "true positives only": (
            tp / counts.total,
            "You counted only the true positives. The false negatives are actual positives too.",
        ),
        "divided by the negatives": (
            (tp + fn) / (tn + fp),
            "You divided by the actual negatives. Divide by all the cases.",
        ),
        "share of negatives": ((tn + fp) / counts.total, "That is the share of actual negatives."),
    }
    right = (tp + fn) / counts.total
    return DrillQuestion(
        story=f"{story.opening} This is the model's confusion matrix.",
        table=any_layout(random, story, counts),
        task="What is the prevalence?",
        boxes=[
            box(
                "prevalence",
                right,
                mistakes,
                f"The prevalence is the share of all the {story.cases} that are actually {story.positive}.",
            )
        ],
        working=[
            f"The actual positives are TP + FN = {tp} + {fn} = {tp + fn}.",
            f"The number of cases is {tp} + {fp} + {fn} + {tn} = {counts.total}.",
            f"The prevalence is {tp + fn} / {counts.total} = {result(right)}.",
        ],
    )


def baseline(random: RandomNumbers) -> DrillQuestion:
    story, counts = random.choice(STORIES), draw_counts(random)
    if random.uniform() < 0.25:  # the majority class is not always the negative one
        story, counts = random.choice(stories_about("emails", "reviews")), Counts(*reversed(counts))
    tn, fp, fn, tp = counts
    majority, label = max((tn + fp, story.negative), (tp + fn, story.positive))
    right, model = majority / counts.total, (tp + tn) / counts.total
    mistakes: Mistakes = {
        "the model's accuracy": (model, "That is the model's accuracy. The baseline does not use the model."),
        "minority class": (
            1 - right,
            "That is the accuracy of always predicting the minority class, which is the smaller one.",
        ),
        "predicted total": (
            max(tn + fn, tp + fp) / counts.total,
            "You used the size of a predicted class. The baseline depends on the sizes of the actual classes.",
        ),
        "one half": (0.5, "The baseline's accuracy is 0.5 only if the two classes are the same size."),
    }
    return DrillQuestion(
        story=f"{story.opening} This is the model's confusion matrix.",
        table=any_layout(random, story, counts),
        task="A baseline always predicts the majority class. What is its accuracy on these cases?",
        boxes=[
            box(
                "baseline's accuracy",
                right,
                mistakes,
                "Find the size of each actual class. The baseline is correct on every case of the larger class.",
            )
        ],
        working=[
            f"There are {tp} + {fn} = {tp + fn} {story.positives} and {tn} + {fp} = {tn + fp} {story.negatives}. So the majority class is “{label}”.",
            f"The baseline is correct on those {majority} cases, and wrong on all the others.",
            f"Its accuracy is {majority} / {counts.total} = {result(right)}.",
            f"The model's accuracy is {number(model)}, which is {'higher' if model > right else 'lower'}.",
        ],
    )


def balanced_accuracy(random: RandomNumbers) -> DrillQuestion:
    story, counts = random.choice(STORIES), draw_counts(random)
    tn, fp, fn, tp = counts
    on_positives, on_negatives = tp / (tp + fn), tn / (tn + fp)
    right = (on_positives + on_negatives) / 2
    mistakes: Mistakes = {
        "accuracy": (
            (tp + tn) / counts.total,
            "That is the ordinary accuracy, in which the larger class counts for more. Find the share of correct predictions in each class separately.",
        ),
        "predicted classes": (
            (tp / (tp + fp) + tn / (tn + fn)) / 2,
            "You divided by the sizes of the predicted classes. Divide by the sizes of the actual classes.",
        ),
        "not halved": (2 * right, "You added the two shares. Now take their mean."),
        "positives only": (
            on_positives,
            f"That is the share of correct predictions among the {story.positives} only. You also need the {story.negatives}.",
        ),
    }
    return DrillQuestion(
        story=f"{story.opening} This is the model's confusion matrix.",
        table=any_layout(random, story, counts),
        task="What is the model's balanced accuracy?",
        boxes=[
            box(
                "balanced accuracy",
                right,
                mistakes,
                "Find the share of correct predictions in each actual class. Then take the mean of the two shares.",
            )
        ],
        working=[
            f"Among the {story.positives}, the share of correct predictions is {tp} / {tp + fn} = {last_number(on_positives)}",
            f"Among the {story.negatives}, the share of correct predictions is {tn} / {tn + fp} = {last_number(on_negatives)}",
            f"The balanced accuracy is their mean: ({number(on_positives)} + {number(on_negatives)}) / 2 = {result(right)}.",
        ],
    )


def accuracy_from_shares(random: RandomNumbers) -> DrillQuestion:
    story = random.choice(STORIES)
    population = Population(
        random.choice([200, 500, 1000]),
        random.choice([10, 20, 30, 40]),
        random.choice([40, 50, 60, 70, 80]),
        random.choice([75, 80, 90, 95]),
    )
    total, percent, on_positives, on_negatives = population
    tn, fp, fn, tp = population.counts
    right = (tp + tn) / total
    mistakes: Mistakes = {
        "balanced accuracy": (
            (on_positives + on_negatives) / 200,
            "That is the mean of the two shares, which is the balanced accuracy. In ordinary accuracy the larger class counts for more.",
        ),
        "class sizes swapped": (
            (percent * on_negatives + (100 - percent) * on_positives) / 10_000,
            "You applied each share to the wrong class.",
        ),
        "true negatives only": (tn / total, "You counted only the true negatives. Add the true positives."),
    }
    return DrillQuestion(
        story=f"{story.opening} The model is tested on {total:,} {story.cases}, and the prevalence is {percent}%. It is correct on {on_positives}% of the {story.positives} and on {on_negatives}% of the {story.negatives}.",
        task="What is the model's accuracy?",
        boxes=[
            box(
                "accuracy",
                right,
                mistakes,
                "Find the size of each class, and then the number of correct predictions in each class.",
            )
        ],
        working=[
            f"There are {percent}% of {total:,} = {tp + fn} {story.positives}, and {tn + fp} {story.negatives}.",
            f"TP = {on_positives}% of {tp + fn} = {tp}, and TN = {on_negatives}% of {tn + fp} = {tn}.",
            f"The accuracy is ({tp} + {tn}) / {total:,} = {result(right)}.",
        ],
    )


def accuracy_paradox(random: RandomNumbers) -> DrillQuestion:
    story, total, percent = random.choice(STORIES), random.choice([200, 400, 500, 1000, 2000]), random.integer(4, 15)
    positives, base, lead = total * percent // 100, 100 - percent, random.choice([-3, -2, -1, 0, 0, 1, 2, 3])
    higher, same, lower = (
        f"The model makes {how} the baseline."
        for how in ("fewer errors than", "the same number of errors as", "more errors than")
    )
    right = higher if lead > 0 else lower if lead < 0 else same
    reasons = dict.fromkeys(
        [higher, same, lower],
        f"Compute the baseline's accuracy first. The baseline is correct on every {story.negative} {story.case}.",
    )
    reasons[f"The model finds {base + lead}% of the {story.positives}."] = (
        "Accuracy is a share of all the cases. It does not say what share of the positives the model finds."
    )
    reasons[right] = f"The baseline's accuracy is {base}%, and the model's accuracy is {base + lead}%."
    return DrillQuestion(
        story=f"{story.opening} Of {total:,} {story.cases}, {positives} are actually {story.positive}. The model's accuracy on these cases is {base + lead}%. A baseline always predicts “{story.negative}”.",
        task="Which statement must be true?",
        options=options_for(right, reasons),
        working=[
            f"The baseline is wrong only on the {story.positives}, so it makes {positives} errors. Its accuracy is {total - positives:,} / {total:,} = {base}%.",
            f"The model is wrong on {percent - lead}% of {total:,} cases, so it makes {total * (percent - lead) // 100} errors.",
            f"{right} With class imbalance, an accuracy can be high even for a useless model. So always compare it with the baseline's accuracy.",
        ],
    )


KINDS = {
    "accuracy": Kind("Accuracy and error rate", accuracy),
    "prevalence": Kind("Prevalence", prevalence),
    "baseline": Kind("The majority-class baseline", baseline),
    "balanced-accuracy": Kind("Balanced accuracy", balanced_accuracy),
    "from-shares": Kind("Accuracy from the share correct in each class", accuracy_from_shares),
    "paradox": Kind("The accuracy paradox", accuracy_paradox),
}
