"""The ways to start the course: the command, the wheel, conda and Binder."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from email import message_from_bytes
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tools import jupyter
from tools.notebooks import course_notebooks

ROOT = Path(__file__).parents[2]
NAMES = [path.name for path in course_notebooks()]


def output_of(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True, text=True, **options).stdout


def test_the_command_opens_the_first_chapter_behind_a_token(tmp_path):
    with jupyter.serving(tmp_path, [sys.executable, "-c", "from edumetrics.cli import main; main()"]) as server:
        assert server.url.startswith(("http://localhost:", "http://127.0.0.1:"))
        with urlopen(f"{server.url}?token={server.token}") as response:
            assert f"/lab/tree/{NAMES[0]}" in response.url
        with pytest.raises(HTTPError, match="403"):
            urlopen(f"{server.url}api/contents")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """A folder that holds the wheel's files."""
    folder = tmp_path_factory.mktemp("wheel")
    output_of("-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


def test_the_wheel_declares_and_credits_every_data_file(unpacked):
    info = next(unpacked.glob("*.dist-info"))
    metadata = message_from_bytes((info / "METADATA").read_bytes())
    texts = {Path(name).name: (info / "licenses" / name).read_text() for name in metadata.get_all("License-File")}
    assert texts["LICENSE"].startswith("MIT License")
    declared = {"MIT"}
    for file in (unpacked / "edumetrics").rglob("*.csv"):
        [entry] = [entry for entry in texts["NOTICE"].split("\n\n") if file.name in entry]
        [licence] = re.findall(r"CC[\w-]+\.0|LicenseRef-[\w-]+|MIT(?= licence)", entry)
        declared.add(licence)
    assert set(metadata["License-Expression"].split(" AND ")) == declared


def test_the_wheel_has_every_template_and_script(unpacked):
    wanted = [path for kind in ("html", "js", "css", "xml", "txt") for path in (ROOT / "edumetrics").rglob(f"*.{kind}")]
    assert wanted
    assert [path for path in wanted if not (unpacked / path.relative_to(ROOT)).is_file()] == []


def test_the_wheel_carries_the_course(unpacked):
    script = (
        "from edumetrics import cli, datasets; cli.main(['mine', '--copy-only']); print(cli.__file__, datasets.zoo())"
    )
    printed = output_of("-c", script, cwd=unpacked)
    assert f"{unpacked / 'edumetrics' / 'cli.py'} 101 animals" in printed
    assert sorted(os.listdir(unpacked / "mine")) == sorted([*NAMES, "glossary.md", "reference.md"])


def test_the_wheel_makes_an_assignment_and_holds_no_solution(unpacked, tmp_path):
    script = f"import os; from edumetrics.homework import cli; os.chdir({str(tmp_path)!r}); cli.main(['make', '1'])"
    assert "Wrote assignment-1.ipynb" in output_of("-c", script, cwd=unpacked)
    texts = [path.read_text("utf-8") for kind in ("md", "ipynb") for path in unpacked.rglob(f"*.{kind}")]
    assert not any("A full answer says" in text or "answer_1 = cases" in text for text in texts)


def test_binder_builds_our_environment(tmp_path):
    repository = shutil.copytree(ROOT, tmp_path / "copy", ignore=shutil.ignore_patterns(".*", "build"))
    dockerfile = output_of("-m", "repo2docker", "--no-build", "--user-name", "jovyan", "--user-id", "1000", repository)
    assert 'env update -p ${NB_PYTHON_PREFIX} --file "binder/environment.yml"' in dockerfile
    assert "RUN ./binder/postBuild" in dockerfile
    settings = json.loads((ROOT / "binder/jupyter_server_config.json").read_text())
    assert settings["LabApp"]["default_url"] == f"/lab/tree/notebooks/{NAMES[0]}"
