"""Drills on standard errors, confidence intervals and p-values."""

import math

from edumetrics.practice.content.drills.rates import PRECISION, RECALL
from edumetrics.practice.content.drills.shared import (
    Counts,
    Mistakes,
    any_layout,
    box,
    count_box,
    number,
    options_for,
    result,
)
from edumetrics.practice.content.drills.stories import STORIES
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require


def standard_error(random: RandomNumbers) -> DrillQuestion:
    story, rate = random.choice(STORIES), random.choice([RECALL, PRECISION])
    size, share = random.choice([20, 40, 50, 80, 100]), random.integer(5, 9) / 10
    tp, other = round(size * share), random.integer(3, 30)
    fp, fn = (other, size - tp) if rate is RECALL else (size - tp, other)
    counts = Counts(tn=random.choice([300, 400, 500]) - size - other, fp=fp, fn=fn, tp=tp)
    variance = share * (1 - share) / size
    right = math.sqrt(variance)
    mistakes: Mistakes = {
        "n is all cases": (
            math.sqrt(share * (1 - share) / counts.total),
            f"You used all {counts.total} cases as n. Here n is the denominator of the {rate.name}: the {rate.group}.",
        ),
        "no square root": (variance, "Take the square root as the last step."),
        "half the interval": (1.96 * right, "That is 1.96 standard errors. The question asks for one standard error."),
    }
    return DrillQuestion(
        story=f"{story.opening} This is the model's confusion matrix on a test set.",
        table=any_layout(random, story, counts),
        task=f"What is the standard error of the {rate.name}? Use the estimate in place of the true value. You will need a calculator.",
        boxes=[
            box(
                "standard error",
                right,
                mistakes,
                f"The standard error is √(p × (1 − p) / n), where p is the {rate.name} and n is its denominator.",
                places=3,
            )
        ],
        working=[
            f"The {rate.name} is p = {rate.calculation(counts)} = {share}. Its denominator is n = {size}.",
            f"p × (1 − p) / n = {share} × {number(1 - share)} / {size} = {variance:.7g}.",
            f"The standard error is √{variance:.7g} = {result(right, 3)}.",
        ],
    )


def sample_size(random: RandomNumbers) -> DrillQuestion:
    story, total, factor, wanted = (
        random.choice(STORIES),
        random.choice([100, 150, 200, 300, 400, 500]),
        random.choice([2, 2, 3, 4, 5]),
        random.choice([0.01, 0.02, 0.03]),
    )
    require(wanted * factor * math.sqrt(total) >= 0.7, "so few cases would seldom give so small a standard error")
    right = total * factor**2
    mistakes: Mistakes = {
        "not squared": (
            total * factor,
            f"You multiplied by {factor}. That divides the standard error only by √{factor}, because n is under a square root.",
        ),
        "extra cases only": (right - total, "That is the number of extra cases. The question asks for the total."),
    }
    return DrillQuestion(
        story=f"{story.setting} On a test set of {total} {story.cases}, the standard error of the recall is {number(wanted * factor)}. The team wants a standard error of {wanted}.",
        task=f"How many {story.cases} from the same population does the team need in total?",
        boxes=[
            count_box(
                "number of cases",
                right,
                mistakes,
                "The standard error is √(p × (1 − p) / n). By what number must the standard error be divided? By what number must n then be multiplied?",
            )
        ],
        working=[
            f"The standard error must be divided by {number(wanted * factor)} / {wanted} = {factor}.",
            f"In √(p × (1 − p) / n), n is under a square root. So n must be multiplied by {factor}² = {factor**2}.",
            f"Here n is the number of actual positives. The prevalence stays the same, so the whole test set must be multiplied by the same number: {total} × {factor**2} = {right:,}.",
        ],
    )


def compare_models(random: RandomNumbers) -> DrillQuestion:
    half_width = random.integer(8, 30)
    gap = random.choice([-1, 1]) * (half_width + random.choice([-6, -4, -2, 3, 8, 15]))
    estimate, low, high = (number(each / 1000) for each in (gap, gap - half_width, gap + half_width))
    first, second, unclear, equal = (
        "Model 1 is better, and the difference is statistically significant.",
        "Model 2 is better, and the difference is statistically significant.",
        "The difference is not statistically significant.",
        "The interval shows that the two models are equally good.",
    )
    right = unclear if abs(gap) < half_width else first if gap > 0 else second
    reason = {
        first: "The whole interval is above 0.",
        second: "The whole interval is below 0.",
        unclear: "The interval contains 0, so either model could be the better one.",
    }[right]
    reasons = {
        first: "For that conclusion, the whole interval must be above 0.",
        second: "For that conclusion, the whole interval must be below 0.",
        unclear: "For that conclusion, the interval must contain 0.",
        equal: "An interval cannot show that. Even an interval that contains 0 also contains other values.",
    }
    return DrillQuestion(
        story=f"{random.choice(STORIES).setting} The team tests two models on the same test set. Model 1's AUC minus model 2's AUC is {estimate}, with a 95% confidence interval from {low} to {high}.",
        task="What can you conclude?",
        options=options_for(right, reasons | {right: reason}),
        working=[
            "A difference is statistically significant if its 95% confidence interval does not contain 0.",
            f"This interval is from {low} to {high}. {reason}",
            right,
        ],
    )


