"""Files from other tools: read rightly, or refused for the true reason."""

import pytest

from edumetrics import Confusion, compare_auc, read_classes, read_labels, read_scores
from tests.io.forms import ANIMALS, NO_HEADER, READ_QUIETLY, READ_WITH_A_WARNING, STRAY_QUOTES, TO_CONVERT, UNSURE, form

pytestmark = pytest.mark.filterwarnings("error")


def assert_right(scores):
    assert (len(scores), scores.auc) == (4, 0.75)


@pytest.mark.parametrize("kind", READ_QUIETLY)
def test_read_quietly(save, kind):
    assert_right(read_scores(save(READ_QUIETLY[kind])))


@pytest.mark.parametrize("warning", READ_WITH_A_WARNING)
def test_read_with_a_warning(save, warning):
    with pytest.warns(UserWarning, match=warning):
        assert_right(read_scores(save(READ_WITH_A_WARNING[warning])))


@pytest.mark.parametrize("kind", TO_CONVERT)
def test_the_line_that_converts_another_format_works(save, kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=kind) as refusal:
        read_scores(save(TO_CONVERT[kind]))
    exec(str(refusal.value).splitlines()[-1], {})
    assert_right(read_scores("converted.csv"))


def test_parquet_is_named(save):
    with pytest.raises(ValueError, match=r"(?s)Parquet.*pd\.read_parquet"):
        read_scores(save("PAR1\x15\x04\x15\0PAR1"))


@pytest.mark.parametrize("text", [NO_HEADER, form("", "{x},{y},{p}"), form("", "{n};{y};{p}").replace(".", ",")])
def test_no_header(save, text):
    with pytest.raises(ValueError, match="no header"):
        read_scores(save(text))
    with pytest.warns(UserWarning, match="Row 1 was read as a case"):
        assert_right(read_scores(save(text), "column 2", "column 3"))


def test_no_header_can_be_stated(save):
    assert read_classes(save("ant,bee\ncat,cat\ncat,cat\nbee,ant\n"), "column 1", "column 2", header=False).total == 4


@pytest.mark.parametrize(
    "text",
    [
        STRAY_QUOTES,
        'truth,p,note\n1,0.9,ok\n0,0.7,"5 inch\n1,0.4,7 inch"\n0,0.1,ok\n',
        'truth\tnote\tp\n1\tok\t0.9\n0\t"5 inch\t0.7\n1\t7 inch"\t0.4\n0\tok\t0.1\n',
    ],
)
def test_rows_swallowed_by_stray_quotes(save, text):
    with pytest.raises(ValueError, match="row 3 holds lines that look like rows"):
        read_scores(save(text))


@pytest.mark.parametrize("spelling", ["Yes.", "YES!", "'yes'", "**Yes**"])
def test_an_answer_with_punctuation_is_merged(save, spelling):
    with pytest.warns(UserWarning, match="merged"):
        assert read_labels(save(f"truth,guess\nyes,{spelling}\nyes,yes\nyes,{spelling}\n"), positive="yes").recall == 1


def test_labels_that_punctuation_tells_apart_stay_apart(save):
    labels = ["A", "A+", "A-", "A*", "C#", "C++", "<=50K", ">50K"]
    assert read_classes(save("truth,guess\n" + "".join(f"{each},{each}\n" for each in labels))).labels == sorted(labels)


def test_an_answer_that_is_no_actual_class_is_never_passed_over(save):
    with pytest.raises(ValueError, match=r"'yes it is' in row 2.*other_answers="):
        read_labels(save("truth,guess\nyes,yes it is\nyes,yes\n"), positive="yes")


