"""Drills on the ROC curve and AUC."""

from itertools import pairwise

from edumetrics.practice.content.drills.shared import (
    Mistakes,
    Table,
    box,
    counts_at,
    joined,
    number,
    options_for,
    ranked_cases,
    result,
    scores_table,
)
from edumetrics.practice.content.drills.stories import STORIES
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require

AUC_NAMES = ["AUC", "AUC", "AUROC", "area under the ROC curve", "c-statistic"]
METRICS = {
    "Accuracy": "Accuracy counts every error equally, at one threshold.",
    "Balanced accuracy": "Balanced accuracy gives the two classes the same weight whatever their sizes, at one threshold.",
    "Recall": "Recall is the share of the actual positives that are found, at one threshold. It ignores false positives.",
    "Precision": "Precision is the share of the predicted positives that are correct, at one threshold. It ignores false negatives.",
    "F1": "F1 combines precision and recall at one threshold. It ignores true negatives.",
    "AUC": "AUC measures how well the scores rank positives above negatives. It needs no threshold.",
}
# The right metric, the case, and what decides it.
CASES = [
    (
        "AUC",
        "A company will sell one risk model to many hospitals. Each hospital will choose its own threshold later. The company must compare two models now.",
        "No threshold has been chosen, so the scores themselves must be judged.",
    ),
    (
        "AUC",
        "A bank wants to know how often a customer who does not repay a loan gets a higher risk score than a customer who does.",
        "The question is about the order of a positive and a negative.",
    ),
    (
        "AUC",
        "Two models give scores on different scales. A researcher asks which model ranks the cases better, over all thresholds.",
        "The question is about the ranking, at every threshold.",
    ),
    (
        "Accuracy",
        "A machine sorts letters into “local” and “not local”. Each wrongly sorted letter costs the same to correct, whichever its class. The post office wants the lowest total cost.",
        "Every error costs the same, so the number of errors is what matters.",
    ),
    (
        "Accuracy",
        "An app labels photographs as “indoor” or “outdoor”. The team asks what share of all photographs get the correct label.",
        "The question is about correct predictions among all the cases.",
    ),
    (
        "Balanced accuracy",
        "In a study, most birds are female and few are male. The researchers want one number in which the share correct for males counts as much as the share correct for females.",
        "Each class must have the same weight, although their sizes differ.",
    ),
    (
        "Balanced accuracy",
        "A test is used in towns with very different prevalences. A doctor wants one number, at the test's fixed threshold, that combines sensitivity and specificity.",
        "The number must combine the share correct in each of the two classes.",
    ),
    (
        "Recall",
        "A first screening test looks for a dangerous infection. Everyone who is flagged gets a cheap second test. The doctors ask what share of the infected people reach that second test.",
        "The question is about the actual positives, and false negatives are the serious error.",
    ),
    (
        "Recall",
        "A car maker must find the cars that have a dangerous fault. The safety authority asks what share of the faulty cars were found.",
        "The question is about the actual positives, and false negatives are the serious error.",
    ),
    (
        "Precision",
        "A website deletes every account that its model flags as fake. It asks what share of the deleted accounts were really fake.",
        "The question is about the predicted positives, and false positives are the serious error.",
    ),
    (
        "Precision",
        "A water company digs up the road wherever its model predicts a leak. It asks how often it will find a leak when it digs.",
        "The question is about the predicted positives, and false positives are the serious error.",
    ),
    (
        "F1",
        "A search tool returns a few documents from millions. The team wants one number that falls if the tool misses useful documents or returns useless ones. Documents that are correctly ignored must not count.",
        "Both kinds of error must count, and true negatives must not.",
    ),
    (
        "F1",
        "A program marks the names of people in a text. Nearly all words are not names. The team wants one number that is high only if both its PPV and its sensitivity are high.",
        "The number must combine precision (PPV) and recall (sensitivity).",
    ),
]


