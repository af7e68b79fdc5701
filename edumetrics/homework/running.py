"""Runs a submission's code in a process of its own. Only `mark --run` does this."""

import builtins
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from edumetrics.homework.record import VARIABLES, Answer, answer_from
from edumetrics.homework.submissions import Submission, valid_text
from edumetrics.homework.tracing import as_python


def run(submission: Submission, seconds: float) -> None:
    """Fill in the answers that only running the code can give, or add a note that says why not."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        Path(scratch, "cells.json").write_text(json.dumps(submission.code))
        quiet, command = subprocess.DEVNULL, [sys.executable, "-m", __name__]
        process = subprocess.Popen(
            command,
            cwd=scratch,
            env=clean_environment(scratch),
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
            start_new_session=True,
        )
        try:
            process.wait(seconds)
            answers, errors = json.loads(Path(scratch, "answers.json").read_bytes())
            found: list[Answer | None] = [
                Answer(None, str(fault), valid_text(reason)) if fault else answer_from(number)
                for number, fault, reason in answers
            ]
            if errors and submission.recorded_at:  # the code did work for the student, so an error here is not a 0
                found = [None if each is None or each.fault else each for each in found]
            submission.answers = [old or new for old, new in zip(submission.answers, found, strict=True)]
            submission.notes.append("Its code was run to get the other answers.")
            if errors:
                submission.notes.append(
                    valid_text(f"There was an error in {len(errors)} of its cells, the first being {errors[0]}")
                )
        except subprocess.TimeoutExpired:
            submission.notes.append(f"It was still running after {seconds:g} seconds, and was stopped.")
        except (OSError, ValueError, TypeError):
            submission.notes.append("It crashed Python before it could be marked.")
        finally:
            stop(process)


def clean_environment(scratch: str) -> dict[str, str]:
    """None of the teacher's variables, which may hold passwords. If the code calls pip, it installs into `scratch`."""
    folders = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "PIP_TARGET"], scratch)
    python = {
        "PYTHONPATH": os.pathsep.join(filter(os.path.isabs, sys.path)),
        "MPLBACKEND": "agg",
        "OPENBLAS_NUM_THREADS": "1",
    }
    return folders | python | {"PATH": os.defpath, "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}  # Windows needs that


def stop(process: "subprocess.Popen[bytes]") -> None:
    """End the process and, except on Windows, everything that it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def refuse_input(*_: object) -> str:
    raise RuntimeError("input() needs someone to type, so it cannot be used while marking")


def run_cells(folder: Path) -> None:
    """This part runs in the other process."""
    variables: dict[str, Any] = {"__name__": "__main__", "display": print}
    builtins.input, errors = refuse_input, []
    for cell in json.loads((folder / "cells.json").read_bytes()):
        try:
            exec(cell if (code := as_python(cell)) is None else code, variables)
        except BaseException as error:  # as in a notebook, the next cell still runs
            errors.append(f"{type(error).__name__}: {' '.join(str(error).split())[:200]}")
    answers = [answer_from(variables.get(name)) for name in VARIABLES]
    (folder / "answers.json").write_text(json.dumps([answers, errors]))


if __name__ == "__main__":
    run_cells(Path.cwd())
