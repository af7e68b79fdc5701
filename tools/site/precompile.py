"""Runs in Pyodide while the site is built, and replaces the source of each module that `runner` imports with bytecode.

Otherwise a browser would compile these modules on every page, which takes longer than all the rest of starting Python.
"""

import marshal
import site
import sys
from importlib import import_module, util
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# The start of a .pyc file that is never compared with its source. See PEP 552.
HEADER = util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def precompile(archive: Path, imported_from: str) -> None:
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with ZipFile(archive) as old:
        files = {name: old.read(name) for name in old.namelist()}
    with ZipFile(archive, "w") as new:
        for name, content in files.items():
            if name.endswith(".py") and f"{imported_from}/{name}" in imported:
                name, content = f"{name}c", HEADER + marshal.dumps(compile(content, name, "exec"))
            new.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # with no date, so the same files give the same archive


if __name__ == "__main__":
    folder, packages = Path("/site"), site.getsitepackages()[0]
    with ZipFile(folder / "packages.zip") as zipped:
        zipped.extractall(packages)
    import_module("runner")
    precompile(folder / "packages.zip", packages)
    precompile(folder / "python_stdlib.zip", next(path for path in sys.path if path.endswith(".zip")))
