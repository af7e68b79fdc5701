"""Runs a notebook's cell in this process, for the website's build and for the tests."""

import ast
import warnings
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from typing import Any
from unittest.mock import patch

from IPython.core.formatters import DisplayFormatter
from IPython.core.inputtransformer2 import TransformerManager


@dataclass
class CellResult:
    stdout: str
    stderr: str
    displayed: list[object]
    """What the cell passed to IPython's `display`."""
    value: Any
    """The value of the cell's last line, or None if that line is not an expression."""

    def outputs(self) -> list[dict[str, Any]]:
        """Each printed stream and each displayed object, in the form that a notebook saves."""
        streams = [{name: text} for name, text in [("stdout", self.stdout), ("stderr", self.stderr)] if text]
        shown = [each for each in [*self.displayed, self.value] if each is not None]
        return streams + [DisplayFormatter().format(each)[0] for each in shown]


def run_cell(source: str, variables: dict[str, Any]) -> CellResult:
    """Run `source` among `variables`. An exception is not caught, and a warning that Jupyter would show is raised."""
    code = ast.parse(TransformerManager().transform_cell(source))
    last_line: ast.expr = ast.Constant(None)
    if code.body and isinstance(statement := code.body[-1], ast.Expr):
        code.body, last_line = code.body[:-1], statement.value
    displayed: list[object] = []
    with (
        redirect_stdout(StringIO()) as stdout,
        redirect_stderr(StringIO()) as stderr,
        patch("IPython.display.display", displayed.append),
        warnings.catch_warnings(action="error"),
    ):
        for category in (DeprecationWarning, PendingDeprecationWarning, ResourceWarning):
            warnings.filterwarnings("ignore", category=category, module="(?!__main__)")
        exec(compile(code, "<cell>", "exec"), variables)
        value = eval(compile(ast.fix_missing_locations(ast.Expression(last_line)), "<cell>", "eval"), variables)
    return CellResult(stdout.getvalue(), stderr.getvalue(), displayed, value)
