"""From the chosen columns of a table to scores or counts, with a note of everything that was done to them."""

import re
from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any, Literal

import numpy as np
import pandas as pd

from edumetrics._text import listed
from edumetrics._types import Floats, Label
from edumetrics.io import confidence, sampling, subjects
from edumetrics.io.class_columns import find_class_columns
from edumetrics.io.columns import looks_like_score, parse_numbers, shown_decimal_mark
from edumetrics.io.errors import OptionNeededError
from edumetrics.io.headers import PREVIEW_ROWS
from edumetrics.io.label_sets import read_label_sets
from edumetrics.io.tables import Table
from edumetrics.metrics import Confusion, MulticlassConfusion, MulticlassScores, MultilabelConfusion, Scores
from edumetrics.metrics import labels as rule
from edumetrics.metrics.cases import Cases, words_for
from edumetrics.metrics.classes import OTHER, ClassifiedCases
from edumetrics.metrics.columns import Column
from edumetrics.metrics.label_sets import without_absent_labels
from edumetrics.metrics.labels import clean_text, label_key
from edumetrics.metrics.membership import group_names
from edumetrics.metrics.origin import Origin, with_origin
from edumetrics.metrics.sampling import Sampling, check_sampling

ColumnName = str | Literal[False] | None  # False says that the file has no such column
TO_IGNORE_CLUSTERS = "If the rows are independent, give clusters=False."


