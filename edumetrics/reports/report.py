"""One page that says how good some predictions are."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from edumetrics._render.documents import document, write_new
from edumetrics.metrics import Confusion, Scores, inputs
from edumetrics.metrics.rounding import written_threshold
from edumetrics.metrics.scores import by_name
from edumetrics.reports import findings, markup, sections


class Report:
    """A self-contained page about one model's `Scores`, several by name, or a `Confusion`.

    `threshold` applies to the first model. `notes` are sentences of your own, to go beside the warnings.
    """

    def __init__(
        self,
        predictions: Scores | Mapping[str, Scores] | Confusion,
        threshold: float = 0.5,
        *,
        fp_cost: float = 1,
        fn_cost: float = 1,
        title: str = "Model report",
        notes: Sequence[str] = (),
    ) -> None:
        self._title, self._costs = str(title), inputs.costs(fp_cost, fn_cost)
        self._models = {} if isinstance(predictions, Confusion) else by_name(predictions, "the model")
        if isinstance(predictions, Confusion):
            self._counts, self._caption = predictions, "The predicted labels"
        else:
            name, scores = next(iter(self._models.items()))
            for other in self._models.values():
                inputs.require_same_cases(scores.actual, other.actual)
            self._counts = scores.at(threshold)
            self._caption = f"“{name}” at a threshold of {written_threshold(threshold, scores)}"
        if self._counts.total == 0:
            raise ValueError("All four counts are 0, so there is nothing to report on.")
        found = [
            *([notes] if isinstance(notes, str) else map(str, notes)),
            *findings.about_counts(self._counts, *self._costs),
            *(text for name, scores in self._models.items() for text in findings.about_scores(name, scores)),
        ]
        self.warnings = list(dict.fromkeys(found))

    @cached_property
    def html(self) -> str:
        """The page, which needs no other file and no network."""
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # the page has its own
            return document(self._title, markup.STYLE, self._sections())

    def save(self, path: str | Path = "report.html") -> Path:
        """Write the page, and return where. If the name is taken, a number is added: no file is overwritten."""
        return write_new(path, lambda: self.html)

    def _sections(self) -> Iterator[str]:
        yield markup.heading("Warnings")
        yield markup.bullets(self.warnings) if self.warnings else markup.paragraph(NO_WARNINGS)
        yield from sections.classes(self._counts)
        yield from sections.outcome(self._counts, self._caption, *self._costs)
        if self._models:
            yield from sections.cheapest(self._models, *self._costs)
            yield from sections.ranking(self._models)
            yield from sections.comparison(self._models)
            yield from sections.calibration(self._models)
        yield from sections.method()

    def __repr__(self) -> str:
        return "\n".join([f"{self._title}. {self._caption}.", *(self.warnings or [NO_WARNINGS])])


NO_WARNINGS = "None of the report's checks raised a warning. They cannot see how the cases were collected."
