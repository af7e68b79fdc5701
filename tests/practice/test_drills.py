import json
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from edumetrics import practice
from edumetrics._ui.saving import WIDGET, keep_stills
from edumetrics.practice.content.drills import CHAPTER_TITLES, chapter04, chapter06, kinds_of
from edumetrics.practice.random_numbers import RandomNumbers
from tests.practice.drill_solutions import SOLVERS, numbers, scored
from tests.practice.typed_answers import CASES, box
from tests.sweeps import size

KINDS = {name: kind for chapter in CHAPTER_TITLES for name, kind in kinds_of(chapter).items()}
FIRST_TAUGHT = {
    "accuracy|prevalence|baseline": "03",
    "precision|recall|sensitivity|specificity|PPV|TPR|FPR|(positive|negative) rate": "04",
    "F1|F-beta|harmonic": "05",
    "ROC|AUC|operating point": "06",
    "NPV|negative predictive|likelihood ratio|base rate": "07",
    "validation|expected cost": "08",
    "calibrat": "09",
    "confidence interval|standard error|significan": "10",
    "macro|micro|one-vs-rest": "11",
}


@pytest.fixture(scope="module", params=KINDS)
def drawn(request):
    return request.param, [KINDS[request.param].draw(RandomNumbers(seed)) for seed in range(size(20, 300))]


def test_the_answer_follows_from_what_the_question_shows(drawn):
    name, questions = drawn
    for question in questions:
        expected = SOLVERS[name](question)
        if question.options:
            texts = [option.text for option in question.options]
            matching = [text for text in texts if text == expected] or [text for text in texts if expected in text]
            assert matching == [option.text for option in question.options if option.right], question
        else:
            assert question.answer == pytest.approx(expected), question
    assert len({str(question.answer) for question in questions}) > 1
    assert len(set(map(repr, questions))) >= 10


def ways_to_type(value, answer_box):
    exact = Fraction(value).limit_denominator(10**6)
    step = Decimal(1).scaleb(-answer_box.places)
    rounded = Decimal(f"{value:.10f}").quantize(step, ROUND_HALF_UP)
    if answer_box.places == 0:
        return [f"{value:g}", f"{value:,g}"]
    ways = [rounded, str(rounded).replace(".", ","), f"{value:.{answer_box.places}f}", f"{value:.4f}", f"{value:.16f}"]
    fractions = [f"{exact.numerator}/{exact.denominator}"] if abs(exact - value) < 1e-12 else []
    return [*map(str, ways), *fractions, *([f"{100 * rounded}%", f"{value:.1%}"] if answer_box.is_share else [])]


def test_a_right_answer_passes_and_each_mistake_gets_its_own_advice(drawn):
    for question in drawn[1]:
        assert question.judge(question.answer).correct
        for each in question.boxes:
            assert [typed for typed in ways_to_type(each.right, each) if not each.judge(typed).correct] == []
            for name, gives, advice in each.mistakes:
                assert {repr(each.judge(typed)) for typed in ways_to_type(gives, each)} == {f"Not yet. {advice}"}, name
            assert len({mistake.advice for mistake in each.mistakes}) == len(each.mistakes) > 0
            for step in (-1, 1):
                next_number = round(each.right, each.places) + step * 10**-each.places
                assert not each.judge(f"{next_number:.{each.places}f}").correct


def test_the_working_reaches_the_answer_and_its_arithmetic_is_right(drawn):
    term = r"\(*[£−]?\d[\d,]*(?:\.\d+)?…?\)*²?"
    for question in drawn[1]:
        working = "\n".join(question.working)
        for each in question.boxes:
            assert round(each.right, each.places) in numbers(working), working
        for left, right in re.findall(
            rf"(?:= |: |^|is |cost )({term}(?: [+−×/] {term})+) = ({term})(?! [+−×/])(?=[ .,]|$)", working, re.MULTILINE
        ):
            code = left.translate(str.maketrans({"−": "-", "×": "*", "²": "**2", "£": "", ",": "", "…": ""}))
            if not re.search(rf"{re.escape(f'{left} = {right}')}[\d.,]* [+−×/]", working):
                assert eval(code) == pytest.approx(numbers(right)[0], abs=3e-4), working


def test_a_question_is_plain_data_in_words_that_have_been_taught(drawn):
    name, questions = drawn
    later = "|".join(terms for terms, chapter in FIRST_TAUGHT.items() if chapter > name[:2]) or "$^"
    for question in questions:
        text = json.dumps(question.as_data(), allow_nan=False, ensure_ascii=False)
        assert re.findall(later, text) == []
        assert re.findall(r"\d\.\d{8}|\de-\d", " ".join(re.findall('"(.*?)"', text))) == []  # floating-point noise
        assert (
            re.findall(r"(?<![\d.,/] )(?<![\d.,])1 (?:rows|cases|errors|people|\w*(?:positives|negatives))", text) == []
        )


