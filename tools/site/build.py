"""Gather the chapters and the docs as Markdown, and have Sphinx make a site of them."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from edumetrics._ui import SCRIPT, STYLE, TWINS
from tools.badge import BADGE, README
from tools.notebooks import chapters
from tools.site.pages import write_chapter

HERE, ROOT = Path(__file__).parent, README.parent
SITE = ROOT / "build" / "site"


def build(site: Path, binder: str | None = None) -> None:
    """`binder` is the link that launches the first chapter. Any warning from Sphinx is an error."""
    (site / "frames").mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        shutil.copytree(ROOT / "docs", source)
        shutil.copy(HERE / "index.md", source)
        shutil.copy(ROOT / "LICENSE", source)
        readme = BADGE.sub("", README.read_text(encoding="utf-8"))  # the badge's picture is on another host
        (source / "install.md").write_text(re.sub("^# .*", "# Run the notebooks", readme), encoding="utf-8")
        with ProcessPoolExecutor(2, get_context("spawn")) as pool:
            list(pool.map(partial(write_chapter, source=source, site=site, binder=binder), chapters()))
        for page in source.glob("*.md"):
            page.write_text(with_site_links(page.read_text(encoding="utf-8")), encoding="utf-8")
        options = ["--fail-on-warning", "--quiet", "--conf-dir", HERE, "--doctree-dir", Path(scratch, "doctrees")]
        subprocess.run([sys.executable, "-m", "sphinx", *map(str, [*options, source, site])], check=True, cwd=ROOT)
    for name, text in {"lab.js": SCRIPT, "twins.js": TWINS, "lab.css": STYLE}.items():
        (site / "_static" / name).write_text(text, encoding="utf-8")


def with_site_links(markdown: str) -> str:
    """On the site every page is in one folder, and a chapter is a page like any other."""
    flat = re.sub(r"\]\((?:\.\./)?(?:docs|notebooks)/", "](", markdown)
    return re.sub(r"(\]\(\d\d-[\w-]+)\.ipynb\)", r"\1.md)", flat)
