"""Runs a chapter in this process, and gives each cell's outputs in the form that a notebook saves them."""

import ast
import re
import warnings
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from IPython.core.formatters import DisplayFormatter
from IPython.core.inputtransformer2 import TransformerManager

from edumetrics._ui.saving import WIDGET
from tests.notebooks.prose import after

UNSTEADY = re.findall(r"regex: (.*)\nreplace: (.*)", Path(__file__).with_name("timings.cfg").read_text())


def run_cell(source, variables):
    """What the cell printed, under "stdout" and "stderr", and a bundle for each thing shown. A warning is an error."""
    code, shown = ast.parse(TransformerManager().transform_cell(source)), []
    last = code.body.pop().value if isinstance(code.body[-1], ast.Expr) else ast.parse("None", mode="eval").body
    with (
        redirect_stdout(StringIO()) as out,
        redirect_stderr(StringIO()) as err,
        patch("IPython.display.display", shown.append),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("error")
        for hidden in (DeprecationWarning, PendingDeprecationWarning, ResourceWarning):  # as a kernel hides them
            warnings.filterwarnings("ignore", category=hidden, module="(?!__main__)")
        exec(compile(code, "<cell>", "exec"), variables)
        shown.append(eval(compile(ast.Expression(last), "<cell>", "eval"), variables))
        bundles = [DisplayFormatter().format(each)[0] for each in shown if each is not None]
    return [{name: text.getvalue()} for name, text in [("stdout", out), ("stderr", err)] if text.getvalue()] + bundles


def saved(cell):
    return [output.get("data") or {output.name: output.text} for output in cell.outputs]


def steady(outputs):
    """The outputs without what differs from run to run: timings, pixels and the names of widgets."""

    def text(kind, value):
        for pattern, replacement in UNSTEADY:
            value = "" if kind == "image/png" else re.sub(pattern, replacement, value)
        return value

    return [{kind: text(kind, value) for kind, value in output.items() if kind != WIDGET} for output in outputs]


class Run:
    def __init__(self, notebook):
        self.notebook, self.cells = notebook, [cell for cell in notebook.cells if cell.cell_type == "code"]
        self.variables, self.before, self.outputs = {"__name__": "__main__"}, {}, {}
        for cell in self.cells:
            self.before[cell.id] = dict(self.variables)
            self.outputs[cell.id] = run_cell(cell.source, self.variables)
        self.variables["after"] = after

    def replacing(self, cell, source):
        """Run `source` in place of a cell, then the cells below it, and give the outputs of each."""
        final = dict(self.variables)
        self.variables.clear()  # the chapter's functions look their names up in this very dictionary
        self.variables.update(self.before[cell.id])
        try:
            below = [later.source for later in self.cells[self.cells.index(cell) + 1 :]]
            return [run_cell(code, self.variables) for code in [source, *below]]
        finally:
            self.variables.clear()
            self.variables.update(final)
