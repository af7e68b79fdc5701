"""Run the course on other versions of Python and of its libraries, each set in an environment of its own."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
COLAB = re.findall(r"^\S+==\S+", (ROOT / "tools/colab.txt").read_text(), re.MULTILINE)
BINDER = "python=3.12 jupyterlab=4.4.9 ipywidgets=8.1.7 ipykernel=7.0.1"  # its image, before our file is applied
NEWEST_PYTHON = "3.15"
RUNNERS = ["axe-playwright-python", "hypothesis", "nbval", "playwright", "pytest", "pytest-xdist", "statsmodels"]
PIP = ["python", "-m", "pip", "install", "--quiet", "--root-user-action=ignore"]
UV = [sys.executable, "-m", "uv", "pip", "install", "--quiet"]  # several times faster than pip
PYTEST = ["python", "-m", "pytest", "-q", "-n", "2", "--dist", "loadscope", "-m", "not slow and not chapter_check"]
# The tests whose results can depend on the version of Python or of a library.
LIBRARY_TESTS = ["edumetrics", "tests/datasets", "tests/homework", "tests/io", "tests/labs", "tests/metrics"]
LIBRARY_TESTS += ["tests/plots", "tests/practice", "tests/reports", "tests/test_saving.py"]
# Binder's and Colab's libraries lie between the lowest and the newest. These chapters use every kind of widget.
SAMPLE_CHAPTERS = ["notebooks/00-start-here.ipynb", "notebooks/12-your-own-model.ipynb"]
CONDA_FORGE = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]

Command = list[str]


@dataclass
class Versions:
    conda: str  # what the environment starts with
    build: list[Command]  # run once
    install: Command  # run every time, since the last user may have been another checkout
    tests: list[Command]
    reads: str = ""  # what the build takes from files
    frozen: bool = False  # whether installing the course must leave every package as it is


def floor(requirement: str) -> str:
    if not re.fullmatch(r"[\w.-]+>=[\d.]+", requirement):
        raise ValueError(f"Write {requirement!r} as name>=version, so that its floor can be tested.")
    return requirement.replace(">=", "==")


def sets() -> dict[str, Versions]:
    needs = PROJECT["dependencies"]
    link = [*UV, "--no-deps", "-e", "."]
    everything = [*PYTEST, "-p", "tests.halves", "notebooks", *LIBRARY_TESTS]
    chapters = [*PYTEST, *(["notebooks"] if os.environ.get("SWEEPS") else SAMPLE_CHAPTERS)]
    return {
        "lowest": Versions(
            PROJECT["requires-python"].replace(">=", "python="),
            [[*UV, *map(floor, needs), *RUNNERS]],
            link,
            [[*everything, "--half=0"]],
        ),
        "newest": Versions(
            f"python={NEWEST_PYTHON}",
            [[*UV, *needs, *RUNNERS]],
            [*UV, "--upgrade", "-e", ".", *RUNNERS],
            [[*everything, "--half=1"]],
        ),
        "binder": Versions(
            BINDER,
            [["micromamba", "install", *CONDA_FORGE, "--file", "binder/environment.yml"], [*UV, *RUNNERS]],
            ["binder/postBuild"],
            [chapters],
            reads=(ROOT / "binder/environment.yml").read_text(),
        ),
        "colab": Versions(
            "python=3.13",
            [[*UV, *COLAB, *RUNNERS, *(need for need in needs if not need.startswith("jupyterlab>"))]],
            link,
            [chapters, [*PYTEST, "--dist", "worksteal", "tests/colab"]],
            frozen=True,
        ),
    }


def run(prefix: Path, command: Command, capture: bool = False) -> subprocess.CompletedProcess[str]:
    if command[0] == "micromamba":
        command = [*command, "--prefix", str(prefix)]
    inside = {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}", "PYTHONNOUSERSITE": "1"}
    inside["UV_PYTHON"] = str(prefix / "bin/python")
    output = subprocess.PIPE if capture else None
    return subprocess.run(command, cwd=ROOT, env=os.environ | inside, stdout=output, text=True)


def build(prefix: Path, versions: Versions) -> None:
    """Make the environment, unless it was finished before from the same recipe."""
    stamp, recipe = prefix / "recipe", repr([versions.conda, versions.build, versions.reads])
    if stamp.exists() and stamp.read_text() == recipe:
        return
    if (prefix / "conda-meta").is_dir():  # never any other kind of folder
        shutil.rmtree(prefix)
    for command in [["micromamba", "create", *CONDA_FORGE, "pip", *versions.conda.split()], *versions.build]:
        run(prefix, command).check_returncode()
    stamp.write_text(recipe)


def replaced_packages(prefix: Path) -> list[str]:
    """The installed packages that a plain `pip install .` would replace."""
    plan = run(prefix, [*PIP, "--dry-run", "--report=-", "."], capture=True)
    plan.check_returncode()
    installed = run(prefix, ["python", "-m", "pip", "list", "--format=json"], capture=True)
    before = {canonical(package["name"]) for package in json.loads(installed.stdout)}
    after = {canonical(package["metadata"]["name"]) for package in json.loads(plan.stdout)["install"]}
    return sorted(before & after - {PROJECT["name"]})


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def failures(prefix: Path, versions: Versions) -> list[str]:
    try:
        build(prefix, versions)
        if versions.frozen and (names := replaced_packages(prefix)):
            return [f"installing the course would replace {', '.join(names)}"]
        run(prefix, versions.install).check_returncode()
    except subprocess.CalledProcessError:
        return ["could not be installed"]
    return [f"{' '.join(command[2:])} failed" for command in versions.tests if run(prefix, command).returncode]


def main(arguments: list[str] | None = None) -> None:
    known = sets()
    parser = argparse.ArgumentParser(prog="make versions", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="set", help=f"any of {', '.join(known)}; default: all")
    parser.add_argument("--folder", type=Path, required=True, help="where the environments are kept")
    parser.add_argument("--build-only", action="store_true", help="make the environments, and run no tests")
    given = parser.parse_args(arguments)
    if unknown := set(given.names) - set(known):
        parser.error(f"no set is called {', '.join(sorted(unknown))}. Choose from {', '.join(known)}.")
    if not shutil.which("micromamba"):
        sys.exit("micromamba builds the environments, and is not on the path. See https://mamba.readthedocs.io")
    folder, lines, failed = given.folder.expanduser().resolve(), [], False
    for name in given.names or known:
        print(f"== {name}", flush=True)
        if given.build_only:
            build(folder / name, known[name])
            continue
        start = time.monotonic()
        found = failures(folder / name, known[name])
        lines.append(f"{name}: {'; '.join(found) or 'passed'} ({time.monotonic() - start:.0f} s)")
        failed |= bool(found)
    print(*lines, sep="\n")
    sys.exit(int(failed))


if __name__ == "__main__":
    main()
