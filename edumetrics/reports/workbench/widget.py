"""Open a file, pick its columns, move the threshold, and save a report or its table."""

import warnings
from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from numpy.typing import ArrayLike

from edumetrics import datasets, labs
from edumetrics._checks import OptionNeededError, check_choice, check_number
from edumetrics._html import note, render
from edumetrics._notebook.cards import unanswered
from edumetrics._notebook.widgets import LABEL, WIDTH, bundle, button, discard
from edumetrics.io.files import read_bytes
from edumetrics.labs.shared import threshold_slider
from edumetrics.metrics import Confusion, Scores
from edumetrics.metrics.membership import Membership, membership
from edumetrics.metrics.rounding import written_threshold
from edumetrics.reports.report import findings
from edumetrics.reports.report.groups import MAX_GROUPS, GroupResults
from edumetrics.reports.report.models import Predictions, default_threshold, has_ordered_classes, matrix_of, row_count
from edumetrics.reports.report.page import Report
from edumetrics.reports.report.rendering import render_results
from edumetrics.reports.report.table import as_csv
from edumetrics.reports.workbench.fields import FIELD
from edumetrics.reports.workbench.opener import Opener
from edumetrics.reports.workbench.picker import Picker
from edumetrics.reports.workbench.questions import Questions, on_screen

COST_LAYOUT = {"width": "230px", "max_width": "98%"}


