"""The label rule, applied to a column of actual classes and a column of predictions for each model."""

from collections import Counter
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._checks import OptionNeededError, check_choice
from edumetrics._text import listed
from edumetrics._types import Booleans, Label
from edumetrics.metrics import labels as rule
from edumetrics.metrics.columns import Column, check_column, is_missing
from edumetrics.metrics.labels import LabelKey, Spellings, as_argument, label_key

Codes = NDArray[np.int16]  # each case's class, by its position in the list of classes, or one of these two:
MISSING, OTHER = -1, -2


class ClassifiedCases:
    """Each case's actual and predicted classes as codes, which cases are kept, and notes on what was done."""

    def __init__(
        self,
        columns: Sequence[Column],
        labels: ArrayLike | None = None,
        other_answers: str | None = None,
        positive: Label | None = None,
        *,
        is_binary: bool,
    ) -> None:
        if other_answers is not None:
            check_choice(other_answers, "choice for other_answers", ("wrong", "drop"))
        self._columns, self._other_answers, self._positive = columns, other_answers, positive
        self._are_listed = labels is not None
        self.notes: list[str] = []
        self.kept = np.ones(len(columns[0].cells), bool)
        # Other answers may all be different, so the limit on labels does not apply to them.
        indexed = [rule.index_spellings(each, each is columns[0] or not other_answers) for each in columns]
        self.spellings = [counts for counts, _ in indexed]
        self.classes = self._find_classes(is_binary) if labels is None else check_column(labels, "labels").tolist()
        rule.check_label_count("labels", self.classes)
        spellings = [spelling for counts in self.spellings for spelling, _ in counts.most_common()]
        positions = rule.match_labels(spellings, self.classes)
        self.notes += rule.merge_notes(positions)
        codes = {each: MISSING if rule.marks_missing(label_key(each)) else OTHER for each in spellings} | positions
        self.actual, *self.predicted = (
            np.array([codes[each] for each in counts], np.int16)[indices] for counts, indices in indexed
        )
        if (unlisted := self.actual == OTHER).any():
            problem = f"{columns[0].name!r} has {columns[0].describe_first(unlisted)}, which is not a listed class."
            raise OptionNeededError(problem, "labels", "Add it to labels=, or correct it.")
        if other_answers:
            self.predicted = [np.where(each == MISSING, OTHER, each) for each in self.predicted]

    def _find_classes(self, is_binary: bool) -> list[Any]:
        spellings = rule.group_spellings(self.spellings[0])
        found = {key: each for key, each in spellings.items() if not rule.marks_missing(key)}
        answers = rule.group_spellings(sum(self.spellings[1:], Counter()))
        if "none" in spellings and self._is_none_a_class(spellings["none"][0], found, "none" in answers, is_binary):
            found["none"] = spellings["none"]
            self.notes.append(f"{found['none'][0]!r} was taken to be a class. If it marks a missing value, remove it.")
        if is_binary and len(found) < 2:
            found |= self._second_class(found, answers | spellings)
        elif "+" in found and "-" in spellings:
            found["-"] = spellings["-"]
        if not is_binary or len(found) != 2:
            rule.require_safe_merge({key: each for key, each in found.items() if key in spellings}, self._columns)
        rule.require_one_label_each(found, self._columns[0].name)
        if self._columns[0].row_numbers is None:
            return rule.first_spellings(found)
        # A file holds only text, so its whole numbers are turned back into numbers.
        are_numbers = all(isinstance(key, int) for key in found)
        return sorted(key if are_numbers else rule.clean_text(each[0]) for key, each in found.items())

    def _is_none_a_class(self, spelling: str, others: Spellings, is_predicted: bool, is_binary: bool) -> bool:
        """It is one beside "mild" and "severe". Python's "None" beside "cat" and "dog", or numbers, is missing."""
        words = [str(each[0]) for key, each in others.items() if isinstance(key, str)]
        is_written_alike = any(word.islower() == spelling.islower() for word in words)
        return is_written_alike and (len(others) == 1 if is_binary else is_predicted)

    def _second_class(self, found: Spellings, spellings: Spellings) -> Spellings:
        """With one actual class, the other may be the named positive class, or the only other prediction."""
        others = {key: each for key, each in spellings.items() if key not in found}
        expected: list[LabelKey] = [label_key(self._positive)] if self._positive is not None else []
        expected += ["-"] if "+" in found else [1] if found.keys() <= {0, -1} else [0] if 1 in found else []
        if named := [key for key in expected if key in others]:
            return {named[0]: others[named[0]]}
        others = {key: each for key, each in others.items() if not rule.marks_missing(key)}
        if others and self._other_answers:
            classes = rule.first_spellings(found)
            raise OptionNeededError(
                f"{self._columns[0].name!r} has only one class, so the other class cannot be told from other answers.",
                "labels",
                "Name both classes in labels=.",
                {f"The other class is “{each[0]}”": [*classes, each[0]] for each in list(others.values())[:10]},
            )
        is_clear = len(others) == len(found) == 1 and not rule.is_near_miss(*others, *found)
        return others if is_clear else {}

    def leave_out_missing(self, drop_missing: bool | None, scores: Sequence[tuple[Column, Booleans]] = ()) -> None:
        """Refuse or drop the rows with a missing value. `drop_missing` is None where there is no such argument."""
        codes = [self.actual, *self.predicted]
        gaps = [*((column, each == MISSING) for column, each in zip(self._columns, codes, strict=True)), *scores]
        if not (gaps := [(column, is_gap) for column, is_gap in gaps if is_gap.any()]):
            return
        self.kept = ~np.any([is_gap for _, is_gap in gaps], axis=0)
        faults = "; ".join(
            f"{column.name!r} has {each.sum():,}, the first being {column.describe_first(each)}"
            for column, each in gaps
        )
        found = f"{np.sum(~self.kept):,} of the {len(self.kept):,} rows had missing or unreadable values ({faults})"
        if drop_missing and self.kept.any():
            self.notes.append(f"{found}, and were dropped. If they differ from the rest, the results are biased.")
            return
        markers = rule.first_spellings(rule.group_spellings(self._columns[0].cells[self.actual == MISSING].tolist()))
        if not self.kept.any() and not markers:
            raise ValueError(f"{found}, which leaves none. Check the columns.")
        advice = f"Correct them, or leave those rows out{'' if drop_missing is None else ' with drop_missing=True'}."
        if any(MISSING in each for each in self.predicted):
            advice += " To count a missing prediction as an error, give other_answers='wrong'."
        if not markers:
            raise OptionNeededError(f"{found}.", "drop_missing", advice)
        classes = [*self.classes, markers[0]]
        advice += f" If {markers[0]!r} is a class, give {as_argument(classes)}."
        option = "labels" if len(classes) <= 2 else "drop_missing"
        raise OptionNeededError(f"{found}.", option, advice, {f"“{markers[0]}” is a class": classes})

    def settle_other_answers(self) -> None:
        """Refuse, note or drop the predictions that are no class."""
        actual, others = self._columns[0], [(each == OTHER) & self.kept for each in self.predicted]
        for column, is_other in zip(self._columns[1:], others, strict=True):
            if not is_other.any():
                continue
            if is_other[self.kept].all():
                raise OptionNeededError(
                    f"{column.name!r} never names an actual class: it has {column.describe_first(is_other)}, "
                    f"where {actual.name!r} has {actual.describe_first(is_other)}. Use the same labels in both.",
                    "labels",
                    "If they are different classes, list them all in labels=.",
                )
            found = (
                f"{is_other.sum():,} of the answers in {column.name!r} are not among the actual classes, "
                f"the first being {column.describe_first(is_other)}"
            )
            if self._other_answers is None:
                advice = (
                    "Count such answers as errors with other_answers='wrong', or leave their rows out with "
                    "other_answers='drop'. If they are real classes, list all the classes in labels=."
                )
                raise OptionNeededError(f"{found}.", "other_answers", advice)
            dropped = "their rows were left out. That favours a model that gives no answer for the hard cases"
            self.notes.append(f"{found}, and {dropped if self._other_answers == 'drop' else 'were counted as wrong'}.")
        if self._other_answers == "drop":
            self.kept &= ~np.any(others, axis=0)

    def require_two_classes(self, advice: str) -> None:
        """More than two are allowed if they were listed. The positive class is then set against the rest."""
        if len(self.classes) > 2 and not self._are_listed:
            column, sizes = self._columns[0], np.bincount(self.actual[self.actual >= 0])
            raise OptionNeededError(
                f"{column.name!r} has {len(self.classes):,} classes ({listed(self.classes)}), where two were "
                f"expected. The rarest is {column.describe_first(self.actual == sizes.argmin())}.",
                "labels",
                f"Correct any wrong labels. If all are real, {advice}, or set the positive class against the rest "
                f"with {as_argument(self.classes)}.",
            )

    def binary(self) -> tuple[Any, Booleans, list[Booleans]]:
        """The positive class, which kept cases are positive, and which of them each model predicts positive."""
        positive = find_positive(self.classes, self._positive, self._are_listed)
        code = self.classes.index(positive) if positive in self.classes else len(self.classes)
        actual = self.actual == code
        flags = [np.where(each == OTHER, ~actual, each == code)[self.kept] for each in self.predicted]
        return positive, actual[self.kept], flags

    def spelling_of(self, label: Any) -> str:
        """A class as it is most often written, such as "TRUE" for 1."""
        spellings = [each for each, _ in self.spellings[0].most_common() if label_key(each) == label_key(label)]
        return label if isinstance(label, str) else rule.clean_text(str([*spellings, label][0]))

    def multiclass(self, model: int = 0) -> tuple[list[Any], Codes, Codes]:
        """The labels of a matrix, and each kept case's row and column. Other answers share one last column."""
        rows, columns = self.actual[self.kept], self.predicted[model][self.kept]
        used = np.bincount(np.concatenate([rows, columns[columns >= 0]]), minlength=len(self.classes)) > 0
        used |= self._are_listed
        labels = [label for label, is_used in zip(self.classes, used, strict=True) if is_used]
        positions = np.cumsum(used) - 1
        extra = [rule.OTHER_ANSWER] if OTHER in columns else []
        return labels + extra, positions[rows], np.where(columns == OTHER, len(labels), positions[columns.clip(0)])


def find_positive(classes: list[Any], positive: Label | None, are_listed: bool = False) -> Any:
    """The positive class, as the data spells it. Data with one class may hold no positives."""
    keys = set(map(label_key, classes))
    if positive is None and not (keys <= {0, 1} or keys <= {-1, 1}):
        options = " or ".join(f"positive={label!r}" for label in classes[:5])
        problem = f"The labels are {listed(classes)}, so name the class that you are looking for:"
        raise OptionNeededError(problem, "positive", f"{options}.")
    named = 1 if positive is None else positive
    problem = f"positive={named!r} is not among the labels, which are {listed(classes)}."
    if isinstance(named, str | Real | np.bool_) and not is_missing(named):
        if match := rule.match_labels([named], classes):
            return classes[match[named]]
        is_same_kind = all(type(key) is type(label_key(named)) for key in keys)
        if len(classes) == 1 and is_same_kind and not are_listed:
            if not rule.is_near_miss(named, classes[0]):
                return named
            both = [classes[0], named]
            advice = f"Check its spelling. If the data holds only negatives, give {as_argument(both)}."
            raise OptionNeededError(problem, "labels", advice, {"The data holds only negatives": both})
    raise OptionNeededError(problem, "positive", "Name one of them.")