def interpret(random: RandomNumbers) -> DrillQuestion:
    setting = random.choice(STORIES).setting
    if random.uniform() < 0.5:
        percent = random.choice([1, 2, 3, 4, 8, 12, 20, 30])
        story = f"{setting} The team compares the AUCs of two models with DeLong's test, and gets a p-value of {percent / 100}."
        right = f"If the true AUCs were equal, {percent}% of test sets would show a difference at least this large."
        reason = "To get a p-value, we suppose that the true AUCs are equal. This is the null hypothesis. The p-value says how often chance alone would then give a difference at least this large."
        wrong = {
            f"For these two models, the probability that the true AUCs are equal is {percent}%.": "A p-value is computed by assuming that the true AUCs are equal. It is not the probability that they are equal.",
            f"The probability that the model with the higher AUC is really the better model is {100 - percent}%.": "A p-value is a probability about test sets. It is not a probability about the models.",
            f"The difference between the true AUCs of the two models, in the whole population, is {percent / 100}.": "A p-value does not give the size of a difference. A confidence interval does.",
            f"The two models would give different predictions for {percent}% of the cases in a new test set.": "A p-value is a share of test sets. It is not a share of cases.",
        }
    else:
        low = random.integer(55, 78)
        interval = f"{low / 100:.2f} to {(low + random.integer(10, 18)) / 100:.2f}"
        story = f"{setting} A 95% confidence interval for the model's recall is from {interval}."
        right = "Over many test sets, about 95% of the intervals made in this way contain the true recall."
        reason = "The 95% describes the method: how often its intervals contain the true value."
        wrong = {
            f"Over many new test sets, 95% will give an estimate of recall in the range {interval}.": "The interval is about the true recall. New estimates vary around the true value, and not around this estimate.",
            "Over many test sets, the model will find about 95% of the cases that are actually positive.": "That would be a recall of 0.95. The 95% is not a value of the metric.",
            f"The true recall is certain to be in the range {interval}, if the test set was a random sample.": "About 1 interval in 20 does not contain the true value.",
            f"On a different population, there is a 95% chance of a recall in the range {interval}.": "The interval describes only the population from which the test set was drawn.",
        }
    reasons = dict(random.shuffled([(right, reason), *random.shuffled(wrong.items())[:3]]))
    return DrillQuestion(
        story=story, task="What does this mean?", options=options_for(right, reasons), working=[reason, right]
    )


def bootstrap_sample(random: RandomNumbers) -> DrillQuestion:
    size = random.integer(5, 7)
    cases, outsider = list(range(1, size + 1)), size + random.integer(1, 2)

    def picked(how_many: int, *also: int) -> str:
        return ", ".join(map(str, random.shuffled([*(random.choice(cases) for _ in range(how_many)), *also])))

    repeated = random.choice(cases)
    right = picked(size - 2, repeated, repeated)
    reasons = {
        right: f"It has {size} cases, and all come from the test set. A case may appear more than once.",
        ", ".join(
            map(str, random.shuffled(cases)[: size - 2])
        ): "It is too small. A bootstrap sample has as many cases as the test set.",
        picked(size + 2): "It is too large. A bootstrap sample has as many cases as the test set.",
        picked(size - 1, outsider): f"Case {outsider} is not in the test set. The bootstrap uses no new cases.",
    }
    return DrillQuestion(
        story=f"A very small test set has {size} cases, numbered from 1 to {size}.",
        task="Which of these could be a bootstrap sample from this test set?",
        options=options_for(right, dict(random.shuffled(reasons.items()))),
        working=[
            f"A bootstrap sample has the same size as the test set, which is {size}.",
            "Each case is picked at random from the whole test set, with replacement. So a case can appear more than once, but no new case can appear.",
            f"Only one option follows both rules: {right}.",
        ],
    )


KINDS = {
    "standard-error": Kind("The standard error of a metric", standard_error),
    "sample-size": Kind("How many cases are needed", sample_size),
    "compare-models": Kind("Whether a difference is statistically significant", compare_models),
    "interpret": Kind("What a confidence interval and a p-value mean", interpret),
    "bootstrap-sample": Kind("Bootstrap samples", bootstrap_sample),
}
