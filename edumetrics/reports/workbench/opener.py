"""The workbench's fields for getting a file, and for saying how to read it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from edumetrics._notebook.widgets import LABEL, UploadGuard, button
from edumetrics.io import files
from edumetrics.reports.workbench.picker import FIELD, menu

UPLOAD_MB = 10  # Jupyter's websocket closes, with no message, on anything over 10 MiB
DETECT = ("Detect automatically", "")
SEPARATORS = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Bar": "|", "Space": " "}


class Opener:
    """Calls `on_open` with a file's name and a function that gets its contents, again whenever an option changes."""

    def __init__(self, on_open: Callable[[str, Callable[[], bytes]], None], **options: str | None) -> None:
        self._on_open = on_open
        self.last_file: tuple[str, Callable[[], bytes]] | None = None
        self.upload = widgets.FileUpload(description="Upload", layout={"flex": "none"})
        self.path = widgets.Text(
            description=f"up to {UPLOAD_MB} MB, or a path:",
            continuous_update=False,
            style=LABEL,
            layout={"flex": "1 1 300px", "width": "auto", "min_width": "0"},
        )
        self.open = button("Open")
        separators = dict(SEPARATORS)
        if options["separator"] and options["separator"] not in separators.values():
            separators[repr(options["separator"])] = options["separator"]
        self.fields = {
            "separator": menu("Separator", DETECT, separators),
            "decimal": menu("Decimal mark", DETECT, {"Point: 0.5": ".", "Comma: 0,5": ","}),
            "header": menu("First row", DETECT, {"Column names": True, "Data": False}),
            "sheet": widgets.Text(description="Sheet", continuous_update=False, **FIELD),
            "encoding": widgets.Text(
                description="Encoding", placeholder="such as cp1250", continuous_update=False, **FIELD
            ),
        }
        for name, field in self.fields.items():
            field.value, field.layout.flex = options.get(name) or "", "1 1 260px"
            field.observe(lambda _: self.last_file and self.open_file(*self.last_file), names="value")
        self.upload.observe(self._uploaded, names="value")
        self.open.on_click(lambda _: self.open_path(self.path.value.strip().strip('"')))
        self.panel = widgets.Box(list(self.fields.values()), layout={"flex_flow": "row wrap", "display": "none"})
        self.options_button = widgets.ToggleButton(description="Options", layout={"width": "auto", "flex": "none"})
        self.options_button.observe(
            lambda change: setattr(self.panel.layout, "display", None if change.new else "none"), "value"
        )
        typed = widgets.Box(
            [self.path, self.open, self.options_button], layout={"flex": "1 1 400px", "flex_flow": "row wrap"}
        )
        row = widgets.Box([self.upload, typed.add_class("edumetrics-entry")], layout={"flex_flow": "row wrap"})
        guard = UploadGuard(upload_id=self.upload.model_id, most_bytes=UPLOAD_MB * 2**20 - 2**16)
        self.widget = widgets.VBox([row, guard, self.panel]).add_class("edumetrics-opener")

    def option(self, name: str) -> Any:
        return None if self.fields[name].value == "" else self.fields[name].value

    def open_path(self, path: str) -> None:
        self.open_file(path, partial(files.read_bytes, path))

    def open_file(self, name: str, contents: Callable[[], bytes]) -> None:
        self.last_file = name, contents
        self._on_open(name, contents)

    def _uploaded(self, change: Any) -> None:
        by_name = isinstance(change.new, dict)  # as in ipywidgets 7
        for name, file in change.new.items() if by_name else [(each["name"], each) for each in change.new]:
            self.open_file(name, partial(bytes, file["content"]))
            self.upload.set_trait("value", {} if by_name else ())  # so that a corrected file can be sent again
