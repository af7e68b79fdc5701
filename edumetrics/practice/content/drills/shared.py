"""Parts that several chapters' questions are built from.

A function that makes a question raises ValueError if its numbers do not suit, and is then called again.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from edumetrics.practice.answer_boxes import AnswerBox
from edumetrics.practice.content.drills.stories import Story
from edumetrics.practice.exercises import Mistake
from edumetrics.practice.quizzes import Option
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require

Table = list[list[str]]
Mistakes = dict[str, tuple[float, str]]
"""For each mistake's name, the answer that it gives and the advice."""


class Counts(NamedTuple):
    """The four cells, in the order in which the course's matrix is read."""

    tn: int
    fp: int
    fn: int
    tp: int

    @property
    def total(self) -> int:
        return sum(self)

    def of(self, cell: str) -> int:
        return self[list(CELLS).index(cell)]

    def __str__(self) -> str:
        return f"TP = {self.tp}, FP = {self.fp}, FN = {self.fn} and TN = {self.tn}"


class Cell(NamedTuple):
    name: str
    actual: bool
    predicted: bool

    def describe(self, story: Story) -> str:
        """Such as "sick people not flagged"."""
        return f"{story.positives if self.actual else story.negatives} {'flagged' if self.predicted else 'not flagged'}"


CELLS = {
    "TN": Cell("true negative", actual=False, predicted=False),
    "FP": Cell("false positive", actual=False, predicted=True),
    "FN": Cell("false negative", actual=True, predicted=False),
    "TP": Cell("true positive", actual=True, predicted=True),
}


def number(value: float) -> str:
    """To at most four decimal places, with dots if there are more."""
    is_exact = abs(value - round(value, 4)) < 1e-10
    text = f"{value:z,.4f}".rstrip("0").rstrip(".") if is_exact else f"{value:,.10f}"[:-6] + "…"
    return text.replace("-", "−")


def last_number(value: float) -> str:
    """A number that ends a sentence. Its dots, if it has any, serve as the full stop."""
    text = number(value)
    return text if text.endswith("…") else f"{text}."


def result(value: float, places: int = 2) -> str:
    """The answer to a calculation, with its rounded form if that differs."""
    rounded = round(value + 1e-10, places)  # a tie is rounded up, as it is by hand
    if abs(value - rounded) < 1e-10:
        return number(value)
    return f"{number(value)}, which rounds to {rounded:.{places}f}"


def joined(values: Iterable[float], sign: str) -> str:
    return sign.join(map(number, values))


def listed(items: Iterable[object]) -> str:
    """Such as "1, 4 and 7"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def box(label: str, right: float, mistakes: Mistakes, hint: str, places: int = 2, is_share: bool = True) -> AnswerBox:
    known = [Mistake(name, gives, advice) for name, (gives, advice) in mistakes.items()]
    return AnswerBox(capital(label), right, known, hint, places, is_share)


def count_box(label: str, right: int, mistakes: Mistakes, hint: str) -> AnswerBox:
    return box(label, right, mistakes, hint, places=0, is_share=False)


def options_for(right: str, reasons: dict[str, str]) -> list[Option]:
    return [Option(text, why, text == right) for text, why in reasons.items()]


def some_scores(random: RandomNumbers, how_many: int) -> list[float]:
    """Different multiples of 0.05, highest first."""
    return sorted((step / 20 for step in random.shuffled(range(1, 20))[:how_many]), reverse=True)


def draw_counts(random: RandomNumbers) -> Counts:
    """Four different counts, with more negatives than positives and a round total."""
    positives, total = random.choice([15, 20, 25, 30, 35, 40]), random.choice([100, 120, 150, 200])
    fn, fp = random.integer(2, positives * 3 // 5), random.integer(2, 28)
    counts = Counts(tn=total - positives - fp, fp=fp, fn=fn, tp=positives - fn)
    require(len(set(counts)) == 4, "two counts are the same")
    return counts


def matrix_table(story: Story, counts: Counts, actual_in_rows: bool = True, positive_first: bool = False) -> Table:
    classes = [(story.negative, 0), (story.positive, 1)][:: -1 if positive_first else 1]
    rows = [["", *(f"predicted {label}" for label, _ in classes)]]
    for label, actual in classes:
        rows.append([f"actually {label}", *(str(counts[2 * actual + predicted]) for _, predicted in classes)])
    return rows if actual_in_rows else [list(column) for column in zip(*rows, strict=True)]


def any_layout(random: RandomNumbers, story: Story, counts: Counts) -> Table:
    """The course's layout more often than the others."""
    return matrix_table(story, counts, actual_in_rows=random.uniform() < 0.7, positive_first=random.uniform() < 0.3)


def matrix_headings(story: Story) -> tuple[list[str], list[str]]:
    labels = (story.negative, story.positive)
    return [f"actually {label}" for label in labels], [f"predicted {label}" for label in labels]


def matrix_boxes(
    story: Story, counts: Counts, hints: dict[str, str], more: dict[str, Mistakes] | None = None
) -> list[AnswerBox]:
    """A box for each cell. Each knows the mistake of putting another cell's count there, and any in `more`."""
    rows, columns = matrix_headings(story)
    boxes = []
    for short, cell in CELLS.items():
        mistakes: Mistakes = {
            f"{other} for {short}": (
                counts.of(other),
                f"That is the number of {each.name}s ({each.describe(story)}). This cell is for the {cell.name}s.",
            )
            for other, each in CELLS.items()
            if other != short
        }
        label = f"{rows[cell.actual]}, {columns[cell.predicted]}"
        boxes.append(count_box(label, counts.of(short), mistakes | (more or {}).get(short, {}), hints[short]))
    return boxes


def ranked_cases(random: RandomNumbers, positives: int, negatives: int) -> list[tuple[float, bool]]:
    """Each case's score and class, highest score first. Positives tend to score higher."""
    classes = sorted(
        [True] * positives + [False] * negatives, key=lambda is_positive: random.uniform() - 0.3 * is_positive
    )
    positions = [position for position, is_positive in enumerate(classes) if is_positive]
    require(sum(positions) / positives < (len(classes) - 1) / 2, "the ranking is no better than chance")
    return list(zip(some_scores(random, len(classes)), classes, strict=True))


def scores_table(story: Story, cases: Sequence[tuple[float, bool]]) -> Table:
    return [
        ["Score", "Actual class"],
        *([f"{score:.2f}", story.positive if actual else story.negative] for score, actual in cases),
    ]


def counts_at(cases: Sequence[tuple[float, bool]], threshold: float) -> Counts:
    outcomes = [(actual, score >= threshold) for score, actual in cases]
    return Counts(*(outcomes.count((cell.actual, cell.predicted)) for cell in CELLS.values()))
