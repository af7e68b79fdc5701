import subprocess
import sys

import numpy as np
import pytest

from edumetrics import Confusion, MulticlassConfusion, datasets, read_classes, read_labels, read_scores
from edumetrics.io import delimited, errors
from edumetrics.io.files import read_table
from tests.sweeps import size

ROWS = [("café", 0.9), ("thé", 0.25), ("café", 0.4), ("thé", 0.6), ("thé", 0.125), ("café", 0.5)]


def lines(row="{label},{p}", header="truth,p", end="\n"):
    fields = [{"n": n, "label": label, "p": p, "comma": str(p).replace(".", ",")} for n, (label, p) in enumerate(ROWS)]
    return end.join([header, *(row.format(**each) for each in fields)]) + end


def assert_clean(scores):
    assert list(zip(scores.actual, scores.values, strict=True)) == [(label == "café", p) for label, p in ROWS]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        lines(),
        lines(end="\r\n"),
        lines(end="\r"),
        lines("{label};{comma}", "truth;p"),
        lines("{label}\t{comma}", "truth\tp"),
        lines('{label},"{comma}"'),
        lines('"{n}","{label}",{p}', '"","truth","p"'),
        lines("{n},{p:e},{label}", ",p,truth"),
        lines("{label},{p:.1%}"),
        lines(" {label} , {p} ", " Truth , P "),
        lines("{label},{p},"),
        lines('{label},{p},"two, short\nlines"', "truth,p,note"),
        lines(end="\n\n,\n"),
        lines(header="Results, March\n\ntruth,p"),
        lines("{label};{comma}", "sep=;\nResults, March;\nBy A, B and C;\ntruth;p"),
    ],
)
def test_a_file_as_people_save_it(save, text, encoding):
    assert_clean(read_scores(save(text, encoding), "truth", "p", positive="café"))


def test_row_names_from_r(save):
    with pytest.warns(UserWarning, match="taken to be row numbers"):
        assert_clean(read_scores(save(lines('"{n}"\t"{label}"\t{p}', '"truth"\t"p"')), positive="café"))


def test_a_workbook(save):
    table = [["Results"], [], [None, "Truth", "p"], *([None, *row] for row in ROWS)]
    assert_clean(read_scores(save({"Notes": [["by", "me"], ["on", "Monday"]], "Data": table}), positive="café"))
    twins = save({"March": table[:-1], "April": table})
    with pytest.raises(ValueError, match="'March' and 'April'"):
        read_scores(twins, positive="café")
    assert_clean(read_scores(twins, positive="café", sheet="April"))
    with pytest.raises(ValueError, match="in row 10"):
        read_scores(save({"Data": [*table, [None, "café", "#DIV/0!"]]}), positive="café")


def test_merged_spellings_are_announced(save):
    path = save("truth,guess\nSpam,spam \nham,SPAM\nham,ham\nSpam,ham\nSpam,Spam\n")
    with pytest.warns(UserWarning, match="'Spam', 'spam ' and 'SPAM' were merged"):
        assert read_labels(path, positive="spam") == Confusion(tp=2, fp=1, fn=1, tn=1)


@pytest.mark.filterwarnings("ignore:The spellings")
@pytest.mark.parametrize("positive", [None, 1, "1", True])
def test_numbers_and_booleans_are_the_same_labels(save, positive):
    path = save("truth,guess\n1.0,TRUE\n0.0,true\n0.0,FALSE\n")
    assert read_labels(path, positive=positive) == Confusion(tp=1, fp=1, fn=0, tn=1)


def test_missing_values_are_reported_by_row_and_dropped_only_on_request(save):
    path = save("Title\n\ntruth,p\n1,0.9\n\n0,?\nNA,0.3\n0,0.2\n1\n0,0.4\n")
    with pytest.raises(ValueError, match=r"3 of the 6 rows.*'NA' in row 7.*'\?' in row 6.*drop_missing=True"):
        read_scores(path)
    with pytest.warns(UserWarning, match="3 of the 6 rows.*were dropped"):
        assert read_scores(path, drop_missing=True).values.tolist() == [0.9, 0.2, 0.4]


