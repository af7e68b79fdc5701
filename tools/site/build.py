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

from edumetrics._assets import script, style_sheet
from tools.notebooks import NOTEBOOKS, chapters
from tools.site import codemirror, downloads, offline, pyodide
from tools.site.pages import write_chapter, write_gallery, write_home, write_saving
from tools.site.revision import write_revision
from tools.site.terms import slug

HERE, ROOT = Path(__file__).parent, NOTEBOOKS.parent
NOT_SEARCHED = "---\nno-search: true\n---\n"
NOTEBOOK_LINK = re.compile(r"\]\((\d\d-[\w-]+|revision)\.ipynb(?:#((?:[^\s()]|\(\S*?\))+))?\)")
FROM_THE_PACKAGE = {
    "player.js": script("_offline/player.js"),
    "cards.js": script("_notebook/cards.js"),
    "drill.js": script("_notebook/drill.js"),
    "drill.css": style_sheet("_notebook/drill.css"),
    "lab.css": style_sheet("_frames/lab.css"),
    "cards.css": style_sheet("_notebook/cards.css"),
}


def build(site: Path, binder: str | None = None) -> None:
    """`binder` is the link that launches the first chapter. Any warning from Sphinx is an error."""
    (site / "frames").mkdir(parents=True)
    (site / "embed").mkdir()
    wheel = downloads.write(site / "downloads")
    pyodide.write(site / "python", wheel)
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        shutil.copytree(ROOT / "docs", source)
        shutil.copy(ROOT / "LICENSE", source)
        (source / "install.md").write_text(downloads.install_page(wheel, binder), encoding="utf-8")
        write_home(source, site)
        write_revision(source, site)
        write_saving(source)
        with ProcessPoolExecutor(2, get_context("spawn")) as pool:
            labs = list(pool.map(partial(write_chapter, source=source, site=site, binder=binder), chapters()))
        write_gallery(source, labs)
        for page in source.glob("*.md"):
            front = NOT_SEARCHED if page.stem in ("answer-key", "gallery") else ""
            page.write_text(front + with_site_links(page.read_text(encoding="utf-8")), encoding="utf-8")
        options = ["--fail-on-warning", "--quiet", "--conf-dir", HERE, "--doctree-dir", Path(scratch, "doctrees")]
        subprocess.run([sys.executable, "-m", "sphinx", *map(str, [*options, source, site])], check=True, cwd=ROOT)
    for name, text in FROM_THE_PACKAGE.items():
        (site / "_static" / name).write_text(text, encoding="utf-8")
    codemirror.write(site / "_static/codemirror.js")
    offline.write(site)


def with_site_links(markdown: str) -> str:
    """On the site every page is in one folder, and a chapter is a page like any other."""
    flat = re.sub(r"\]\((?:\.\./)?(?:docs|notebooks)/", "](", markdown)
    return NOTEBOOK_LINK.sub(lambda link: f"]({link[1]}.md{'#' + slug(link[2]) if link[2] else ''})", flat)
