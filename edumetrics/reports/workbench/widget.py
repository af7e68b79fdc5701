"""Open a file, pick its columns, move the threshold, and save a report."""

import warnings
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from numpy.typing import ArrayLike

from edumetrics import datasets, labs
from edumetrics._checks import check_choice, check_number
from edumetrics._html import note, render
from edumetrics._notebook.cards import unanswered
from edumetrics._notebook.widgets import LABEL, WIDTH, bundle, button, discard
from edumetrics.io.errors import OptionNeededError
from edumetrics.io.files import read_bytes, read_table
from edumetrics.labs.shared import threshold_slider
from edumetrics.metrics import MulticlassConfusion, Scores
from edumetrics.metrics.membership import Membership, membership
from edumetrics.metrics.rounding import written_threshold
from edumetrics.reports.report import findings
from edumetrics.reports.report.groups import MAX_GROUPS, GroupResults
from edumetrics.reports.report.page import Predictions, Report
from edumetrics.reports.report.rendering import render_results
from edumetrics.reports.workbench.opener import Opener
from edumetrics.reports.workbench.picker import FIELD, Picker

READ_OPTIONS = ("sheet", "separator", "encoding", "header")
# What to do on screen, in place of each argument that a reader would ask for.
ADVICE = {
    "separator": "If the cells are divided wrongly, choose the mark under “Separator”.",
    "decimal": "Choose the right one under “Decimal mark”.",
    "sheet": "Type its name under “Sheet”.",
    "encoding": "If it is text, type the name of its encoding under “Encoding”.",
    "drop_missing": "Correct them, or tick “Leave out rows with missing values”.",
    "other_answers": "Choose what to do with them under “Other answers”.",
    "classes": "If they are all real, choose “None: report on every class” under “Positive class”.",
    "predicted": "If they are labels, choose that column under “Predicted class”.",
    "scores": "Set “Predicted class” to “None”, and choose that column under “Scores”.",
}