def test_thousands_are_read_only_when_they_are_not_in_doubt(save):
    path = save("truth;p\n1;1,250\n0;980\n")
    with pytest.raises(ValueError, match="'1,250' in row 2 could have decimals or be in the thousands"):
        read_scores(path)
    assert [read_scores(path, decimal=mark).values[0] for mark in ",."] == [1.25, 1250]
    assert read_scores(save("truth;p\n1;1.250,5\n0;−980\n")).values.tolist() == [1250.5, -980]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234,567.50", 1234567.5),
        ("1.234.567,50", 1234567.5),
        ("-1\u202f234,5", -1234.5),
        ("1'234.5", 1234.5),
        ("1,5E-03", 0.0015),
        ("12,3\xa0%", 0.123),
    ],
)
def test_local_numbers(save, cell, value):
    assert read_scores(save(f"truth;p\n1;{cell}\n0;{cell}\n")).values.tolist() == [value, value]


@pytest.mark.parametrize("cell", ["12,34,567", "0 5", "1_0", "1.2.3", "0.\x009", "1e999"])
def test_a_malformed_number_is_not_read(save, cell):
    with pytest.raises(ValueError, match=r"unreadable values.*in row 2"):
        read_scores(save(f"truth;p\n1;{cell}\n0;0.25\n"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("chunk_characters", [500, 2_000_000])
def test_irregular_rows_far_down_keep_their_numbers(save, monkeypatch, chunk_characters):
    monkeypatch.setattr(delimited, "CHUNK_CHARACTERS", chunk_characters)
    top = 'A title,,,,,,\ntruth,p,note\n1,0.9,"two\nlines"\n\n' + "0,0.1\n" * 300
    assert len(read_scores(save(top + "1,0.8" + "," * 30 + "\n0,0.2\n"))) == 303
    for row, message in [("1,0,8,x", "Row 305 has more"), ('1,"0.8', "Row 305 has a quot"), ("1,?", "in row 305")]:
        with pytest.raises(ValueError, match=message):
            read_scores(save(f"{top}{row}\n0,0.2\n"))


@pytest.mark.parametrize("empty_row", ["", "," * 11])
def test_many_empty_rows_in_a_wide_table(save, empty_row):
    for repeats in range(1, 40, 3):
        cases = "1,0.9\n" + f"{empty_row}\n" * repeats + "0,0.1,1,2,3,4,5,6,7,8,9,0\n"
        assert len(read_scores(save("truth,p,a,b,c,d,e,f,g,h,i,j\n" + cases * 3))) == 6


@pytest.mark.parametrize("separator", [":", "§"])
def test_any_separator_can_be_named(save, separator):
    path = save(lines(end="\n\n").replace(",", separator))
    assert_clean(read_scores(path, positive="café", separator=separator))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Results, March\nBy A, B\ny;p\n1;0,9\n0;0,2\n", ["y", "p"]),
        ("My results\ny, p\n1, 0.9\n0, 0.2\n", ["y", "p"]),
        ("y p\n1 0,9\n0 0,2\n", ["y", "p"]),
        ("y,tags\n1,a|b|c\n0,a|c|d\n", ["y", "tags"]),
        ("p tags\n0.9 a|b\n0.2 a|c\n", ["p", "tags"]),
        ("y\tlist\n1\t[1, 2, 3]\n0\t[4, 5, 6]\n", ["y", "list"]),
    ],
)
def test_the_separator_is_found_without_column_names(text, names):
    assert read_table(text.encode(), "predictions").names == names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("truth\n1\n0\n", "one column"),
        ("truth,p\n", "no rows"),
        ("1,0.9\n0,0.2\n1,0.7\n", "Row 1 looks like data"),
        (
            "Results, March\nlabel,score\n1,0.9\n0,0.2\n",
            "no column called 'truth'. The columns are 'label' and 'score'",
        ),
        ("truth,p,p\n1,0.9,0.1\n0,0.2,0.8\n", "More than one column"),
        ("truth,p\n1,0,9\n0,0,2\n1,0,7\n", "Row 2 has more cells"),
        ("id,truth,p\n1,1,0,9\n2,0,0,2\n3,1,0,7\n", "Row 2 has more cells"),
        ('truth,p\n"1,0.9\n0,0.2\n1,0.3\n0,0.1\n', "never closed"),
        ("truth;p\n1;0.9\n0;0,2\n", "mixes decimal points and decimal commas"),
        ("truth,p\n1,90%\n0,20\n", "mixes percentages"),
        ("truth,p\nspam,0.9\nham,0.2\nspam,0.3\nham,0.1\nspma,0.7\n", "'spma' in row 6"),
        ("truth,p\nspam,0.9\nham,0.2\n", "positive='spam'"),
        ("truth,p\n1,yes\n0,no\n", "no numbers"),
        ("truth,p\n1,inf\n0,0.2\n", "'inf' in row 2"),
        ("truth,p\0\0\1", "not read as text"),
        ("PK\x03\x04 cut short", "damaged workbook"),
    ],
)
def test_what_cannot_be_read_is_named(save, text, message):
    with pytest.raises(ValueError, match=message):
        read_scores(save(text))


