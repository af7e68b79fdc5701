"""Drills on cross-validation, class weights and data leakage."""

from edumetrics.practice.content.drills.shared import Mistakes, box, count_box, joined, options_for, result
from edumetrics.practice.content.drills.stories import STORIES
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require

LEAKS = {
    "Oversample the minority class, and then split the cases into folds.": "Copies of one case can then be in both the training folds and the held-out fold.",
    "Apply SMOTE to all the cases, and then split them into folds.": "The new training cases are made from cases that are later held out.",
    "Use all the cases to select the best features, and then cross-validate.": "The labels of the held-out cases helped to select the features.",
    "Fill missing values with the mean of all the cases, and then cross-validate.": "The held-out cases helped to set the value that the training folds use.",
    "Split all the visits into folds at random, when each patient has many visits and the model is for new patients.": "One patient's visits can then be in both the training folds and the held-out fold.",
    "Predict who will get a disease, using the medicine that they later got for it.": "That feature was recorded after the outcome, so it would not be known in real use.",
}
SAFE_STEPS = {
    "Split the cases into folds, and then oversample only the training folds.": "The held-out fold has no copies in the training folds.",
    "Select the best features inside a pipeline, and cross-validate the pipeline.": "For each split, the features are selected from the training folds only.",
    "Fill missing values in the held-out fold with the mean of the training folds.": "Nothing is learned from the held-out fold.",
    "Keep all the visits of each patient together in the same fold.": "The model is then tested on people that it has not seen.",
    "Split the cases so that every fold has the same share of positives.": "That is stratified splitting. It gives the model no information about the held-out cases.",
    "Choose a hyperparameter by cross-validation, and then use the test set once.": "The test set plays no part in the choice.",
}


def fold_sizes(random: RandomNumbers) -> DrillQuestion:
    story, folds, total, percent = (
        random.choice(STORIES),
        random.choice([4, 5, 10]),
        random.choice([200, 400, 600, 1000, 2000]),
        random.choice([5, 10, 20, 30]),
    )
    positives = total * percent // 100
    require(positives % folds == 0, "the folds are unequal")
    noun, count = random.choice([(story.cases, total), (story.positives, positives)])
    held, asks_training = count // folds, random.choice([True, True, False])
    sizes = {"the held-out fold": held, "the training folds": count - held}
    asked, other = list(sizes)[:: -1 if asks_training else 1]
    mistakes: Mistakes = {
        other: (sizes[other], f"That is the number in {other}."),
        "all folds": (count, "That is the number in all the folds together."),
    }
    return DrillQuestion(
        story=f"{story.setting} The data set has {total:,} {story.cases}, and {positives} of them are {story.positive}. The team uses stratified {folds}-fold cross-validation.",
        task=f"When one fold is held out, how many {noun} are in {asked}?",
        boxes=[
            count_box(
                f"number of {noun}",
                sizes[asked],
                mistakes,
                "A stratified split divides each class equally between the folds. One fold is held out, and the other folds are used for training.",
            )
        ],
        working=[
            f"A stratified split divides each class equally between the folds. So each fold has {count:,} / {folds} = {held} {noun}.",
            f"The other {folds - 1} folds are used for training: {folds - 1} × {held} = {count - held:,}."
            if asks_training
            else f"One fold is held out, so the answer is {held}.",
        ],
    )


