"""Drills on top-k accuracy, and on several labels for each case."""

from edumetrics.practice.content.drills.shared import Mistakes, Table, box, listed, result
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require

BIRDS, TOPICS = ["crow", "duck", "gull", "owl"], ["art", "food", "money", "music", "sport"]
ROWS_OF_PERCENTS = [(40, 30, 20, 10), (50, 25, 15, 10), (60, 20, 15, 5), (45, 35, 15, 5), (70, 15, 10, 5)]
ARTICLES = 4


def top_k(random: RandomNumbers) -> DrillQuestion:
    rankings = [random.shuffled(BIRDS) for _ in range(5)]
    places, table = [random.choice([1, 1, 2, 2, 3, 4]) for _ in rankings], [["Photo", "Actual bird", *BIRDS]]
    for photo, ranking, place in zip("ABCDE", rankings, places, strict=True):
        percents = dict(zip(ranking, random.choice(ROWS_OF_PERCENTS), strict=True))
        table.append([photo, ranking[place - 1], *(f"{percents[bird] / 100:.2f}" for bird in BIRDS)])
    first, second, third = (places.count(place) for place in (1, 2, 3))
    mistakes: Mistakes = {
        "top-1": (
            first / 5,
            "That is the ordinary accuracy. A photo also counts if its bird has the second highest probability.",
        ),
        "second place only": (second / 5, "You counted only the second place. The first place counts too."),
        "top-3": ((first + second + third) / 5, "You allowed three birds for each photo. Allow only the two highest."),
    }
    return DrillQuestion(
        story="A model gives each photo a probability for each kind of bird.",
        table=table,
        task="What is the top-2 accuracy?",
        boxes=[
            box(
                "top-2 accuracy",
                (first + second) / 5,
                mistakes,
                "In each row, find the two highest probabilities. Is one of them for the actual bird?",
            )
        ],
        working=[
            f"Rank the birds in each row, from the highest probability down. The actual birds are in places {listed(places)}.",
            f"Places 1 and 2 count. So the top-2 accuracy is {first + second} / 5 = {result((first + second) / 5)}.",
        ],
    )


def draw_articles(random: RandomNumbers) -> tuple[str, Table, int, int, int, int]:
    """A story, its table, TP, FP, FN, and the number of articles with no error."""
    table, tp, fp, fn, perfect = [["Article", "Actual topics", "Predicted topics"]], 0, 0, 0, 0
    for article in "ABCDEF"[:ARTICLES]:
        actual = set(random.shuffled(TOPICS)[: random.integer(1, 3)])
        predicted = actual ^ set(random.shuffled(TOPICS)[: random.integer(0, 2)])
        require(predicted, "an article has no predicted topic")
        table.append([article, ", ".join(sorted(actual)), ", ".join(sorted(predicted))])
        tp, fp, fn = tp + len(actual & predicted), fp + len(predicted - actual), fn + len(actual - predicted)
        perfect += actual == predicted
    return f"A model gives topics to articles. The possible topics are {listed(TOPICS)}.", table, tp, fp, fn, perfect


def hamming_loss(random: RandomNumbers) -> DrillQuestion:
    story, table, _, fp, fn, perfect = draw_articles(random)
    decisions = ARTICLES * len(TOPICS)
    mistakes: Mistakes = {
        "extra topics only": (
            fp / decisions,
            "You counted only the extra topics. A missing topic is a wrong decision too.",
        ),
        "right decisions": (
            1 - (fp + fn) / decisions,
            "That is the share of the decisions that are right. A loss counts the wrong ones.",
        ),
        "cases with an error": (
            1 - perfect / ARTICLES,
            "That is the share of the articles that have an error. Hamming loss counts decisions.",
        ),
    }
    return DrillQuestion(
        story=story,
        table=table,
        task="What is the Hamming loss?",
        boxes=[
            box(
                "Hamming loss",
                (fp + fn) / decisions,
                mistakes,
                "The model makes one decision for each article and each possible topic. What share of them is wrong?",
            )
        ],
        working=[
            f"There are {ARTICLES} × {len(TOPICS)} = {decisions} decisions.",
            f"The extra topics are false positives, so FP = {fp}. The missing topics are false negatives, so FN = {fn}.",
            f"The Hamming loss is ({fp} + {fn}) / {decisions} = {result((fp + fn) / decisions)}.",
        ],
    )


def micro_f1(random: RandomNumbers) -> DrillQuestion:
    story, table, tp, fp, fn, perfect = draw_articles(random)
    right = 2 * tp / (2 * tp + fp + fn)
    mistakes: Mistakes = {
        "exact match": (
            perfect / ARTICLES,
            "That is the exact match. With several labels, micro F1 is not the same as accuracy.",
        ),
        "micro precision": (tp / (tp + fp), "That is micro precision. F1 also counts the missing topics."),
        "micro recall": (tp / (tp + fn), "That is micro recall. F1 also counts the extra topics."),
    }
    return DrillQuestion(
        story=story,
        table=table,
        task="What is the micro F1?",
        boxes=[
            box(
                "micro F1",
                right,
                mistakes,
                "Add up TP, FP and FN over all the articles. Then use 2TP / (2TP + FP + FN).",
            )
        ],
        working=[
            f"The topics that are in both columns give TP = {tp}. The extra topics give FP = {fp}, and the missing topics give FN = {fn}.",
            f"Micro F1 is 2 × {tp} / (2 × {tp} + {fp} + {fn}) = {result(right)}.",
        ],
    )


def exact_match(random: RandomNumbers) -> DrillQuestion:
    story, table, _, fp, fn, perfect = draw_articles(random)
    mistakes: Mistakes = {
        "right decisions": (
            1 - (fp + fn) / (ARTICLES * len(TOPICS)),
            "That is the share of the decisions that are right. Exact match counts whole articles.",
        ),
        "cases with an error": (
            1 - perfect / ARTICLES,
            "That is the share of the articles that have an error. Count those that have none.",
        ),
    }
    return DrillQuestion(
        story=story,
        table=table,
        task="What is the exact match?",
        boxes=[
            box(
                "exact match",
                perfect / ARTICLES,
                mistakes,
                "An article counts only if no topic is missing, and there is no extra topic.",
            )
        ],
        working=[
            f"The actual and the predicted topics are exactly the same for {perfect} of the articles.",
            f"So the exact match is {perfect} / {ARTICLES} = {result(perfect / ARTICLES)}.",
        ],
    )


KINDS = {
    "top-k": Kind("Top-k accuracy", top_k),
    "exact-match": Kind("Exact match", exact_match),
    "hamming-loss": Kind("Hamming loss", hamming_loss),
    "micro-f1": Kind("Micro F1 with several labels", micro_f1),
}
