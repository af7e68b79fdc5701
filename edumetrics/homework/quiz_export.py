"""Quiz and drill questions as a file that Moodle (GIFT) or Canvas (QTI 1.2) can import."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from edumetrics._html import render
from edumetrics.practice.answer_boxes import AnswerBox
from edumetrics.practice.content import items_of
from edumetrics.practice.drills import Drill
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_numbers import RandomNumbers


class ExportedQuestion(NamedTuple):
    name: str
    category: str
    text: str
    """HTML, as `solution` is."""
    options: list[Option]
    box: AnswerBox | None = None
    """If the answer is a number. Its `options` are then the right number and the known mistakes."""
    solution: str = ""


def as_html(*paragraphs: str, table: Sequence[Sequence[str]] = ()) -> str:
    """On one line. A table goes after the first paragraph."""
    return " ".join(render("homework/question.html", paragraphs=list(filter(None, paragraphs)), table=table).split())


def quiz_questions(chapters: list[str]) -> Iterator[ExportedQuestion]:
    for chapter in chapters:
        for name, item in items_of(chapter).items():
            if isinstance(item, Question):
                yield ExportedQuestion(name, f"Chapter {chapter} quiz", as_html(item.question), item.options)


def drill_questions(chapters: list[str] | None, how_many: int, seed: int | None) -> Iterator[ExportedQuestion]:
    """They take turns through the kinds of drill. A question with several boxes asks for one of them."""
    drill, random = Drill(chapters, seed), RandomNumbers(seed)
    for number in range(1, how_many + 1):
        question, box, instruction = drill.question, None, ""
        if question.boxes:
            box = random.choice(question.boxes)
            instruction = f"Give only this value: {box.label}. " if question.boxes[1:] else ""
            instruction += (
                f"Give a number, rounded to {box.places} decimal places." if box.places else "Give a whole number."
            )
        text = as_html(question.story, question.task, instruction, table=question.table)
        options = number_options(box) if box else question.options
        category = f"Chapter {drill.kind[:2]} drills"
        yield ExportedQuestion(f"{drill.kind} {number}", category, text, options, box, as_html(*question.working))
        drill.next()


def number_options(box: AnswerBox) -> list[Option]:
    answers = sorted(
        [(box.right, "That is right.", True), *((gives, advice, False) for _, gives, advice in box.mistakes)]
    )
    return [Option(f"{value:z.{box.places or (2 if value % 1 else 0)}f}", why, right) for value, why, right in answers]


def as_gift(questions: list[ExportedQuestion]) -> bytes:
    blocks = []
    for question in questions:
        lines = gift_numbers(question.box) if question.box else map(gift_option, question.options)
        solution = [f"####{gift_text(question.solution)}"] if question.solution else []
        start = f"::{question.name}::[html]{gift_text(question.text)}{{{'#' if question.box else ''}"
        blocks += [f"$CATEGORY: edumetrics/{question.category}", "\n".join([start, *lines, *solution, "}"])]
    return ("\n\n".join(blocks) + "\n").encode()


def gift_option(option: Option) -> str:
    return f"{'=' if option.right else '~'}{gift_text(as_html(option.text))}#{gift_text(as_html(option.why))}"


def gift_numbers(box: AnswerBox) -> Iterator[str]:
    """The right number, each known mistake with no marks, and a hint for any other number."""
    tolerance = 0.5001 / 10**box.places if box.places else 0.0001
    yield f"={box.right:.8f}:{tolerance:.8f}#That is right."
    for _, gives, advice in box.mistakes:
        yield f"=%0%{gives:.8f}:{tolerance:.8f}#{gift_text(as_html(advice))}"
    yield f"~#{gift_text(as_html(box.hint))}"


def gift_text(html: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", html)


def as_qti(questions: list[ExportedQuestion]) -> bytes:
    """Canvas has no feedback for a particular wrong number, so here every question is multiple choice."""
    # Different questions get a different identifier, so that a second import cannot be taken for the first.
    identifier = "edumetrics_" + hashlib.sha256(repr(questions).encode()).hexdigest()[:16]
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("imsmanifest.xml", render("homework/qti_manifest.xml", identifier=identifier))
        assessment = render("homework/qti_assessment.xml", identifier=identifier, questions=questions, as_html=as_html)
        archive.writestr(f"{identifier}/{identifier}.xml", assessment)
    return package.getvalue()
