"""What we claim about the outside: versions, workflows and the data's licences. `make versions` tries the versions."""

import json
import re
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

from tools import versions
from tools.versions import ROOT, Versions


@pytest.fixture
def micromamba(tmp_path, monkeypatch):
    """A stand-in that makes an empty environment, and notes each call in the file that is returned."""
    script, calls = tmp_path / "micromamba", tmp_path / "calls"
    script.write_text(f'#!/bin/sh\nfor prefix; do :; done\nmkdir -p "$prefix/conda-meta"\necho "$@" >> "{calls}"\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    return calls


def test_our_floors_admit_what_colab_has():
    colab = dict(pin.split("==") for pin in versions.COLAB)
    needs = [Requirement(need) for need in versions.PROJECT["dependencies"]]
    assert [need.name for need in needs if need.name not in colab] == ["jupyterlab"]
    assert [str(need) for need in needs if need.name in colab and colab[need.name] not in need.specifier] == []


def test_the_lowest_set_follows_the_project(monkeypatch):
    monkeypatch.setitem(versions.PROJECT, "dependencies", ["numpy>=1.2", "new-one>=3"])
    monkeypatch.setitem(versions.PROJECT, "requires-python", ">=3.9")
    lowest = versions.sets()["lowest"]
    assert lowest.conda == "python=3.9"
    assert [word for word in lowest.build[0] if "==" in word] == ["numpy==1.2", "new-one==3"]
    monkeypatch.setitem(versions.PROJECT, "dependencies", ["numpy"])
    with pytest.raises(ValueError, match="name>=version"):
        versions.sets()


def test_an_environment_is_kept_until_its_pins_change(tmp_path, micromamba):
    prefix = tmp_path / "set"
    versions.build(prefix, Versions("python=3.11", [], [], []))
    (prefix / "old").touch()
    versions.build(prefix, Versions("python=3.11", [], [], []))
    assert (prefix / "old").exists()
    versions.build(prefix, Versions("python=3.12", [], [], []))
    assert not (prefix / "old").exists()
    assert re.findall(r"python=\S+", micromamba.read_text()) == ["python=3.11", "python=3.12"]


def test_a_failed_build_is_not_reused(tmp_path, micromamba):
    broken = Versions("python=3.11", [["false"]], ["true"], [])
    assert [versions.failures(tmp_path / "set", broken) for _ in range(2)] == [["could not be installed"]] * 2


def test_an_install_that_would_move_a_package_fails_a_frozen_set(tmp_path, micromamba):
    plan = json.dumps({"install": [{"metadata": {"name": n}} for n in ("edumetrics", "jupyterlab", "Jupyter-Client")]})
    installed = json.dumps([{"name": name} for name in ("edumetrics", "jupyter_client", "numpy")])
    python = tmp_path / "python"
    python.write_text(f"#!/bin/sh\nif [ $3 = list ]; then echo '{installed}'; else echo '{plan}'; fi\n")
    python.chmod(0o755)
    found = versions.failures(tmp_path / "set", Versions("", [], ["true"], [], frozen=True))
    assert found == ["installing the course would replace jupyter-client"]


def test_one_failing_set_fails_the_run_and_the_rest_are_still_tried(tmp_path, micromamba, monkeypatch, capsys):
    tests = {"bad": ["sh", "-c", "false"], "good": ["true"]}
    monkeypatch.setattr(versions, "sets", lambda: {n: Versions("", [], ["true"], [tests[n]]) for n in tests})
    with pytest.raises(SystemExit, match="1"):
        versions.main(["--folder", str(tmp_path)])
    assert re.search(r"bad: false failed .*\ngood: passed", capsys.readouterr().out)
    with pytest.raises(SystemExit, match="0"):
        versions.main(["--folder", str(tmp_path), "good"])


def test_building_alone_runs_no_test(tmp_path, micromamba, monkeypatch):
    monkeypatch.setattr(versions, "sets", lambda: {"set": Versions("", [], ["false"], [["false"]])})
    with pytest.raises(SystemExit, match="0"):
        versions.main(["--folder", str(tmp_path), "--build-only"])
    assert (tmp_path / "set/recipe").exists()


def test_a_missing_micromamba_and_an_unknown_set_are_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"micromamba.*not on the path"):
        versions.main(["--folder", str(tmp_path)])
    with pytest.raises(SystemExit):
        versions.main(["--folder", str(tmp_path), "oldest"])
    assert "no set is called oldest. Choose from lowest, newest, binder, colab" in capsys.readouterr().err


def test_a_workflow_with_a_schedule_has_no_other_duty():
    # YAML reads the key `on` as True.
    triggers = [set(yaml.safe_load(path.read_text())[True]) for path in (ROOT / ".github/workflows").iterdir()]
    assert [events - {"workflow_dispatch"} for events in triggers if "schedule" in events] == [{"schedule"}]


def test_conda_and_pip_install_the_same_packages():
    conda = yaml.safe_load((ROOT / "environment.yml").read_text())
    pip = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert conda["channels"] == ["conda-forge", "nodefaults"]
    assert [name.replace("matplotlib-base", "matplotlib") for name in conda["dependencies"]] == [
        "python=3.12",
        "pip",
        *pip,
    ]


def test_binder_has_a_real_copy_of_the_environment():
    """A Windows checkout would turn a symbolic link into a file of one line."""
    copy = ROOT / "binder/environment.yml"
    assert not copy.is_symlink()
    assert copy.read_text() == (ROOT / "environment.yml").read_text(), "Run: cp environment.yml binder/"
