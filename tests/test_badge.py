import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools import badge
from tools.notebooks import course_notebooks, read, tagged

ROOT = Path(__file__).parent.parent
NAMES = [path.name for path in course_notebooks()]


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


def test_the_command_writes_colab_links_and_the_address_and_nothing_else(tmp_path):
    def make_badge(address):
        subprocess.run([sys.executable, "-S", "-m", "tools.badge", address], cwd=tmp_path, check=True)  # no packages
        return (tmp_path / "README.md").read_text(encoding="utf-8")

    for folder in ("tools", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    before = Path(shutil.copy(ROOT / "README.md", tmp_path)).read_text(encoding="utf-8")
    after = make_badge("git@github.com:ada/course.git")
    assert badge.BADGE.sub("", after) == badge.BADGE.sub("", before)
    for name in NAMES:
        assert f"(https://colab.research.google.com/github/ada/course/blob/HEAD/notebooks/{name})" in after

    assert "colab" not in badge.BADGE.search(make_badge("https://ada:secret@example.org/a/b.git"))[0].lower()
    for path in course_notebooks():
        expected = read(path)
        (setup,) = tagged(expected, "setup")
        setup.source = badge.ADDRESS_LINE.sub('address = "git+https://example.org/a/b"', setup.source)
        assert "example.org" in setup.source
        assert read(tmp_path / "notebooks" / path.name) == expected
