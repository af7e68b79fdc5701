"""Practice for 13, on groups."""

import numpy as np

from edumetrics import compare_groups, datasets
from edumetrics._types import Booleans
from edumetrics.datasets.simulations import EQUAL_WITHIN, heart_by_age, rate_gaps, two_group_counts
from edumetrics.metrics.confusion import share
from edumetrics.practice.exercises import Mistake, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal, Values, lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_cases import RandomCases

HEART = datasets.heart()
BY_SEX = compare_groups(HEART.actual, HEART.scores().values >= 0.08, HEART.columns["male"])
GAP = BY_SEX.gap("recall", 1, 0)
T, F = True, False


def gap_in(counted: Booleans, among: Booleans, young: Booleans) -> float:
    one, other = (share(sum(counted & among & group), of=sum(among & group)) for group in (young, ~young))
    return one - other


def fpr_gap(sick: Booleans, flagged: Booleans, young: Booleans) -> float:
    return gap_in(flagged, ~sick, young)


def goal_shortfall(values: Values) -> str | None:
    if values["alike"]:
        return "Go back to the groups as they are."
    pair = two_group_counts(**values)
    recalls = f"The recalls are {pair[0].recall:.3f} and {pair[1].recall:.3f}"
    if not all(0.5 <= each.recall <= 0.9 for each in pair):
        return f"{recalls}, and both must be from 0.5 to 0.9."
    return f"{recalls}, which are not yet equal." if rate_gaps(*pair)["recall"] > EQUAL_WITHIN else None