class Workbench:
    """A widget that opens a file of predictions, shows the threshold lab for it, and saves a report.

    Parameters
    ----------
    path : str or Path, optional
        The file to open first. By default it is the bundled example.
    sheet, separator, decimal, encoding : str, optional
        How to read your first file, as for `read_scores`. Each later file starts with no options.

    Attributes
    ----------
    lab : Lab or None
        The threshold lab for the chosen model, or None until a column of scores is chosen.

    Examples
    --------
    >>> from edumetrics.reports import Workbench
    >>> workbench = Workbench()
    >>> workbench.lab.values
    {'threshold': 0.5}
    >>> print(repr(workbench.report).splitlines()[0])
    Report on example.csv. “logistic” at a threshold of 0.5.
    """

    def __init__(
        self,
        path: str | Path | None = None,
        *,
        sheet: str | None = None,
        separator: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> None:
        decimal = decimal and check_choice(decimal, "decimal mark", (".", ","))
        self._questions = Questions()
        options = {"sheet": sheet, "separator": separator, "decimal": decimal, "encoding": encoding}
        self.opener = Opener(self._questions, self._open, self._option_changed, **options)
        self.upload, self.path = self.opener.upload, self.opener.path
        self.lab: labs.Lab | None = None
        self.picker: Picker | None = None
        self._choices: dict[str, Any] = {}
        self._written: dict[str, Path] = {}
        self._predictions: Mapping[str, Predictions] = {}
        self._threshold: float | None = None
        self._groups: ArrayLike | None = None
        self._membership: Membership | None = None
        self.by_group = widgets.HTML()
        self.model = widgets.Dropdown(
            description="Model in the lab", **FIELD | {"layout": {"width": "auto", "max_width": "400px"}}
        )
        self.fp_cost, self.fn_cost = (
            widgets.FloatText(1, description=f"Cost of a {error}", style=LABEL, layout=COST_LAYOUT)
            for error in ("false positive", "false negative")
        )
        self.save, self.status, self.saved = button("Save report"), widgets.HTML(), widgets.HTML()
        self.save_table = button("Save table (CSV)")
        self._menus, self._view = widgets.VBox(), widgets.VBox()
        self.model.observe(self._show_model, names="value")
        for cost in (self.fp_cost, self.fn_cost):
            cost.observe(self._clear_saved_notice, names="value")
        self.save.on_click(lambda _: self._save("html"))
        self.save_table.on_click(lambda _: self._save("csv"))
        buttons = widgets.HBox([self.save, self.save_table])
        row = widgets.Box([self.fp_cost, self.fn_cost, buttons], layout={"flex_flow": "row wrap"})
        saving = self._questions.under(row, "fp_cost")
        parts = [self.opener.widget, self._menus, self.status, self._view, self.by_group, saving, self.saved]
        self.widget = widgets.VBox(parts, layout=WIDTH).add_class("edumetrics-workbench")
        self._is_example = path is None
        if path is None:
            self.opener.set_file("example.csv", partial(read_bytes, datasets.example_file()), options={})
            self._choices = {"positive": "spam", "scores": ("logistic", "naive_bayes")}
            self._read()
        else:
            data = read_bytes(path)  # a wrong path is an error in the cell
            self.opener.open_file(str(path), lambda: data)

    @property
    def _name(self) -> str:
        return Path(self.opener.file_name).name

    @property
    def _is_open(self) -> str:
        """The start of each status message. An upload can fail unnoticed, so the example must never look like one."""
        return f"The course's example, {self._name}, is open" if self._is_example else f"{self._name} is open"

    @property
    def _ordered(self) -> bool | None:
        """True if the user has given an order. Otherwise the report decides, by whether the classes are numbers."""
        return True if self.picker and self.picker.has_order else None

    @property
    def report(self) -> Report:
        """The report on what is chosen now."""
        if not (models := dict(self._predictions)):
            raise ValueError("There is nothing to report on yet. Open a file, and choose its columns.")
        title = f"Report on {self._name}"
        if not isinstance(next(iter(models.values())), Scores | Confusion):
            return Report(models, title=title, groups=self._groups, ordered=self._ordered)
        fp_cost, fn_cost = (
            check_number(each.value, each.description, 0, 1e100) for each in (self.fp_cost, self.fn_cost)
        )
        models = {self.model.value: models[self.model.value]} | models if self.lab else models
        threshold = self.lab.values["threshold"] if self.lab else 0.5
        return Report(models, threshold, fp_cost=fp_cost, fn_cost=fn_cost, title=title, groups=self._groups)

    def _open(self) -> None:
        """Nothing that was chosen for the last file applies to this one."""
        self._clear_results()
        self._is_example = False
        self._choices, self._threshold, self._predictions, self.model.options = {}, None, {}, []
        self.fp_cost.value = self.fn_cost.value = 1
        self._read()

    def _option_changed(self, option: str) -> None:
        if option == "decimal" and self.picker:  # the columns stay the same
            self._show_results()
        else:
            self._read()

    def _read(self) -> None:
        self._clear_results()
        self.picker, self._predictions = None, {}
        self._replace_children(self._menus)
        self.status.value = note("Reading…", "A large file can take a minute.")
        with self._problems_shown_in(self.status, f"Could not open {self._name or 'that'}."):
            self.picker = Picker(self.opener.read(), self._questions, self._choice_changed)
            self.picker.restore(self._choices)
            self._replace_children(self._menus, self.picker.widget)
            self._show_results()

    def _choice_changed(self) -> None:
        assert self.picker
        self._choices = self.picker.choices()
        self._show_results()

    def _replace_children(self, box: Any, *parts: Any) -> None:
        replaced, box.children = box.children, parts
        for part in set(replaced) - {self.model}:
            discard(part)

    def _show_results(self) -> None:
        self._clear_results()
        shown = self.model.value
        self._predictions, self.model.options = {}, []
        assert self.picker
        if question := self.picker.question():
            self.status.value = note(f"{self._is_open}.", lines=question, alert=True)
            return
        lead = f"{self._is_open}, but has no results yet."
        with self._problems_shown_in(self.status, lead), warnings.catch_warnings(action="ignore", category=UserWarning):
            models, self._groups = self.picker.predictions(self.opener.option("decimal"))
            first = next(iter(models.values()))
            self._membership = (
                None if self._groups is None else membership(self._groups, row_count(first), most=MAX_GROUPS)
            )
            if first.origin.clusters:
                self.picker.reveal("clusters")
            is_ordered = has_ordered_classes(matrix_of(first), self._ordered)
            self._predictions = models
            lines = [findings.describe_source(models), *self.picker.remarks(), *map(on_screen, first.origin.notes)]
            lines += findings.wrong_column_warnings(models)
            advice = "These are not your results. To use your own file, press Upload." if self._is_example else ""
            self.status.value = note(f"{self._is_open}.", advice, lines=list(dict.fromkeys(lines)), alert=True)
            has_costs = isinstance(first, Scores | Confusion)
            self.fp_cost.layout.display = self.fn_cost.layout.display = None if has_costs else "none"
            if isinstance(first, Scores):
                self.model.options = list(models)
                self.model.value = shown if shown in models else next(iter(models))
            else:
                kind = type(first).__name__
                matrix = render_results("workbench/matrix.html", model=first, kind=kind, is_ordered=is_ordered)
                self._replace_children(self._view, widgets.HTML(matrix))
                self._show_groups(first)

    def _clear_results(self) -> None:
        """The threshold outlives the lab, if the learner has moved it."""
        if self.lab and self.lab.values != self.lab.scene.start:
            self._threshold = self.lab.values["threshold"]
        self.lab, self.saved.value, self.by_group.value = None, "", ""
        self._questions.clear()
        self._replace_children(self._view)

    def _show_model(self, _change: object) -> None:
        if isinstance(scores := self._predictions.get(self.model.value), Scores):
            with self._problems_shown_in(self.status):
                self._clear_results()
                slider = threshold_slider(scores)
                fits_slider = self._threshold is not None and slider.low <= self._threshold <= slider.high
                self.lab = labs.threshold(scores, start=self._threshold if fits_slider else default_threshold(scores))
                self.lab.controls["threshold"].observe(self._clear_saved_notice, names="value")
                self.lab.controls["threshold"].observe(lambda _: self._show_groups(scores), names="value")
                self._replace_children(self._view, self.model, self.lab.widget)
                self._show_groups(scores)

    def _show_groups(self, model: Predictions) -> None:
        if self._membership:
            threshold = self.lab.values["threshold"] if self.lab else 0.5
            self.by_group.value = render_results(
                "workbench/groups.html",
                groups=GroupResults(model, threshold, self._membership),
                threshold=written_threshold(threshold, model) if isinstance(model, Scores) else None,
            )

    def _clear_saved_notice(self, _change: object) -> None:
        self.saved.value = ""
        if self._predictions:  # so any question is about the costs
            self._questions.clear()

    def _save(self, kind: str) -> None:
        """Write the page or the table. Pressing the button again writes no second copy of the same text."""
        self.saved.value = note("Saving…", "The intervals take a few seconds.")
        with self._problems_shown_in(self.saved, "Nothing was saved."):
            report = self.report
            content = (report.html if kind == "html" else as_csv(report.table)).encode()
            path = self._written.get(kind)
            if not (path and path.is_file() and path.read_bytes() == content):
                path = self._written[kind] = report.save() if kind == "html" else report.save_table()
            link = render("workbench/download.html", name=path.name, kind=kind, contents=b64encode(content).decode())
            lead = f"Saved as {path.name}, beside this notebook."
            self.saved.value = note(lead, tone="right", lines=[link, *report.warnings], alert=True)

    @contextmanager
    def _problems_shown_in(self, status: Any, lead: str = "That did not work.") -> Iterator[None]:
        """JupyterLab would hide an exception in a callback."""
        try:
            yield
        except OptionNeededError as error:
            self.opener.options_button.value |= error.option in self.opener.fields
            if self.picker:
                self.picker.offer_answers(error)
            self._questions.ask(error)
            status.value = note(lead, "Answer the question above.", tone="wrong")
        except Exception as error:
            status.value = note(lead, tone="wrong", lines=str(error).splitlines(), alert=True)

    def _repr_mimebundle_(self, **_: object) -> Any:
        saved = self.lab._live.saved(self.lab.summary) if self.lab else unanswered("Workbench.", "Choose a file.")
        return bundle(self.widget, saved | {"text/plain": f"A workbench on {self._name or 'no file'}."})
