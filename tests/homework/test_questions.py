import hashlib
import re

import numpy as np
import pytest

from edumetrics.homework import Homework
from edumetrics.homework.questions import PARTS, SECTIONS
from edumetrics.homework.writing import own_writing
from tests.homework.students import blank, solutions, written_solutions
from tools.notebooks import NOTEBOOKS, chapters, read, tagged

every_part = pytest.mark.parametrize("part", [1, 2, 3])


@every_part
@pytest.mark.parametrize("student_id", ["example", "ab1234", 20260017])
def test_the_solutions_are_right_for_any_student(part, student_id):
    (start,) = (cell.source for cell in blank(part).cells if "Homework(" in cell.source)
    exec("\n".join([start, *solutions(part, student_id)]), variables := {"student_id": student_id})
    for number, question in enumerate(variables["homework"].questions, start=1):
        assert variables[f"answer_{number}"] == pytest.approx(question.right)
        assert question.judge(round(question.right, question.places)).correct


@every_part
def test_the_assignment_has_no_solution_and_the_chapters_setup(part):
    cells = blank(part).cells
    assert written_solutions(part) == solutions(part, "example")
    assert [cell.source for cell in cells if "answer_" in cell.source] == [f"answer_{at} = ..." for at in range(1, 6)]
    assert not any("A full answer" in cell.source for cell in cells)
    assert own_writing([(cell.cell_type == "code", cell.source) for cell in cells]) == "", "Run make notebooks"
    assert tagged(blank(part), "setup")[0].source == tagged(read(chapters()[0]), "setup")[0].source


@pytest.mark.slow
@every_part
def test_versions_are_equally_hard_and_seldom_share_an_answer(part):
    students = [Homework(part, f"s{number}") for number in range(60)]
    assert {(len(each.cases.positives), len(each.cases.negatives)) for each in students} == {(200, 1800)}
    for versions in zip(*(each.questions for each in students), strict=True):
        assert len({(re.sub("`.+?`", "", each.task), *(m.name for m in each.mistakes)) for each in versions}) == 1
        pairs = [(one, other) for one in versions for other in versions if one is not other]
        assert np.mean([one.judge(other.right).correct for one, other in pairs]) < 0.025
        assert np.mean([one.task == other.task for one, other in pairs]) < 0.04


def digest(*student_ids):
    """Of everything that decides a mark. The wording is left out, so that it can be improved."""
    facts = [
        (re.findall("`([0-9.]+)`", each.task), each.places, [f"{value:.6f}" for value in values])
        for student_id in student_ids
        for part in (1, 2, 3)
        for each in Homework(part, student_id).questions
        for values in [(each.right, *(mistake.gives for mistake in each.mistakes))]
    ]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def test_an_id_always_gets_the_same_numbers_and_answers():
    """Both hashes come from the released version. Never change them, because submissions are marked against it."""
    assert digest("ab1234") == digest(" AB 1234") == "af0c238fda27" != digest("ab1235")
    assert digest(*(f"s{number}" for number in range(30))) == "95a423dfb981"


@pytest.mark.parametrize(("arguments", "said"), [((1, ...), "your id"), ((1, " "), "your id"), ((4, "a"), "1, 2 or 3")])
def test_bad_input(arguments, said):
    with pytest.raises(ValueError, match=said):
        Homework(*arguments)


@every_part
def test_each_question_names_a_section_that_exists(part):
    for chapter, heading in (SECTIONS[question] for question in PARTS[part]):
        assert any(f"## {heading}\n" in f"{cell.source}\n" for cell in read(NOTEBOOKS / f"{chapter}.ipynb").cells)
