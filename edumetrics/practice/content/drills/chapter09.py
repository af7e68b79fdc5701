"""Drills on calibration, the Brier score and log loss."""

import math

from edumetrics.practice.content.drills.shared import (
    Mistakes,
    Table,
    box,
    count_box,
    joined,
    last_number,
    number,
    options_for,
    result,
)
from edumetrics.practice.content.drills.stories import STORIES, Story
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require


def draw_predictions(random: RandomNumbers, how_many: int) -> list[tuple[float, bool]]:
    probabilities = [step / 10 for step in random.shuffled(range(1, 10))[:how_many]]
    cases = [(probability, random.uniform() < probability) for probability in probabilities]
    require(len({actual for _, actual in cases}) == 2, "it needs both classes")
    return cases


def predictions_table(story: Story, cases: list[tuple[float, bool]]) -> Table:
    return [
        ["Predicted probability", "Actual class"],
        *([str(probability), story.positive if actual else story.negative] for probability, actual in cases),
    ]


def brier(random: RandomNumbers) -> DrillQuestion:
    story, cases = random.choice(STORIES), draw_predictions(random, random.integer(4, 5))
    penalties = [(probability - actual) ** 2 for probability, actual in cases]
    right = sum(penalties) / len(cases)
    mistakes: Mistakes = {
        "not squared": (
            sum(map(math.sqrt, penalties)) / len(cases),
            "You averaged the differences. Square each difference first.",
        ),
        "the sum": (sum(penalties), "That is the sum of the penalties. Take their mean."),
        "outcomes swapped": (
            sum((probability - (not actual)) ** 2 for probability, actual in cases) / len(cases),
            f"You exchanged the outcomes. The outcome is 1 for “{story.positive}”, and 0 for “{story.negative}”.",
        ),
    }
    return DrillQuestion(
        story=f"{story.opening} The table shows the predicted probability that each {story.case} is {story.positive}.",
        table=predictions_table(story, cases),
        task="What is the Brier score?",
        boxes=[
            box(
                "Brier score",
                right,
                mistakes,
                "Subtract each outcome, 1 or 0, from its probability. Square the differences, and take their mean.",
                is_share=False,
            )
        ],
        working=[
            "The outcome is 1 for a positive case and 0 for a negative one. Each penalty is (probability − outcome)².",
            *(
                f"({probability} − {actual:d})² = {last_number(penalty)}"
                for (probability, actual), penalty in zip(cases, penalties, strict=True)
            ),
            f"The Brier score is the mean: {number(sum(penalties))} / {len(cases)} = {result(right)}.",
        ],
    )


def log_loss(random: RandomNumbers) -> DrillQuestion:
    story, cases = random.choice(STORIES), draw_predictions(random, 3)
    given = [probability if actual else 1 - probability for probability, actual in cases]
    penalties = [-math.log(each) for each in given]
    right = sum(penalties) / len(cases)
    mistakes: Mistakes = {
        "negatives not reversed": (
            -sum(math.log(probability) for probability, _ in cases) / len(cases),
            "For a negative case, the probability given to the actual class is 1 minus the predicted probability.",
        ),
        "the sum": (sum(penalties), "That is the sum of the penalties. Take their mean."),
        "base 10": (right / math.log(10), "You used the logarithm to base 10. Use the natural logarithm, ln."),
        "minus sign missing": (-right, "Each penalty is −ln of a probability, so log loss is never negative."),
    }
    return DrillQuestion(
        story=f"{story.opening} The table shows the predicted probability that each {story.case} is {story.positive}.",
        table=predictions_table(story, cases),
        task="What is the log loss? You will need a calculator.",
        boxes=[
            box(
                "log loss",
                right,
                mistakes,
                "For each case, take −ln of the probability given to the actual class. Then take the mean.",
                is_share=False,
            )
        ],
        working=[
            *(
                f"The case in row {index} is {'positive' if actual else 'negative'}, so the probability given to the actual class is {'' if actual else f'1 − {probability} = '}{number(each)}. Its penalty is −ln({number(each)}) = {last_number(-math.log(each))}"
                for index, ((probability, actual), each) in enumerate(zip(cases, given, strict=True), start=1)
            ),
            f"The log loss is the mean: {number(sum(penalties))} / {len(cases)} = {result(right)}.",
        ],
    )


