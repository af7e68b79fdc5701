"""Drills on the ROC curve and AUC."""

from itertools import pairwise

from edumetrics.practice.content.drills.shared import (
    Mistakes,
    Table,
    box,
    counts_at,
    joined,
    listed,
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
    "Accuracy": "Accuracy is the share of all predictions that are correct. It counts every error equally.",
    "Balanced accuracy": "Balanced accuracy gives the two classes the same weight, whatever their sizes. It uses one threshold.",
    "Recall": "Recall is the share of the actual positives that are found. It ignores false positives.",
    "Precision": "Precision is the share of the predicted positives that are actually positive. It ignores false negatives.",
    "F1": "F1 combines precision and recall at one threshold. It ignores true negatives.",
    "AUC": "AUC measures how well the scores rank positives above negatives. It needs no threshold.",
}
# The right metric, the problem, and what decides it.
PROBLEMS = [
    (
        "AUC",
        "A company will sell one risk model to many hospitals. Each hospital will choose its own threshold later. The company must compare two models now.",
        "No threshold has been chosen, so the scores themselves must be judged.",
    ),
    (
        "AUC",
        "A bank compares pairs of customers. In each pair, one customer repaid a loan, and the other did not. The bank asks how often the customer who did not repay has the higher risk score.",
        "The question is about the order of a positive and a negative.",
    ),
    (
        "AUC",
        "Two models give scores on different scales. A researcher asks which model ranks the cases better, over all thresholds.",
        "The question is about the ranking, at every threshold.",
    ),
    (
        "Accuracy",
        "A machine sorts letters into “local” and “not local”. Each wrongly sorted letter costs the same to correct, whatever its class. The post office wants the lowest total cost.",
        "Every error costs the same, so the number of errors is what matters.",
    ),
    (
        "Accuracy",
        "An app labels photographs as “indoor” or “outdoor”. The team asks what share of all photographs get the correct label.",
        "The question is about correct predictions among all the cases.",
    ),
    (
        "Balanced accuracy",
        "A model predicts the sex of birds. Most of the birds are female. The researchers find the share of correct predictions for each sex. They want one number in which these two shares count equally.",
        "Each class must have the same weight, although their sizes differ.",
    ),
    (
        "Balanced accuracy",
        "A test is used in towns with very different prevalences. A doctor wants one number, at the test's fixed threshold, that combines sensitivity and specificity.",
        "The number must combine the shares of correct predictions in the two classes.",
    ),
    (
        "Recall",
        "A first screening test looks for a dangerous infection. Everyone who is flagged gets a cheap second test. The doctors ask what share of the infected people reach that second test.",
        "The question is only about the actual positives.",
    ),
    (
        "Recall",
        "A car maker must find the cars that have a dangerous fault. The safety authority asks what share of the faulty cars were found.",
        "The question is only about the actual positives.",
    ),
    (
        "Precision",
        "A website deletes every account that its model flags as fake. It asks what share of the deleted accounts were really fake.",
        "The question is only about the predicted positives.",
    ),
    (
        "Precision",
        "A water company digs a hole in the road wherever its model predicts a leak. It asks how often it will find a leak when it digs.",
        "The question is only about the predicted positives.",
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
    (
        "AUC",
        "A charity will sort its supporters by score, and write to them in that order. It does not yet know how many letters it can afford. It asks which of two models puts them in the better order.",
        "No threshold has been chosen, and the order of the cases is what matters.",
    ),
    (
        "AUC",
        "A doctor chooses one sick person and one healthy person at random. She asks how likely it is that the sick person has the higher score.",
        "The question is about the order of a positive and a negative.",
    ),
    (
        "Accuracy",
        "A program reads forms, and decides whether each box is ticked or empty. A clerk must correct every error, and each correction takes one minute. The office wants the clerk to spend as little time as possible.",
        "Every error costs the same, so the number of errors is what matters.",
    ),
    (
        "Accuracy",
        "A game predicts which of two football teams will win. It gets one point for every correct prediction, and no points for a wrong one. Its makers want as many points as possible.",
        "Every correct prediction has the same value, whatever its class.",
    ),
    (
        "Balanced accuracy",
        "A model predicts whether a person is left-handed or right-handed. Few people are left-handed. The team wants one number in which both classes count equally. Always giving the same answer should get 0.5. The model gives only predicted classes, and no scores.",
        "Each class must have the same weight, although their sizes differ.",
    ),
    (
        "Balanced accuracy",
        "In a desert town, it rains on very few days. A forecaster says “rain” or “dry” each day. She is judged by the mean of two shares: the rainy days that she predicted correctly, and the dry days that she predicted correctly.",
        "Each class must have the same weight, although their sizes differ.",
    ),
    (
        "Recall",
        "A model looks for forest fires in satellite images, and a person checks each flagged image. The fire service asks how many of every 100 fires are detected.",
        "The question is only about the actual positives.",
    ),
    (
        "Recall",
        "A program must hide every phone number in a document before it is published. Hiding some other numbers too does no harm. The publisher asks what share of the phone numbers are hidden.",
        "The question is only about the actual positives.",
    ),
    (
        "Recall",
        "A lifeboat station uses a model to detect calls for help on the radio. The crew asks, “When someone calls for help, how likely is the model to detect the call?”",
        "The question is only about the actual positives.",
    ),
    (
        "Precision",
        "A phone app tells its user when it hears a rare bird. The user asks, “When the app says that it has heard the bird, how often is it right?”",
        "The question is only about the predicted positives.",
    ),
    (
        "Precision",
        "A robot picks each strawberry that it predicts to be ready to eat. Any fruit that it leaves can be picked tomorrow. The farmer asks what share of the picked fruit is really ready.",
        "The question is only about the predicted positives.",
    ),
    (
        "F1",
        "A model marks the pixels of a medical image that belong to a small tumour. The team wants one number that falls with both false positives and false negatives. Adding more empty background to the image must not change the number.",
        "Both kinds of error must count, and true negatives must not.",
    ),
    (
        "F1",
        "A competition asks teams to find rare spelling mistakes in a long book. The organisers want one number, at each team's chosen threshold. It must be low if precision is low, and also low if recall is low.",
        "The number must combine precision and recall.",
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
                    f"A case with a score of exactly {threshold:.2f} is predicted positive too.",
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
            "You counted the pairs in which the negative has the higher score. Count the pairs in which the positive has the higher score.",
        ),
        "divided by the cases": (
            points / len(cases),
            "You divided by the number of cases. Divide by the number of pairs.",
        ),
    }
    if any(ties):
        mistakes["tie counted as 0"] = (
            sum(wins) / pairs,
            "One pair has equal scores. A tie counts as half a correct pair.",
        )
        mistakes["tie counted as 1"] = (
            (sum(wins) + 1) / pairs,
            "One pair has equal scores. A tie counts as half a correct pair, not a whole one.",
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
                "Pair each positive with each negative. In what share of the pairs does the positive have the higher score?",
            )
        ],
        working=[
            f"Pair each positive with each negative. The {name} is the share of these pairs in which the positive has the higher score. There are {len(positives)} × {len(negatives)} = {pairs} pairs.",
            *(
                f"The positive with a score of {score:.2f} is ranked above {won or 'none'} of the negatives{'. It also ties with one negative, and a tie counts as 0.5' if tie else ''}."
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
            "That is the area above the curve. The FPR is on the horizontal axis, and the TPR is on the vertical axis.",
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
        task="What is the AUC? Draw the curve on paper first.",
        boxes=[
            box("AUC", area, mistakes, "The curve looks like stairs. Split the area under it into three rectangles.")
        ],
        working=[
            "The FPR is on the horizontal axis, and the TPR is on the vertical axis. There is a rectangle under each flat part of the curve.",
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
                "J is the height of a point above the diagonal. Compute it for each row.",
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
        f"Threshold {point[0]}": f"It meets the requirement, but so does another threshold. Which of them has {aim}?"
        if point in allowed
        else f"It does not meet the requirement. {first_step}"
        for point in points
    }
    reasons[f"Threshold {threshold}"] = f"Of the thresholds that meet the requirement, it has {aim}."
    return DrillQuestion(
        story=f"{random.choice(STORIES).setting} The table shows four operating points. {rule}",
        table=points_table(points),
        task=f"Of the thresholds that meet this requirement, which has {aim}?",
        options=options_for(f"Threshold {threshold}", reasons),
        working=[
            first_step,
            f"The thresholds {listed(point[0] for point in allowed)} meet the requirement. Among them, {threshold} has {aim}."
            if len(allowed) > 1
            else f"Only the threshold {threshold} meets the requirement.",
            f"At {threshold}, the FPR is {fpr:.2f} and the TPR is {tpr:.2f}.",
        ],
    )


def changed_scores(random: RandomNumbers) -> DrillQuestion:
    story, auc = random.choice(STORIES), random.integer(58, 94) / 100
    same_order = "The order of the scores does not change, so the same pairs are ranked correctly."
    change, right, reason = random.choice([
        ("Every score is divided by 2.", auc, same_order),
        ("Every score is squared.", auc, f"Squaring keeps the order of numbers between 0 and 1. {same_order}"),
        ("The threshold is lowered, and the scores stay the same.", auc, "A new threshold is another point on the same ROC curve. The curve does not change."),
        (f"Every {story.negative} {story.case} is copied, with its score, so that there are twice as many {story.negatives}.", auc, "The number of pairs doubles, and so does the number of pairs that are ranked correctly."),
        ("Every score is replaced by 1 minus the score.", 1 - auc, f"The order is reversed, so each correct pair becomes wrong, and each wrong pair becomes correct. The new share is 1 − {auc}."),
        ("By mistake, someone exchanges the two labels in the ground truth. The scores stay the same.", 1 - auc, f"In every pair, the positive becomes the negative, and the negative becomes the positive. So only the pairs that were wrong are now correct. Their share is 1 − {auc}."),
        ("Every score is replaced by the same number.", 0.5, "Every pair is now a tie, and a tie counts as half."),
    ])  # fmt: skip
    known: Mistakes = {
        "unchanged": (
            auc,
            "The AUC stays the same only if the same share of pairs is ranked correctly. Look at one pair after the change.",
        ),
        "reversed": (
            1 - auc,
            "That would be right only if the order of every pair were reversed. Look at one pair after the change.",
        ),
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
                "Think of one positive and one negative. After the change, does the same one have the higher score?",
            )
        ],
        working=[
            "Pair each positive with each negative. The AUC is the share of these pairs in which the positive has the higher score.",
            reason,
            f"The AUC is {result(right)}.",
        ],
    )


def choose_metric(random: RandomNumbers) -> DrillQuestion:
    right, problem, clue = random.choice(PROBLEMS)
    offered = [right, *random.shuffled(name for name in METRICS if name != right)[:3]]
    reasons = {
        name: f"{clue} {meaning}" if name == right else f"{meaning} That is not what is needed here."
        for name, meaning in METRICS.items()
        if name in offered
    }
    return DrillQuestion(
        story=problem,
        task="Which of these metrics suits this problem best?",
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
    "choose-metric": Kind("Choosing a metric for a problem", choose_metric),
}
