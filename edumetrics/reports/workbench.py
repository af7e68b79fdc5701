"""Open a file, pick its columns, move the threshold, and save a report."""

import warnings
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from edumetrics import datasets, labs, plots
from edumetrics._render.notes import NEUTRAL, RIGHT, WRONG, announced, note
from edumetrics._ui.cards import unanswered
from edumetrics._ui.parts import LABEL, WIDTH, bundle, button, discard
from edumetrics.io import files
from edumetrics.io.tables import Table, read_table
from edumetrics.metrics import Confusion, Scores
from edumetrics.reports.markup import figure
from edumetrics.reports.picker import FIELD, Picker
from edumetrics.reports.report import Report

UPLOAD_MB = 10  # Jupyter's websocket closes, with no message, on anything over 10 MiB


class Workbench:
    """Starts on the file at `path`, or on the bundled example. The other arguments are as for `read_scores`."""

    def __init__(
        self,
        path: str | Path | None = None,
        *,
        sheet: str | None = None,
        separator: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> None:
        self._read = partial(read_table, sheet=sheet, separator=separator, encoding=encoding)
        self._decimal = decimal
        self.lab: labs.Lab | None = None
        self.picker: Picker | None = None
        self._name, self._notes = "", list[str]()
        self._predictions: dict[str, Scores] | Confusion | None = None
        self.upload = widgets.FileUpload(description="Upload", accept=".csv,.tsv,.txt,.xlsx", layout={"flex": "none"})
        self.path = widgets.Text(
            description=f"up to {UPLOAD_MB} MB, or give a path:",
            continuous_update=False,
            style=LABEL,
            layout={"flex": "1 1 320px"},
        )
        self.model = widgets.Dropdown(description="Model in the lab", **FIELD | {"layout": {"width": "50%"}})
        self.fp_cost, self.fn_cost = (
            widgets.FloatText(1, description=f"Cost of {mistake}", style=LABEL, layout={"width": "230px"})
            for mistake in ("a false alarm", "a miss")
        )
        self.save, opener = button("Save report"), button("Open")
        self.status, self.saved = widgets.HTML(), widgets.HTML()
        self._menus, self._view = widgets.VBox(), widgets.VBox()
        self.upload.observe(self._uploaded, names="value")
        self.model.observe(self._show_model, names="value")
        opener.on_click(lambda _: self._open_path())
        self.save.on_click(lambda _: self._save())
        opening, saving = (
            widgets.Box(row, layout={"flex_flow": "row wrap"})
            for row in ([self.upload, self.path, opener], [self.fp_cost, self.fn_cost, self.save])
        )
        parts = [opening, self._menus, self.status, self._view, saving, self.saved]
        self.widget = widgets.VBox(parts, layout=WIDTH).add_class("edumetrics-workbench")
        if path is None:
            picker = self._load(read_table(files.contents(datasets.example_file())), "example.csv")
            picker.scores.value, picker.positive.value = ("logistic", "naive_bayes"), "spam"
        else:
            self._load(self._read(files.contents(path)), Path(path).name)

    @property
    def report(self) -> Report:
        """The report on what is chosen now."""
        if not (self.picker and (predictions := self._predictions)):
            raise ValueError("There is nothing to report on yet. Open a file, and choose its columns.")
        if isinstance(predictions, dict):
            predictions = {self.model.value: predictions[self.model.value]} | predictions
        threshold = self.lab.values["threshold"] if self.lab else 0.5
        costs = {"fp_cost": self.fp_cost.value, "fn_cost": self.fn_cost.value}
        title = f"Report on {self._name}, against its column “{self.picker.actual.value}”"
        return Report(predictions, threshold, **costs, title=title, notes=self._notes)

    def _uploaded(self, change: Any) -> None:
        by_name = isinstance(change.new, dict)  # as in ipywidgets 7
        for name, file in change.new.items() if by_name else [(each["name"], each) for each in change.new]:
            with self._opening():
                self._load(self._read(bytes(file["content"])), name)
            self.upload.set_trait("value", {} if by_name else ())  # so that a mended file can be sent again

    def _open_path(self) -> None:
        with self._opening():
            path = self.path.value.strip().strip('"')
            self._load(self._read(files.contents(path)), Path(path).name)

    @contextmanager
    def _opening(self) -> Iterator[None]:
        self.status.value = note("Reading…", "A large file can take a minute.")
        with problems_shown_in(self.status, f"Could not open that, so {self._name} is still open."):
            yield

    def _load(self, table: Table, name: str) -> Picker:
        self._name, self.picker = name, Picker(table, self._choose)
        self._fill(self._menus, self.picker.widget)
        self._choose()
        return self.picker

    def _fill(self, box: Any, *parts: Any) -> None:
        replaced, box.children = box.children, parts
        for part in set(replaced) - {self.model}:
            discard(part)

    def _choose(self) -> None:
        self._predictions, self.lab, self.saved.value = None, None, ""
        self._fill(self._view)
        self.model.options = []
        with problems_shown_in(self.status):
            with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
                self._predictions = chosen = self.picker.predictions(self._decimal) if self.picker else None
            self._notes = list(dict.fromkeys(str(each.message) for each in caught))
            to_do = [] if chosen else ["Choose the actual class, the positive class and the predictions."]
            self.status.value = announced(lines(f"{self._name} is open.", [*to_do, *self._notes], NEUTRAL))
            if isinstance(chosen, Confusion):
                self._fill(
                    self._view, widgets.HTML(f'<div class="mathjax_ignore">{figure(plots.matrix(chosen))}</div>')
                )
            elif chosen:
                self.model.options, self.model.index = list(chosen), 0

    def _show_model(self, _change: object) -> None:
        if isinstance(self._predictions, dict) and self.model.value is not None:
            with problems_shown_in(self.status):
                self.lab = labs.threshold(self._predictions[self.model.value])
                self._fill(self._view, self.model, self.lab.widget)

    def _save(self) -> None:
        self.saved.value = note("Saving…", "The intervals take a few seconds.")
        with problems_shown_in(self.saved):
            report = self.report
            path, page = report.save(), b64encode(report.html.encode()).decode()
            link = f'<a download="{escape(path.name)}" href="data:text/html;base64,{page}"><u>Download it</u></a>'
            lead = f"Saved as {path.name}, beside this notebook."
            self.saved.value = announced(lines(lead, report.warnings, RIGHT, link))

    def _repr_mimebundle_(self, **_: object) -> Any:
        saved = self.lab._live.saved(self.lab.summary) if self.lab else unanswered("Workbench.", "Choose a file.")
        return bundle(self.widget, saved | {"text/plain": f"A workbench on {self._name}."})


def lines(lead: str, sentences: Sequence[str], colour: str, after: str = "") -> str:
    """Unlike the course's own text, these may hold a learner's backticks, which are not code."""
    return note(lead, "", colour, extra=after + "".join(f"<br>{escape(each)}" for each in sentences))


@contextmanager
def problems_shown_in(status: Any, lead: str = "That did not work.") -> Iterator[None]:
    """JupyterLab would hide an exception in a callback."""
    try:
        yield
    except Exception as error:
        text = str(error).replace("with drop_missing=True", "by ticking the box")
        status.value = announced(lines(lead, [text], WRONG))