@pytest.mark.parametrize(("text", "positive"), [(UNSURE, "yes"), (UNSURE.replace("yes", "1").replace("no", "0"), None)])
def test_other_answers(save, text, positive):
    with pytest.raises(ValueError, match=r"'unsure' in row 3.*other_answers='wrong'"):
        read_labels(save(text), positive=positive)
    with pytest.warns(UserWarning, match="counted as wrong"):
        assert read_labels(save(text), positive=positive, other_answers="wrong") == Confusion(tp=1, fn=1, fp=1, tn=1)
    with pytest.warns(UserWarning, match="left out"):
        assert read_labels(save(text), positive=positive, other_answers="drop") == Confusion(tp=1, fn=1, fp=0, tn=1)


def test_many_classes(save):
    with pytest.raises(ValueError, match="read_classes"):
        read_labels(save(ANIMALS), positive="cat")
    counts = read_classes(save(ANIMALS))
    assert (counts.labels, counts.matrix.tolist()) == (["cat", "dog", "fox"], [[1, 0, 0], [0, 1, 1], [0, 0, 1]])
    with pytest.warns(UserWarning, match="merged"):
        assert read_classes(save("truth,guess\ncat,Cat\ndog,dog \nfox,fox\n")).accuracy == 1
    assert read_classes(save("truth,guess\n10,10\n9,9\n2,9\n")).labels == [2, 9, 10]


def test_none_can_be_one_of_many_classes(save):
    with pytest.warns(UserWarning, match="'none' was taken to be a class"):
        assert read_classes(save("truth,guess\nnone,none\nmild,none\nsevere,mild\n")).total == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("truth,guess\n0,0.2\n1,0.7\n2,0.9\n", "'0.2' in row 2, which looks like a score"),
        ("truth,guess\ncat,0\ndog,1\nfox,2\n", "never names an actual class"),
        ("truth,guess\ncat,cat\ndog,NA\nfox,fox\n", "'NA' in row 3"),
        ('{"truth": 1, "guess": 1}\n{"truth": 0, "gue', "Line 2"),
        ("truth guess note\ncat cat a\ndog dog b\nfox fox c\n dog d\n", "Row 5 is short of cells"),
    ],
)
def test_what_is_not_a_pair_of_classes(save, text, message):
    with pytest.raises(ValueError, match=message):
        read_classes(save(text))


@pytest.mark.parametrize("encoding", ["utf-9", "base64", 8])
def test_an_unknown_encoding(save, encoding):
    with pytest.raises(ValueError, match="no encoding called"):
        read_scores(save(form("truth,p", "{y},{p}")), encoding=encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-32"])
def test_an_accent_that_comes_late(save, encoding):
    scores = read_scores(save("truth,p\n" + "tea,0.1\n" * 40_000 + "café,0.9\n", encoding), positive="café")
    assert (len(scores), scores.auc) == (40_001, 1)


@pytest.mark.parametrize("rows_before", [1, 3000])
def test_a_named_encoding_that_does_not_fit_is_refused(save, rows_before):
    path = save("truth,p\n" + "tea,0.1\n" * rows_before + "café,0.9\n", "cp1252")
    with pytest.raises(ValueError, match="not valid text in the encoding 'utf-8'"):
        read_scores(path, positive="tea", encoding="utf-8")


def test_models_that_lost_different_rows_are_not_paired(save):
    path = save("truth,a,b\n1,?,0.9\n1,0.8,?\n1,0.3,0.4\n0,0.2,0.5\n0,0.4,0.1\n")
    with pytest.warns(UserWarning, match="1 of the 5 rows"):
        models = [read_scores(path, score=name, drop_missing=True) for name in "ab"]
    with pytest.raises(ValueError, match="Different rows"):
        compare_auc(*models)


def test_a_case_that_looks_like_the_header_is_counted(save):
    assert read_labels(save("0,1\n1,1\n0,1\n0,0\n1,0\n0,1\n"), "0", "1") == Confusion(tp=1, fp=2, fn=1, tn=1)
    assert read_classes(save("a,b\na,b\nb,a\na,a\n"), "a", "b").total == 3


def test_nested_json_lines(save):
    text = form("", '{{"item": {{"truth": {y}}}, "out": {{"p": {p}}}}}')
    assert_right(read_scores(save(text), "item.truth", "out.p"))
