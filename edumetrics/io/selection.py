"""From the chosen columns of a table to scores or counts, with a note of everything that was done to them."""

import re
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from edumetrics._types import Floats, Label
from edumetrics.io import confidence, sampling
from edumetrics.io.columns import looks_like_score, parse_numbers
from edumetrics.io.errors import OptionNeededError
from edumetrics.io.tables import Table
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores
from edumetrics.metrics import labels as rule
from edumetrics.metrics.cases import Cases, words_for
from edumetrics.metrics.classes import OTHER, ClassifiedCases
from edumetrics.metrics.columns import Column
from edumetrics.metrics.labels import clean_text, label_key
from edumetrics.metrics.membership import group_names
from edumetrics.metrics.origin import Origin, with_origin
from edumetrics.metrics.sampling import Sampling


class Selection:
    """A column of actual classes and one for each model, on the same rows. It is read once, in one of three ways.

    The options are those of the readers. `one_vs_rest` allows more than two classes beside a positive one.
    """

    def __init__(
        self,
        table: Table,
        actual: str,
        models: Sequence[str],
        drop_missing: bool,
        group: str = "",
        *,
        labels: Sequence[Any] | None = None,
        group_labels: Sequence[str] | None = None,
        counts: Literal[False] | None = None,
        weights: Literal[False] | None = None,
        clusters: Literal[False] | None = None,
        confidence_in: str | Literal[False] | None = None,
        one_vs_rest: bool = False,
    ) -> None:
        sampling.check_sampling_options(counts=counts, weights=weights, clusters=clusters)
        chosen = [table.positions_of(name)[0] for name in (actual, *models)]
        if chosen[0] in chosen[1:]:
            raise ValueError(f"{actual!r} cannot be both the actual classes and the predictions. Name two columns.")
        self._table, self._models, self._drop_missing, self._labels = table, models, drop_missing, labels
        self._confidence_in, self._one_vs_rest = confidence_in, one_vs_rest
        self._actual, self._group, self._group_labels = actual, group, group_labels
        self._counts, self._weights = counts, weights
        first_rows, self._others = table.first_rows(chosen)
        self._amount_names = sampling.count_or_weight_columns(self._others, first_rows)
        self._subject_names = sampling.subject_columns(self._others, first_rows[0]) if clusters is None else []

    def _read_columns(self, scores: Sequence[str] = ()) -> list[Column]:
        names = [self._actual, *self._models, *self._amount_names, *self._subject_names, *filter(None, [self._group])]
        scores = [name for name in scores if name != self._group]
        columns = dict(zip(names, self._table.columns(names, scores), strict=True))
        for name in self._amount_names:
            sampling.refuse_counts_and_weights(columns[name], self._counts, self._weights)
        self._columns = [columns[name] for name in (self._actual, *self._models)]
        self._subjects = [columns[name] for name in self._subject_names if name not in self._amount_names]
        self._notes = list(self._table.notes.values())
        self._groups = self._find_groups(columns[self._group], self._group_labels) if self._group else None
        return self._columns

    def scores(self, positive: Label | None, decimal: str | None = None) -> dict[str, Scores]:
        actual, *columns = self._read_columns(() if decimal else self._models)
        cases = self._classify([actual], None, positive, is_binary=True)
        if not self._one_vs_rest and not self._is_one_vs_rest(positive):
            cases.require_two_classes("use read_classes on predicted labels")
        values = [parse_numbers(column, self._table.separator, decimal) for column in columns]
        for column, each in zip(columns, values, strict=True):
            if np.isnan(each).all():
                found = column.describe_first(cases.kept)
                problem = f"{column.name!r} has no numbers: it has {found}. A score is a number with no other text."
                raise OptionNeededError(problem, "predicted", "If they are predicted labels, use read_labels.")
        cases.leave_out_missing(self._drop_missing, list(zip(columns, map(np.isnan, values), strict=True)))
        label, is_positive, _ = cases.binary()
        scores = [
            self._as_score(name, each[cases.kept], label) for name, each in zip(self._models, values, strict=True)
        ]
        words = words_for(cases.classes, label)
        return self._with_origin([Scores(is_positive, each, words=words) for each in scores], label)

    def labels(self, positive: Label | None, other_answers: str | None = None) -> dict[str, Confusion]:
        cases = self._classify(self._read_columns(), other_answers, positive, is_binary=True)
        if not self._one_vs_rest:
            cases.require_two_classes("use read_classes")
        self._settle_answers()
        label, is_positive, flags = cases.binary()
        words = words_for(cases.classes, label)
        return self._with_origin([Confusion.from_labels(is_positive, each, words=words) for each in flags], label)

    def classes(self, other_answers: str | None = None) -> dict[str, MulticlassConfusion]:
        cases = self._classify(self._read_columns(), other_answers, None, is_binary=False)
        self._settle_answers()
        counts = [
            MulticlassConfusion._from_cases(labels, Cases(rows, columns, Sampling()), self._labels is not None)
            for labels, rows, columns in map(cases.multiclass, range(len(self._models)))
        ]
        return self._with_origin(counts, None)

    def groups(self) -> Any:
        """The group of each row that was kept, as a pandas Categorical."""
        return None if self._groups is None else self._groups[self._cases.kept]

    def _find_groups(self, column: Column, labels: Sequence[str] | None) -> Any:
        counts, indices = rule.index_spellings(column)
        self._table.require_readable(column.name, counts)
        names = [clean_text(name) for name in (group_names(column, counts) if labels is None else labels)]
        positions = rule.match_labels(counts, names)
        self._notes += rule.merge_notes(positions)
        return pd.Categorical.from_codes(
            np.array([positions.get(each, -1) for each in counts])[indices], pd.Index(names)
        )

    def _classify(
        self, columns: list[Column], other_answers: str | None, positive: Label | None, is_binary: bool
    ) -> ClassifiedCases:
        self._cases = ClassifiedCases(columns, self._labels, other_answers, positive, is_binary=is_binary)
        for column, counts in zip(columns, self._cases.spellings, strict=True):
            self._table.require_readable(column.name, counts)
        return self._cases

    def _settle_answers(self) -> None:
        for column, codes in zip(self._columns[1:], self._cases.predicted, strict=True):
            is_score = codes == OTHER
            is_score[is_score] = [looks_like_score(cell) for cell in column.cells[is_score]]
            if 2 * is_score.sum() > len(is_score):
                found = column.describe_first(is_score)
                problem = f"{column.name!r} has {found}, which looks like a score, not a label."
                raise OptionNeededError(problem, "scores", "Use read_scores.")
        self._cases.leave_out_missing(self._drop_missing)
        self._cases.settle_other_answers()

    def _is_score_of(self, name: str, label: Any, sibling: Any = None) -> bool:
        """Whether a column is named for a class, as "p_cat" is, and any `sibling` has a column such as "p_dog"."""
        name, pattern = name.casefold(), rf"(?<![^\W_]){re.escape(str(label).casefold())}(?![^\W_])"
        sibling_name = str(sibling).casefold().join(re.split(pattern, name))
        names = {each.casefold() for each in self._table.names}
        return bool(re.search(pattern, name)) and (sibling is None or sibling_name in names)

    def _is_one_vs_rest(self, positive: Label | None) -> bool:
        """A column such as "p_cat" scores one class against the rest. No other label may be a mistyped "cat"."""
        rest = [label for label in self._cases.classes if label_key(label) != label_key(positive)]
        is_named = all(self._is_score_of(name, positive) for name in self._models)
        return is_named and all(
            self._is_score_of(self._models[0], positive, label)
            or (isinstance(label, str) and not rule.is_near_miss(label, positive))
            for label in rest
        )

    def _as_score(self, name: str, values: Floats, positive: Any) -> Floats:
        classes, source = self._cases.classes, self._confidence_in
        words = [label for label in classes if isinstance(label, str) and len(label) > 1 and label != positive]
        named_for = [label for label in words if self._is_score_of(name, label, positive)]
        if source is None and named_for and not self._is_score_of(name, positive):
            raise OptionNeededError(
                f"{name!r} seems to be the score of {named_for[0]!r}, but the positive class is {positive!r}.",
                "confidence_in",
                "Name the positive class's column. If this is that column, give confidence_in=False.",
                {"It is the score of the positive class": False},
            )
        if source is False or (source is None and not confidence.could_be_confidence(values, len(classes))):
            return values
        classes = classes if positive in classes else [*classes, positive]
        names = [source] if source else confidence.prediction_columns(self._others, classes, values)
        predictions = {
            column.name: confidence.predicted_positive(column.cells[self._cases.kept], classes, positive)
            for column in self._table.columns([self._actual, *names])[1:]
        }
        if source:
            return confidence.confidence_to_score(name, values, next(iter(predictions.values())), len(classes))
        confidence.refuse_confidence(name, values, predictions, can_convert=len(classes) == 2)
        return values

    def _with_origin(self, results: list[Any], positive: Any) -> dict[str, Any]:
        (actual, *columns), cases = self._columns, self._cases
        for column in self._subjects:
            sampling.refuse_repeated_subjects(column, np.where(cases.kept, cases.actual, -1))
        origin = Origin(
            positive=None if positive is None else cases.spelling_of(positive),
            file=self._table.file,
            actual=actual.name,
            notes=(*self._notes, *cases.notes),
            dropped=np.flatnonzero(~cases.kept).tobytes(),
        )
        return {
            name: with_origin(each, origin._replace(predicted=column.name))
            for name, column, each in zip(self._models, columns, results, strict=True)
        }


def spellings_in(table: Table, name: str) -> list[str]:
    """A column's labels as they are written, apart from markers of a missing value."""
    spellings = set(map(clean_text, rule.index_spellings(table.columns([name])[0])[0]))
    return sorted(text for text in spellings if not rule.marks_missing(label_key(text)))
