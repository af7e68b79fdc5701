"""The `edumetrics-homework` command."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from edumetrics._files import save_under_free_name
from edumetrics.homework.questions import PARTS

WARNING = "Marking runs the students' code, with your access to this computer and its network."


def make(part: int, scratch: Path) -> None:
    from edumetrics.homework.marking import build

    version, _ = build(part, scratch)
    path = save_under_free_name(version.name, lambda: version.read_text(encoding="utf-8"))
    print(f"Wrote {path}. Give it to every student.")


def mark_folder(part: int, folder: Path, seconds: float, scratch: Path) -> None:
    from edumetrics.homework import marking, sheet, submissions

    print(WARNING)
    found = submissions.submissions_in(folder, part)
    _, autograder = marking.build(part, scratch)
    rows = []
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        results = pool.map(lambda submission: marking.mark(submission, autograder, seconds), found)
        for submission, marked in zip(found, results, strict=True):
            rows.append((submission, marked))
            outcome = "marked" if marked.mistakes else "not marked"
            print(f"{len(rows)} of {len(found)}: {submission.file!r} {outcome}", flush=True)
    path = save_under_free_name(f"marks-{part}.csv", lambda: sheet.mark_sheet(rows, len(PARTS[part])))
    print(f"Wrote {path}. Read its notes, and mark the recommendations by their rubric.")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="edumetrics-homework", description="Files are written here, and never overwritten."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    making = commands.add_parser("make", help="write the students' version of an assignment")
    marking = commands.add_parser("mark", help="mark a folder of submissions into a CSV file", description=WARNING)
    for command in (making, marking):
        command.add_argument("assignment", type=int, choices=list(PARTS))
    marking.add_argument("folder", type=Path)
    marking.add_argument("--seconds", type=float, default=120, help="the limit for one submission (default: 120)")
    given = parser.parse_args(arguments)
    if not find_spec("otter"):
        parser.exit(1, "This needs Otter-Grader. Install it with: pip install 'otter-grader>=7,<8'\n")
    if not os.access(".", os.W_OK):
        parser.error("nothing can be written in this folder. Run the command in another.")
    if given.command == "mark" and not (given.folder.is_dir() and any(given.folder.iterdir()) and given.seconds > 0):
        parser.error(f"{given.folder} must be a folder with submissions in it, and --seconds more than 0.")
    with TemporaryDirectory() as scratch:
        if given.command == "make":
            make(given.assignment, Path(scratch))
        else:
            mark_folder(given.assignment, given.folder, given.seconds, Path(scratch))
