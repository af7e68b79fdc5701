"""Reads a learner's code, without running it, to see what it needs from the course."""

import ast
import re
import warnings
from dataclasses import dataclass, field

from edumetrics.copies.notebook import Cell

RENAMED_LABS = {
    "bend": "miscalibration",
    "fold": "one_vs_rest",
    "shrink": "class_averages",
    "upsets": "model_comparison",
}
OLD_LAB_NAME = rf"\b(?P<old>{'|'.join(RENAMED_LABS)})\b"
IMPORT_FROM_LABS = re.compile(r"from +edumetrics\.labs +import *(\([^)]*\)|[^#;\n]*)")
PRACTICE_CALL = re.compile(r"""\b(?:check|mark|guess|goal|quiz)\(\s*(?:name *= *)?["'](\d\d-[a-z][\w-]*)["']""")


def practice_items(cell: Cell) -> set[str]:
    """The names of the course's practice items that the cell uses, such as "04-calls"."""
    code = re.sub(r"(?m)^ *#.*", "", cell["source"]) if cell["cell_type"] == "code" else ""
    return set(PRACTICE_CALL.findall(code))


def with_new_lab_names(cells: list[Cell]) -> list[Cell]:
    aliases = [alias for cell in cells for alias in re.findall(r"\blabs +as +(\w+)", cell["source"])]
    attribute = re.compile(rf"\b(?P<module>{'|'.join(['labs', *aliases])})\.{OLD_LAB_NAME}")

    def rename_import(found: re.Match[str]) -> str:
        """The learner's code goes on using the name that it imported."""
        return RENAMED_LABS[found["old"]] + (found["alias"] or f" as {found['old']}")

    def rename(source: str) -> str:
        source = attribute.sub(lambda found: f"{found['module']}.{RENAMED_LABS[found['old']]}", source)
        imported_name = re.compile(rf"(?<!as ){OLD_LAB_NAME}(?P<alias> +as +\w+)?")
        return IMPORT_FROM_LABS.sub(lambda statement: imported_name.sub(rename_import, statement[0]), source)

    return [cell | {"source": rename(cell["source"])} if cell["cell_type"] == "code" else cell for cell in cells]


@dataclass
class Variables:
    defined: set[str] = field(default_factory=set)
    needed: set[str] = field(default_factory=set)
    """Those that must come from an earlier cell."""
    blank: set[str] = field(default_factory=set)
    """Those whose definition still has an exercise's `...` in it."""
    has_syntax_error: bool = False


def variables_of(cell: Cell) -> Variables:
    from IPython.core.inputtransformer2 import TransformerManager  # slow to import, and only an update needs it

    variables = Variables()
    if cell["cell_type"] != "code":
        return variables
    try:
        with warnings.catch_warnings(action="ignore"):
            code = ast.parse(TransformerManager().transform_cell(cell["source"]))
    except (SyntaxError, ValueError, RecursionError):
        return Variables(has_syntax_error=True)
    for statement in code.body:
        nodes = list(ast.walk(statement))
        used = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
        bound = names_bound_in(statement)
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            variables.needed |= used - names_bound_in(code)  # its body runs later, after the rest of the cell
            bound = {statement.name}
        elif isinstance(statement, ast.Assign):
            variables.needed |= used - names_bound_in(statement.value) - variables.defined
        elif isinstance(statement, ast.AugAssign):
            variables.needed |= ((used | bound) - names_bound_in(statement.value)) - variables.defined
        else:
            variables.needed |= used - bound - variables.defined
        variables.defined |= bound
        if any(isinstance(node, ast.Constant) and node.value is ... for node in nodes):
            variables.blank |= bound
    return variables


def names_bound_in(code: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(code):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.ExceptHandler(name=str(name)):
                names.add(name)
            case ast.alias():
                names.add(node.asname or node.name.partition(".")[0])
    return names
