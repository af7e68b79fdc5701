"""The first cell, in a Python of its own that can install only the small packages made here."""

import os
import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from unittest.mock import Mock, patch

import packaging
import pip
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from edumetrics import install_missing
from tools.badge import ADDRESS_LINE
from tools.cells import run_cell
from tools.notebooks import chapters, read, tagged

(SETUP,) = tagged(read(chapters()[0]), "setup")
KERNEL = """
import shlex, subprocess, sys
class get_ipython:
    def run_line_magic(self, magic, line):
        subprocess.run([sys.executable, "-m", magic, *shlex.split(line.format(**globals()))])
"""


def cell(address):
    return ADDRESS_LINE.sub(lambda _: f"address = {str(address)!r}", SETUP.source)


def wheel(folder, name, version, needs=(), files=None):
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n" + "".join(
        f"Requires-Dist: {n}\n" for n in needs
    )
    records = {"METADATA": about, "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n", "RECORD": ""}
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as archive:
        for path, text in {f"{name}/__init__.py": "", **(files or {})}.items():
            archive.writestr(path, text)
        for path, text in records.items():
            archive.writestr(f"{name}-{version}.dist-info/{path}", text)
    return archive.filename


class Python:
    """It starts with version 1 of `pinned`. The newest anywidget would upgrade that."""

    def __init__(self, folder):
        self.folder = folder
        venv.create(folder / "env", symlinks=True)
        for module in (pip, packaging):
            (folder / module.__name__).symlink_to(Path(module.__file__).parent)
        for name, version in [("numpy", 1), ("jupyterlab", 1), ("pytest", 1), ("pinned", 2), ("anywidget", 1)]:
            wheel(folder, name, version)
        wheel(folder, "anywidget", 2, ["pinned>=2"])
        self.run("-m", "pip", "install", wheel(folder, "pinned", 1)).check_returncode()

    def run(self, *arguments):
        offline = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": self.folder.as_uri()}
        command = [self.folder / "env/bin/python", *arguments]
        return subprocess.run(command, cwd=self.folder, env=offline, capture_output=True, text=True)

    def set_up(self, *needs):
        files = {"edumetrics/install_missing.py": Path(install_missing.__file__).read_text()}
        source = cell(wheel(self.folder, "edumetrics", 1, needs, files))
        return self.run("-c", KERNEL + TransformerManager().transform_cell(source))

    def versions(self):
        return self.run("-m", "pip", "freeze").stdout


def test_it_installs_what_is_absent_and_moves_nothing(tmp_path):
    python = Python(tmp_path)
    (tmp_path / "edumetrics").mkdir()  # a folder of that name, such as a clone, is not the package
    printed = python.set_up("anywidget", "jupyterlab", "Pinned>=2", "pytest; extra == 'test'").stdout
    assert "Pinned 1 was left as it is" in printed
    assert "The course is ready" in printed
    found = [line.partition(" @")[0] for line in python.versions().splitlines()]
    assert found == ["anywidget==1", "edumetrics", "numpy==1", "pinned"]
    assert "pinned-1-" in python.versions()


def test_an_install_that_fails_says_so_and_can_be_run_again(tmp_path):
    python = Python(tmp_path)
    failed = python.set_up("anywidget", "late")
    assert "only partly installed" in failed.stderr
    assert "ready" not in failed.stdout
    wheel(tmp_path, "late", 1)
    assert "The course is ready" in python.set_up("anywidget", "late").stdout
    assert "late==1" in python.versions()


def test_it_does_nothing_where_the_course_is_installed():
    kernel = Mock()
    assert run_cell(cell("git+https://example.org/a/b"), {"get_ipython": kernel}).outputs() == []
    kernel.assert_not_called()


def test_with_no_address_it_stops_and_says_why():
    kernel = Mock()
    with (
        patch.dict(sys.modules, edumetrics=None),
        pytest.raises(AssertionError, match="Change the kernel, or set address"),
    ):
        run_cell(cell(""), {"get_ipython": kernel})
    kernel.assert_not_called()
