"""The exported files are read back by parsers that we did not write."""

import io
import json
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from pyslet.qtiv1.common import MatText, VarEqual
from pyslet.qtiv1.item import ItemFeedback, RespCondition, ResponseLabel
from pyslet.qtiv1.xml import QTIDocument

from edumetrics.homework import cli, quiz_export
from edumetrics.practice.content import CHAPTERS
from edumetrics.practice.content.drills import CHAPTER_TITLES, kinds_of

KINDS = [name for chapter in CHAPTER_TITLES for name in kinds_of(chapter)]


@pytest.fixture(scope="module")
def questions():
    return [*quiz_export.quiz_questions(CHAPTERS), *quiz_export.drill_questions(None, len(KINDS), 0)]


def words(html):
    return BeautifulSoup(html, "html.parser").get_text().strip()


def as_written(options):
    return [(each.text.replace("`", ""), each.why.replace("`", ""), each.right) for each in options]


def test_every_kind_of_drill_is_exported_and_its_numbers_are_judged_as_in_the_course(questions):
    assert sorted(each.name.split()[0] for each in questions if each.solution) == sorted(KINDS)
    for question in (each for each in questions if each.box):
        assert len({each.text for each in question.options}) == len(question.options)
        assert [question.box.judge(each.text).correct for each in question.options] == [
            each.right for each in question.options
        ]


def test_gift(questions, tmp_path):
    (tmp_path / "quiz.txt").write_bytes(quiz_export.as_gift(questions))
    subprocess.run(
        ["npm", "install", "--silent", "--ignore-scripts", "--prefix", ".", "gift-pegjs@1.0.2"],
        cwd=tmp_path,
        check=True,
    )
    script = 'JSON.stringify(require("gift-pegjs").parse(fs.readFileSync("quiz.txt", "utf8")))'
    parsed = json.loads(subprocess.run(["node", "-p", script], cwd=tmp_path, check=True, capture_output=True).stdout)
    for theirs, ours in zip([each for each in parsed if each["type"] != "Category"], questions, strict=True):
        solution = (theirs["globalFeedback"] or {"text": ""})["text"]
        assert (theirs["title"], theirs["stem"]["text"], solution) == (ours.name, ours.text, ours.solution)
        choices, feedback = theirs["choices"], [words(each["feedback"]["text"]) for each in theirs["choices"]]
        if ours.box:
            assert feedback == ["That is right.", *(each.advice for each in ours.box.mistakes), ours.box.hint]
            assert [each["isCorrect"] and each["weight"] != 0 for each in choices] == [True] + [False] * len(
                choices[1:]
            )
            for option in ours.options:  # Moodle uses the first range that holds the number
                is_inside = [
                    abs(float(option.text) - each["text"]["number"]) <= each["text"]["range"] for each in choices[:-1]
                ]
                assert is_inside[0] == option.right
                assert not ours.box.places or feedback[is_inside.index(True)] == option.why
        else:
            found = [
                (words(each["text"]["text"]), why, each["isCorrect"])
                for each, why in zip(choices, feedback, strict=True)
            ]
            assert found == as_written(ours.options)


def test_qti(questions):
    package = zipfile.ZipFile(io.BytesIO(quiz_export.as_qti(questions)))
    (file,) = ElementTree.fromstring(package.read("imsmanifest.xml")).findall(".//{*}file")
    document = QTIDocument()
    document.read(src=io.BytesIO(package.read(file.get("href"))))
    items = document.root.Assessment.SectionMixin[0].SectionItemMixin
    assert len({item.ident for item in items}) == len(questions)
    for item, ours in zip(items, questions, strict=True):
        texts = {each.ident: text_in(each) for each in item.find_children_depth_first((ResponseLabel, ItemFeedback))}
        feedback, right = {}, set()
        for condition in item.find_children_depth_first(RespCondition):
            for choice in (each.get_value() for each in condition.find_children_depth_first(VarEqual)):
                for link in condition.DisplayFeedback:
                    feedback[choice] = texts[link.linkRefID]
                right |= {choice} if condition.SetVar else set()
        assert [(texts[choice], why, choice in right) for choice, why in feedback.items()] == as_written(ours.options)
        assert (text_in(item.Presentation), texts.get("general_fb", "")) == (words(ours.text), words(ours.solution))


def text_in(element):
    return words(next(element.find_children_depth_first(MatText)).get_value())


def test_the_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        cli.main(["quiz", "gift", "--chapters", "4", "--drills", "25", "--only-drills", "--seed", "3"])
    first, second = (path.read_text("utf-8") for path in tmp_path.iterdir())
    assert (first == second, first.count("\n::04-"), first.count("\n::")) == (True, 25, 25)
    for arguments, said in [
        (["--chapters", "99"], "Chapter 99 has no"),
        (["--chapters", "12", "--drills", "1"], "no drills"),
    ]:
        with pytest.raises(SystemExit):
            cli.main(["quiz", "qti", *arguments])
        assert said in capsys.readouterr().err
