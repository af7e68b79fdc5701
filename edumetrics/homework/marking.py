"""Has Otter make an assignment and run submissions, each in a process of its own that can be stopped."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import nbformat
import psutil

from edumetrics.cli import NOTEBOOKS
from edumetrics.homework import MARKED_ID
from edumetrics.homework.submissions import Submission

# Otter looks for its tests in the folder where the notebook started.
REMEMBER_FOLDER, GO_BACK = "_marking_folder = __import__('os').getcwd()", "__import__('os').chdir(_marking_folder)"


class Marked(NamedTuple):
    mistakes: list[str]
    """For each question, the mistake, or "" if it is right. Empty if the notebook could not be marked."""
    note: str


def build(part: int, folder: Path) -> tuple[Path, Path]:
    """Returns the students' version and the autograder."""
    master = NOTEBOOKS / "assignments" / f"assignment-{part}.ipynb"
    copy = shutil.copyfile(master, folder / master.name)  # the package's folder may be read-only
    done = subprocess.run(
        [sys.executable, "-m", "otter", "assign", copy, folder / "out"], capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"Otter could not build {master.name}:\n{done.stderr}")
    return folder / "out/student" / master.name, next((folder / "out/autograder").glob("*.zip"))


def mark(submission: Submission, autograder: Path, seconds: float) -> Marked:
    if submission.problem:
        return Marked([], submission.problem)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # Only the code is kept, since the kernel that the student's file names may not exist here.
        cells = [nbformat.v4.new_code_cell(source) for source in (REMEMBER_FOLDER, *submission.code, GO_BACK)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), Path(scratch, "work.ipynb"))
        settings = {MARKED_ID: submission.student_id, "TMPDIR": scratch, "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, "-m", __name__, str(autograder)]
        quiet = subprocess.DEVNULL
        process = psutil.Popen(command, cwd=scratch, env=os.environ | settings, stdin=quiet, stdout=quiet, stderr=quiet)
        try:
            process.wait(seconds)
        except psutil.TimeoutExpired:
            return Marked([], f"It was still running after {seconds:g} seconds, and was stopped.")
        finally:
            with suppress(psutil.NoSuchProcess):
                for each in [*process.children(recursive=True), process]:
                    with suppress(psutil.NoSuchProcess):
                        each.kill()
        result = Path(scratch, "marked.json")
        return Marked(*json.loads(result.read_bytes())) if result.exists() else Marked([], "It crashed the marker.")


def run_with_otter(autograder: str) -> Marked:
    from otter.api import grade_submission

    try:
        results = grade_submission("work.ipynb", autograder, quiet=True)
    except Exception as error:
        return Marked([], f"It crashed Python before it could be marked ({type(error).__name__}).")
    errors = [
        f"{output.ename}: {' '.join(output.evalue.split())[:200]}"
        for cell in results.notebook.cells
        for output in cell.outputs
        if output.output_type == "error"
    ]
    note = f"There was an error in {len(errors)} of its cells, the first being {errors[0]}" if errors else ""
    if not results.results:
        return Marked([], f"It could not be marked. {note}".strip())
    cases = [results.results[name].test_case_results[0] for name in sorted(results.results)]
    mistakes = ["" if each.passed else re.sub("^AssertionError: ", "", each.message.splitlines()[-1]) for each in cases]
    return Marked(mistakes, note)


if __name__ == "__main__":
    sheet = Path("marked.json").resolve()
    sheet.write_text(json.dumps(run_with_otter(sys.argv[1])), encoding="utf-8")