def choose_hyperparameter(random: RandomNumbers) -> DrillQuestion:
    depths = [random.integer(3, 4), random.integer(6, 8), random.integer(10, 14)]
    scores = {depth: [random.integer(70, 86) for _ in range(3)] for depth in depths}
    training = dict(zip(depths, (random.integer(87, 89), random.integer(91, 94), random.integer(97, 100)), strict=True))
    best, second, _ = sorted(depths, key=lambda depth: -sum(scores[depth]))
    luckiest = max(depths, key=lambda depth: max(scores[depth]))
    require(
        sum(scores[best]) - sum(scores[second]) >= 3 and max(scores[luckiest]) > max(scores[best]),
        "one fold gives the answer",
    )
    reasons = {f"Depth {depth}": "Another depth has a higher mean AUC on the held-out folds." for depth in depths}
    reasons[f"Depth {depths[-1]}"] = (
        "It has the highest training AUC, but that can be overfitting. Use the held-out folds."
    )
    reasons[f"Depth {luckiest}"] = "It has the highest AUC on a single fold. Use the mean over the folds."
    reasons[f"Depth {best}"] = "It has the highest mean AUC on the held-out folds."
    return DrillQuestion(
        story=f"{random.choice(STORIES).setting} The team runs a grid search over three depths of a decision tree, with 3-fold cross-validation. The search uses the AUC. The table shows the AUC on the training data and on each held-out fold.",
        table=[
            ["Depth", "Training", "Fold 1", "Fold 2", "Fold 3"],
            *([str(depth), *(f"{each / 100:.2f}" for each in (training[depth], *scores[depth]))] for depth in depths),
        ],
        task="Which depth does the search choose?",
        options=options_for(f"Depth {best}", reasons),
        working=[
            "The search uses the mean over the held-out folds. It ignores the training AUC.",
            *(
                f"Depth {depth}: ({joined((each / 100 for each in scores[depth]), ' + ')}) / 3 = {result(sum(scores[depth]) / 300, 3)}."
                for depth in depths
            ),
            f"Depth {best} has the highest mean.",
        ],
    )


def class_weight(random: RandomNumbers) -> DrillQuestion:
    story, weight = random.choice(STORIES), random.choice([1.5, 2, 3, 4, 5, 6, 8, 9])
    right = 1 / (1 + weight)
    mistakes: Mistakes = {
        "1 not added": (1 / weight, "You divided 1 by the weight. The denominator is 1 + the weight."),
        "wrong direction": (
            1 - right,
            "More weight on the positives makes a model flag more cases. So the threshold must be below 0.5.",
        ),
        "unchanged": (0.5, "At 0.5, the model without weights flags fewer cases than the weighted one."),
    }
    return DrillQuestion(
        story=f"{story.opening} One model is trained with a class weight of {weight} for positives and 1 for negatives, and it uses a threshold of 0.5. The same kind of model is then trained without class weights. This second model is calibrated.",
        task="At which threshold does the second model flag about the same cases?",
        boxes=[
            box(
                "threshold",
                right,
                mistakes,
                "A class weight acts like the cost of a false negative. Use the formula for a threshold from two costs.",
            )
        ],
        working=[
            f"A weight of {weight} acts as if a false negative costs {weight} and a false positive costs 1.",
            "For calibrated probabilities, the threshold is cost(FP) / (cost(FP) + cost(FN)).",
            f"That is 1 / (1 + {weight}) = {result(right)}.",
        ],
    )


def leakage(random: RandomNumbers) -> DrillQuestion:
    asks_for_leak = random.uniform() < 0.6
    leaks = [(step, f"This is data leakage. {reason}") for step, reason in random.shuffled(LEAKS.items())]
    safe = [(step, f"This is safe. {reason}") for step, reason in random.shuffled(SAFE_STEPS.items())]
    (right, reason), others = (leaks[0], safe[:3]) if asks_for_leak else (safe[0], leaks[:3])
    return DrillQuestion(
        story="Four teams describe how they test their models.",
        task="Which method causes data leakage?" if asks_for_leak else "Which method does not cause data leakage?",
        options=options_for(right, dict(random.shuffled([(right, reason), *others]))),
        working=[
            "Data leakage gives a model information that it would not have in real use. For each method, ask two questions. Does training use any information about the held-out cases? Was any feature recorded after the outcome was known?",
            f"“{right}” {reason}",
        ],
    )


KINDS = {
    "fold-sizes": Kind("The sizes of stratified folds", fold_sizes),
    "choose-hyperparameter": Kind("Choosing a hyperparameter by cross-validation", choose_hyperparameter),
    "class-weight": Kind("Class weights and the threshold", class_weight),
    "leakage": Kind("Recognising data leakage", leakage),
}
