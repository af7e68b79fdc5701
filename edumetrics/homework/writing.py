"""What a student wrote in words, in any cell of an assignment."""

import hashlib
import re
from functools import cache
from pathlib import Path

from edumetrics.homework.tracing import as_python

PROMPT = "_Type your answer here, replacing this text._"
OTHER_WRITING = "[Written elsewhere in the notebook]"
# A hash of every line of every released assignment, so that the course's own text can be left out.
COURSE_LINES = Path(__file__).with_name("course_lines.txt")


def line_hash(line: str) -> str:
    return hashlib.sha256("".join(line.split()).encode()).hexdigest()[:10]


@cache
def course_lines() -> set[str]:
    return set(COURSE_LINES.read_text().split())


def own_writing(cells: list[tuple[bool, str]]) -> str:
    """From each cell's `is_code` and source. Everything under the recommendation's heading comes first."""
    headings = [at for at, (_, source) in enumerate(cells) if re.search("(?m)^#+ Your recommendation", source)]
    start = headings[0] if headings else len(cells)
    recommendation = [own_lines(source) for _, source in cells[start:]]
    elsewhere = [own_lines(prose_in(source) if is_code else source) for is_code, source in cells[:start]]
    parts = [*recommendation, OTHER_WRITING, *elsewhere] if any(elsewhere) else recommendation
    return "\n\n".join(filter(None, parts))


def own_lines(source: str) -> str:
    lines = re.sub(r"data:image/[^)\s\"]+", "image", source.replace(PROMPT, "")).splitlines()
    return "\n".join(line for line in lines if not line.strip() or line_hash(line) not in course_lines()).strip()


def prose_in(code: str) -> str:
    """The comments and strings of several words. A cell that is not Python may be all prose."""
    if as_python(code) is None:
        return code
    own = own_lines(code)
    found = re.findall(r"""(?s)#([^\n]*)|(\"\"\"|'''|"|')(.*?)\2""", own)
    comments = "\n".join(comment.strip() for comment, _, _ in found if comment)
    return "\n".join(text for text in (comments, *(text.strip() for *_, text in found)) if len(text.split()) >= 5)
