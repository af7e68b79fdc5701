"""An exercise as a form: a box for an answer that can be typed, and an editor for one that takes Python."""

import ast
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from edumetrics.practice.content import find
from edumetrics.practice.exercises import Exercise, NameExercise, NumberExercise
from tools.site.markup import render

CHECK = re.compile(r'\n*practice\.check\("([^"]+)", (\w+)\)')
IMPORTS = """import numpy as np
from edumetrics import Confusion, MulticlassConfusion, Scores, datasets
from edumetrics import bootstrap, compare_auc, compare_groups, corrected_rate"""


class Setting(NamedTuple):
    """An exercise in its place in a chapter."""

    name: str
    variable: str
    starter: str
    earlier: list[ast.stmt]
    """The chapter's statements that it depends on."""

    @property
    def needs_notebook(self) -> bool:
        return any(isinstance(each, ast.Import | ast.ImportFrom) for each in self.earlier)


def setting_of(cells: Sequence[Any], index: int) -> Setting:
    name, variable = CHECK.findall(cells[index].source)[0]
    solution = ast.parse(solution_of(cells, index))
    made_by_it = {node.arg for node in ast.walk(solution) if isinstance(node, ast.arg)} | names_written(solution)
    before = [cell.source for cell in cells[:index] if cell.cell_type == "code" and not is_setup_or_exercise(cell)]
    earlier = statements_defining(names_read(solution) - made_by_it, ast.parse("\n".join(before)).body)
    return Setting(name, variable, CHECK.sub("", cells[index].source), earlier)


def is_setup_or_exercise(cell: Any) -> bool:
    return bool({"setup", "exercise"} & set(cell.metadata.get("tags", [])))


def solution_of(cells: Sequence[Any], index: int) -> str:
    return CHECK.sub("", re.findall(r"```python\n(.*?)```", cells[index + 1].source, re.DOTALL)[-1])


def statements_defining(names: set[str], statements: list[ast.stmt]) -> list[ast.stmt]:
    """The statements that give these names their values, apart from the imports that every exercise has."""
    given, kept = names_written(ast.parse(IMPORTS)), list[ast.stmt]()
    for statement in reversed(statements):
        if names_written(statement) & (names - given):
            kept.insert(0, statement)
            if isinstance(statement, ast.Assign):
                names = names - {target.id for target in statement.targets if isinstance(target, ast.Name)}
            names = names | names_read(statement)
    return kept


def names_read(code: ast.AST) -> set[str]:
    used = {node.id for node in ast.walk(code) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    return used - comprehension_variables(code)


def names_written(code: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(code):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                names.add(name)
            case ast.FunctionDef(name=name):
                names.add(name)
            case ast.alias():
                names.add(node.asname or node.name)
    return names - comprehension_variables(code)


def comprehension_variables(code: ast.AST) -> set[str]:
    loops = [node for node in ast.walk(code) if isinstance(node, ast.comprehension)]
    return {name for loop in loops for name in names_written(loop.target)}


def exercise_card(setting: Setting) -> str:
    earlier = "\n".join([IMPORTS, *map(ast.unparse, setting.earlier)])
    return render(
        "exercise.html",
        setting=setting,
        rules=rules(find(setting.name, Exercise)),
        job={"name": setting.name, "variable": setting.variable, "earlier": earlier},
        ready=["np", *sorted({name for statement in setting.earlier for name in names_written(statement)})],
    )


def rules(exercise: Exercise) -> dict[str, Any] | None:
    """The answers that Python knows, for answers.js to compare with. None if the answer is a function."""
    if isinstance(exercise, NumberExercise):
        ranges = [known._asdict() for known in exercise.known_answers()]
        return {
            "ranges": ranges,
            "isCount": exercise.places == 0,
            "digits": exercise.digits_shown,
            "hint": exercise.hint,
        }
    if isinstance(exercise, NameExercise):
        names = [{"name": exercise.right, "mistake": None, "advice": exercise.lesson}]
        names += [{"name": gives, "mistake": mistake, "advice": advice} for mistake, gives, advice in exercise.mistakes]
        return {"names": names, "hint": exercise.hint}
    return None
