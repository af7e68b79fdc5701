"""The `edumetrics` command: copy the course to a folder, and open it in JupyterLab."""

import argparse
import os
from pathlib import Path

from edumetrics._files import write_if_absent
from edumetrics._ui.saving import keep_stills
from edumetrics.copies import edition, without_solutions

PACKAGE = Path(__file__).parent
# A wheel carries the notebooks inside the package. In a checkout they lie beside it.
NOTEBOOKS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
FIRST_CHAPTER = "00-start-here.ipynb"


def chapters() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]-*.ipynb"))


def copy_course(folder: Path, solutions: bool = True) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for chapter in chapters():
        copy, content = folder / chapter.name, chapter.read_bytes()
        if write_if_absent(copy, content if solutions else without_solutions(content)):
            print(f"Copied {chapter.name}")
        elif not solutions:
            print(f"Kept your {chapter.name} as it is, with any solutions that it holds")
        elif edition(copy) in (edition(chapter), None):
            print(f"Kept your {chapter.name}")
        else:
            print(f"Kept your {chapter.name}, but the course has changed this chapter since you copied it")
    print(f"The course is in {folder.resolve()}. For a fresh copy of a chapter, rename yours and run this again.")


def open_course(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and --copy-only does without it

    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options = [*options, "--allow-root"]
    root, first = f"--ServerApp.root_dir={folder.resolve()}", f"--LabApp.default_url=/lab/tree/{FIRST_CHAPTER}"
    server = LabApp.initialize_server([root, first, *options])
    server.contents_manager.register_pre_save_hook(keep_stills)  # beside any hook of the user's own
    server.start()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="edumetrics", description="Copy the course to a folder and open it. Your files are never overwritten."
    )
    parser.add_argument("folder", nargs="?", type=Path, default=Path("edumetrics-course"), help="default: %(default)s")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--without-solutions", action="store_true", help="only copy, with hints but no solutions")
    parser.add_argument("--no-browser", action="store_true", help="start JupyterLab, and only print its address")
    parser.add_argument("--port", type=int, help="the port for JupyterLab")
    given = parser.parse_args(arguments)
    folder = given.folder.expanduser()
    try:
        copy_course(folder, solutions=not given.without_solutions)
    except OSError as error:
        reason = "it is a file, not a folder" if folder.is_file() else error.strerror
        parser.exit(1, f"Cannot copy the course to {folder}: {reason}. Choose another folder.\n")
    if not (given.copy_only or given.without_solutions):
        port = [] if given.port is None else [f"--port={given.port}"]
        open_course(folder, port + (["--no-browser"] if given.no_browser else []))