@pytest.mark.parametrize(("name", "stories"), [("04", chapter04.NEEDS), ("06", chapter06.PROBLEMS)])
def test_every_story_about_choosing_a_metric_has_the_right_answer(name, stories):
    drawn = (KINDS[f"{name}-choose-metric"].draw(RandomNumbers(seed)) for seed in range(300))
    questions = {question.story: question for question in drawn}
    assert len(questions) == len(stories) >= 26
    for question in questions.values():
        assert [option.text for option in question.options if option.right] == [
            SOLVERS[f"{name}-choose-metric"](question)
        ]


def test_a_list_of_scores_is_better_than_chance():
    assert all(roc_auc_score(*scored(KINDS["06-roc-points"].draw(RandomNumbers(seed)))) > 0.5 for seed in range(50))


def test_each_chapter_has_several_kinds():
    assert list(CHAPTER_TITLES) == [f"{number:02}" for number in range(2, 18) if number != 12]
    assert all(len(kinds_of(chapter)) >= (6 if chapter <= "07" else 4) for chapter in CHAPTER_TITLES)
    assert len({kind.title for kind in KINDS.values()}) == len(KINDS) == len(SOLVERS)


def test_typed_answers():
    assert [(each.right, typed) for each, typed, verdict in CASES if each.judge(typed).verdict != verdict] == []
    assert [box(2 / 3).judge(typed).text.startswith("That is close") for typed in ("0.7", "0.66", "0.5")] == [1, 1, 0]
    assert "% sign" in box(2 / 3).judge("67").text


@pytest.mark.parametrize(("right", "mistake"), [(0.375, 0.9), (0.125, 0.9), (0.334, 0.326), (0.5, 0.51)])
def test_numbers_that_could_be_marked_either_way_are_refused(right, mistake):
    with pytest.raises(ValueError, match="faulty"):
        box(right, mistake=mistake)


def questions_of(card, how_many=12):
    return [repr(card.next()) for _ in range(how_many)]


def test_the_same_seed_gives_the_same_questions():
    first = questions_of(practice.drill("04", seed=1))
    assert first == questions_of(practice.drill(4, seed=1)) == questions_of(practice.drill(["4", np.int64(4)], seed=1))
    assert first != questions_of(practice.drill("04", seed=2))
    assert questions_of(practice.drill("04")) != questions_of(practice.drill("04"))


@pytest.mark.parametrize(("chapter", "kinds"), [(None, KINDS), ("13", kinds_of("13"))])
def test_every_kind_is_asked_before_any_is_repeated(chapter, kinds):
    card, asked = practice.drill(chapter, seed=0), []
    for _ in kinds:
        asked.append(card.kind)
        card.next()
    assert sorted(asked) == sorted(kinds)


def wrong_answer(question):
    if question.options:
        return "B" if question.answer == "A" else "A"
    return [each.mistakes[0].gives for each in question.boxes]


@pytest.mark.parametrize("chapter", [None, "04", "13"])
def test_a_kind_returns_until_it_is_right_at_the_first_attempt(chapter):
    card = practice.drill(chapter, seed=3)
    kind = card.kind
    for _ in range(5):
        assert card.judge("no idea").verdict == "Not attempted"
        assert card.judge(wrong_answer(card.question)).verdict == "Not yet"
        assert card.judge(card.question.answer).correct
        assert card.to_repeat == [kind]
        assert [card.next() and card.kind == kind for _ in range(3)] == [False, False, True]
    card.judge(card.question.answer)
    assert card.to_repeat == []


def test_a_grid_takes_rows_and_names_each_wrong_box():
    question = KINDS["02-fill-matrix"].draw(RandomNumbers(0))
    tn, fp, fn, tp = question.answer
    assert question.judge([[tn, fp], [fn, tp]]).correct
    feedback = question.judge([[tn, fn], [fp, tp]])
    assert (feedback.mistake, len(feedback.text.splitlines())) == ("FN for FP", 2)
    assert "This question has 4" in question.judge(tn).text


@pytest.mark.parametrize("chapter", ["12", 0, "four", 4.5, True, [], ["04", "99"]])
def test_a_chapter_without_drills_is_told_which_have_them(chapter):
    with pytest.raises(ValueError, match="Choose from 02, 03, 04, 05, 06, 07, 08, 09, 10, 11, 13, 14, 15,"):
        practice.drill(chapter)


def test_a_bad_seed_is_refused():
    with pytest.raises(ValueError, match="seed is 'a'"):
        practice.drill(seed="a")


def test_what_is_saved_is_the_same_every_time_and_needs_no_kernel():
    first, second = (practice.drill("04")._repr_mimebundle_() for _ in range(2))
    assert first[WIDGET] != second[WIDGET]
    keep_stills({"content": {"cells": [{"outputs": [{"data": first}, {"data": second}]}]}})
    assert first == second
    assert "Precision (PPV)" in first["text/plain"]
