"""Reads the entries of docs/glossary.md, and copies that page and the reference to the chapters' folder."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from edumetrics.cli import NOTEBOOKS, reference_pages

DOCS = Path(__file__).parent.parent / "docs"
OTHER_NAMES = re.compile(r"(?m)^\*Other names?: (.+?)\.?\*$")
TAUGHT_IN = re.compile(r"(?m)^Taught in \[.+?\]\(\.\./notebooks/([\w-]+)\.ipynb(?:#(\S+?))?\)(?=[.,]?(?:\s|$))")


class Entry(NamedTuple):
    names: list[str]
    """The heading, and then the other names."""
    chapter: str
    """The notebook that teaches it, without `.ipynb`."""
    section: str
    """The heading in that notebook, with hyphens for spaces."""


def entries() -> list[Entry]:
    found = []
    for text in re.split(r"(?m)^## ", (DOCS / "glossary.md").read_text(encoding="utf-8"))[1:]:
        heading, others, link = text.splitlines()[0], OTHER_NAMES.search(text), TAUGHT_IN.search(text)
        if not link:
            raise ValueError(f"The glossary's entry for {heading!r} must end with 'Taught in' and a link to a chapter.")
        names = [heading, *(others[1].split(", ") if others else [])]
        if heading.count("`") == 4:  # two names from code, joined by "and"
            names += re.findall("`(.+?)`", heading)
        names = [name.replace("`", "") for name in names]
        found.append(Entry(names, link[1], unquote(link[2] or "")))
    return found


def beside_the_chapters(name: str) -> str:
    """A page from docs/, with the links that it needs in the chapters' folder."""
    return (DOCS / name).read_text(encoding="utf-8").replace("](../notebooks/", "](")


def copy_reference_pages() -> None:
    for page in reference_pages():
        (NOTEBOOKS / page.name).write_text(beside_the_chapters(page.name), encoding="utf-8")


if __name__ == "__main__":
    copy_reference_pages()
