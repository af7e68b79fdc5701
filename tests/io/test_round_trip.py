"""Whatever the other columns hold, a table that pandas or the csv module wrote gives back the same cases."""

import csv
import warnings

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk

from edumetrics import read_labels, read_scores
from tests.sweeps import size

AWKWARD = st.lists(st.sampled_from([*",;|\t\"'\n\\ ", "\r\n", "0.5", "1", "so", "truth", "é", "😀", "@x", "{", "["]))
TEXT = st.one_of(AWKWARD.map("".join), st.text(st.characters(codec="utf-8", exclude_characters="\r")))
CASE = st.tuples(st.booleans(), st.booleans(), st.floats(0, 1), TEXT, TEXT)
TABLES = st.builds(
    lambda rows, order: pd.DataFrame(rows, columns=["truth", "guess", "p", "text", "more text"])[order],
    st.lists(CASE, min_size=2, max_size=12).map(
        lambda rows: [(n % 2, int(g), *r) for n, (_, g, *r) in enumerate(rows)]
    ),
    st.permutations(["truth", "guess", "p", "text", "more text"]),
)
seeded = settings(derandomize=True, max_examples=size(20, 100), deadline=None, suppress_health_check=list(HealthCheck))
QUOTING = st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])


def assert_reads_back(path, table):
    with warnings.catch_warnings(action="ignore"):
        scores, counts = read_scores(path, confidence_in=False), read_labels(path)
    assert scores.values.tolist() == table.p.tolist()
    assert scores.auc == pytest.approx(sk.roc_auc_score(table.truth, table.p))
    assert counts.matrix.tolist() == sk.confusion_matrix(table.truth, table.guess).tolist()


@seeded
@given(TABLES, st.sampled_from(",;\t|"), QUOTING, st.booleans(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_from_pandas(tmp_path, table, separator, quoting, index, encoding):
    table.to_csv(tmp_path / "t", sep=separator, quoting=quoting, index=index, encoding=encoding)
    assert_reads_back(tmp_path / "t", table)


@seeded
@given(TABLES, st.sampled_from(csv.list_dialects()), QUOTING)
def test_from_the_csv_module(tmp_path, table, dialect, quoting):
    with (tmp_path / "t").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, dialect, quoting=quoting).writerows([table.columns, *table.itertuples(index=False)])
    assert_reads_back(tmp_path / "t", table)


@seeded
@given(TABLES, st.booleans())
def test_json_lines(tmp_path, table, only_ascii):
    table = table.assign(p=table.p.round(6))
    table.to_json(tmp_path / "t", orient="records", lines=True, force_ascii=only_ascii)
    assert_reads_back(tmp_path / "t", table)
