"""What was written against a release still works. Each JSON file here records one, and is never edited."""

import json
import pkgutil
import re
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

import edumetrics
from edumetrics import cli, labs
from tests.released import surface

HERE = Path(__file__).parent
RELEASES = {path.stem: json.loads(path.read_text()) for path in sorted(HERE.glob("*.json"))}
every_release = pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)


def each(part):
    pairs = [(name, key, value) for name, release in RELEASES.items() for key, value in release[part].items()]
    return [pytest.param(key, value, id=f"{name}-{key}") for name, key, value in pairs]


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
        thing = reduce(getattr, name.split("."), import_module(module))
        assert parameters is None or accepts(surface.parameters(thing), parameters), path
        assert "." in name or name in import_module(module).__all__, path


@pytest.mark.parametrize(
    "changed", [lambda b, a=1: 0, lambda a, b=2: 0, lambda a: 0, lambda a, *, b=1: 0, lambda a, b=1, *, c: 0]
)
def test_a_changed_argument_is_noticed(changed):
    then = surface.parameters(lambda a, b=1: 0)
    assert accepts(surface.parameters(lambda a, b=1, c=2: 0), then)
    assert not accepts(surface.parameters(changed), then)


def test_no_submodule_hides_a_public_name():
    modules = [module.name for module in pkgutil.walk_packages(edumetrics.__path__, "edumetrics.")]
    script = f"""
from importlib import import_module
for name in {[name for name in modules if ".content." not in name]}:
    import_module(name)
for suffix in {surface.MODULES}:
    module = import_module("edumetrics" + suffix)
    print(*(name for name in module.__all__ if not callable(getattr(module, name))))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split() == []


@pytest.mark.parametrize(("name", "then"), each("labs"))
def test_a_labs_controls(name, then):
    lab = getattr(labs, name)()
    assert isinstance(lab, labs.Lab)
    assert [member for member in surface.LAB_MEMBERS if not hasattr(lab, member)] == []
    assert list(lab.values.items()) == [(control, old["start"]) for control, old in then.items()]
    for control, old in then.items():
        for value in old.get("options") or [old["min"], round(old["min"] + old["step"], 9), old["max"]]:
            lab.controls[control].value = value
            assert (lab.values[control], lab.error) == (value, None)


@every_release
def test_practice_items_ask_the_same(release):
    now = surface.questions()
    assert {name: now.get(name) for name in release["practice"]} == release["practice"]


@every_release
def test_flags_and_make_targets(release, capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    assert set(release["flags"]) <= set(re.findall(r"--[\w-]+", capsys.readouterr().out))
    assert set(release["make"]) <= set(surface.make_targets(HERE.parent.parent))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "chapter"), each("chapters"))
def test_a_learners_copy_prints_the_same_and_its_solutions_are_correct(name, chapter, capsys, monkeypatch, tmp_path):
    def untimed(text):
        return re.sub(r"\s+[\d.]+ ms", "", text)

    monkeypatch.chdir(tmp_path)
    variables = {"__name__": "__main__"}
    for code, printed in chapter["cells"]:
        exec(code, variables)
        now = capsys.readouterr().out
        assert untimed(now) == untimed(printed) or ("practice.check" in code and now.startswith("Not attempted")), code
    for code in chapter["solutions"]:
        exec(code, dict(variables))
        assert capsys.readouterr().out.startswith("Correct"), code
