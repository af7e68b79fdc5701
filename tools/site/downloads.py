"""The wheel and the notebooks, and the page that says how to install them."""

import subprocess
import sys
from pathlib import Path
from string import Template
from zipfile import ZIP_DEFLATED, ZipFile

from edumetrics.cli import reference_pages
from tools.notebooks import NOTEBOOKS, course_notebooks


def write(folder: Path) -> Path:
    """Returns the wheel."""
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", str(folder.resolve())]
    subprocess.run(command, check=True, cwd=NOTEBOOKS.parent)
    with ZipFile(folder / "notebooks.zip", "w", ZIP_DEFLATED) as archive:
        for notebook in course_notebooks():
            archive.write(notebook, notebook.name)
            (folder / notebook.name).write_bytes(notebook.read_bytes())
        for page in reference_pages():
            archive.write(page, page.name)
    return next(folder.glob("*.whl"))


def install_page(wheel: Path, binder: str | None) -> str:
    on_binder = f"## On Binder\n\n[Launch the course]({binder}). Binder keeps nothing, so download your work.\n"
    page = Template(Path(__file__).with_name("install.md").read_text(encoding="utf-8"))
    return page.substitute(wheel=wheel.name, binder=on_binder if binder else "")
