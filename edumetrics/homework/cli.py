"""The `edumetrics-homework` command."""

import argparse
import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from edumetrics._files import save_under_free_name
from edumetrics.cli import NOTEBOOKS
from edumetrics.homework import pages, quiz_export, running
from edumetrics.homework.archives import files_in
from edumetrics.homework.gradebook import Gradebook
from edumetrics.homework.marking import NEEDS_RUN, Marked, mark, note_repeats
from edumetrics.homework.matching import fill_gradebook
from edumetrics.homework.questions import PARTS
from edumetrics.homework.sheet import mark_sheet
from edumetrics.homework.submissions import read_submission
from edumetrics.practice.content import CHAPTERS

RUN_WARNING = "--run runs students' code. It is not a sandbox: the code can still reach your files and your network."


def make(given: argparse.Namespace) -> None:
    source = NOTEBOOKS / "assignments" / f"assignment-{given.assignment}.ipynb"
    notebook = json.loads(source.read_bytes())
    (setup,) = (cell for cell in notebook["cells"] if "setup" in cell["metadata"].get("tags", []))
    if given.address:
        line = f'address = "{install_address(given.address)}"\n'
        setup["source"] = [line if each.startswith("address = ") else each for each in setup["source"]]
    path = save_under_free_name(source.name, lambda: f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n")
    print(f"Wrote {path}. Give it to every student.")
    if 'address = ""\n' in setup["source"]:
        print("It works only where the course is installed. For Colab, make it again with --address.")


def install_address(address: str) -> str:
    """What pip needs, from the web address of the course's wheel or of its repository."""
    if not re.fullmatch(r"(git\+)?https?://[\w.:/~%+@=?#-]+", address):
        raise ValueError(f"--address is {address!r}. Give the web address of the course's wheel, or of its repository.")
    return address if re.search(r"^git\+|\.(whl|zip|tar\.gz)($|[?#])", address) else f"git+{address}"


def mark_submissions(given: argparse.Namespace) -> None:
    part = given.assignment
    if given.site and not re.match("https?://", given.site):
        raise ValueError(f"--site is {given.site!r}. Give the address of the course's website, starting with https://.")
    if not given.seconds > 0 or (given.column and not given.roster):
        raise ValueError("--seconds must be more than 0, and --column needs --roster.")
    gradebook = Gradebook(given.roster, part, given.column) if given.roster else None
    submissions = [read_submission(file, part) for file in files_in(given.submissions)]
    unfinished = [each for each in submissions if None in each.answers]
    if given.run and unfinished:
        print(f"{RUN_WARNING} Running {len(unfinished)} of the {len(submissions)} files.", flush=True)
        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            list(pool.map(lambda each: running.run(each, given.seconds), unfinished))
    results = [mark(each, part) for each in submissions]
    for result in results:
        if None in result.submission.answers and not given.run:
            result.teacher_notes.append(NEEDS_RUN)
    note_repeats(results)
    remarks = fill_gradebook(gradebook, results) if gradebook else []

    print(f"Marked {sum(each.total is not None for each in results)} of the {len(results)} files.")
    unmarked = [each for each in results if each.total is None]
    print_list(
        "Not marked:", [f"{each.submission.file}: {' '.join(each.notes + each.teacher_notes)}" for each in unmarked]
    )
    print_list("Check these in the gradebook:", remarks)
    sheet = save_under_free_name(f"marks-{part}.csv", lambda: mark_sheet(results))
    print(f"\nWrote {sheet}. Read its notes, and mark the recommendations by their rubric.")
    if gradebook:
        copy = save_under_free_name(f"gradebook-{part}.csv", gradebook.as_csv)
        print(f"Wrote {copy}, with the marks in the column {gradebook.heading!r}. You can import it.")
    write_pages(results, part, given.site)


def write_pages(results: list[Marked], part: int, site: str) -> None:
    summary = save_under_free_name(f"summary-{part}.html", lambda: pages.summary_page(results, part, site))
    names = (Path(f"feedback-{part}" if number == 1 else f"feedback-{part}-{number}") for number in count(1))
    folder = next(name for name in names if not os.path.lexists(name))
    folder.mkdir()
    senders = {each.submission.sender.platform_id for each in results if each.submission.answers} - {""}
    for result in results:
        is_extra_file = not result.submission.answers and result.submission.sender.platform_id in senders
        if not (result.is_replaced or is_extra_file):
            page = pages.feedback_page(result, part, site)
            save_under_free_name(folder / pages.page_name(result), page.__str__)
    print(f"Wrote {summary} for you, and a page for each student in the folder {folder}.")


def print_list(heading: str, lines: list[str]) -> None:
    """The lines quote students, so anything that could control the terminal is removed."""
    if lines:
        print(f"\n{heading}", *(f"- {''.join(filter(str.isprintable, line))}" for line in lines), sep="\n")


def export_quiz(given: argparse.Namespace) -> None:
    chapters = given.chapters and sorted({each.zfill(2) for each in given.chapters})
    if unknown := sorted(set(chapters or ()) - set(CHAPTERS)):
        raise ValueError(f"Chapter {unknown[0]} has no questions. Choose from {', '.join(CHAPTERS)}.")
    if given.drills < given.only_drills:
        raise ValueError("Say how many drill questions you want, as in --drills 20.")
    questions = [] if given.only_drills else list(quiz_export.quiz_questions(chapters or CHAPTERS))
    if given.drills:
        questions += quiz_export.drill_questions(chapters, given.drills, given.seed)
    name, write = (
        ("quiz-gift.txt", quiz_export.as_gift) if given.format == "gift" else ("quiz-qti.zip", quiz_export.as_qti)
    )
    print(f"Wrote {save_under_free_name(name, lambda: write(questions))}, with {len(questions):,} questions.")


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="edumetrics-homework", description="Files are written here, and never overwritten."
    )
    commands = parser.add_subparsers(dest="command", required=True)

    making = commands.add_parser("make", help="write an assignment for your students")
    making.add_argument("assignment", type=int, choices=list(PARTS))
    making.add_argument("--address", help="where Colab can install the course from: its repository, or its wheel")
    making.set_defaults(action=make)

    marking = commands.add_parser("mark", help="mark submissions, without running their code")
    marking.add_argument("assignment", type=int, choices=list(PARTS))
    marking.add_argument("submissions", type=Path, help="a zip file from Canvas or Moodle, or a folder")
    marking.add_argument("--roster", type=Path, help="the platform's gradebook as CSV, to be copied with the marks")
    marking.add_argument("--column", help="the gradebook's column for this assignment, if that is not clear")
    marking.add_argument("--site", default="", help="the address of the course's website, for links in the feedback")
    marking.add_argument("--run", action="store_true", help=f"run the files that need it. {RUN_WARNING}")
    marking.add_argument("--seconds", type=float, default=120, help="the limit for running one file (default: 120)")
    marking.set_defaults(action=mark_submissions)

    quiz = commands.add_parser("quiz", help="write quiz and drill questions for Moodle or Canvas")
    quiz.add_argument("format", choices=["gift", "qti"], help="gift for Moodle, or qti for Canvas")
    quiz.add_argument("--chapters", nargs="+", metavar="NN", help="such as 04 05 (default: all)")
    quiz.add_argument("--drills", type=int, default=0, metavar="N", help="add this many questions with new numbers")
    quiz.add_argument("--only-drills", action="store_true", help="leave out the chapters' quiz questions")
    quiz.add_argument("--seed", type=int, help="the same seed gives the same drill questions")
    quiz.set_defaults(action=export_quiz)
    return parser


def main(arguments: list[str] | None = None) -> None:
    parser = make_parser()
    given = parser.parse_args(arguments)
    if not os.access(".", os.W_OK):
        parser.error("nothing can be written in this folder. Run the command in another.")
    try:
        given.action(given)
    except (ValueError, OSError) as error:
        parser.exit(1, f"{error}\n")