def roc_points(random: RandomNumbers) -> DrillQuestion:
    story, (positives, negatives) = (
        random.choice(STORIES),
        random.choice([(4, 5), (5, 4), (3, 5), (5, 3), (3, 4), (4, 3)]),
    )
    cases = ranked_cases(random, positives, negatives)
    thresholds = [random.choice(cases[1:3])[0], random.choice(cases[4:-1])[0]]
    boxes, working = (
        [],
        [
            f"There are {positives} actual positives and {negatives} actual negatives. TPR = TP / {positives}, and FPR = FP / {negatives}."
        ],
    )
    for threshold in thresholds:
        _, fp, _, tp = counts_at(cases, threshold)
        _, fp_above, _, tp_above = counts_at(cases, threshold + 0.01)
        rates = {"FPR": (fp, fp_above, negatives, story.negatives), "TPR": (tp, tp_above, positives, story.positives)}
        for (name, (flagged, above, size, group)), other in zip(
            rates.items(), [tp / positives, fp / negatives], strict=True
        ):
            mistakes: Mistakes = {
                "axes swapped": (other, f"That is the other rate. The {name} is a share of the {group}.")
            }
            if above != flagged:
                mistakes["score at the threshold not flagged"] = (
                    above / size,
                    f"A score of exactly {threshold:.2f} is predicted positive too.",
                )
            if flagged:
                mistakes["divided by all cases"] = (
                    flagged / len(cases),
                    f"You divided by all {len(cases)} cases. Divide by the number of {group}.",
                )
            boxes.append(
                box(
                    f"threshold {threshold:.2f}, {name}",
                    flagged / size,
                    mistakes,
                    f"Count the {group} that score {threshold:.2f} or more. Divide by the number of {group}.",
                )
            )
        working.append(
            f"At {threshold:.2f}, the first {tp + fp} rows are flagged, so FP = {fp} and TP = {tp}. FPR = {fp} / {negatives} = {result(fp / negatives)}. TPR = {tp} / {positives} = {result(tp / positives)}."
        )
    return DrillQuestion(
        story=f"{story.opening} The model flags each {story.case} whose score is at or above the threshold.",
        table=scores_table(story, cases),
        task="Find the point on the ROC curve for each of these two thresholds.",
        rows=[f"threshold {threshold:.2f}" for threshold in thresholds],
        columns=["FPR", "TPR"],
        boxes=boxes,
        working=working,
    )


def auc_from_scores(random: RandomNumbers) -> DrillQuestion:
    story, cases = random.choice(STORIES), ranked_cases(random, random.integer(3, 4), random.integer(3, 5))
    if random.uniform() < 0.4:
        tied = random.choice([index for index in range(1, len(cases)) if cases[index][1] != cases[index - 1][1]])
        cases[tied] = (cases[tied - 1][0], cases[tied][1])
    positives, negatives = ([score for score, actual in cases if actual == wanted] for wanted in (True, False))
    wins, ties = (
        [sum(score > other for other in negatives) for score in positives],
        [negatives.count(score) for score in positives],
    )
    pairs, points = len(positives) * len(negatives), sum(wins) + sum(ties) / 2
    require(points < pairs, "the ranking is perfect")
    mistakes: Mistakes = {
        "order reversed": (
            1 - points / pairs,
            "You counted the pairs in which the negative scores higher. Count those in which the positive scores higher.",
        ),
        "divided by the cases": (
            points / len(cases),
            "You divided by the number of cases. Divide by the number of pairs.",
        ),
    }
    if any(ties):
        mistakes["tie counted as 0"] = (sum(wins) / pairs, "One pair has equal scores. A tie counts as half a pair.")
        mistakes["tie counted as 1"] = (
            (sum(wins) + 1) / pairs,
            "One pair has equal scores. A tie counts as half a pair, not a whole one.",
        )
    name = random.choice(AUC_NAMES)
    return DrillQuestion(
        story=f"{story.opening} These are the model's scores for {len(cases)} {story.cases}.",
        table=scores_table(story, cases),
        task=f"What is the {name}?",
        boxes=[
            box(
                name,
                points / pairs,
                mistakes,
                "Pair each positive with each negative. In what share of the pairs does the positive score higher?",
            )
        ],
        working=[
            f"The {name} is the share of positive–negative pairs in which the positive scores higher. There are {len(positives)} × {len(negatives)} = {pairs} pairs.",
            *(
                f"The positive that scores {score:.2f} is above {won} of the negatives{', and ties with one, which counts as 0.5' if tie else ''}."
                for score, won, tie in zip(positives, wins, ties, strict=True)
            ),
            f"AUC = ({joined((won + tie / 2 for won, tie in zip(wins, ties, strict=True)), ' + ')}) / {pairs} = {number(points)} / {pairs} = {result(points / pairs)}.",
        ],
    )


