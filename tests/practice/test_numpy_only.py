"""The checker runs where NumPy is the only package, and agrees with the libraries that the chapters use."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.isotonic import IsotonicRegression
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

from edumetrics import Scores, datasets
from edumetrics.practice.content import CHAPTERS, chapter01, chapter09, items_of
from edumetrics.practice.exercises import Exercise

JUDGE_EVERYTHING = """
import sys

class OnlyNumPy:
    def find_spec(name, path=None, target=None):
        if name.partition(".")[0] not in {"numpy", "edumetrics", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(f"No module named {name!r}")

sys.meta_path.insert(0, OnlyNumPy)

import edumetrics.practice
from edumetrics.practice.content import CHAPTERS, items_of
from edumetrics.practice.exercises import Exercise

for chapter in CHAPTERS:
    for name, item in items_of(chapter).items():
        if isinstance(item, Exercise):
            answers = [item.right, *(each.gives for each in item.mistakes), ..., None, "text", -1, lambda *_: 1 / 0]
            for feedback in map(item.judge, answers):
                print(ascii([name, feedback.verdict, feedback.mistake, feedback.text]))
"""


def test_every_exercise_is_judged_the_same_with_only_numpy(capsys):
    root = Path(__file__).parents[2]
    alone = subprocess.run([sys.executable, "-c", JUDGE_EVERYTHING], capture_output=True, text=True, cwd=root)
    assert alone.returncode == 0, alone.stderr
    exec(JUDGE_EVERYTHING.replace("sys.meta_path.insert(0, OnlyNumPy)", ""), {})
    assert alone.stdout == capsys.readouterr().out
    for name, item in (pair for chapter in CHAPTERS for pair in items_of(chapter).items()):
        if isinstance(item, Exercise):
            assert f"[{name!r}, 'Correct', None," in alone.stdout
            assert all(ascii([name, "Not yet", each.name])[:-1] in alone.stdout for each in item.mistakes)


@pytest.mark.parametrize(
    ("k", "ours"), [(1, [chapter01.SEEN_1, chapter01.UNSEEN_1]), (3, [chapter01.SEEN_3, chapter01.UNSEEN_3])]
)
def test_the_penguin_counts_are_scikit_learns(k, ours):
    penguins = datasets.penguins()
    train, test, train_female, test_female = train_test_split(
        penguins.features.to_numpy(), penguins.actual, test_size=1 / 3, random_state=0
    )
    spread = train.std(axis=0)
    model = KNeighborsClassifier(k).fit(train / spread, train_female)
    sets = [(train, train_female), (test, test_female)]
    assert (len(train), len(test)) == (chapter01.TRAIN, chapter01.TEST)
    assert [np.sum(model.predict(cases / spread) != female) for cases, female in sets] == ours


def assert_isotonic(fitted_on, applied_to):
    table = IsotonicRegression(out_of_bounds="clip").fit(fitted_on.values, fitted_on.actual)
    ours = chapter09.recalibrated(fitted_on, applied_to).values
    np.testing.assert_allclose(ours, table.predict(applied_to.values), rtol=0, atol=1e-12)


@pytest.mark.parametrize("fitted_on", [chapter09.VALIDATION, chapter09.TEST])
@pytest.mark.parametrize("applied_to", [chapter09.VALIDATION, chapter09.TEST])
def test_the_spam_filter_is_recalibrated_as_scikit_learn_does_it(fitted_on, applied_to):
    assert_isotonic(fitted_on, applied_to)


@pytest.mark.filterwarnings("ignore:Every score is 0 or 1")
@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0, 6e-16, 12e-16, 0.1, 0.4, 0.5, 0.9])), min_size=1))
def test_recalibrating_ties_and_near_ties(rows):
    assert_isotonic(Scores(*zip(*rows, strict=True)), Scores(np.arange(21) % 2, np.linspace(-0.5, 1.5, 21)))
