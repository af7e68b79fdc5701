"""A Sphinx extension for the glossary: its index of letters, its terms in the chapters, and its names in the search."""

import re
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from docutils import nodes
from sphinx.addnodes import pending_xref

from tools.glossary import Entry, entries
from tools.site.markup import render

MOST_IN_A_PARAGRAPH = 2
# These words have other meanings too, so they are marked only in the chapter that teaches them.
EVERYDAY_WORDS = {"count", "coverage", "discrimination", "fairness", "pipeline", "proxy", "support"}
# These words are in almost every section.
TOO_COMMON = {"flagged", "threshold"}
UNMARKED_PARTS = (nodes.table, nodes.container, nodes.reference, nodes.literal, nodes.math, nodes.raw, nodes.strong)


class Term(NamedTuple):
    entry: Entry
    section: Any
    """The entry's section of the glossary's page."""

    @property
    def anchor(self) -> str:
        return str(self.section["ids"][0])


@cache
def glossary(environment: Any) -> dict[str, Term]:
    """Each term, by its heading."""
    sections = list(environment.get_doctree("glossary").findall(nodes.section))[1:]
    return {entry.names[0]: Term(entry, section) for entry, section in zip(entries(), sections, strict=True)}


def slug(anchor: str) -> str:
    """The name that MyST gives to a heading, from the heading or from JupyterLab's name for it."""
    return re.sub(r"[^\w-]", "", unquote(anchor).replace(" ", "-").lower())


def pattern_for(name: str) -> str:
    """The name in the singular or the plural. An abbreviation must keep its capitals."""
    stem, last = (re.escape(part).replace("'", "['’]") for part in (name[:-1], name[-1]))
    word = stem + {"x": "(?:x|ces)", "y": "(?:y|ies)", "s": "s(?:es)?"}.get(last, f"{last}s?")
    return word if name.isupper() else f"(?i:{word})"


def is_markable(text: Any) -> bool:
    return text is None or (not isinstance(text, UNMARKED_PARTS) and is_markable(text.parent))


class TermMarker:
    """Marks a term's first use in each section of a chapter, once an earlier section or chapter has taught it."""

    def __init__(self, terms: dict[str, Term], chapter: str) -> None:
        self.terms, self.chapter = terms, chapter
        self.taught = {heading for heading, term in terms.items() if term.entry.chapter < chapter}
        self.marked: set[str] = set()
        names = [(name, heading) for heading, term in terms.items() for name in term.entry.names]
        self.names = sorted(names, key=lambda pair: -len(pair[0]))  # "false positive rate" before "false positive"
        any_name = "|".join(f"({pattern_for(name)})" for name, _ in self.names)
        self.pattern = re.compile(rf"(?<![\w-])(?:{any_name})(?![\w-])")

    def mark_section(self, title: str, blocks: list[Any]) -> None:
        wanted = set(self.taught)
        for block in blocks:
            for paragraph in list(block.findall(nodes.paragraph)):
                wanted -= self.mark_paragraph(paragraph, wanted)
        for heading, (entry, _) in self.terms.items():
            if entry.chapter == self.chapter and slug(entry.section) in ("", slug(title)):
                self.taught.add(heading)

    def mark_paragraph(self, paragraph: Any, wanted: set[str]) -> set[str]:
        marked: set[str] = set()
        for text in list(filter(is_markable, paragraph.findall(nodes.Text))):
            pieces, end = [], 0
            for found in self.pattern.finditer(text):
                name, heading = self.names[(found.lastindex or 0) - 1]
                if heading in wanted - marked and len(marked) < MOST_IN_A_PARAGRAPH and self.helps(name, heading):
                    address = f"glossary.html#{self.terms[heading].anchor}"
                    link = nodes.reference("", found[0], refuri=address, classes=["term"], internal=True)
                    pieces += [nodes.Text(text[end : found.start()]), link]
                    end = found.end()
                    marked.add(heading)
            place = next(index for index, child in enumerate(text.parent) if child is text)  # equal texts may repeat
            text.parent[place : place + 1] = [*pieces, nodes.Text(text[end:])]
        self.marked |= marked
        return marked

    def helps(self, name: str, heading: str) -> bool:
        if name.lower() in EVERYDAY_WORDS:
            return self.terms[heading].entry.chapter == self.chapter
        return name.lower() not in TOO_COMMON


def mark_terms(app: Any, page: nodes.document, name: str) -> None:
    """A definition could give away a guess. So nothing is marked before the first guess, or just before a later one."""
    if not name[0].isdigit():
        return
    marker, has_guessed = TermMarker(glossary(app.env), name), False
    for section in list(page.findall(nodes.section)):
        title, *blocks = (block for block in section.children if not isinstance(block, nodes.section))
        guesses = [index for index, block in enumerate(blocks) if "edumetrics-guess" in block.astext()]
        has_guessed = has_guessed or bool(guesses)
        marker.mark_section(title.astext(), blocks[max(guesses, default=0) :] if has_guessed else [])
    page += [definition(marker.terms[heading].section) for heading in sorted(marker.marked)]


def definition(section: Any) -> nodes.container:
    """An entry's definition without its links, in a template element for terms.js to show."""
    paragraph = next(each for each in section[1:] if not each.astext().startswith("Other name")).deepcopy()
    for link in list(paragraph.findall(lambda node: isinstance(node, nodes.reference | pending_xref))):
        link.parent.replace(link, link.children)
    html = render("definition.html", name=section[0].astext(), anchor=section["ids"][0])
    before, after = (nodes.raw("", str(part), format="html") for part in html.split("<!-- definition -->"))
    return nodes.container("", before, paragraph, after, classes=["no-search"])


def add_letters(app: Any, page: nodes.document, name: str) -> None:
    if name == "glossary":
        letters: dict[str, str] = {}
        for heading, term in glossary(app.env).items():
            letters.setdefault(heading[0].upper(), term.anchor)
        index = nodes.raw("", str(render("letters.html", letters=letters)), format="html", classes=["no-search"])
        first_entry = list(page.findall(nodes.section))[1]
        first_entry.parent.insert(first_entry.parent.index(first_entry), index)


def add_names_to_search(app: Any, name: str, _template: str, context: dict[str, Any], _page: object) -> None:
    if name == "search":
        context["glossary"] = [
            {"names": term.entry.names, "anchor": term.anchor} for term in glossary(app.env).values()
        ]


def setup(app: Any) -> None:
    app.connect("doctree-resolved", mark_terms)
    app.connect("doctree-resolved", add_letters)
    app.connect("html-page-context", add_names_to_search)
