"""What a submitted file holds, read without running it."""

import ast
import re
import warnings
from pathlib import Path
from typing import NamedTuple

import nbformat

from edumetrics.homework import plain_id

LITERAL = r"""(?m)^{} *= *("[^\n]*?"|'[^\n]*?'|[0-9]+) *(?:#.*)?$"""
RECOMMENDATION = re.compile(r"(?s)Double-click the next cell to write in it\.(.*?)<!-- END QUESTION")
PROMPT = "_Type your answer here, replacing this text._"


class Submission(NamedTuple):
    file: str
    student_id: str = ""
    name: str = ""
    code: tuple[str, ...] = ()
    problem: str = ""
    """Why it cannot be marked."""
    recommendation: str = ""


def submissions_in(folder: Path, part: int) -> list[Submission]:
    """Every file at any depth, apart from hidden ones such as Jupyter's checkpoints."""
    files = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    return [read(folder, file, part) for file in files if not any(each.startswith(".") for each in file.parts)]


def read(folder: Path, file: Path, part: int) -> Submission:
    try:
        with warnings.catch_warnings(action="ignore"):  # about faults in its format that do not matter here
            cells = nbformat.reads((folder / file).read_text(encoding="utf-8-sig"), as_version=4).cells
        code = tuple(cell.source for cell in cells if cell.cell_type == "code")
        source, text = "\n".join(code), "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    except OSError as error:
        return Submission(file.as_posix(), problem=f"It could not be read: {error.strerror}.")
    except Exception:  # nbformat raises many kinds
        return Submission(file.as_posix(), problem="It is not a notebook, or is a damaged one.")
    ids, names = typed_values("student_id", source), typed_values("student_name", source)
    problem, recommendation = "", "".join(RECOMMENDATION.findall(text)).replace(PROMPT, "")
    if not re.search(rf"Homework\(\s*{part}\s*,", source):
        problem = f"It is not assignment {part}."
    elif len(set(map(plain_id, ids))) != 1:
        problem = (
            f"It gives more than one student_id: {', '.join(ids)}." if ids else "Its student_id is missing or unquoted."
        )
    return Submission(
        file.as_posix(), ids[0] if ids else "", names[0] if names else "", code, problem, recommendation.strip()
    )


def typed_values(variable: str, source: str) -> list[str]:
    """Each value that is typed in for this variable."""
    values = []
    for text in re.findall(LITERAL.format(variable), source):
        try:
            values.append(str(ast.literal_eval(text)).strip())
        except (SyntaxError, ValueError):  # such as 007 without quotes, which could not have run
            continue
    return [value for value in values if value and "\0" not in value]
