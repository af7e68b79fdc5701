"""The ways to start the course: the command, the wheel, conda and Binder."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
import yaml

from edumetrics import cli
from tools import badge, jupyter
from tools.notebooks import chapters

ROOT = Path(__file__).parent.parent
NAMES = [path.name for path in chapters()]


def output_of(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True, text=True, **options).stdout


def test_copying_keeps_a_learners_files(tmp_path, capsys):
    (tmp_path / NAMES[1]).write_text("my work")
    cli.main([str(tmp_path), "--copy-only"])
    assert (tmp_path / NAMES[1]).read_text() == "my work"
    assert sorted(os.listdir(tmp_path)) == NAMES
    assert [line for line in capsys.readouterr().out.splitlines() if "Kept" in line] == [f"Kept your {NAMES[1]}"]


def test_copying_onto_a_file_is_refused(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit):
        cli.main([str(tmp_path / "notes"), "--copy-only"])
    assert "it is a file, not a folder" in capsys.readouterr().err


@pytest.mark.slow
def test_the_command_opens_the_first_chapter_behind_a_token(tmp_path):
    with jupyter.serving(tmp_path, [sys.executable, "-c", "from edumetrics.cli import main; main()"]) as server:
        assert server.url.startswith(("http://localhost:", "http://127.0.0.1:"))
        with urlopen(f"{server.url}?token={server.token}") as response:
            assert f"/lab/tree/{NAMES[0]}" in response.url
        with pytest.raises(HTTPError, match="403"):
            urlopen(f"{server.url}api/contents")


def test_the_wheel_carries_the_course(tmp_path):
    output_of("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    script = (
        "from edumetrics import cli, datasets; cli.main(['mine', '--copy-only']); print(cli.__file__, datasets.zoo())"
    )
    printed = output_of("-c", script, cwd=tmp_path)
    assert f"{tmp_path / 'edumetrics' / 'cli.py'} 101 animals" in printed
    assert sorted(os.listdir(tmp_path / "mine")) == NAMES


def test_importing_the_package_is_light():
    loaded = output_of("-c", "import sys, edumetrics; print(*sys.modules)").split()
    assert {"numpy", "pandas", "sklearn", "matplotlib"}.intersection(loaded) == {"numpy"}


def test_conda_and_pip_install_the_same_packages():
    conda = yaml.safe_load((ROOT / "environment.yml").read_text())
    pip = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert conda["channels"] == ["conda-forge", "nodefaults"]
    assert [name.replace("matplotlib-base", "matplotlib") for name in conda["dependencies"]] == [
        "python=3.12",
        "pip",
        *pip,
    ]


def test_binder_builds_our_environment(tmp_path):
    assert (ROOT / "binder/environment.yml").resolve() == (ROOT / "environment.yml").resolve()
    repository = shutil.copytree(ROOT, tmp_path / "copy", symlinks=True, ignore=shutil.ignore_patterns(".*", "build"))
    dockerfile = output_of("-m", "repo2docker", "--no-build", "--user-name", "jovyan", "--user-id", "1000", repository)
    assert 'env update -p ${NB_PYTHON_PREFIX} --file "binder/environment.yml"' in dockerfile
    assert "RUN ./binder/postBuild" in dockerfile
    settings = json.loads((ROOT / "binder/jupyter_server_config.json").read_text())
    assert settings["LabApp"]["default_url"] == f"/lab/tree/notebooks/{NAMES[0]}"


@pytest.mark.parametrize(
    ("address", "source"),
    [
        ("https://github.com/ada/course", "gh/ada/course"),
        ("https://ada:secret@github.com/ada/course.git\n", "gh/ada/course"),
        ("git@github.com:ada/course.git", "gh/ada/course"),
        ("https://github.com/ada/course/tree/main/", "gh/ada/course"),
        ("ssh://git@example.org:22/a/b/c.git", "git/https%3A%2F%2Fexample.org%2Fa%2Fb%2Fc"),
    ],
)
def test_the_badge_replaces_the_last_one(tmp_path, address, source):
    readme = Path(shutil.copy(ROOT / "README.md", tmp_path))
    badge.write_badge(readme, "https://github.com/someone/else")
    badge.write_badge(readme, address)
    text = readme.read_text(encoding="utf-8")
    assert f"(https://mybinder.org/v2/{source}/HEAD?urlpath=lab/tree/notebooks/{NAMES[0]})" in text
    assert "someone/else" not in text


@pytest.mark.parametrize("address", ["/home/ada/course", "../course.d/a/b", "origin", ""])
def test_a_local_path_makes_no_badge(address):
    with pytest.raises(ValueError, match="public address"):
        badge.launch_url(address)
