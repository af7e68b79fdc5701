"""What was written against a release still works. The records here are written by record.py, and never edited."""

import pkgutil
import re
import subprocess
import sys
from functools import reduce
from importlib import import_module

import numpy as np
import pytest

import edumetrics
from edumetrics import cli, labs, practice
from edumetrics.practice.content import find
from edumetrics.practice.exercises import PERCENTAGE
from tests.released import record
from tests.released.releases import RELEASES, released_chapters
from tests.sweeps import size
from tools.cells import run_cell
from tools.notebooks import NOTEBOOKS, read

# All that has been removed on purpose. `edumetrics --update` takes the labs and the item out of a learner's copies.
REMOVED_LABS = {"bend", "fold", "shrink", "upsets"}
REMOVED_ITEMS = {"08-filter"}
REMOVED_PARAMETERS = {"quickly", "retired", "twin"}  # of practice items. None was in the user docs
# Defaults that now give the field's terms. Only the words in a picture or a message differ.
NEW_DEFAULTS = {
    ("matrix", "nicknames"): False,
    ("pr", "title"): "Precision-recall curve",
    ("reliability", "title"): "Calibration curve",
    **{(f"{kind}Exercise", "times_100"): PERCENTAGE for kind in ("Function", "Name", "Number")},
}
# This is still 0.5 for probabilities. The changelog gives the step for scores on another scale.
NEW_DEFAULTS["Report", "threshold"] = None
# The changelog's steps for getting the released figures from an interval, and the warnings that are no longer given.
UPGRADE_STEPS = {
    ".auc_interval()": '.auc_interval(method="delong")',
    '.interval("recall")': '.interval("recall", method="wilson")',
}
REMOVED_WARNINGS = re.compile(r"^(The smaller class has only|The estimated variance is zero).*\n", re.MULTILINE)
LAB_MEMBERS = ["controls", "values", "summary", "figure", "reset", "widget", "drawings", "error"]

every_release = pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)


def distinct_labs():
    """Each lab with its controls. A lab that is the same in several releases is listed once."""
    found = {}
    for release_name, release in RELEASES.items():
        for name, controls in release["labs"].items():
            if name not in REMOVED_LABS:
                found.setdefault(repr((name, controls)), pytest.param(name, controls, id=f"{release_name}-{name}"))
    return list(found.values())


def code_cells(cells):
    return [cell for cell in cells if cell["cell_type"] == "code" and "setup" not in cell["metadata"].get("tags", [])]


def solutions(cells):
    text = "".join(cell["source"] for cell in cells if "solution" in cell["metadata"].get("tags", []))
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


def changed_chapters():
    """The released chapters with code that today's chapters lack. The tests of today's chapters run the others."""

    def all_code(cells):
        return (*(cell["source"] for cell in code_cells(cells)), *solutions(cells))

    seen, changed = {all_code(read(path).cells) for path in cli.chapters()}, []
    for release in reversed(RELEASES):
        for name, chapter in released_chapters(release).items():
            if all_code(chapter["cells"]) not in seen:
                seen.add(all_code(chapter["cells"]))
                changed.append(pytest.param(chapter["cells"], id=f"{release}-{name}"))
    return changed


def accepts(now, then):
    """Whether every call that suited the parameters `then` means the same to the parameters `now`."""
    by_position = [parameter for parameter in then if parameter[1] != "KEYWORD_ONLY"]
    added = [parameter for parameter in now if parameter not in then]
    return (
        now[: len(by_position)] == by_position
        and all(parameter in now for parameter in then)
        and all(default is not None or kind.startswith("VAR") for _, kind, default in added)
    )


@every_release
def test_names_and_arguments(release):
    for path, parameters in release["names"].items():
        module, name = path.split(":")
        if module == "edumetrics.labs" and name in REMOVED_LABS:
            continue
        thing = reduce(getattr, name.split("."), import_module(module))
        if parameters is not None:
            kept = [
                [each, kind, repr(NEW_DEFAULTS[name, each]) if (name, each) in NEW_DEFAULTS else default]
                for each, kind, default in parameters
                if each not in REMOVED_PARAMETERS
            ]
            assert accepts(record.parameters(thing), kept), path
        assert "." in name or name in import_module(module).__all__, path


@pytest.mark.parametrize(
    "changed", [lambda b, a=1: 0, lambda a, b=2: 0, lambda a: 0, lambda a, *, b=1: 0, lambda a, b=1, *, c: 0]
)
def test_a_changed_argument_is_noticed(changed):
    then = record.parameters(lambda a, b=1: 0)
    assert accepts(record.parameters(lambda a, b=1, c=2: 0), then)
    assert not accepts(record.parameters(changed), then)


def test_no_submodule_hides_a_public_name():
    modules = [module.name for module in pkgutil.walk_packages(edumetrics.__path__, "edumetrics.")]
    script = f"""
from importlib import import_module
for name in {[name for name in modules if ".content." not in name]}:
    import_module(name)
for suffix in {record.MODULES}:
    module = import_module("edumetrics" + suffix)
    print(*(name for name in module.__all__ if not callable(getattr(module, name))))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split() == []


@pytest.mark.parametrize(("name", "then"), distinct_labs())
def test_a_labs_controls(name, then):
    lab = getattr(labs, name)()
    assert isinstance(lab, labs.Lab)
    assert [member for member in LAB_MEMBERS if not hasattr(lab, member)] == []
    assert list(lab.values.items()) == [(control, old["start"]) for control, old in then.items()]
    for control, old in then.items():
        values = old.get("options") or [old["min"], round(old["min"] + old["step"], 9), old["max"]]
        assert [value for value in values if value not in lab.scene.controls[control].positions] == []
        for value in size(values[-1:], values):
            lab.controls[control].value = value
            assert (lab.values[control], lab.error) == (value, None)


@every_release
def test_practice_items_keep_their_names_and_right_answers(release):
    for name, (kind, answer) in release["practice"].items():
        if name in REMOVED_ITEMS:
            continue
        item = find(name, getattr(practice, kind))
        if kind == "FunctionExercise":
            for now, then in zip(record.results(item.right, answer["cases"]), answer["results"], strict=True):
                np.testing.assert_allclose(now, then, err_msg=name)
        else:
            assert record.right_answer(item)[1] == (pytest.approx(answer) if kind == "NumberExercise" else answer), name


@every_release
def test_flags_and_make_targets(release, capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    assert set(release["flags"]) <= set(re.findall(r"--[\w-]+", capsys.readouterr().out))
    assert set(release["make"]) <= set(record.make_targets(NOTEBOOKS.parent))


@pytest.mark.parametrize("cells", size(changed_chapters()[:1], changed_chapters()))
def test_a_learners_copy_prints_the_same_and_its_solutions_are_correct(cells, monkeypatch, tmp_path):
    def without_timings(text):
        return re.sub(r"\s+[\d.]+ ms", "", text)

    def is_removed(code):
        return any(text in code for text in [*REMOVED_ITEMS, *(f"labs.{name}(" for name in REMOVED_LABS)])

    monkeypatch.chdir(tmp_path)
    variables = {"__name__": "__main__"}
    for cell in code_cells(cells):
        if not is_removed(cell["source"]):
            printed = "".join("".join(output["text"]) for output in cell["outputs"])
            source = reduce(lambda code, step: code.replace(*step), UPGRADE_STEPS.items(), cell["source"])
            expected = REMOVED_WARNINGS.sub("", printed)
            assert without_timings(run_cell(source, variables).stdout) == without_timings(expected)
    for code in solutions(cells):
        if not is_removed(code):
            assert run_cell(code, dict(variables)).displayed[-1].correct, code
