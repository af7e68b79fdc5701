"""What a table's columns could be. One is suggested only where no other could be meant."""

from collections import Counter

from edumetrics.io.columns import looks_like_number, looks_like_score
from edumetrics.io.names import ID_NAME, PREDICTED_NAME, SCORE_NAME, name_matches
from edumetrics.io.sampling import COUNT_OR_WEIGHT, MAYBE_COUNT_OR_WEIGHT
from edumetrics.io.tables import SAMPLE_SIZE
from edumetrics.metrics.labels import MISSING_MARKERS, class_spellings, clean_text

# "label", "class" and "target" are missing, since some tools give those names to the prediction.
ACTUAL_NAME = r"(y |ground )?(actual|truth|true|gold|observed)( (class|label|value))?|y test"
NEITHER_LABELS_NOR_SCORES = f"{ID_NAME}|{COUNT_OR_WEIGHT}|{MAYBE_COUNT_OR_WEIGHT}|index|unnamed 0"


class Suggestions:
    def __init__(self, samples: dict[str, Counter[str]]) -> None:
        self.samples = samples
        self.classes = {name: class_spellings(sample) for name, sample in samples.items()}
        named = [name for name in samples if not name_matches(NEITHER_LABELS_NOR_SCORES, name)]
        self.labels = [name for name in named if self._could_be_labels(name)]
        self.numbers = [name for name in named if self._could_be_scores(name)]

    def _could_be_labels(self, name: str) -> bool:
        sample, classes = self.samples[name], self.classes[name]
        repeats = sample.total() > len(sample) or len(classes) == 2
        return len(classes) > 1 and repeats and not any(map(looks_like_score, sample))

    def _could_be_scores(self, name: str) -> bool:
        keys = [key for key in self.classes[name] if key not in MISSING_MARKERS]
        counts_rows = len(keys) > 2 and keys in (list(range(len(keys))), list(range(1, len(keys) + 1)))
        is_index = counts_rows and self.samples[name].total() == len(keys)
        return not is_index and not set(keys) <= {-1, 0, 1} and all(looks_like_number(str(key)) for key in keys)

    def actual(self) -> str:
        candidates = [name for name in self.labels if name_matches(ACTUAL_NAME, name)] or self.labels
        # Beside a column called "expected", "actual" is the model's answer.
        if len(candidates) != 1 or any(name_matches("expected.*", name) for name in self.labels):
            return ""
        name = candidates[0]
        return "" if name_matches(PREDICTED_NAME, name) or len(self.samples[name]) >= SAMPLE_SIZE else name

    def score(self) -> str:
        """The only column of numbers may be a feature, so its name must say that it is a score."""
        return self.numbers[0] if len(self.numbers) == 1 and name_matches(SCORE_NAME, self.numbers[0]) else ""

    def predicted(self) -> str:
        others = [name for name in self.labels if name != self.actual()]
        is_only_choice = self.actual() and len(others) == 1 and not self.numbers
        return others[0] if is_only_choice and name_matches(PREDICTED_NAME, others[0]) else ""

    def examples(self, names: list[str], limit: int = 12) -> list[str]:
        """A line for each column, with a few of its values."""
        likely_name = f"{ACTUAL_NAME}|{PREDICTED_NAME}|(.* )?{SCORE_NAME}( .*)?|y|label"
        likeliest = sorted(names, key=lambda name: not name_matches(likely_name, name))
        lines = [f"{name}: {', '.join(self._first_values(name))}" for name in names if name in likeliest[:limit]]
        return lines + [f"…and {len(names) - limit:,} more."] * (len(names) > limit)

    def _first_values(self, name: str) -> list[str]:
        values = [clean_text(each)[:24] or "(blank)" for each in self.samples[name]]
        return values[:4] + ["…"] * (len(values) > 4)
