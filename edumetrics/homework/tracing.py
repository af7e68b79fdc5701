"""Which statements in a notebook give a variable its value. The code is read, and never run."""

import ast
import hashlib
import re
import warnings
from collections.abc import Iterable
from typing import NamedTuple

CHANGING_METHODS = {"add", "append", "extend", "insert", "pop", "remove", "sort", "update"}
MAX_CELL_LENGTH = 100_000


class Statement(NamedTuple):
    text: str
    node: ast.stmt
    reads: set[str]
    changes: set[str]


class Trace(NamedTuple):
    """The code behind one variable. It changes if that code is edited, and not if other code is."""

    hashes: list[str]
    """Of each statement, the last first."""
    undefined: list[str]
    """The names that it uses but does not define, such as `np`."""


def as_python(cell: str) -> str | None:
    """The cell without IPython's commands, such as %pip. None if it still has a syntax error."""
    cell = re.sub(r"(?m)^answer_\d = \.\.\.[ \t]*$", "", cell)  # so that it cannot replace an answer in an earlier cell
    without_timing = re.sub(r"(?m)^([ \t]*)%%?time\b ?", r"\1", cell)
    without_commands = re.sub(r"(?m)^([ \t]*)(?:[%!].*|[\w.]+\?\??$)", r"\1pass", without_timing)
    for code in (cell, without_commands) if len(cell) < MAX_CELL_LENGTH else ():
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(code)
            return code
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return None


def statements_in(cells: Iterable[str]) -> list[Statement]:
    statements = []
    for code in filter(None, map(as_python, cells)):
        lines = code.encode().splitlines(keepends=True)  # ast counts columns in bytes
        with warnings.catch_warnings(action="ignore"):
            nodes = ast.parse(code).body
        for node in nodes:
            own = lines[node.lineno - 1 : node.end_lineno]
            own[-1] = own[-1][: node.end_col_offset]
            text = b"".join(own)[node.col_offset :].decode()
            statements.append(Statement(text, node, *names_in(node)))
    return statements


def names_in(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The notebook's variables that a statement reads, and those that it changes."""
    nodes = list(ast.walk(statement))
    loop_variables = [each for node in nodes if isinstance(node, ast.comprehension) for each in ast.walk(node.target)]
    local = {each.id for each in loop_variables if isinstance(each, ast.Name)}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    reads = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)} - local
    changes = set(filter(None, map(name_changed_by, nodes))) - local
    if isinstance(statement, ast.FunctionDef):
        return reads - changes, {statement.name}
    return reads, changes


def name_changed_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
            return name
        case ast.Attribute(value=ast.Name(id=name), attr=method) if method in CHANGING_METHODS and name != "np":
            return name
    return None


def trace(variable: str, statements: list[Statement]) -> Trace:
    needed, hashes = {variable}, []
    for text, node, reads, changes in reversed(statements):
        if needed & changes:
            hashes.append(hashlib.sha256("".join(text.split()).encode()).hexdigest()[:10])
            replaces_them = isinstance(node, ast.Assign | ast.FunctionDef)
            needed = (needed - changes) | reads if replaces_them else needed | (reads - changes)
    return Trace(list(dict.fromkeys(hashes)), sorted(needed))


def is_unchanged(written: Trace, run: Trace) -> bool:
    """Whether the code in the notebook is the code that was run. A variable may come from a cell that was deleted."""
    lacks_a_step = not set(written.undefined) <= set(run.undefined)
    is_part_of_it = written.hashes[:1] == run.hashes[:1] and set(written.hashes) <= set(run.hashes)
    return written.hashes == run.hashes or (lacks_a_step and is_part_of_it)


def typed_values(variable: str, statements: list[Statement]) -> list[object]:
    """The value that each statement gives a variable, in order. It is `NotImplemented` where code must be run."""
    return [typed_value(variable, each.node) for each in statements if variable in each.changes]


def typed_value(variable: str, node: ast.stmt) -> object:
    if not isinstance(node, ast.Assign):
        return NotImplemented
    pairs = [(target, node.value) for target in node.targets]
    if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
        pairs = list(zip(node.targets[0].elts, node.value.elts, strict=False))
    try:
        return next(ast.literal_eval(value) for target, value in pairs if ast.unparse(target) == variable)
    except (StopIteration, ValueError, TypeError):
        return NotImplemented