def read_bin(random: RandomNumbers) -> DrillQuestion:
    story, size, predicted = random.choice(STORIES), random.choice([200, 300, 400, 500]), random.integer(3, 17) * 5
    observed = predicted + random.choice([-25, -20, -15, 0, 0, 15, 20, 25])
    require(0 < observed < 100, "a frequency is a share")
    positives = size * observed // 100
    below, on, above = (
        "Below the diagonal: the probabilities are too high.",
        "On the diagonal: this bin is calibrated.",
        "Above the diagonal: the probabilities are too low.",
    )
    right = below if observed < predicted else above if observed > predicted else on
    comparison = f"The observed frequency is {observed / 100}, and the mean predicted probability is {predicted / 100}."
    reasons = dict.fromkeys(
        [below, on, above],
        "Compute the observed frequency, which is the share of the bin's cases that are positive. Compare it with the predicted probability.",
    )
    return DrillQuestion(
        story=f"{story.opening} One bin of the calibration curve holds {size} {story.cases}. Their mean predicted probability is {predicted / 100}, and {positives} of them are actually {story.positive}.",
        task="Where is this bin's point on the calibration curve?",
        options=options_for(right, reasons | {right: comparison}),
        working=[
            f"The observed frequency is {positives} / {size} = {observed / 100}.",
            f"The predicted probability is on the horizontal axis, and the observed frequency is on the vertical axis. So the point is ({predicted / 100}, {observed / 100}).",
            right,
        ],
    )


def draw_bins(random: RandomNumbers) -> list[tuple[float, float, int]]:
    """Each bin's mean predicted probability, observed frequency and number of cases."""
    sizes = random.choice([(50, 30, 20), (60, 30, 10), (70, 20, 10), (100, 60, 40), (120, 50, 30)])
    predicted = [random.integer(1, 2), random.integer(4, 6), random.integer(8, 9)]
    observed = [each + random.integer(-3, 2) for each in predicted]
    require(0 < observed[0] < observed[1] < observed[2] < 10, "the curve does not rise")
    return [(one / 10, other / 10, size) for one, other, size in zip(predicted, observed, sizes, strict=True)]


def bins_table(bins: list[tuple[float, float, int]]) -> Table:
    return [
        ["Mean predicted probability", "Observed frequency", "Cases"],
        *([str(value) for value in each] for each in bins),
    ]


def calibration_error(random: RandomNumbers) -> DrillQuestion:
    story, bins = random.choice(STORIES), draw_bins(random)
    total, gaps = sum(size for _, _, size in bins), [(predicted - observed, size) for predicted, observed, size in bins]
    weighted = [abs(gap) * size for gap, size in gaps]
    right = sum(weighted) / total
    mistakes: Mistakes = {
        "bins not weighted": (
            sum(abs(gap) for gap, _ in gaps) / len(bins),
            "You gave each bin the same weight. Weight each bin by its number of cases.",
        ),
        "signs kept": (
            abs(sum(gap * size for gap, size in gaps)) / total,
            "You kept the minus signs, so some differences cancelled others. A distance has no minus sign.",
        ),
        "not divided": (sum(weighted), "Divide that sum by the number of cases."),
    }
    return DrillQuestion(
        story=f"{story.opening} The model's predictions fall into three bins.",
        table=bins_table(bins),
        task="What is the expected calibration error (ECE)?",
        boxes=[
            box(
                "ECE",
                right,
                mistakes,
                "Find each bin's distance from the diagonal. Then take the mean of these distances, giving each bin a weight equal to its number of cases.",
            )
        ],
        working=[
            *(
                f"In bin {index}, the distance between {predicted} and {observed} is {number(abs(predicted - observed))}, and there are {size} cases."
                for index, (predicted, observed, size) in enumerate(bins, start=1)
            ),
            f"Multiply each distance by its number of cases, and add: {joined(weighted, ' + ')} = {number(sum(weighted))}.",
            f"ECE = {number(sum(weighted))} / {total} = {result(right)}.",
        ],
    )


def expected_positives(random: RandomNumbers) -> DrillQuestion:
    story, bins = random.choice(STORIES), draw_bins(random)
    expected, observed = (
        [round(predicted * size) for predicted, _, size in bins],
        sum(round(frequency * size) for _, frequency, size in bins),
    )
    mistakes: Mistakes = {
        "observed positives": (observed, "That is the number of actual positives. Use the predicted probabilities."),
        "counted at a threshold": (
            sum(size for predicted, _, size in bins if predicted >= 0.5),
            "You counted the cases in the bins at or above 0.5. Use no threshold here. Add the probabilities of all the cases, even the small probabilities.",
        ),
    }
    return DrillQuestion(
        story=f"{story.opening} The model's predictions fall into three bins.",
        table=bins_table(bins),
        task=f"According to the predicted probabilities, how many {story.positives} should there be in total?",
        boxes=[
            count_box(
                "expected number",
                sum(expected),
                mistakes,
                "The expected number of positives is the sum of all the predicted probabilities. Find that sum for each bin first.",
            )
        ],
        working=[
            *(
                f"In bin {index}, the model predicts {predicted} × {size} = {round(predicted * size)} positives."
                for index, (predicted, _, size) in enumerate(bins, start=1)
            ),
            f"The total is {joined(expected, ' + ')} = {sum(expected)}. The observed number is {observed}.",
        ],
    )


KINDS = {
    "read-bin": Kind("Reading a calibration curve", read_bin),
    "brier": Kind("The Brier score", brier),
    "log-loss": Kind("Log loss", log_loss),
    "calibration-error": Kind("Expected calibration error", calibration_error),
    "expected-positives": Kind("The expected number of positives", expected_positives),
}