ITEMS = {
    "young": Guess(
        "The model finds 80 of every 100 patients. Now take only the patients who are under 50. How many of every 100 does it find?",
        round(100 * heart_by_age(50)["under 50"].at(0.08).recall),
        100,
        "It misses most of them, and the overall figure gives no sign of it. Ask how many of the patients are that young.",
    ),
    "recall": Goal(
        "The board asks for equal recall. With the groups as they are, make it equal at any level from 0.5 to 0.9, and see what that does to the other two rates.",
        lab("equalising"),
        goal_shortfall,
        {"younger": 0.08, "older": 0.19},
        "On these adults, the recalls now match. But the other two gaps remain, and a score that earns a call at 64 may not earn one at 65.",
    ),
    "together": NumberExercise(
        task="Find the overall recall, from 0.4 on a town's 20 sick people and 0.9 on a care home's 80.",
        right=(0.4 * 20 + 0.9 * 80) / 100,
        mistakes=[
            Mistake("plain mean", (0.4 + 0.9) / 2, "That gives each place one vote. Who has a vote in recall?"),
            Mistake(
                "by size",
                (0.4 * 800 + 0.9 * 200) / 1000,
                "You weighted each place by all its people. Healthy people play no part in recall.",
            ),
            Mistake(
                "out of everyone",
                (0.4 * 20 + 0.9 * 80) / 1000,
                "You counted the catches rightly, and divided by everyone. What is recall's denominator?",
            ),
            Mistake("one place", 0.9 * 80 / 100, "That counts only the care home's catches. The town has some too."),
        ],
        hint="Add up the sick people who are caught, and divide by all the sick people.",
        lesson="The town has most of the people, yet its poor recall barely shows.",
    ),
    "gap": FunctionExercise(
        task="Write the false positive rate of the young minus that of the others.",
        right=fpr_gap,
        cases=[
            ([T, F, F, F, T, F, F], [T, T, F, F, F, T, T], [T, T, T, T, F, F, F]),
            ([T, T, F, F, T, F, F, F], [T, F, T, T, T, T, F, F], [T, T, T, T, F, F, F, F]),
        ],
        random_cases=RandomCases(
            lambda random: (random.flags(), random.flags(), random.flags()),
            where=lambda sick, _, young: len({group for ill, group in zip(sick, young, strict=True) if not ill}) == 2,
        ),
        mistakes=[
            Mistake(
                "flag rates",
                lambda sick, flagged, young: gap_in(flagged, sick | ~sick, young),
                "That is the gap in flag rates, which counts the sick too. Keep only the healthy.",
            ),
            Mistake(
                "the whole group",
                lambda sick, flagged, young: gap_in(flagged & ~sick, sick | ~sick, young),
                "You divided the false alarms by the whole group. Who could get a false alarm?",
            ),
            Mistake(
                "recall",
                lambda sick, flagged, young: gap_in(flagged, sick, young),
                "That is the gap in recall. A false positive is a healthy person.",
            ),
            Mistake(
                "out of the alarms",
                lambda sick, flagged, young: gap_in(~sick, flagged, young),
                "You divided by each group's alarms, as precision does. Divide by its healthy people.",
            ),
            Mistake(
                "the wrong way round",
                lambda *arrays: -fpr_gap(*arrays),
                "The sign is reversed. Put the young first, and count those who are flagged.",
            ),
            Mistake(
                "no sign", lambda *arrays: abs(fpr_gap(*arrays)), "Keep the sign, which says whose rate is higher."
            ),
            Mistake(
                "against everyone",
                lambda sick, flagged, young: np.mean(flagged[~sick & young]) - np.mean(flagged[~sick]),
                "You subtracted the rate of everyone, which includes the young. The others are `~young`.",
            ),
        ],
        hint="In each group, find the share of the healthy people who are flagged.",
        lesson="Any metric's gap works like this: the same formula twice, on different rows.",
    ),
    "women": NumberExercise(
        task="Find the largest gap in recall, men's minus women's, that the heart data leave open at a threshold of 0.08.",
        right=GAP.interval.high,
        places=3,
        mistakes=[
            Mistake(
                "the estimate", GAP.difference, "That is the gap on these adults. How large could the true gap be?"
            ),
            Mistake("the low end", GAP.interval.low, "That is the smallest gap that the interval leaves open."),
            Mistake(
                "the wrong way round", -GAP.interval.low, "That is for women minus men. Which group should come first?"
            ),
            Mistake(
                "two intervals",
                BY_SEX[1].interval("recall").high - BY_SEX[0].interval("recall").low,
                "You set one group's best against the other's worst, and both at once are unlikely. Put the interval on the gap.",
            ),
        ],
        hint="Use `compare_groups`, and then its `gap`.",
        lesson="Tell her that the model found fewer of the women, and that the true gap could be next to nothing or as much as 16 patients in 100. Tell her too that more of the healthy men get a needless call.",
    ),
    "towns": Question(
        "A test has a recall of 0.8 and a false positive rate of 0.1 in each of two towns. The illness is commoner in the first. What follows?",
        [
            Option(
                "Its alarms are more often real in the first",
                "The first town has more sick people to catch and fewer healthy people to alarm, so its precision is higher.",
                right=True,
            ),
            Option(
                "Its alarms are more often real in the second",
                "The second town has fewer sick people and more healthy ones, so more of its alarms are false.",
            ),
            Option(
                "Its alarms are as often real in both towns",
                "Equal recall and equal false positive rates give equal precision only if the prevalence is equal too.",
            ),
            Option(
                "It flags the same share of people in both towns",
                "It flags 80% of the sick and 10% of the healthy, so it flags more where more are sick.",
            ),
        ],
    ),
    "small": Question(
        "A model finds 400 of 500 patients in one group, and 3 of 5 in another. The interval on that gap runs from −0.08 to 0.57. What should you report?",
        [
            Option(
                "It serves both groups equally well",
                "The interval includes 0, but it also includes a gap of a half. It shows neither.",
            ),
            Option(
                "It serves the small group worse, by 0.2",
                "That is the gap on five people. One more catch would have closed it.",
            ),
            Option(
                "Only the overall recall, which is steadier",
                "It is steadier because it is nearly all the first group. Leaving the second out hides that you know so little about it.",
            ),
            Option(
                "A large gap has not been ruled out",
                "Five patients cannot settle it. Give the counts and the interval, and collect more.",
                right=True,
            ),
        ],
    ),
    "column": Question(
        "A bank's model is not told anyone's sex. What does that guarantee about its mistakes for men and for women?",
        [
            Option(
                "The false positive rates are equal",
                "Other features, such as job or hours worked, can go with sex and stand in for it.",
            ),
            Option(
                "Nothing, until each group is measured",
                "The gaps may shrink, stay or grow. The bank needs the column to find out, even if the model never sees it.",
                right=True,
            ),
            Option(
                "Any gap in them must be due to luck",
                "A gap can be lasting and real, if the features or the prevalence differ between the groups.",
            ),
            Option(
                "Every gap is smaller than it would have been",
                "Some may be. But a column can also help a model to read the other features rightly, and then removing it can widen a gap.",
            ),
        ],
    ),
}