def auc_from_points(random: RandomNumbers) -> DrillQuestion:
    fprs = [0, *sorted(random.shuffled(range(1, 7))[:2]), 10]
    tprs = [*sorted(random.shuffled(range(3, 10))[:2]), 10]
    strips = [((right - left) / 10, height / 10) for (left, right), height in zip(pairwise(fprs), tprs, strict=True)]
    corners = [(0, 0), *((fpr, tpr) for ends, tpr in zip(pairwise(fprs), tprs, strict=True) for fpr in ends)]
    area = sum(width * height for width, height in strips)
    mistakes: Mistakes = {
        "area above the curve": (
            1 - area,
            "That is the area above the curve. The FPR goes across, and the TPR goes up.",
        ),
        "mean height": (sum(tprs) / 30, "That is the mean of the three heights. The rectangles have different widths."),
        "last rectangle missing": (area - strips[-1][0], "You left out the last rectangle, which ends at an FPR of 1."),
    }
    return DrillQuestion(
        story=f"{random.choice(STORIES).setting} The model's ROC curve joins these points, in order, with straight lines.",
        table=[
            ["Point", "FPR", "TPR"],
            *([str(index), number(fpr / 10), number(tpr / 10)] for index, (fpr, tpr) in enumerate(corners, start=1)),
        ],
        task="What is the AUC? It helps to sketch the curve.",
        boxes=[
            box("AUC", area, mistakes, "The curve looks like stairs. Split the area under it into three rectangles.")
        ],
        working=[
            "The FPR goes across and the TPR goes up. Under each flat part of the curve is a rectangle.",
            *(
                f"From an FPR of {number(left / 10)} to {number(right / 10)}, the area is {number(width)} × {number(height)} = {number(width * height)}."
                for (left, right), (width, height) in zip(pairwise(fprs), strips, strict=True)
            ),
            f"AUC = {joined((width * height for width, height in strips), ' + ')} = {result(area)}.",
        ],
    )


def operating_points(random: RandomNumbers) -> list[tuple[float, float, float]]:
    """Four thresholds, each with its FPR and TPR."""
    thresholds = sorted(random.shuffled(range(1, 10))[:4], reverse=True)
    fprs, tprs = sorted(random.shuffled(range(1, 13))[:4]), sorted(random.shuffled(range(7, 20))[:4])
    require(all(tpr > fpr for fpr, tpr in zip(fprs, tprs, strict=True)), "a point is below the diagonal")
    return [(threshold / 10, fpr / 20, tpr / 20) for threshold, fpr, tpr in zip(thresholds, fprs, tprs, strict=True)]


def points_table(points: list[tuple[float, float, float]]) -> Table:
    return [
        ["Threshold", "FPR", "TPR"],
        *([str(threshold), f"{fpr:.2f}", f"{tpr:.2f}"] for threshold, fpr, tpr in points),
    ]


def youden(random: RandomNumbers) -> DrillQuestion:
    points = operating_points(random)
    second, best = sorted(points, key=lambda point: point[2] - point[1])[-2:]
    right = best[2] - best[1]
    mistakes: Mistakes = {
        "the threshold": (best[0], "That is the threshold at the best point. The question asks for J itself."),
        "1 not subtracted": (right + 1, "That is sensitivity + specificity. Subtract 1."),
        "second highest": (second[2] - second[1], "That is J at one of the points, but another point has a higher J."),
        "the TPR": (best[2], "That is a TPR. J uses the FPR too."),
    }
    return DrillQuestion(
        story=f"{random.choice(STORIES).setting} The table shows four operating points on the model's ROC curve.",
        table=points_table(points),
        task="What is the highest value of Youden's J among these points?",
        boxes=[
            box(
                "Youden's J",
                right,
                mistakes,
                "J is the height of a point above the diagonal. Work it out for each row.",
            )
        ],
        working=[
            "Youden's J = sensitivity + specificity − 1, which equals TPR − FPR.",
            *(f"At {threshold}, J = {tpr:.2f} − {fpr:.2f} = {tpr - fpr:.2f}." for threshold, fpr, tpr in points),
            f"The highest is {right:.2f}, at a threshold of {best[0]}.",
        ],
    )