class Workbench:
    """A widget that opens a file of predictions, shows the threshold lab for it, and saves a report.

    Parameters
    ----------
    path : str or Path, optional
        The file to open first. By default it is the bundled example.
    sheet, separator, decimal, encoding : str, optional
        How to read the file, as for `read_scores`. They fill in the fields under Options.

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
        self.opener = Opener(self._open, sheet=sheet, separator=separator, decimal=decimal, encoding=encoding)
        self.upload, self.path = self.opener.upload, self.opener.path
        self.lab: labs.Lab | None = None
        self.picker: Picker | None = None
        self._name, self._written = "", dict[str, Path]()
        self._predictions: Mapping[str, Predictions] = {}
        self._threshold: float | None = None
        self._groups: ArrayLike | None = None
        self._membership: Membership | None = None
        self.by_group = widgets.HTML()
        self.model = widgets.Dropdown(description="Model in the lab", **FIELD | {"layout": {"width": "50%"}})
        self.fp_cost, self.fn_cost = (
            widgets.FloatText(1, description=f"Cost of a {error}", style=LABEL, layout={"width": "250px"})
            for error in ("false positive", "false negative")
        )
        self.save, self.status, self.saved = button("Save report"), widgets.HTML(), widgets.HTML()
        self._menus, self._view = widgets.VBox(), widgets.VBox()
        self.model.observe(self._show_model, names="value")
        for cost in (self.fp_cost, self.fn_cost):
            cost.observe(self._clear_saved_notice, names="value")
        self.save.on_click(lambda _: self._save())
        saving = widgets.Box([self.fp_cost, self.fn_cost, self.save], layout={"flex_flow": "row wrap"})
        parts = [self.opener.widget, self._menus, self.status, self._view, self.by_group, saving, self.saved]
        self.widget = widgets.VBox(parts, layout=WIDTH).add_class("edumetrics-workbench")
        if path is None:
            picker = self._load("example.csv", read_bytes(datasets.example_file()), options=())
            picker.positive.value, picker.scores.value = "spam", ("logistic", "naive_bayes")
        else:
            data = read_bytes(path)
            self.opener.last_file = str(path), lambda: data
            with self._problems_shown_in(self.status, "Could not open that yet.", only=OptionNeededError):
                self._load(str(path), data)

    @property
    def report(self) -> Report:
        """The report on what is chosen now."""
        if not (models := dict(self._predictions)):
            raise ValueError("There is nothing to report on yet. Open a file, and choose its columns.")
        title = f"Report on {self._name}"
        if isinstance(next(iter(models.values())), MulticlassConfusion):
            return Report(models, title=title, groups=self._groups)
        fp_cost, fn_cost = (
            check_number(each.value, each.description, 0, 1e100) for each in (self.fp_cost, self.fn_cost)
        )
        models = {self.model.value: models[self.model.value]} | models if self.lab else models
        threshold = self.lab.values["threshold"] if self.lab else 0.5
        return Report(models, threshold, fp_cost=fp_cost, fn_cost=fn_cost, title=title, groups=self._groups)

    def _open(self, path: str, contents: Callable[[], bytes]) -> None:
        self.status.value = note("Reading…", "A large file can take a minute.")
        still = f", so {self._name} is still open" if self._name else ""
        with self._problems_shown_in(self.status, f"Could not open {Path(path).name or 'that'}{still}."):
            self._load(path, contents())

    def _load(self, path: str, data: bytes, options: Sequence[str] = READ_OPTIONS) -> Picker:
        table = read_table(data, path, **{name: self.opener.option(name) for name in options})
        self.picker = Picker(table, self._show_results)
        self._name, self.lab, self._threshold = Path(path).name, None, None
        self._replace_children(self._menus, self.picker.widget)
        self._show_results()
        return self.picker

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
            self.status.value = note(f"{self._name} is open.", lines=question, alert=True)
            return
        with self._problems_shown_in(self.status), warnings.catch_warnings(action="ignore", category=UserWarning):
            models, self._groups = self.picker.predictions(self.opener.option("decimal"))
            first = next(iter(models.values()))
            cases = len(first) if isinstance(first, Scores) else first.total
            self._membership = None if self._groups is None else membership(self._groups, cases, most=MAX_GROUPS)
            self._predictions = models
            lines = [findings.describe_source(models), *first.origin.notes, *findings.wrong_column_warnings(models)]
            self.status.value = note(f"{self._name} is open.", lines=list(dict.fromkeys(lines)), alert=True)
            is_multiclass = isinstance(first, MulticlassConfusion)
            self.fp_cost.layout.display = self.fn_cost.layout.display = "none" if is_multiclass else None
            if isinstance(first, Scores):
                self.model.options = list(models)
                self.model.value = shown if shown in models else next(iter(models))
            else:
                matrix = render_results("workbench/matrix.html", counts=first, is_multiclass=is_multiclass)
                self._replace_children(self._view, widgets.HTML(matrix))
                self._show_groups(first)

    def _clear_results(self) -> None:
        """The threshold outlives the lab, if the learner has moved it."""
        if self.lab and self.lab.values != self.lab.scene.start:
            self._threshold = self.lab.values["threshold"]
        self.lab, self.saved.value, self.by_group.value = None, "", ""
        self._replace_children(self._view)

    def _show_model(self, _change: object) -> None:
        if isinstance(scores := self._predictions.get(self.model.value), Scores):
            with self._problems_shown_in(self.status):
                self._clear_results()
                slider = threshold_slider(scores)
                fits_slider = self._threshold is not None and slider.low <= self._threshold <= slider.high
                self.lab = labs.threshold(scores, start=self._threshold if fits_slider else None)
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

    def _save(self) -> None:
        self.saved.value = note("Saving…", "The intervals take a few seconds.")
        with self._problems_shown_in(self.saved):
            report = self.report
            path = self._written.get(report.html)
            if not (path and path.is_file() and path.read_text(encoding="utf-8", errors="replace") == report.html):
                path = report.save()
                self._written = {report.html: path}
            link = render("workbench/download.html", name=path.name, contents=b64encode(report.html.encode()).decode())
            lead = f"Saved as {path.name}, beside this notebook."
            self.saved.value = note(lead, tone="right", lines=[link, *report.warnings], alert=True)

    @contextmanager
    def _problems_shown_in(
        self, status: Any, lead: str = "That did not work.", only: type[Exception] = Exception
    ) -> Iterator[None]:
        """JupyterLab would hide an exception in a callback."""
        try:
            yield
        except OptionNeededError as error:
            self.opener.options_button.value |= error.option in self.opener.fields
            problem = f"{error.problem} {ADVICE.get(error.option, '')}"
            status.value = note(lead, tone="wrong", lines=[problem], alert=True)
        except only as error:
            status.value = note(lead, tone="wrong", lines=str(error).splitlines(), alert=True)

    def _repr_mimebundle_(self, **_: object) -> Any:
        saved = self.lab._live.saved(self.lab.summary) if self.lab else unanswered("Workbench.", "Choose a file.")
        return bundle(self.widget, saved | {"text/plain": f"A workbench on {self._name or 'no file'}."})
