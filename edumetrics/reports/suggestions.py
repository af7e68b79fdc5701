"""What a table's columns could be. One is suggested only where no other could be meant."""

from collections import Counter

from edumetrics.io import cells
from edumetrics.io.tables import SAMPLE
from edumetrics.io.warnings import ID, WEIGHT, is_named

# "label", "class" and "target" are missing, since some tools give those names to the prediction.
TRUTH = r"(y |ground )?(actual|truth|true|gold|observed)( (class|label|value))?|y test"
PREDICTED = r"(.* )?(pred|preds|predict\w*|guess|hat|yhat)( .*)?"
SCORE = r"(y |pred |predicted )?(p|prob|proba|probability|score)"


class Suggestions:
    def __init__(self, samples: dict[str, Counter[str]]) -> None:
        self.samples = samples
        self.classes = {name: cells.spellings_in(seen) for name, seen in samples.items()}
        named = [name for name in samples if not is_named(f"{ID}|{WEIGHT}|index|unnamed 0", name)]
        self.labels = [name for name in named if self._could_be_labels(name)]
        self.numbers = [name for name in named if self._could_be_scores(name)]

    def _could_be_labels(self, name: str) -> bool:
        seen, classes = self.samples[name], self.classes[name]
        repeats = seen.total() > len(seen) or len(classes) == 2
        return len(classes) > 1 and repeats and not any(map(cells.is_fraction, seen))

    def _could_be_scores(self, name: str) -> bool:
        keys = [key for key in self.classes[name] if key not in cells.NO_VALUE]
        counts_rows = len(keys) > 2 and keys in (list(range(len(keys))), list(range(1, len(keys) + 1)))
        is_index = counts_rows and self.samples[name].total() == len(keys)
        return not is_index and not set(keys) <= {-1, 0, 1} and all(cells.is_number(str(key)) for key in keys)

    def actual(self) -> str:
        fitting = [name for name in self.labels if is_named(TRUTH, name)] or self.labels
        is_plain = len(fitting) == 1 and not is_named(PREDICTED, fitting[0]) and len(self.samples[fitting[0]]) < SAMPLE
        in_a_test = any(is_named("expected.*", name) for name in self.labels)  # where "actual" is the model's answer
        return fitting[0] if is_plain and not in_a_test else ""

    def score(self) -> str:
        """The only column of numbers may be a feature, so its name must say that it is a score."""
        return self.numbers[0] if len(self.numbers) == 1 and is_named(SCORE, self.numbers[0]) else ""

    def predicted(self) -> str:
        others = [name for name in self.labels if name != self.actual()]
        return (
            others[0]
            if self.actual() and len(others) == 1 and not self.numbers and is_named(PREDICTED, others[0])
            else ""
        )

    def examples(self, names: list[str], most: int = 12) -> list[str]:
        """A line for each column, with a few of its values."""
        likeliest = sorted(
            names, key=lambda name: not is_named(f"{TRUTH}|{PREDICTED}|(.* )?{SCORE}( .*)?|y|label", name)
        )
        lines = [f"{name}: {', '.join(self._first_values(name))}" for name in names if name in likeliest[:most]]
        return lines + [f"…and {len(names) - most:,} more."] * (len(names) > most)

    def _first_values(self, name: str) -> list[str]:
        values = [cells.tidy(each)[:24] or "(blank)" for each in self.samples[name]]
        return values[:4] + ["…"] * (len(values) > 4)
