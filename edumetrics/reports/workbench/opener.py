"""The workbench's fields for getting a file, and for saying how to read it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets as widgets

from edumetrics._notebook.widgets import LABEL, UploadGuard, button
from edumetrics.io import files
from edumetrics.io.tables import Table
from edumetrics.reports.workbench.fields import FIELD, menu
from edumetrics.reports.workbench.questions import Questions

UPLOAD_MB = 10  # Jupyter's websocket closes, with no message, on anything over 10 MiB
DETECT = ("Detect automatically", "")
SEPARATORS = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Bar": "|", "Space": " "}


class Opener:
    """Calls `on_open` for each new file, and `on_option` with the name of each option that the learner changes."""

    def __init__(
        self, questions: Questions, on_open: Callable[[], None], on_option: Callable[[str], None], **options: str | None
    ) -> None:
        self._on_open, self._on_option, self._is_resetting = on_open, on_option, False
        self.first_options = options
        """The options for the next file. All later files start with none."""
        self.file_name = ""
        self._contents: Callable[[], bytes] = bytes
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
        boxes = [questions.under(field, name) for name, field in self.fields.items()]
        for (name, field), box in zip(self.fields.items(), boxes, strict=True):
            box.layout.flex = "1 1 260px"
            field.observe(partial(self._option_changed, name), names="value")
        self.upload.observe(self._uploaded, names="value")
        self.open.on_click(lambda _: self.open_path(self.path.value.strip().strip('"')))
        self.panel = widgets.Box(boxes, layout={"flex_flow": "row wrap", "display": "none"})
        self.options_button = widgets.ToggleButton(description="Options", layout={"width": "auto", "flex": "none"})
        self.options_button.observe(
            lambda change: setattr(self.panel.layout, "display", None if change.new else "none"), "value"
        )
        typed = widgets.Box(
            [self.path, self.open, self.options_button], layout={"flex": "1 1 400px", "flex_flow": "row wrap"}
        )
        row = widgets.Box([self.upload, typed.add_class("edumetrics-entry")], layout={"flex_flow": "row wrap"})
        guard = UploadGuard(upload_id=self.upload.model_id, most_bytes=UPLOAD_MB * 2**20 - 2**16)
        guard.on_msg(self._received_from_guard)
        self.widget = widgets.VBox([row, guard, self.panel]).add_class("edumetrics-opener")

    def option(self, name: str) -> Any:
        return None if self.fields[name].value == "" else self.fields[name].value

    def open_path(self, path: str) -> None:
        self.open_file(path, partial(files.read_bytes, path))

    def open_file(self, name: str, contents: Callable[[], bytes]) -> None:
        self.set_file(name, contents, self.first_options)
        self.first_options = {}
        self._on_open()

    def set_file(self, name: str, contents: Callable[[], bytes], options: Mapping[str, str | None]) -> None:
        """An option that suited the last file could make this one's numbers wrong, so every field is set again."""
        self.file_name, self._contents, self._is_resetting = name, contents, True
        for option, field in self.fields.items():
            field.value = options.get(option) or ""
        self._is_resetting = False

    def read(self) -> Table:
        options = {name: self.option(name) for name in ("sheet", "separator", "encoding", "header")}
        return files.read_table(self._contents(), self.file_name, **options)

    def _option_changed(self, name: str, _change: object) -> None:
        if not self._is_resetting:
            self._on_option(name)

    def _uploaded(self, change: Any) -> None:
        by_name = isinstance(change.new, dict)  # as in ipywidgets 7
        for name, file in change.new.items() if by_name else [(each["name"], each) for each in change.new]:
            self.open_file(name, partial(bytes, file["content"]))
            self.upload.set_trait("value", {} if by_name else ())  # so that a corrected file can be sent again

    def _received_from_guard(self, _guard: object, file: dict[str, Any], buffers: list[memoryview]) -> None:
        self.open_file(file["name"], partial(bytes, buffers[0]) if buffers else partial(refuse_upload, **file))


def refuse_upload(name: str, size: int) -> bytes:
    raise ValueError(
        f"{name} is too large to upload: it holds {size / 1e6:.1f} MB. "
        "Drag it into the list of files in JupyterLab or Colab instead, and type its name as the path."
    )
