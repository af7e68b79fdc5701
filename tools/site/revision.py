"""The revision page, and a file of questions for each kind of drill."""

import gzip
import json
from pathlib import Path

from edumetrics.practice.content.drills import CHAPTER_TITLES, kinds_of
from edumetrics.practice.drills import card_html
from edumetrics.practice.random_numbers import RandomNumbers
from tools.site.markup import render
from tools.site.pages import raw

DRAWS = 150  # for each kind. Repeats are dropped


def write_revision(source: Path, site: Path) -> None:
    (site / "drills").mkdir()
    kinds = {name: kind for chapter in CHAPTER_TITLES for name, kind in kinds_of(chapter).items()}
    for name, kind in kinds.items():
        random = RandomNumbers(name)
        questions = {repr(question): question.as_data() for question in (kind.draw(random) for _ in range(DRAWS))}
        text = json.dumps(list(questions.values()), ensure_ascii=False, separators=(",", ":"))
        # Compressed here, so that the size of a download does not depend on the host.
        (site / "drills" / f"{name}.questions").write_bytes(gzip.compress(text.encode(), mtime=0))
    titles = {name: kind.title for name, kind in kinds.items()}
    card = render("revision.html", chapters=CHAPTER_TITLES, titles=titles, card=card_html())
    page = Path(__file__).with_name("revision.md").read_text(encoding="utf-8")
    (source / "revision.md").write_text(page.replace("<!-- drill -->", raw(card)), encoding="utf-8")
