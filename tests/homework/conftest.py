import csv
import zipfile
from pathlib import Path

import nbformat
import pytest

from edumetrics.homework import cli


@pytest.fixture
def mark(tmp_path, monkeypatch):
    """Marks some files, from a zip, and returns the rows of the mark sheet by file name."""
    monkeypatch.chdir(tmp_path)

    def mark(files, *options, part=1):
        with zipfile.ZipFile("submissions.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content if isinstance(content, str | bytes) else nbformat.writes(content))
        Path(f"marks-{part}.csv").unlink(missing_ok=True)
        cli.main(["mark", str(part), "submissions.zip", *options])
        with open(f"marks-{part}.csv", encoding="utf-8-sig", newline="") as sheet:
            return {row.pop("file"): row for row in csv.DictReader(sheet)}

    return mark
