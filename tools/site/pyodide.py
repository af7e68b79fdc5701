"""Python for the browser: Pyodide from npm, NumPy from pip, and the part of the course that checks exercises."""

import gzip
import re
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from tools.notebooks import NOTEBOOKS

PYODIDE, NUMPY = "314.0.8", "2.6.0rc1"
TARGET = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary", ":all:"]
CACHE = NOTEBOOKS.parent / "build" / f"pyodide-{PYODIDE}-numpy-{NUMPY}"
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"]
UNUSED = re.compile(r"/tests/|/include/|/f2py/|/notebooks/|\.(pyi|a)$")


def fetch() -> None:
    """A file enters the cache only when it is whole."""
    if any(CACHE.glob("*.tgz")) and any(CACHE.glob("*.whl")):
        return
    CACHE.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=CACHE) as scratch:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *TARGET, f"numpy=={NUMPY}"]
        for command in (["npm", "pack", "--loglevel=error", f"pyodide@{PYODIDE}"], pip):
            subprocess.run(command, check=True, cwd=scratch, stdout=subprocess.DEVNULL)
        for file in Path(scratch).iterdir():
            file.replace(CACHE / file.name)


def write(folder: Path, wheel: Path) -> None:
    fetch()
    folder.mkdir()
    with tarfile.open(next(CACHE.glob("*.tgz"))) as package:
        for name in RUNTIME:
            content = package.extractfile(f"package/{name}").read()  # type: ignore[union-attr]
            if name.endswith(".wasm"):  # compressed here, so that its size does not depend on the host
                name, content = f"{name}.packed", gzip.compress(content, mtime=0)
            (folder / name).write_bytes(content)
    with ZipFile(folder / "packages.zip", "w", ZIP_DEFLATED) as packages:
        packages.write(Path(__file__).with_name("runner.py"), "runner.py")
        for path in (next(CACHE.glob("*.whl")), wheel):
            with ZipFile(path) as source:
                for name in source.namelist():
                    if not UNUSED.search(name):
                        packages.writestr(name, source.read(name))