class Selection:
    """A column of actual classes and the columns of the models, on the same rows. It is read once, in one of five ways.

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
        counts: ColumnName = None,
        weights: ColumnName = None,
        clusters: ColumnName = None,
        confidence_in: ColumnName = None,
        decimal: str | None = None,
        one_vs_rest: bool = False,
    ) -> None:
        options = {"counts": counts, "weights": weights, "clusters": clusters}
        chosen = [table.positions_of(name)[0] for name in (actual, *models)]
        if chosen[0] in chosen[1:]:
            raise ValueError(f"{actual!r} cannot be both the actual classes and the predictions. Name two columns.")
        self._table, self._models, self._drop_missing, self._labels = table, models, drop_missing, labels
        self._confidence_in, self._one_vs_rest, self._decimal = confidence_in, one_vs_rest, decimal
        self._actual, self._group, self._group_labels = actual, group, group_labels
        self._named = sampling_columns(table, options, chosen)
        self._open_options = [option for option, name in options.items() if name is None]
        self._first_rows, self._others = table.first_rows(chosen)
        unused = {name: cells for name, cells in self._others.items() if name not in self._named.values()}
        self._amount_names = sampling.possible_amounts(unused, self._first_rows, bool(counts or weights))
        self._subject_names: list[str] = []
        if clusters is None:  # the models' columns take part, so that the candidates are the same for every model
            candidates = subjects.candidate_columns(table.first_rows(chosen[:1])[1])
            self._subject_names = [name for name in candidates if name in unused]

    def _read_columns(self, scores: Sequence[str] = (), has_label_sets: bool = False) -> list[Column]:
        has_full_column = any(map(all, self._others.values()))  # such as ids, so that no case's row is empty
        empty_rows = self._table.count_empty_rows_as_cases(has_label_sets and not has_full_column)
        names = [self._actual, *self._models, *self._named.values(), *self._amount_names, *self._subject_names]
        names += filter(None, [self._group])
        scores = [name for name in scores if name != self._group and not self._decimal]
        self._read = dict(zip(names, self._table.columns(names, scores), strict=True))
        for name in self._amount_names:
            sampling.ask_about_amounts(self._read[name], self._open_options)
        self._columns = [self._read[name] for name in (self._actual, *self._models)]
        self._notes = list(self._table.notes.values())
        if empty_rows:
            self._notes.append(f"Rows whose cells are all empty were read as cases with no labels: {empty_rows:,}.")
        self._groups = self._find_groups(self._read[self._group], self._group_labels) if self._group else None
        return self._columns

    def scores(self, positive: Label | None) -> dict[str, Scores]:
        actual, *columns = self._read_columns(self._models)
        cases = self._classify([actual], None, positive, is_binary=True)
        if not self._one_vs_rest and not self._is_one_vs_rest(positive):
            cases.require_two_classes("use read_class_scores, or read_classes on predicted labels")
        values = self._parse_scores(columns)
        label, is_positive, _ = cases.binary()
        values = [self._as_score(name, each, label) for name, each in zip(self._models, values, strict=True)]
        words, rows = words_for(cases.classes, label), self._sampling()
        results = [
            Scores(is_positive, each, words=words, counts=rows.counts, weights=rows.weights, clusters=rows.clusters)
            for each in values
        ]
        return self._with_origin(results, label)

    def class_scores(self) -> dict[str, MulticlassScores]:
        """One model, whose columns are in the order of `labels`."""
        if len({self._table.positions_of(name)[0] for name in self._models}) < max(2, len(self._models)):
            problem = f"Each of two or more classes needs a column of its own, but they have {listed(self._models)}."
            raise OptionNeededError(problem, "class_scores", "Correct scores=.")
        actual, *columns = self._read_columns(self._models)
        try:
            cases = self._classify([actual], None, None, is_binary=False)
        except OptionNeededError as error:
            if error.option != "labels":
                raise
            advice = "Give that class's column in scores=, or correct the label."
            raise OptionNeededError(error.problem, "class_scores", advice) from None
        values = np.array(self._parse_scores(columns)).T
        result = MulticlassScores._from_cases(cases.classes, cases.actual[cases.kept], values, self._sampling())
        shown = [column.name for column in columns[:10]] + ["…"] * (len(columns) > 10)
        origin = self._origin(None)._replace(predicted=", ".join(shown))
        return {"the model": with_origin(result, origin)}

    def labels(self, positive: Label | None, other_answers: str | None = None) -> dict[str, Confusion]:
        cases = self._classify(self._read_columns(), other_answers, positive, is_binary=True)
        if not self._one_vs_rest:
            cases.require_two_classes("use read_classes")
        self._settle_answers()
        label, is_positive, flags = cases.binary()
        words, rows = words_for(cases.classes, label), self._sampling()
        return self._with_origin(
            [Confusion._from_cases(Cases(is_positive, each, rows), words) for each in flags], label
        )

    def classes(self, other_answers: str | None = None) -> dict[str, MulticlassConfusion]:
        cases = self._classify(self._read_columns(), other_answers, None, is_binary=False)
        self._settle_answers()
        rows = self._sampling()
        counts = [
            MulticlassConfusion._from_cases(labels, Cases(actual, predicted, rows), self._labels is not None)
            for labels, actual, predicted in map(cases.multiclass, range(len(self._models)))
        ]
        return self._with_origin(counts, None)

    def label_sets(self, between: str) -> dict[str, MultilabelConfusion]:
        columns = self._read_columns(has_label_sets=True)
        for column in columns:
            self._table.require_readable(column.name, set(column.cells))
        tables = read_label_sets(columns, between, self._labels)
        self._kept = np.ones(len(columns[0].cells), bool)
        self._notes += tables[0].notes
        rows = self._sampling()
        tables = without_absent_labels(tables, rows) if self._labels is None else tables
        results = [MultilabelConfusion._from_cases(each.labels, each.actual, each.predicted, rows) for each in tables]
        return self._with_origin(results, None)

    def _parse_scores(self, columns: list[Column]) -> list[Floats]:
        """Each column's numbers, in the rows that are kept."""
        values = [parse_numbers(column, self._table.separator, self._decimal) for column in columns]
        for column, each in zip(columns, values, strict=True):
            if np.isnan(each).all():
                found = column.describe_first(self._cases.kept)
                problem = f"{column.name!r} has no numbers: it has {found}. A score is a number with no other text."
                raise OptionNeededError(problem, "predicted", "If they are predicted labels, use read_labels.")
        self._cases.leave_out_missing(self._drop_missing, list(zip(columns, map(np.isnan, values), strict=True)))
        self._keep_classified_cases()
        return [each[self._kept] for each in values]

    def _keep_classified_cases(self) -> None:
        self._kept = self._cases.kept
        self._notes += self._cases.notes

    def _sampling(self) -> Sampling:
        """The counts, weights and clusters of the rows that are kept."""
        given: dict[str, Any] = {}
        for option in {"counts", "weights"} & self._named.keys():
            column = self._read[self._named[option]]
            cells = chain(*self._first_rows[1:], column.cells[:PREVIEW_ROWS])
            decimal = self._decimal or shown_decimal_mark(cells)  # beside scores such as 0,9, a count of 1.234 is 1234
            given[option] = sampling.read_amounts(column, option, self._kept, self._table.separator, decimal)
        if "clusters" in self._named:
            given["clusters"] = subjects.read_clusters(self._read[self._named["clusters"]], self._kept)
        elif found := subjects.find_subjects(
            self._table, self._actual, [self._read[name] for name in self._subject_names]
        ):
            given["clusters"], self._named["clusters"] = found.codes[self._kept], found.name
            self._notes.append(
                f"Rows with the same {found.name!r} seem to belong to one subject, such as a patient, so the "
                f"confidence intervals treat them as a cluster. {TO_IGNORE_CLUSTERS}"
            )
        if "clusters" in given:
            given["clusters"] = pd.factorize(given["clusters"])[0]
        return check_sampling(self._kept[self._kept], *map(given.get, ("counts", "weights", "clusters")))

    def groups(self) -> Any:
        """The group of each row that was kept, as a pandas Categorical."""
        return None if self._groups is None else self._groups[self._kept]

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
        self._keep_classified_cases()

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

    def _origin(self, positive: Any) -> Origin:
        return Origin(
            positive=None if positive is None else self._cases.spelling_of(positive),
            file=self._table.file,
            actual=self._columns[0].name,
            notes=tuple(self._notes),
            dropped=np.flatnonzero(~self._kept).tobytes(),
            counts=self._named.get("counts", ""),
            weights=self._named.get("weights", ""),
            clusters=self._named.get("clusters", ""),
        )

    def _with_origin(self, results: list[Any], positive: Any) -> dict[str, Any]:
        origin = self._origin(positive)
        return {
            name: with_origin(each, origin._replace(predicted=column.name))
            for name, column, each in zip(self._models, self._columns[1:], results, strict=True)
        }


