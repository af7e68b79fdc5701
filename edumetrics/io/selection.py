"""From the chosen columns of a table to scores or counts, with a note of everything that was done to them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edumetrics._checks import check_choice
from edumetrics._text import listed
from edumetrics._types import Booleans, Label
from edumetrics.io.columns import Column, looks_like_score, parse_numbers
from edumetrics.io.errors import OptionNeededError
from edumetrics.io.tables import Table
from edumetrics.io.warnings import weight_and_id_columns, weight_and_id_warnings
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores, Words
from edumetrics.metrics.columns import confidence_warning
from edumetrics.metrics.labels import (
    LabelKey,
    class_spellings,
    clean_text,
    group_spellings,
    label_key,
    positive_class,
    words_for,
)
from edumetrics.metrics.origin import Origin, with_origin

Codes = NDArray[np.int32]  # each case's class, by its position in the list of classes
MISSING = -1


class Selection:
    """A column of actual classes and one for each model, on the same rows. It is read once, in one of three ways."""

    def __init__(self, table: Table, actual: str, models: Sequence[str], drop_missing: bool, group: str = "") -> None:
        chosen = [table.positions_of(name)[0] for name in (actual, *models)]
        if chosen[0] in chosen[1:]:
            raise ValueError(f"{actual!r} cannot be both the actual classes and the predictions. Name two columns.")
        others = [name for name in weight_and_id_columns(table.names) if table.positions_of(name)[0] not in chosen]
        columns = table.columns([actual, *models, *others, *filter(None, [group])])
        group_column = columns.pop() if group else None
        self._table, self._models, self._drop_missing = table, models, drop_missing
        self._columns = columns[: len(chosen)]
        self._notes = [*table.notes.values(), *weight_and_id_warnings(columns[len(chosen) :])]
        self._kept = np.ones(len(columns[0].cells), bool)
        self._spellings: dict[LabelKey, list[str]] = {}
        self._groups = self._group_names(group_column) if group_column else None

    def scores(self, positive: Label | None, decimal: str | None = None) -> dict[str, Scores]:
        (truth,) = self._encode_labels(self._columns[:1])
        self._require_two_classes(truth, "With scores, set one class against the rest in a column of its own.")
        values = [parse_numbers(column, self._table.separator, decimal) for column in self._columns[1:]]
        for column, each in zip(self._columns[1:], values, strict=True):
            if np.isnan(each).all():
                found = column.describe_first(self._kept)
                problem = f"{column.name!r} has no numbers: it has {found}. A score is a number with no other text."
                raise OptionNeededError(problem, "predicted", "If they are predicted labels, use read_labels.")
        self._drop_missing_rows([truth == MISSING, *map(np.isnan, values)])
        code, label, words = self._find_positive(positive)
        models = [Scores(truth[self._kept] == code, each[self._kept], words=words) for each in values]
        for name, model in zip(self._models, models, strict=True):
            if model.values.min() >= 0.5 and model.values.max() <= 1:
                self._notes.append(confidence_warning(name))
        return self._with_origin(models, label)

    def labels(self, positive: Label | None, other_answers: str | None = None) -> dict[str, Confusion]:
        if other_answers is not None:
            check_choice(other_answers, "choice for other_answers", ("wrong", "drop"))
        truth, *predictions = self._encode_labels(self._columns)
        unknown = self._unknown_answers(truth, predictions)
        has_other_answers = len(self._spellings) > 2
        self._require_two_classes(truth, "If they are all real, use read_classes.")
        self._drop_missing_rows([each == MISSING for each in (truth, *predictions)])
        if has_other_answers:
            self._handle_other_answers(unknown, other_answers)
        elif not all(isinstance(key, int) for key in self._spellings):
            self._note_unknown(unknown, "and were taken to be the other class")
        code, label, words = self._find_positive(positive, among=truth if has_other_answers else None)
        actual = truth[self._kept] == code
        # An answer that is neither class counts as the wrong one.
        flags = [
            np.where(is_unknown[self._kept] & has_other_answers, ~actual, each[self._kept] == code)
            for each, is_unknown in zip(predictions, unknown, strict=True)
        ]
        return self._with_origin([Confusion.from_labels(actual, each, words=words) for each in flags], label)

    def classes(self) -> dict[str, MulticlassConfusion]:
        truth, *predictions = self._encode_labels(self._columns, none_is_a_class=True)
        unknown = self._unknown_answers(truth, predictions)
        self._drop_missing_rows([each == MISSING for each in (truth, *predictions)])
        self._note_unknown(unknown, "and were counted as wrong")
        count = partial(MulticlassConfusion._from_positions, self._class_names(), truth[self._kept])
        return self._with_origin([count(each[self._kept]) for each in predictions], None)

    def groups(self) -> NDArray[np.object_] | None:
        """The group of each row that was kept."""
        return None if self._groups is None else self._groups[self._kept]

    def _group_names(self, column: Column) -> NDArray[np.object_]:
        """Only a blank is missing, since "NA" or "None" may name a group."""
        spellings = group_spellings(column.cells)
        self._note_merged(spellings)
        names = {text: clean_text(each[0]) for each in spellings.values() for text in each}
        return np.array([names.get(text) for text in column.cells], object)

    def _note_merged(self, spellings: dict[LabelKey, list[str]]) -> None:
        merged = [listed(each) for each in spellings.values() if len(each) > 1]
        self._notes += [f"The spellings {each} were merged into one label." for each in merged[:20]]

    def _encode_labels(self, columns: list[Column], none_is_a_class: bool = False) -> list[Codes]:
        """The columns as labels, with one code for all the spellings of each."""
        counts = [Counter(column.cells) for column in columns]
        total = sum(counts, Counter())
        spellings = class_spellings(total)
        none_spellings = [text for text, _ in total.most_common() if none_is_a_class and label_key(text) == "none"]
        if none_spellings and "none" not in spellings and all(each.keys() & none_spellings for each in counts):
            spellings["none"] = none_spellings
            advice = "If it marks a missing value, leave it blank."
            self._notes.append(f"{none_spellings[0]!r} was taken to be a class. {advice}")
        self._spellings = spellings
        self._spellings = {key: spellings[key] for _, key in sorted(zip(self._class_names(), spellings, strict=True))}
        self._note_merged(self._spellings)
        code_of = dict.fromkeys(total, MISSING)
        code_of |= {text: code for code, each in enumerate(self._spellings.values()) for text in each}
        return [np.fromiter(map(code_of.get, column.cells), np.int32) for column in columns]

    def _class_names(self) -> list[Any]:
        are_numbers = all(isinstance(key, int) for key in self._spellings)
        return [key if are_numbers else clean_text(each[0]) for key, each in self._spellings.items()]

    def _find_positive(self, positive: Label | None, among: Codes | None = None) -> tuple[int, str, Words]:
        """The positive class's code, its spelling in the file, and the words for the two classes."""
        keys, names = list(self._spellings), self._class_names()
        codes = range(len(keys)) if among is None else np.unique(among[among != MISSING]).tolist()
        if all(isinstance(keys[code], int) for code in codes):
            names = keys
        classes = {keys[code]: names[code] for code in codes}
        named = positive if positive is None else classes.get(label_key(positive), positive)
        chosen = positive_class(list(classes.values()), named)
        code = names.index(chosen) if chosen in names else len(names)
        label = clean_text(self._spellings[keys[code]][0]) if chosen in names else str(chosen)
        return code, label, words_for(list(classes.values()), chosen)

    def _require_two_classes(self, truth: Codes, advice: str) -> None:
        sizes = np.bincount(truth[truth != MISSING])
        if len(present := np.flatnonzero(sizes)) > 2:
            names, column = self._class_names(), self._columns[0]
            rarest = present[sizes[present].argmin()]
            raise OptionNeededError(
                f"{column.name!r} has {len(present):,} classes ({listed([names[at] for at in present[:6]])}), "
                f"where two were expected. The rarest is {column.describe_first(truth == rarest)}.",
                "classes",
                f"{advice} Otherwise correct the stray one, or check that this is the column.",
            )

    def _unknown_answers(self, truth: Codes, predictions: list[Codes]) -> list[Booleans]:
        """For each model, where it predicts a label that is never the actual class."""
        unknown = [~np.isin(each, truth) & (each != MISSING) for each in predictions]
        if len(self._spellings) <= 2:
            return unknown
        for column, each, is_unknown in zip(self._columns[1:], predictions, unknown, strict=True):
            scores = is_unknown.copy()
            scores[is_unknown] = [looks_like_score(cell) for cell in column.cells[is_unknown]]
            if scores.any():
                problem = f"{column.name!r} has {column.describe_first(scores)}, which looks like a score, not a label."
                raise OptionNeededError(problem, "scores", "Use read_scores.")
            if is_unknown.any() and is_unknown[each != MISSING].all():
                actual = self._columns[0]
                raise ValueError(
                    f"{column.name!r} never names an actual class: it has {column.describe_first(is_unknown)}, "
                    f"where {actual.name!r} has {actual.describe_first(is_unknown)}. Use the same labels."
                )
        return unknown

    def _describe_unknown(self, unknown: list[Booleans]) -> list[str]:
        return [
            f"{is_unknown.sum():,} of the answers in {column.name!r} are never an actual class, the first being "
            f"{column.describe_first(is_unknown)}"
            for column, each in zip(self._columns[1:], unknown, strict=True)
            if (is_unknown := each & self._kept).any()
        ]

    def _note_unknown(self, unknown: list[Booleans], outcome: str) -> None:
        self._notes += [f"{found}, {outcome}." for found in self._describe_unknown(unknown)]

    def _handle_other_answers(self, unknown: list[Booleans], other_answers: str | None) -> None:
        if other_answers is None and (found := self._describe_unknown(unknown)):
            advice = "Count such answers as wrong with other_answers='wrong', or leave them out with 'drop'."
            raise OptionNeededError(f"{'; '.join(found)}.", "other_answers", advice)
        dropped = "and their rows were left out. That flatters a model that declines the hard cases"
        self._note_unknown(unknown, dropped if other_answers == "drop" else "and were counted as wrong")
        if other_answers == "drop":
            self._kept &= ~np.any(unknown, axis=0)

    def _drop_missing_rows(self, missing: list[Booleans]) -> None:
        self._kept = ~np.any(missing, axis=0)
        if self._kept.all():
            return
        faults = "; ".join(
            f"{column.name!r} has {each.sum():,}, the first being {column.describe_first(each)}"
            for each, column in zip(missing, self._columns, strict=True)
            if each.any()
        )
        found = f"{np.sum(~self._kept):,} of the {len(self._kept):,} rows had missing or unreadable values ({faults})"
        if not self._kept.any():
            raise ValueError(f"{found}, which leaves none. Check the columns.")
        if not self._drop_missing:
            advice = "Correct them, or leave those rows out with drop_missing=True."
            raise OptionNeededError(f"{found}.", "drop_missing", advice)
        self._notes.append(f"{found}, and were dropped. If they differ from the rest, the results are biased.")

    def _with_origin(self, results: list[Any], positive: str | None) -> dict[str, Any]:
        actual, *columns = self._columns
        known = {"file": self._table.file, "actual": actual.name, "positive": positive, "notes": tuple(self._notes)}
        dropped = np.flatnonzero(~self._kept).tobytes()
        return {
            name: with_origin(each, Origin(**known, predicted=column.name, dropped=dropped, cases=each.origin.cases))  # type: ignore[arg-type]
            for name, column, each in zip(self._models, columns, results, strict=True)
        }
