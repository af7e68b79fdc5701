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

from tools import jupyter
from tools.notebooks import chapters

ROOT = Path(__file__).parent.parent
NAMES = [path.name for path in chapters()]


def output_of(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True, text=True, **options).stdout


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
    by_pip = conda["dependencies"].pop()["pip"]  # conda-forge may lack these
    conda["dependencies"][2:] = sorted([*conda["dependencies"][2:], *by_pip], key=lambda need: need.partition(">")[0])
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