def sampling_columns(table: Table, options: dict[str, ColumnName], chosen: list[int]) -> dict[str, str]:
    """The columns that were named as counts, weights or clusters, spelled as in the file."""
    named: dict[str, str] = {}
    for option, name in options.items():
        if name is None or name is False:
            continue
        if not isinstance(name, str):
            raise ValueError(f"{option} is a {type(name).__name__}. Give a column's name, or False if there is none.")
        if (position := table.positions_of(name)[0]) in chosen:
            raise OptionNeededError(f"{name!r} is already in use, so it cannot also hold the {option}.", option)
        named[option], chosen = table.name_at(position), [*chosen, position]
    return named


def class_columns(table: Table, actual: str, used: Collection[ColumnName] = ()) -> dict[Any, str]:
    """The column of scores of each class, if the names show it. The columns in `used` hold something else."""
    _, others = table.first_rows([table.positions_of(name)[0] for name in (actual, *used) if isinstance(name, str)])
    return find_class_columns(others, classes_in(table, actual))


def classes_in(table: Table, name: str) -> list[Any]:
    return ClassifiedCases(table.columns([name]), is_binary=False).classes


def spellings_in(table: Table, name: str) -> list[str]:
    """A column's labels as they are written, apart from markers of a missing value."""
    spellings = set(map(clean_text, rule.index_spellings(table.columns([name])[0])[0]))
    return sorted(text for text in spellings if not rule.marks_missing(label_key(text)))
