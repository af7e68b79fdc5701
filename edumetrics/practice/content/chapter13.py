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


def recalls_match(younger: float, older: float) -> bool:
    pair = two_group_counts(younger, older, alike=0)
    return all(0.5 <= each.recall <= 0.9 for each in pair) and rate_gaps(*pair)["recall"] <= EQUAL_WITHIN


def goal_shortfall(values: Values) -> str | None:
    if values["alike"]:
        return "Set Groups to “real data”."
    younger, older = two_group_counts(**values)
    recalls = f"The recalls are {younger.recall:.3f} and {older.recall:.3f}."
    if not 0.5 <= younger.recall <= 0.9:
        return f"{recalls} Both must be from 0.5 to 0.9. {'Lower' if younger.recall < 0.5 else 'Raise'} the threshold under 65."
    if recalls_match(values["younger"], values["older"]):
        return None
    if not any(recalls_match(values["younger"], step / 100) for step in range(1, 31)):
        return f"{recalls} The other slider has no step that matches the first recall. Raise the threshold under 65."
    return f"{recalls} {'Lower' if older.recall < younger.recall else 'Raise'} the threshold for 65 and over."


ITEMS = {
    "young": Guess(
        "Overall, the model finds 80 of every 100 patients. Now look only at the patients who are under 50. How many of every 100 does it find?",
        round(100 * heart_by_age(50)["under 50"].at(0.08).recall),
        100,
        "The model misses most of the young patients, but the overall recall does not show this. The reason is that very few of the patients are under 50.",
    ),
    "recall": Goal(
        "The board asks for equal opportunity. With the real data, make recall equal in the two groups, at any value from 0.5 to 0.9. Then look at the false positive rate and precision.",
        lab("equalising"),
        goal_shortfall,
        {"younger": 0.08, "older": 0.19},
        "For these adults, recall is now equal. But the other two metrics are still different. Also, the two groups now have different thresholds. So the same score can lead to a call at age 64, and to no call at age 65.",
    ),
    "together": NumberExercise(
        task="Find the overall recall, when it is 0.4 for 20 sick people in one place and 0.9 for 80 sick people in another.",
        right=(0.4 * 20 + 0.9 * 80) / 100,
        mistakes=[
            Mistake(
                "plain mean",
                (0.4 + 0.9) / 2,
                "You gave both places the same weight. In recall, every sick person has the same weight.",
            ),
            Mistake(
                "by size",
                (0.4 * 800 + 0.9 * 200) / 1000,
                "You weighted each place by the number of all its people. Recall uses only the sick people.",
            ),
            Mistake(
                "out of everyone",
                (0.4 * 20 + 0.9 * 80) / 1000,
                "You counted the true positives correctly, but you divided by all the people. What is the denominator of recall?",
            ),
            Mistake(
                "one place",
                0.9 * 80 / 100,
                "You counted only the true positives in the home for old people. The town has some too.",
            ),
        ],
        hint="Add the true positives from both places, and divide by the number of all sick people.",
        lesson="Most of the people live in the town, but its low recall has little effect on the overall recall.",
    ),
    "gap": FunctionExercise(
        task="Write the false positive rate of the young people minus that of the other people.",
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
                "That is the difference in selection rates, which also counts the sick people. Use only the healthy people.",
            ),
            Mistake(
                "the whole group",
                lambda sick, flagged, young: gap_in(flagged & ~sick, sick | ~sick, young),
                "You divided the false positives by the size of the whole group. Who can be a false positive?",
            ),
            Mistake(
                "recall",
                lambda sick, flagged, young: gap_in(flagged, sick, young),
                "That is the difference in recall. The false positive rate uses the healthy people.",
            ),
            Mistake(
                "out of the alarms",
                lambda sick, flagged, young: gap_in(~sick, flagged, young),
                "You divided by each group's predicted positives. Divide by its actual negatives.",
            ),
            Mistake(
                "the wrong way round",
                lambda *arrays: -fpr_gap(*arrays),
                "The sign is reversed. Start with the young people's rate, and check that you count the flagged people.",
            ),
            Mistake(
                "no sign",
                lambda *arrays: abs(fpr_gap(*arrays)),
                "Do not remove the minus sign. It shows which group has the higher rate.",
            ),
            Mistake(
                "against everyone",
                lambda sick, flagged, young: np.mean(flagged[~sick & young]) - np.mean(flagged[~sick]),
                "You subtracted the rate for everyone, which includes the young people. The other people are `~young`.",
            ),
        ],
        hint="In each group, find the share of the healthy people who are flagged.",
        lesson="You can compare groups in this way for any metric: compute it for each group, and subtract.",
    ),
    "women": NumberExercise(
        task="Find the upper end of the confidence interval for men's recall minus women's recall, at a threshold of 0.08.",
        right=GAP.interval.high,
        places=3,
        mistakes=[
            Mistake(
                "the estimate",
                GAP.difference,
                "That is the estimate of the difference. What is the upper end of its confidence interval?",
            ),
            Mistake("the low end", GAP.interval.low, "That is the lower end of the confidence interval."),
            Mistake(
                "the wrong way round", -GAP.interval.low, "That is for women minus men. Which group should come first?"
            ),
            Mistake(
                "two intervals",
                BY_SEX[1].interval("recall").high - BY_SEX[0].interval("recall").low,
                "You compared the ends of two separate intervals. Use one confidence interval for the difference.",
            ),
        ],
        hint="Use `compare_groups`, and then its method `gap`.",
        lesson="Tell her that recall was lower for women. The true difference could be almost 0, or as large as 0.16. Also tell her that the false positive rate was higher for men.",
    ),
    "towns": Question(
        "A test has a recall of 0.8 and a false positive rate of 0.1 in each of two towns. The prevalence is higher in the first town. What must be true?",
        [
            Option(
                "Precision is higher in the first town",
                "In the first town, a larger share of the people are true positives, and a smaller share are false positives.",
                right=True,
            ),
            Option(
                "Precision is higher in the second town",
                "The second town has a smaller share of sick people. So more of its predicted positives are false positives.",
            ),
            Option(
                "Precision is the same in both towns",
                "Equal recall and equal false positive rates give equal precision only if the prevalence is equal too.",
            ),
            Option(
                "The selection rate is the same in both towns",
                "The test flags 80% of the sick people and 10% of the healthy people. So it flags a larger share where more people are sick.",
            ),
        ],
    ),
    "small": Question(
        "A model finds 400 of 500 patients in one group, and 3 of 5 patients in another group. The confidence interval for the difference in recall is from −0.13 to 0.57. What should you report?",
        [
            Option(
                "It works equally well for both groups",
                "The interval contains 0, but it also contains 0.5. So it does not show that the groups are equal.",
            ),
            Option(
                "Its true recall is 0.2 lower in the small group",
                "That estimate is based on five people. With one more true positive, there would be no difference.",
            ),
            Option(
                "Only the overall recall, as it is more certain",
                "The overall recall describes almost only the first group. It hides how little you know about the second group.",
            ),
            Option(
                "There could be a large difference, or none",
                "Five patients are too few to decide. Report the counts and the interval, and collect more cases.",
                right=True,
            ),
        ],
    ),
    "column": Question(
        "A bank's model does not use anyone's sex as a feature. What does this guarantee about its errors for men and for women?",
        [
            Option(
                "The false positive rates are equal",
                "Other features, such as a person's job or working hours, can be proxies for sex.",
            ),
            Option(
                "Nothing: each group must be measured",
                "The differences may become smaller, stay the same, or become larger. The bank must record each person's sex to find out.",
                right=True,
            ),
            Option(
                "Any difference is due to chance",
                "A difference can be real, if the features or the prevalence differ between the groups.",
            ),
            Option(
                "Every difference is smaller than before",
                "Some differences may be smaller. But knowing the group can also help a model to interpret the other features. Then removing it can make a difference larger.",
            ),
        ],
    ),
}
