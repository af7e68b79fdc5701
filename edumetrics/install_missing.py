"""Installs what the course needs and this Python lacks. Each chapter's first cell calls it, on Colab for instance.

A plain `pip install` would bring JupyterLab, and might upgrade packages that the running kernel has loaded.
Learners keep their copies of that cell, so `install_missing()` must keep its name and place.
"""

import subprocess
import sys
from importlib import invalidate_caches, metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement  # every Jupyter kernel has packaging
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version


def install_missing() -> None:
    invalidate_caches()  # the course was installed a moment ago
    have, absent = installed(), []
    for need in needs():
        version = have.get(canonicalize_name(need.name))
        if version is None:
            absent.append(need)
        elif not need.specifier.contains(version, prereleases=True):
            print(f'{need.name} {version} was left as it is. If a chapter fails, run: %pip install "{need}"')
    if absent:
        print(f"Installing {', '.join(need.name for need in absent)}. This can take a few minutes.", flush=True)
        install(absent, keeping=have)
    print("The course is ready. There is no need to restart.")


def needs() -> list[Requirement]:
    """The package's requirements, without the extras. Whoever runs a cell already has an editor for notebooks."""
    listed = map(Requirement, metadata.requires("edumetrics") or [])
    return [need for need in listed if need.name != "jupyterlab" and (not need.marker or need.marker.evaluate())]


def installed() -> dict[str, Version]:
    versions: dict[str, Version] = {}
    for package in metadata.distributions():
        try:  # of two with one name, Python imports the first
            versions.setdefault(canonicalize_name(package.name), Version(package.version))
        except (InvalidVersion, AttributeError, LookupError, TypeError):  # half removed, or too old for pip to read
            continue
    return versions


def install(absent: list[Requirement], keeping: dict[str, Version]) -> None:
    with TemporaryDirectory() as scratch:
        pins = Path(scratch, "pins.txt")
        pins.write_text("".join(f"{name}=={version}\n" for name, version in keeping.items()))
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--constraint", str(pins), *map(str, absent)]
        pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
    invalidate_caches()
    if pip.returncode:
        raise RuntimeError(
            f"{pip.stderr}\nThe course is only partly installed, for the reason above. To try again, run:\n"
            "from edumetrics.install_missing import install_missing; install_missing()"
        )
