"""One page that says how good some predictions are."""

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from edumetrics._checks import check_costs, check_type
from edumetrics._files import save_under_free_name
from edumetrics._frames.documents import document
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores
from edumetrics.metrics.columns import require_same_cases
from edumetrics.metrics.membership import membership
from edumetrics.metrics.origin import require_same_rows
from edumetrics.metrics.rounding import written_threshold
from edumetrics.reports import classes, findings, markup, sections
from edumetrics.reports.groups import MOST_GROUPS, ByGroup

Predictions = Scores | Confusion | MulticlassConfusion
NO_WARNINGS = "None of the report's checks raised a warning. They cannot see how the cases were collected."


class Report:
    """A self-contained page about a model's `Scores`, `Confusion` or `MulticlassConfusion`, or several by name.

    `threshold` and `groups`, which holds each case's group, apply to the first model.
    `notes` are sentences of your own, to go beside the warnings.
    """

    def __init__(
        self,
        predictions: Predictions | Mapping[str, Predictions],
        threshold: float = 0.5,
        *,
        fp_cost: float = 1,
        fn_cost: float = 1,
        title: str = "Model report",
        notes: Sequence[str] = (),
        groups: ArrayLike | None = None,
    ) -> None:
        self._title, self._costs, self._models = str(title), check_costs(fp_cost, fn_cost), paired(predictions)
        name, first = next(iter(self._models.items()))
        found = [notes] if isinstance(notes, str) else [*map(str, notes)]
        found += [note for model in self._models.values() for note in model.origin.notes]
        self._counts, self._caption = first, f"The labels from “{name}”" if self._models.keys() - {UNNAMED} else LABELS
        if isinstance(first, Scores):
            if threshold == 0.5 and not findings.are_probabilities(first):
                threshold, remark = in_place_of_half(first)
                found.append(f"The scores of “{name}” are not probabilities, and {remark}")
            self._counts = first.at(threshold)
            self._caption = f"“{name}” at a threshold of {written_threshold(threshold, first)}"
        if self._counts.total == 0:
            raise ValueError("All the counts are 0, so there is nothing to report on.")
        if isinstance(first, MulticlassConfusion):
            if fp_cost != fn_cost:
                raise ValueError("Costs need a positive class. Choose one with counts.one_vs_rest(label).")
            found += classes.about_classes(first)
        else:
            found += findings.about_counts(self._counts, *self._costs)
        if isinstance(first, Scores):
            found += [text for each in self._models.items() for text in findings.about_scores(*each)]
        self._groups = None
        if groups is not None:
            members = membership(groups, self._counts.total, first.origin.row_labels, MOST_GROUPS)
            self._groups = ByGroup(first, threshold, members)
            found += self._groups.warnings()
        self.warnings = list(dict.fromkeys(found))

    @cached_property
    def html(self) -> str:
        """The page, which needs no other file and no network."""
        return self.html_with_max_width(math.inf)

    def html_with_max_width(self, max_width: float) -> str:
        """The page, with no picture wider than this many points."""
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # the page has its own
            body = (
                part if isinstance(part, str) else markup.figure(*(each.with_max_width(max_width) for each in part))
                for part in self._sections()
            )
            return document(self._title, markup.STYLE, body)

    def save(self, path: str | Path = "report.html") -> Path:
        """Write the page, and return where. If the name is taken, a number is added: no file is overwritten."""
        return save_under_free_name(path, lambda: self.html)

    def _sections(self) -> Iterator[markup.Part]:
        yield markup.paragraph(findings.origins(self._models))
        yield markup.heading("Warnings")
        yield markup.bullets(self.warnings) if self.warnings else markup.paragraph(NO_WARNINGS)
        if isinstance(self._counts, MulticlassConfusion):
            yield from classes.overall(self._counts, self._caption)
            yield from classes.each_class(self._counts)
            yield from classes.confusions(self._counts)
        else:
            yield from sections.classes(self._counts)
            yield from sections.outcome(self._counts, self._caption, *self._costs)
        if self._groups:
            yield from self._groups.section(self._caption)
        if isinstance(next(iter(self._models.values())), Scores):
            yield from sections.cheapest(self._models, *self._costs)
            yield from sections.ranking(self._models)
            yield from sections.comparison(self._models)
            yield from sections.calibration(self._models)
        else:
            yield from sections.label_comparison(self._models)
        yield from sections.method()

    def __repr__(self) -> str:
        opening = [f"{self._title}. {self._caption}.", findings.origins(self._models)]
        return "\n".join([*filter(None, opening), *(self.warnings or [NO_WARNINGS])])


UNNAMED, LABELS = "the model", "The predicted labels"


def paired(predictions: Any) -> dict[str, Any]:
    """The models by name, if they are all of one kind and on the same cases."""
    given = predictions if isinstance(predictions, Mapping) else {UNNAMED: predictions}
    example = 'Scores(actual, scores), a confusion matrix, or several by name: {"tree": Scores(actual, scores)}'
    if not given:
        raise ValueError(f"No models were given. Pass {example}.")
    first = next(iter(given.values()))
    kind: type[Any] = next((each for each in (Confusion, MulticlassConfusion) if isinstance(first, each)), Scores)
    models = {str(name): check_type(model, kind, example) for name, model in given.items()}
    for other in list(models.values())[1:]:
        if kind is not Scores and not (first.origin.cases and other.origin.cases):
            raise ValueError("Counts alone cannot be compared case by case. Make each matrix with from_labels.")
        require_same_rows(first.origin, other.origin)
        require_same_cases(*(each.actual if kind is Scores else each.origin.cases[0] for each in (first, other)))
    return models


def in_place_of_half(scores: Scores) -> tuple[float, str]:
    """The usual threshold means nothing on another scale. If it does not even divide the cases, it is replaced."""
    low, high = scores.values.min(), scores.values.max()
    scale, advice = f"run from {low:g} to {high:g}", "Choose your own, or see “The threshold for your costs”."
    if low < 0.5 <= high:
        return 0.5, f"{scale}, so the threshold of 0.5 used here has no special meaning. {advice}"
    matched = float(np.sort(scores.values)[-max(1, len(scores.positives))])
    used = f"{written_threshold(matched, scores)} was used instead, which flags about as many cases as are positive"
    return matched, f"{scale}, so a threshold of 0.5 does not suit them. {used}. {advice}"