def test_another_encoding_can_be_named(save):
    assert read_scores(save("truth,p\nzły,0.9\nok,0.2\n", "cp1250"), positive="zły", encoding="cp1250").auc == 1


def test_a_measurement_beside_a_yes_or_no_feature_is_not_taken_for_a_confidence(save):
    path = save("truth,smoker,bp\nyes,no,98\nno,yes,60\nyes,yes,70\nno,no,80\n")
    assert read_scores(path, score="bp", positive="yes").auc == 0.75


def test_the_word_missing_is_not_a_class_by_accident(save):
    path = save("truth,guess\ncat,cat\ndog,dog\nmissing,missing\nfox,cat\n")
    with pytest.raises(ValueError, match="drop_missing"):
        read_classes(path)
    assert read_classes(path, labels=["cat", "dog", "fox", "missing"]).accuracy == 0.75


def test_scores_that_are_never_below_a_half_are_refused_until_the_caller_decides(save):
    rows = [f"{number % 2},0.{90 - number}\n" for number in range(10)]
    with pytest.raises(ValueError, match="confidence_in=False"):
        read_scores(save("truth,p\n" + "".join(rows)))
    assert read_scores(save("truth,p\n" + "".join(rows)), confidence_in=False).auc == pytest.approx(0.4)
    with pytest.raises(ValueError, match="confidence_in=False"):
        read_scores(save("truth,p\n" + "".join(rows[:3])))


def test_a_file_that_is_absent_or_too_large_is_refused_unread(save, monkeypatch):
    path = save("")
    with pytest.raises(ValueError, match="no file at"):
        read_scores(path.with_name("other.csv"))
    with path.open("wb") as file:
        file.truncate(errors.MAX_FILE_BYTES + 2_000_000)
    with pytest.raises(ValueError, match="502 MB, and the limit is 500 MB"):
        read_scores(path)
    packed = save({"Data": [["truth", "p"], *[[1, 0.5]] * 3000]})
    monkeypatch.setattr(errors, "MAX_FILE_BYTES", 2 * packed.stat().st_size)
    with pytest.raises(ValueError, match="limit"):
        read_scores(packed)


def test_a_long_file_keeps_every_digit(save):
    values = np.random.default_rng(0).random(size(100_000, 1_000_000))
    scores = read_scores(save("truth,p\n" + "".join(f"{row % 2},{p}\n" for row, p in enumerate(values.tolist()))))
    assert np.array_equal(scores.values, values)
    assert len(scores.positives) == len(values) // 2


@pytest.mark.parametrize("spelling", ["Cat", "cat ", "'cat'", "**cat**", "cat!", "c\u200bat", "\uff43\uff41\uff54"])
def test_lists_and_files_agree_on_what_is_the_same_label(save, spelling):
    with pytest.warns(UserWarning, match="were merged"):
        assert read_classes(save(f"truth,guess\ncat,{spelling}\ndog,dog\n")).accuracy == 1
    with pytest.warns(UserWarning, match="were merged"):
        assert MulticlassConfusion.from_labels(["cat", "dog"], [spelling, "dog"]).accuracy == 1


def test_the_example_is_the_spam_data():
    spam, path = datasets.spam(), datasets.example_file()
    for model in ("logistic", "naive_bayes"):
        assert np.array_equal(read_scores(path, "truth", model, "spam").values, spam.scores(model).values)
    assert read_labels(path, "truth", "old_filter", "spam") == spam.scores("tree").at(0.5)


def test_the_readers_do_not_slow_the_import():
    code = "import sys, edumetrics; print({'pandas', 'sklearn', 'scipy'} & set(sys.modules), edumetrics.read_scores)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).startswith("set() <function read_scores")