def choose_point(random: RandomNumbers) -> DrillQuestion:
    points, index = operating_points(random), random.integer(0, 3)
    threshold, fpr, tpr = points[index]
    if index == 0 or (index < 3 and random.uniform() < 0.6):
        limit = round(100 * fpr) + random.choice([0, 2, 3])
        rule, first_step = random.choice(
            [
                (f"The false positive rate must be at most {limit}%.", ""),
                (f"The specificity must be at least {100 - limit}%.", "FPR = 1 − specificity. "),
            ]
        )
        aim, allowed, first_step = (
            "the highest recall",
            points[: index + 1],
            f"{first_step}The FPR must be at most {limit / 100:.2f}.",
        )
    else:
        limit = round(100 * tpr) - random.choice([0, 2, 3])
        rule, first_step = random.choice(
            [
                (f"The sensitivity must be at least {limit}%.", "Sensitivity is the TPR. "),
                (f"The false negative rate must be at most {100 - limit}%.", "TPR = 1 − false negative rate. "),
            ]
        )
        aim, allowed, first_step = (
            "the lowest false positive rate",
            points[index:],
            f"{first_step}The TPR must be at least {limit / 100:.2f}.",
        )
    reasons = {
        f"Threshold {point[0]}": f"It meets the requirement, but it does not have {aim} among those that do."
        if point in allowed
        else f"It does not meet the requirement. {first_step}"
        for point in points
    }
    reasons[f"Threshold {threshold}"] = f"It meets the requirement, and it has {aim} among those that do."
    return DrillQuestion(
        story=f"{random.choice(STORIES).setting} The table shows four operating points. {rule}",
        table=points_table(points),
        task=f"Which threshold meets this requirement with {aim}?",
        options=options_for(f"Threshold {threshold}", reasons),
        working=[
            first_step,
            f"The requirement is met at: {joined(point[0] for point in allowed)}.",
            f"Among them, {threshold} has {aim}. Its FPR is {fpr:.2f} and its TPR is {tpr:.2f}.",
        ],
    )


def changed_scores(random: RandomNumbers) -> DrillQuestion:
    story, auc = random.choice(STORIES), random.integer(58, 94) / 100
    same_order = "The order of the scores does not change, so the same pairs are ranked correctly."
    change, right, reason = random.choice([
        ("Every score is divided by 2.", auc, same_order),
        ("Every score is squared.", auc, f"Squaring keeps the order of numbers between 0 and 1. {same_order}"),
        ("The threshold is lowered, and the scores stay the same.", auc, "A new threshold is another point on the same ROC curve. The curve does not change."),
        (f"Every {story.negative} {story.case} is copied, with its score, so that there are twice as many.", auc, "The number of pairs doubles, and so does the number of pairs that are ranked correctly."),
        ("Every score is replaced by 1 minus the score.", 1 - auc, f"The order is reversed, so the correct pairs and the wrong pairs change places: 1 − {auc}."),
        ("By accident, the two actual classes are swapped. The scores stay the same.", 1 - auc, f"In every pair the positive and the negative change places, so correct pairs become wrong: 1 − {auc}."),
        ("Every score is replaced by the same number.", 0.5, "Every pair is now a tie, and a tie counts as half."),
    ])  # fmt: skip
    known: Mistakes = {
        "unchanged": (
            auc,
            "The AUC stays the same only if the same share of pairs is ranked correctly. Look at one pair after the change.",
        ),
        "reversed": (1 - auc, "That would need every pair to change its order. Look at one pair after the change."),
        "halved": (
            auc / 2,
            "The AUC depends on the order of the scores. It does not depend on their size, or on the size of a class.",
        ),
        "squared": (auc**2, "The AUC depends on the order of the scores. It does not depend on their size."),
        "chance": (0.5, "An AUC of 0.5 would mean that the scores no longer separate the classes at all."),
    }
    return DrillQuestion(
        story=f"{story.opening} The model's scores lie between 0 and 1, and its AUC is {auc}. {change}",
        task="What is the AUC now?",
        boxes=[
            box(
                "AUC",
                right,
                {name: mistake for name, mistake in known.items() if mistake[0] != right},
                "Think of one positive and one negative. Does the change alter which of them scores higher?",
            )
        ],
        working=[
            "The AUC is the share of positive–negative pairs in which the positive scores higher.",
            reason,
            f"The AUC is {result(right)}.",
        ],
    )


def choose_metric(random: RandomNumbers) -> DrillQuestion:
    right, case, clue = random.choice(CASES)
    offered = [right, *random.shuffled(name for name in METRICS if name != right)[:3]]
    reasons = {
        name: f"{clue} {meaning}" if name == right else f"{meaning} That is not what this case asks for."
        for name, meaning in METRICS.items()
        if name in offered
    }
    return DrillQuestion(
        story=case,
        task="Which of these metrics fits this case best?",
        options=options_for(right, reasons),
        working=[clue, METRICS[right], f"So the answer is: {right}."],
    )


KINDS = {
    "roc-points": Kind("ROC points from a list of scores", roc_points),
    "auc-from-scores": Kind("AUC from a list of scores", auc_from_scores),
    "auc-from-points": Kind("AUC from the points of a curve", auc_from_points),
    "youden": Kind("Youden's J", youden),
    "choose-point": Kind("Choosing an operating point", choose_point),
    "changed-scores": Kind("What changes the AUC", changed_scores),
    "choose-metric": Kind("Choosing a metric for a case", choose_metric),
}
