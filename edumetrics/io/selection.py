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
from edumetrics.io import cells
from edumetrics.io.cells import Key
from edumetrics.io.files import Unclear
from edumetrics.io.tables import Table
from edumetrics.io.warnings import doubts_about, suspects
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores, Words
from edumetrics.metrics.columns import never_below_half
from edumetrics.metrics.labels import positive_class, words_for
from edumetrics.metrics.origin import Origin, traced

Codes = NDArray[np.int32]  # each case's class, by its place in a list
MISSING = -1


class Selection:
    """A column of actual classes and one for each model, on the same rows. It is read once, in one of three ways."""

    def __init__(self, table: Table, actual: str, models: Sequence[str], drop_missing: bool, group: str = "") -> None:
        chosen = [table.places_of(name)[0] for name in (actual, *models)]
        if chosen[0] in chosen[1:]:
            raise ValueError(f"{actual!r} cannot be both the actual classes and the predictions. Name two columns.")
        others = [name for name in suspects(table.names) if table.places_of(name)[0] not in chosen]
        columns = table.columns([actual, *models, *others, *filter(None, [group])])
        group_column = columns.pop() if group else None
        self._table, self._models, self._drop_missing = table, models, drop_missing
        self._columns = columns[: len(chosen)]
        self._notes = [*table.notes.values(), *doubts_about(columns[len(chosen) :])]
        self._kept = np.ones(len(columns[0].cells), bool)
        self._spellings: dict[Key, list[str]] = {}
        self._groups = self._group_of_each(group_column) if group_column else None

    def scores(self, positive: Label | None, decimal: str | None = None) -> dict[str, Scores]:
        (truth,) = self._codes(1)
        self._refuse_many(truth, "With scores, set one class against the rest in a column of its own.")
        values = [cells.numbers(column, self._table.separator, decimal) for column in self._columns[1:]]
        for column, each in zip(self._columns[1:], values, strict=True):
            if np.isnan(each).all():
                problem = (
                    f"{column.name!r} has no numbers: it has {column.first(self._kept)}. A score is one bare number."
                )
                raise Unclear(problem, "predicted", "If they are predicted labels, use read_labels.")
        self._drop_gaps([truth == MISSING, *map(np.isnan, values)])
        code, label, words = self._positive(positive)
        models = [Scores(truth[self._kept] == code, each[self._kept], words=words) for each in values]
        for name, model in zip(self._models, models, strict=True):
            if model.values.min() >= 0.5 and model.values.max() <= 1:
                self._notes.append(never_below_half(name))
        return self._traced(models, label)

    def labels(self, positive: Label | None, other_answers: str | None = None) -> dict[str, Confusion]:
        if other_answers is not None:
            check_choice(other_answers, "choice for other_answers", ("wrong", "drop"))
        truth, *guesses = self._codes(len(self._columns))
        unknown = self._unknown_answers(truth, guesses)
        many = len(self._spellings) > 2
        self._refuse_many(truth, "If they are all real, use read_classes.")
        self._drop_gaps([each == MISSING for each in (truth, *guesses)])
        if many:
            self._settle(unknown, truth, other_answers)
        code, label, words = self._positive(positive, among=truth if many else None)
        actual = truth[self._kept] == code
        flags = [
            np.where(odd[self._kept] & many, ~actual, each[self._kept] == code)
            for each, odd in zip(guesses, unknown, strict=True)
        ]
        if not many and not all(isinstance(key, int) for key in self._spellings):
            self._note_unknown(unknown, "and were taken to be the other class")
        return self._traced([Confusion.from_labels(actual, each, words=words) for each in flags], label)

    def classes(self) -> dict[str, MulticlassConfusion]:
        truth, *guesses = self._codes(len(self._columns), none_is_a_class=True)
        unknown = self._unknown_answers(truth, guesses)
        self._drop_gaps([each == MISSING for each in (truth, *guesses)])
        self._note_unknown(unknown, "and were counted as wrong")
        count = partial(MulticlassConfusion._counted, self._names(), truth[self._kept])
        return self._traced([count(each[self._kept]) for each in guesses], None)

    def groups(self) -> NDArray[np.object_] | None:
        """The group of each row that was kept."""
        return None if self._groups is None else self._groups[self._kept]

    def _group_of_each(self, column: cells.Column) -> NDArray[np.object_]:
        """Only a blank is missing, since "NA" or "None" may name a group."""
        spellings = cells.all_spellings_in(Counter(column.cells))
        self._note_merged(spellings)
        names = {text: cells.tidy(each[0]) for each in spellings.values() for text in each}
        return np.array([names.get(text) for text in column.cells], object)

    def _note_merged(self, spellings: dict[Key, list[str]]) -> None:
        merged = [listed(each) for each in spellings.values() if len(each) > 1]
        self._notes += [f"The spellings {each} were merged into one label." for each in merged[:20]]

    def _codes(self, columns: int, none_is_a_class: bool = False) -> list[Codes]:
        """The first few columns as labels, with one code for all the spellings of each."""
        counts = [Counter(column.cells) for column in self._columns[:columns]]
        spellings = cells.spellings_in(total := sum(counts, Counter()))
        nones = [text for text, _ in total.most_common() if none_is_a_class and cells.key_of(text) == "none"]
        if nones and "none" not in spellings and all(each.keys() & nones for each in counts):
            spellings["none"] = nones
            self._notes.append(f"{nones[0]!r} was taken to be a class. If it marks a missing value, leave it blank.")
        self._spellings = spellings
        self._spellings = {key: spellings[key] for _, key in sorted(zip(self._names(), spellings, strict=True))}
        self._note_merged(self._spellings)
        code = {text: place for place, each in enumerate(self._spellings.values()) for text in each}
        return [np.fromiter((code.get(t, MISSING) for t in each.cells), np.int32) for each in self._columns[:columns]]

    def _names(self) -> list[Any]:
        are_numbers = all(isinstance(key, int) for key in self._spellings)
        return [key if are_numbers else cells.tidy(each[0]) for key, each in self._spellings.items()]

    def _positive(self, positive: Label | None, among: Codes | None = None) -> tuple[int, str, Words]:
        """The positive class's code, its spelling in the file, and the words for the two classes."""
        keys, names = list(self._spellings), self._names()
        codes = range(len(keys)) if among is None else np.unique(among[among != MISSING]).tolist()
        if all(isinstance(keys[code], int) for code in codes):
            names = keys
        classes = {keys[code]: names[code] for code in codes}
        named = positive if positive is None else classes.get(cells.key_of(positive), positive)
        chosen = positive_class(list(classes.values()), named)
        code = names.index(chosen) if chosen in names else len(names)
        label = cells.tidy(self._spellings[keys[code]][0]) if chosen in names else str(chosen)
        return code, label, words_for(list(classes.values()), chosen)

    def _refuse_many(self, truth: Codes, advice: str) -> None:
        sizes = np.bincount(truth[truth != MISSING])
        if len(present := np.flatnonzero(sizes)) > 2:
            names, column = self._names(), self._columns[0]
            raise Unclear(
                f"{column.name!r} has {len(present):,} classes ({listed([names[at] for at in present[:6]])}), "
                f"where two were expected. The rarest is {column.first(truth == present[sizes[present].argmin()])}.",
                "classes",
                f"{advice} Otherwise correct the stray one, or check that this is the column.",
            )

    def _unknown_answers(self, truth: Codes, guesses: list[Codes]) -> list[Booleans]:
        """For each model, where it predicts a label that is never the actual class."""
        unknown = [~np.isin(each, truth) & (each != MISSING) for each in guesses]
        for column, each, odd in zip(self._columns[1:], guesses, unknown, strict=True):
            if len(self._spellings) > 2 and (scores := odd & cells.where(column, cells.is_fraction)).any():
                problem = f"{column.name!r} has {column.first(scores)}, which looks like a score, not a label."
                raise Unclear(problem, "scores", "Use read_scores.")
            if len(self._spellings) > 2 and odd.any() and odd[each != MISSING].all():
                examples = f"{column.first(odd)}, where {self._columns[0].name!r} has {self._columns[0].first(odd)}"
                raise ValueError(f"{column.name!r} never names an actual class: it has {examples}. Write them alike.")
        return unknown

    def _describe(self, unknown: list[Booleans]) -> list[str]:
        return [
            f"{odd.sum():,} of the answers in {column.name!r} are never an actual class, the first being "
            f"{column.first(odd)}"
            for column, each in zip(self._columns[1:], unknown, strict=True)
            if (odd := each & self._kept).any()
        ]

    def _note_unknown(self, unknown: list[Booleans], outcome: str) -> None:
        self._notes += [f"{found}, {outcome}." for found in self._describe(unknown)]

    def _settle(self, unknown: list[Booleans], truth: Codes, other_answers: str | None) -> None:
        if other_answers is None and (found := self._describe(unknown)):
            advice = "Count such answers as wrong with other_answers='wrong', or leave them out with 'drop'."
            raise Unclear(f"{'; '.join(found)}.", "other_answers", advice)
        dropped = "and their rows were left out. That flatters a model that declines the hard cases"
        self._note_unknown(unknown, dropped if other_answers == "drop" else "and were counted as wrong")
        if other_answers == "drop":
            self._kept &= ~np.any(unknown, axis=0)

    def _drop_gaps(self, gaps: list[Booleans]) -> None:
        self._kept = ~np.any(gaps, axis=0)
        if self._kept.all():
            return
        faults = "; ".join(
            f"{column.name!r} has {each.sum():,}, the first being {column.first(each)}"
            for each, column in zip(gaps, self._columns, strict=True)
            if each.any()
        )
        found = f"{np.sum(~self._kept):,} of the {len(self._kept):,} rows had missing or unreadable values ({faults})"
        if not self._kept.any():
            raise ValueError(f"{found}, which leaves none. Check the columns.")
        if not self._drop_missing:
            raise Unclear(f"{found}.", "drop_missing", "Correct them, or leave those rows out with drop_missing=True.")
        self._notes.append(f"{found}, and were dropped. If they differ from the rest, the results are biased.")

    def _traced(self, results: list[Any], positive: str | None) -> dict[str, Any]:
        actual, *columns = self._columns
        known = {"file": self._table.file, "actual": actual.name, "positive": positive, "notes": tuple(self._notes)}
        dropped = np.flatnonzero(~self._kept).tobytes()
        return {
            name: traced(each, Origin(**known, predicted=column.name, dropped=dropped, cases=each.origin.cases))  # type: ignore[arg-type]
            for name, column, each in zip(self._models, columns, results, strict=True)
        }
