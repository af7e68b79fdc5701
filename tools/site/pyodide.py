"""Python for the browser: Pyodide from npm, NumPy from pip, and the part of the course that checks exercises."""

import gzip
import re
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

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
            (folder / name).write_bytes(package.extractfile(f"package/{name}").read())  # type: ignore[union-attr]
    write_packages(folder / "packages.zip", [next(CACHE.glob("*.whl")), wheel])
    subprocess.run(["node", Path(__file__).with_name("precompile.mjs"), folder.resolve()], check=True)
    # The largest file is compressed here, so that its size does not depend on the host.
    wasm = folder / "pyodide.asm.wasm"
    (folder / f"{wasm.name}.packed").write_bytes(gzip.compress(wasm.read_bytes(), mtime=0))
    wasm.unlink()


def write_packages(archive: Path, wheels: list[Path]) -> None:
    with ZipFile(archive, "w") as packages:
        packages.write(Path(__file__).with_name("runner.py"), "runner.py")
        for path in wheels:
            with ZipFile(path) as source:
                for name in source.namelist():
                    if not UNUSED.search(name):
                        packages.writestr(name, source.read(name))
