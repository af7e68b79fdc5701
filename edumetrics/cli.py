"""The `edumetrics` command: copy the course to a folder, update older copies, and open the folder in JupyterLab."""

import argparse
import os
from pathlib import Path
from typing import Any

from edumetrics._files import write_if_absent
from edumetrics._ui.saving import keep_stills
from edumetrics.copies.folder import CourseFolder
from edumetrics.copies.notebook import read_notebook

PACKAGE = Path(__file__).parent
# A wheel has the notebooks inside the package. In a checkout they are beside it.
NOTEBOOKS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
FIRST_CHAPTER = "00-start-here.ipynb"
NEWS_PLUGIN = "@jupyterlab/apputils-extension:announcements"


def chapters() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]-*.ipynb"))


def course_notebooks() -> list[Path]:
    """What a learner gets. The revision notebook is copied and updated as a chapter is."""
    return [*chapters(), *NOTEBOOKS.glob("revision.ipynb")]


def reference_pages() -> list[Path]:
    """The pages that the chapters link to. `make notebooks` copies them from docs/."""
    return [NOTEBOOKS / "glossary.md", NOTEBOOKS / "reference.md"]


def copy_chapter(chapter: Path, folder: Path, solutions: bool) -> bool:
    """Returns False if the folder already has a file of that name."""
    content = chapter.read_bytes() if solutions else read_notebook(chapter).without_solutions().to_bytes()
    written = write_if_absent(folder / chapter.name, content)
    if written:
        print(f"Copied {chapter.name}")
    return written


def copy_course(folder: Path, solutions: bool = True) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    existing = CourseFolder(folder, course_notebooks())
    older = {copy.path.name: existing.successor(copy) for copy in existing.copies if not existing.is_current(copy)}
    for chapter in course_notebooks():
        if copy_chapter(chapter, folder, solutions):
            continue
        if not solutions:
            print(f"Kept your {chapter.name} as it is, with any solutions that it holds")
        elif chapter.name not in older:
            print(f"Kept your {chapter.name}")
        elif successor := older[chapter.name]:
            print(f"Kept your {chapter.name}. Its updated copy is {successor.path.name}")
        else:
            print(f"Kept your {chapter.name}, but the course has changed this chapter since you copied it")
    for page in reference_pages():
        path, content = existing.copy_of_page(page)
        if path.name == page.name and write_if_absent(path, content):
            print(f"Copied {page.name}")
        elif not path.exists():
            print(f"Kept your {page.name}, which differs from the course's. To get the course's too, add --update")
    print(f"The course is in {folder.resolve()}. For a fresh copy of a chapter, rename yours and run this again.")
    if outdated := [name for name, successor in older.items() if successor is None]:
        argument = f'"{folder}"' if " " in str(folder) else folder
        print(f"The course is newer than {len(outdated)} of your copies. To get new ones with your work in them, run:")
        print(f"    edumetrics --update {argument}")


def update_course(folder: Path, solutions: bool = True) -> None:
    existing = CourseFolder(folder, course_notebooks())
    is_handout = any(copy.notebook.has_hints_only for copy in existing.copies)
    for line in existing.update(solutions, reference_pages()):
        print(line)
    for chapter in course_notebooks():
        copy_chapter(chapter, folder, solutions and not is_handout)
    print(f"The course is in {folder.resolve()}. None of your files was changed.")


def open_course(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and --copy-only does not need it

    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options = [*options, "--allow-root"]
    first = CourseFolder(folder, course_notebooks()).newest_name(FIRST_CHAPTER)
    options = [f"--ServerApp.root_dir={folder.resolve()}", f"--LabApp.default_url=/lab/tree/{first}", *options]
    server = LabApp.initialize_server(options)
    server.contents_manager.register_pre_save_hook(keep_stills)  # in addition to any hook of the user's own
    turn_off_news(server.web_app.settings)
    server.start()


def turn_off_news(server_settings: dict[str, Any]) -> None:
    """Hide JupyterLab's news pop-up on this server's pages. No settings file is changed."""
    users_hook = server_settings.get("page_config_hook", lambda _, page: page)

    def without_news(handler: object, page: dict[str, Any]) -> dict[str, Any]:
        page = users_hook(handler, page)
        return {**page, "disabledExtensions": [*page.get("disabledExtensions", []), NEWS_PLUGIN]}

    server_settings["page_config_hook"] = without_news


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="edumetrics", description="Copy the course to a folder and open it. Your files are never overwritten."
    )
    parser.add_argument("folder", nargs="?", type=Path, default=Path("edumetrics-course"), help="default: %(default)s")
    parser.add_argument(
        "--update", action="store_true", help="write today's chapter beside each older copy, with your work in it"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--without-solutions", action="store_true", help="only copy, with hints but no solutions")
    parser.add_argument("--no-browser", action="store_true", help="start JupyterLab, and only print its address")
    parser.add_argument("--port", type=int, help="the port for JupyterLab")
    given = parser.parse_args(arguments)
    folder = given.folder.expanduser()
    if given.update and not folder.is_dir():
        parser.exit(1, f"Cannot update {folder}: there is no such folder. Name the folder that holds your chapters.\n")
    try:
        write_course = update_course if given.update else copy_course
        write_course(folder, solutions=not given.without_solutions)
    except OSError as error:
        reason = "it is a file, not a folder" if folder.is_file() else error.strerror
        advice = "Your own files were not changed." if given.update else "Choose another folder."
        parser.exit(1, f"Cannot copy the course to {folder}: {reason}. {advice}\n")
    if not (given.copy_only or given.without_solutions):
        port = [] if given.port is None else [f"--port={given.port}"]
        open_course(folder, port + (["--no-browser"] if given.no_browser else []))
