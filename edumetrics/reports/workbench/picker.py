"""The menus that say which of a table's columns is which."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import ipywidgets as widgets
from numpy.typing import ArrayLike
from traitlets import TraitError

from edumetrics._checks import OptionNeededError
from edumetrics._text import listed
from edumetrics.io.selection import Selection, spellings_in
from edumetrics.io.tables import Table
from edumetrics.metrics.labels import clean_text, match_labels
from edumetrics.reports.report.models import Predictions
from edumetrics.reports.workbench.class_menus import ClassMenus
from edumetrics.reports.workbench.fields import CHOOSE, FIELD, checkbox, menu, show
from edumetrics.reports.workbench.questions import Questions
from edumetrics.reports.workbench.suggestions import Suggestions

EVERY_CLASS = ("None: report on every class", "\0")
SAMPLING_MENUS = {
    "counts": "Ask, if there may be some",
    "weights": "Ask, if there may be some",
    "clusters": "Detect automatically",
}
BETWEEN_LABELS = {f"Several, as in a{mark}b": mark for mark in "|;,+/& "} | {"Several, as in ['a', 'b']": "|"}
# The readers' arguments whose menus appear only when there is a question about them.
ANSWER_MENUS = {
    "labels": "Classes",
    "group_labels": "Groups",
    "confidence_in": "Confidence",
}
RARE_CHOICES = ("between", "order", "counts", "weights", "clusters")
KEPT_CHOICES = (
    "actual",
    "positive",
    "scores",
    "predicted",
    "rival",
    "group",
    "other_answers",
    "drop_missing",
    *RARE_CHOICES,
)


class Picker:
    """Calls `on_change` after each choice. It never guesses a column, or which text label is positive."""

    def __init__(self, table: Table, questions: Questions, on_change: Callable[[], None]) -> None:
        self._table, self._on_change, self._suggestions = table, on_change, Suggestions(table.samples())
        suggestions, columns = self._suggestions, {name: name for name in table.names}
        self.actual, self.positive = menu("Actual class", CHOOSE, columns), menu("Positive class", CHOOSE, {})
        self.scores = widgets.SelectMultiple(description="Scores", options=list(columns), rows=5, **FIELD)
        self.predicted = menu("Predicted class", ("None: use the scores", ""), columns)
        self.rival = menu("Compare with", ("No other model", ""), columns)
        self.group = menu("Split by", ("No groups", ""), columns)
        answers = {"Count them as wrong": "wrong", "Leave their rows out": "drop"}
        self.other_answers = menu("Other answers", ("Ask, if there are any", ""), answers)
        self.drop_missing = checkbox("Leave out rows with missing values")
        self.classes_apart = checkbox("Each spelling is a separate class")
        self.groups_apart = checkbox("Each spelling is a separate group")
        self.answers = {option: menu(label, CHOOSE, {}) for option, label in ANSWER_MENUS.items()}
        self.counts, self.weights, self.clusters = (
            menu(option.capitalize(), (default, ""), {"None": False} | {f"“{name}”": name for name in columns})
            for option, default in SAMPLING_MENUS.items()
        )
        self.between = menu("Labels in a cell", ("One", ""), BETWEEN_LABELS)
        self.order = widgets.Text(
            description="Order of classes", placeholder="if any: low, medium, high", continuous_update=False, **FIELD
        )
        self.more = checkbox("Show counts, weights, clusters and more")
        self.class_scores = ClassMenus(table, self._changed)
        self._raised: set[str] = set()
        """The rare choices that this file has given a reason to show."""
        self.actual.value, self.predicted.value = suggestions.actual(), suggestions.predicted()
        self.scores.value = [suggestions.score()] if suggestions.score() else []
        self._list_classes()
        self._show_what_applies()
        self._is_updating = False
        left = ["actual", "labels", "classes_apart", "between", "positive", "order", "predicted", "rival"]
        left += ["group", "group_labels", "groups_apart"]
        right = ["scores", "confidence_in", "other_answers", "drop_missing", "more", "counts", "weights", "clusters"]
        controls = {name: self.answers.get(name) or getattr(self, name) for name in left + right}
        for control in controls.values():
            control.observe(self._changed, names="value")
        controls["class_scores"] = self.class_scores.widget
        sides = ([questions.under(controls[name], name) for name in side] for side in (left, ["class_scores", *right]))
        boxes = [widgets.VBox(side, layout={"flex": "1 1 280px", "min_width": "0"}) for side in sides]
        self.widget = widgets.Box(boxes, layout={"flex_flow": "row wrap"})

    def choices(self) -> dict[str, Any]:
        return {name: getattr(self, name).value for name in KEPT_CHOICES} | {"class_scores": self.class_scores.chosen()}

    def restore(self, choices: Mapping[str, Any]) -> None:
        """Make the same choices as before the file was read again, wherever they are still possible."""
        if choices.get("actual") and choices["actual"] not in self._table.names:
            return
        with self._updating():
            for name in filter(choices.__contains__, KEPT_CHOICES):
                with suppress(TraitError):  # there is no such column now
                    getattr(self, name).value = choices[name]
                if name == "actual":
                    self._list_classes()
            self._show_what_applies()
            for label, column in choices.get("class_scores", {}).items():
                with suppress(TraitError, KeyError):
                    self.class_scores.menus[label].value = column

    def reveal(self, option: str) -> None:
        self._raised.add(option)
        self._show_what_applies()

    def offer_answers(self, error: OptionNeededError) -> None:
        self.reveal("between" if "multilabel" in error.problem else error.option)
        option = "labels" if error.option == "drop_missing" else error.option  # a marker such as NA may be a class
        if error.choices and (answer := self.answers.get(option)):
            with self._updating():
                answer.options, answer.index = [CHOOSE, *error.choices.items()], 0

    @property
    def _is_every_class(self) -> bool:
        return self.positive.value == EVERY_CLASS[1] and not self.between.value

    @property
    def _needs_class_scores(self) -> bool:
        return bool(self._is_every_class and self.actual.value and not self.predicted.value)

    @property
    def has_order(self) -> bool:
        return bool(self._is_every_class and self.order.value.strip())

    def question(self) -> list[str]:
        """What is still to be chosen, with a few values from each column that could be meant."""
        suggestions, actual = self._suggestions, self.actual.value
        others = [name for name in suggestions.labels if name != actual]
        if not actual:
            question = "Which column holds the ground truth? Choose it under “Actual class”."
            return [question, *suggestions.examples(others or self._table.names)]
        if self.between.value:
            question = "Which column holds the model's labels? Choose it under “Predicted class”."
            return [] if self.predicted.value else [question, *suggestions.examples(others)]
        if self.positive.value == "":
            return [f"Which label in “{actual}” are you looking for? Choose it under “Positive class”."]
        if self._needs_class_scores:
            question = "To report on every class, choose the model's labels under “Predicted class”."
            question += " Or choose the column that holds each class's score." * bool(self.class_scores.menus)
            return [] if self.class_scores.chosen() else [question, *suggestions.examples(others)]
        if self.predicted.value or self.scores.value:
            return []
        question = "Choose the positive class's score under “Scores”, or the model's labels under “Predicted class”."
        candidates = [name for name in dict.fromkeys([*suggestions.numbers, *others]) if name != actual]
        return [question, *suggestions.examples(candidates)]

    def remarks(self) -> list[str]:
        """Name the negative classes, if there are several. One of them may be a mistyped label."""
        others = [text for text, _ in self.positive.options[1:-1] if text != self.positive.label]
        is_one_vs_rest = len(others) > 1 and not (self._is_every_class or self.between.value)
        return [f"All the other classes count as negative: {listed(others, 10)}."] * is_one_vs_rest

    def predictions(self, decimal: str | None) -> tuple[Mapping[str, Predictions], ArrayLike | None]:
        """The chosen models, and each case's group if a column of them is chosen."""
        labels = list(dict.fromkeys(filter(None, [self.predicted.value, self.predicted.value and self.rival.value])))
        options = {option: answer.value for option, answer in self.answers.items() if answer.index}
        if options.get("confidence_in") and not labels and len(self.scores.value) > 1:
            raise ValueError("Each model's confidence needs its own predictions. Choose one column under “Scores”.")
        if self.classes_apart.value:
            options["labels"] = spellings_in(self._table, self.actual.value)
        if self.has_order:
            options["labels"] = self._ordered_classes()
        if self.between.value:  # an answer about whole cells says nothing about the labels in them
            options.pop("labels", None)
        options |= {name: value for name in SAMPLING_MENUS if (value := getattr(self, name).value) != ""}
        if self.groups_apart.value:
            options["group_labels"] = spellings_in(self._table, self.group.value)
        models, other_answers = labels or self.scores.value, self.other_answers.value or None
        if self._needs_class_scores:
            options["labels"], models = zip(*self._class_columns(), strict=True)
        options |= {"group": self.group.value, "decimal": decimal, "one_vs_rest": True}
        chosen = Selection(self._table, self.actual.value, models, self.drop_missing.value, **options)
        if self.between.value:
            return chosen.label_sets(self.between.value), chosen.groups()
        if self._needs_class_scores:
            return chosen.class_scores(), chosen.groups()
        if not labels:
            return chosen.scores(self.positive.value), chosen.groups()
        if self._is_every_class:
            return chosen.classes(other_answers), chosen.groups()
        return chosen.labels(self.positive.value, other_answers), chosen.groups()

    def _class_columns(self) -> list[tuple[Any, str]]:
        """Each class with its column of scores, in the user's order if there is one."""
        columns = self.class_scores.chosen()
        if not self.has_order:
            return list(columns.items())
        positions = match_labels(columns, order := self._ordered_classes())
        if not len(positions) == len(columns) == len(order):
            raise OptionNeededError(f"The list must have the classes that have scores: {listed(columns, 20)}.", "order")
        return [(label, columns[label]) for label in sorted(columns, key=positions.__getitem__)]

    def _ordered_classes(self) -> list[str]:
        """The scale that the user has typed. It may have grades that no case has."""
        text = self.order.value
        order = list(filter(None, map(clean_text, text.split(";" if ";" in text else ","))))
        spellings = spellings_in(self._table, self.actual.value)
        if len(set(order)) < len(order):
            raise OptionNeededError("A class is listed more than once.", "order")
        if missing := sorted(set(spellings) - match_labels(spellings, order).keys()):
            problem = f"The list lacks {listed(missing)}. It needs every class, from lowest to highest, between commas."
            raise OptionNeededError(problem, "order")
        return order

    def _list_classes(self) -> None:
        """Fill the menu of positive classes. Spellings that are kept apart are listed as they are written."""
        classes = self._suggestions.classes.get(self.actual.value, {})
        names: dict[Any, str] = {key: clean_text(each[0]) for key, each in classes.items()}
        if self.classes_apart.value:
            names = {text: text for each in classes.values() for text in map(clean_text, each)}
        elif self.answers["labels"].index:
            names = {label: str(label) for label in self.answers["labels"].value}
        self.positive.options = [CHOOSE, *((text[:80], key) for key, text in names.items()), EVERY_CLASS]
        default = 1 if set(names) in ({0, 1}, {-1, 1}) else ""
        self.positive.value = EVERY_CLASS[1] if len(names) > 2 else default

    def _has_other_spellings(self, column: str) -> bool:
        return any(len(set(map(clean_text, each))) > 1 for each in self._suggestions.classes.get(column, {}).values())

    def _show_what_applies(self) -> None:
        has_one_label = not self.between.value
        if self._needs_class_scores:
            self.class_scores.list_classes(self.actual.value, self._suggestions.numbers)
        show(self.class_scores.widget, self._needs_class_scores)
        show(self.scores, has_one_label and not self.predicted.value and not self._needs_class_scores)
        show(self.positive, has_one_label)
        show(self.drop_missing, has_one_label)
        for name in ("between", *SAMPLING_MENUS):
            show(getattr(self, name), self.more.value or name in self._raised or getattr(self, name).index)
        show(self.order, self._is_every_class)
        show(self.rival, self.predicted.value)
        show(self.other_answers, has_one_label and self.predicted.value)
        for answer in self.answers.values():
            show(answer, len(answer.options) > 1 and (has_one_label or answer is not self.answers["labels"]))
        show(self.classes_apart, self._has_other_spellings(self.actual.value))
        show(self.groups_apart, self._has_other_spellings(self.group.value))

    def _changed(self, change: Any) -> None:
        if self._is_updating:
            return
        if change.owner is self.more:
            self._show_what_applies()
            return
        with self._updating():
            if change.owner is self.actual:
                self._forget_answers("labels", "confidence_in")
                self.classes_apart.value, self.order.value = False, ""
                self._list_classes()
            elif change.owner is self.group:
                self._forget_answers("group_labels")
                self.groups_apart.value = False
            elif change.owner is self.scores:
                self._forget_answers("confidence_in")
            elif change.owner in (self.classes_apart, self.answers["labels"]):
                chosen = self.positive.label
                self._list_classes()
                if chosen != CHOOSE[0] and chosen in dict(self.positive.options):
                    self.positive.label = chosen
        self._on_change()

    def _forget_answers(self, *options: str) -> None:
        """An answer about one column says nothing about another."""
        for option in options:
            self.answers[option].options, self.answers[option].index = [CHOOSE], 0

    @contextmanager
    def _updating(self) -> Iterator[None]:
        """Changes inside this block are not the learner's, so they bring no new results."""
        self._is_updating = True
        try:
            yield
        finally:
            self._is_updating = False
            self._show_what_applies()
