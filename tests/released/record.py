"""Records what a release promises. Run this file with the release's own Python, in a checkout of the release:

    python PATH/TO/tests/released/record.py NAME

It writes NAME.json and NAME-chapters.json.xz beside itself.
"""

import inspect
import json
import lzma
import re
import sys
from importlib import import_module
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
MODULES = ["", ".datasets", ".labs", ".metrics", ".plots", ".practice", ".reports"]


def parameters(function):
    """Each parameter as [name, kind, default]."""

    def written(default):
        return None if default is inspect.Parameter.empty else re.sub(" at 0x[0-9a-f]+", "", repr(default))

    found = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, written(each.default)] for each in found]


def documented_names(docs):
    """Each public name that the docs or the chapters mention, with its parameters if users call it."""
    found = {}
    for module in (import_module(f"edumetrics{suffix}") for suffix in MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}:{name}"
            if re.search(rf"\b{name}\b", docs):
                is_called = not inspect.isclass(value) or re.search(rf"\b{name}\(", docs)
                found[path] = parameters(value) if is_called else None
            for member in dir(value) if inspect.isclass(value) else []:
                if not member.startswith("_") and re.search(rf"[.`]{member}\b", docs):
                    part = getattr(value, member)
                    found[f"{path}.{member}"] = parameters(part) if inspect.isroutine(part) and callable(part) else None
    return found


def controls(lab):
    """Each control's starting value, and the values that it takes."""
    found = {}
    for name, control in lab.controls.items():
        found[name] = {"start": lab.values[name]}
        if hasattr(control, "options"):
            found[name]["options"] = [value for _, value in control.options]
        else:
            found[name] |= {"min": control.min, "max": control.max, "step": control.step}
    return found


def results(function, cases):
    arguments = [[np.array(each) if isinstance(each, list) else each for each in case] for case in cases]
    return [np.asarray(function(*case), dtype=float).ravel().tolist() for case in arguments]


def right_answer(item):
    """The kind of a practice item and its right answer, without any of its wording."""
    kind = type(item).__name__
    if kind == "Guess":
        return [kind, [int(item.truth), int(item.out_of)]]
    if kind == "Goal":
        return [kind, item.solution]
    if kind == "Question":
        return [kind, next(letter for letter, option in item.lettered.items() if option.right)]
    if kind == "FunctionExercise":
        cases = [*item.cases, *item.edge_cases]
        return [kind, {"cases": cases, "results": results(item.right, cases)}]
    return [kind, item.right if kind == "NameExercise" else float(item.right)]


def without_pictures(path):
    """A chapter with only its printed outputs, and without the metadata that ties its prose to its code."""
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        cell["metadata"] = {key: value for key, value in cell["metadata"].items() if key not in ("figures", "claims")}
        if "outputs" in cell:
            cell["outputs"] = [output for output in cell["outputs"] if output["output_type"] == "stream"]
    return notebook


def make_targets(root):
    return re.search(r"(?m)^\.PHONY: (.*)", (root / "Makefile").read_text())[1].split()


def one_entry_a_line(release):
    parts = []
    for part, entries in release.items():
        if isinstance(entries, dict):
            lines = [f' "{key}": {json.dumps(value, default=np.ndarray.tolist)}' for key, value in entries.items()]
            parts.append(f'"{part}": {{\n' + ",\n".join(lines) + "\n}")
        else:
            parts.append(f'"{part}": {json.dumps(entries)}')
    return "{" + ",\n".join(parts) + "}\n"


def main(name):
    from edumetrics import cli, labs
    from edumetrics.practice.content import CHAPTERS, items_of

    root = Path(cli.__file__).parent.parent
    chapters = {path.name: without_pictures(path) for path in cli.chapters()}
    pages = [root / "README.md", *(page for page in root.glob("docs/*.md") if page.name != "maintaining.md")]
    texts = [page.read_text(encoding="utf-8") for page in pages]
    docs = "\n".join(texts + [cell["source"] for chapter in chapters.values() for cell in chapter["cells"]])
    lab_names = [lab for lab in labs.__all__ if lab not in ("custom", "Lab")]
    release = {
        "names": documented_names(docs),
        "labs": {lab: controls(getattr(labs, lab)()) for lab in lab_names},
        "practice": {key: right_answer(item) for chapter in CHAPTERS for key, item in items_of(chapter).items()},
        "flags": re.findall(r'add_argument\(\s*"(--[\w-]+)', Path(cli.__file__).read_text()),
        "make": [target for target in make_targets(root) if f"make {target}" in docs],
    }
    (HERE / f"{name}.json").write_text(one_entry_a_line(release))
    (HERE / f"{name}-chapters.json.xz").write_bytes(lzma.compress(json.dumps(chapters).encode()))


if __name__ == "__main__":
    main(sys.argv[1])
