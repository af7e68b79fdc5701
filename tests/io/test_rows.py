"""Files whose rows or scores are not what they seem: read rightly, or refused with the argument that settles it."""

import json

import numpy as np
import pandas as pd
import pytest

from edumetrics import Confusion, read_classes, read_labels, read_scores
from edumetrics.io import delimited
from edumetrics.io.files import read_table
from tests.io.forms import form

pytestmark = pytest.mark.filterwarnings("error")
CONFIDENCES = "truth,guess,{}\nyes,yes,0.9\nno,yes,0.7\nyes,no,0.6\nno,no,0.9\n"


def refused_for(option, read, *arguments, **options):
    with pytest.raises(ValueError, match=f"{option}=") as refusal:
        read(*arguments, **options)
    return refusal.value.option == option


def test_a_total_is_not_a_case(save):
    with pytest.warns(UserWarning, match="Row 4, summing up the others, was left out"):
        assert read_labels(save("id,truth,guess\na,1,0\nb,0,1\nTotal,1,1\n")) == Confusion(tp=0, fn=1, fp=1, tn=0)
    assert read_classes(save("truth,guess\ngood,good\npoor,good\naverage,poor\n")).total == 3


@pytest.mark.parametrize(
    "rows", ["Total,1,1\na,1,0\nb,0,1", "a,1,0\nSubtotal,1,0\nb,0,1\nSubtotal,0,1", "a,1,0\na Total,1,0\nb,0,1"]
)
def test_a_total_among_the_cases(save, rows):
    with pytest.raises(ValueError, match="Remove it if it is a total"):
        read_labels(save(f"id,truth,guess\n{rows}\n"))


@pytest.mark.parametrize("word", ["Average", "Sum", "All"])
def test_a_last_row_that_may_be_a_case_is_not_left_out(save, word):
    cases = "text,truth,guess\ngreat,1,1\nbad,0,0\nfine,1,1\nawful,0,0\n"
    with pytest.raises(ValueError, match=f"The last row starts with '{word}'"):
        read_labels(save(f"{cases}{word},0,0\n"))
    with pytest.warns(UserWarning, match="Row 6, summing up"):
        assert read_labels(save(f"{cases}{word},{'0.5,0.5' if word == 'Average' else '2,2'}\n")).total == 4


def test_a_last_class_that_sounds_like_a_total(save):
    for count in (1, 3, 20):
        assert (
            len(read_scores(save("truth,p\n" + "AML,0.2\n" * 300 + "ALL,0.9\n" * count), positive="ALL")) == 300 + count
        )


def test_a_category_called_total(save):
    assert read_labels(save("operation,truth,guess\nTotal,1,1\nPartial,0,1\nTotal,1,1\n")).tp == 2


def test_cases_above_the_header(save):
    path = save("0,0.3\n0,0.2\n" + form("truth,p", "{y},{p}"))
    assert refused_for("header", read_scores, path)
    with pytest.warns(UserWarning, match="2 rows above the header were left out"):
        assert read_scores(path, header=True).auc == 0.75


@pytest.mark.parametrize("chunk_characters", [300, 2_000_000])
def test_unusual_rows_in_any_chunk(save, monkeypatch, chunk_characters):
    monkeypatch.setattr(delimited, "CHUNK_CHARACTERS", chunk_characters)
    cases = "a,1,0.9\n,0,0.1\n" * 150
    with pytest.warns(UserWarning, match="Row 303, repeating|Row 604, summing"):
        assert len(read_scores(save(f"x,truth,p\n{cases} , ,\nx,truth,p\n{cases}Total,1,1\n" + "\n" * 40))) == 600
    with pytest.raises(ValueError, match="row 302 holds lines"):
        read_scores(save(f'x,truth,p\n{cases}"5 inch,1,0.9\nb,1,0.2\nc,1,0.3\n7 inch",0,0.1\n{cases}'))


@pytest.mark.parametrize("cell", ["?", "", "inf", "1_0", "True", "50%", '"0,5"'])
def test_a_score_far_down_that_is_not_a_plain_number(save, monkeypatch, cell):
    monkeypatch.setattr(delimited, "CHUNK_CHARACTERS", 300)
    with pytest.raises(ValueError, match="in row 302"):
        read_scores(save("truth,p\n" + "1,0.9\n0,0.1\n" * 150 + f"1,{cell}\n" * 50))


@pytest.mark.parametrize("name", ["confidence", "prediction", "p"])
def test_confidence_in_the_predicted_class(save, name):
    path = save(CONFIDENCES.format(name))
    assert refused_for("confidence_in", read_scores, path, score=name, positive="yes")
    assert read_scores(path, "truth", name, "yes", confidence_in="guess").values.tolist() == [0.9, 0.7, 0.4, 0.1]
    assert read_scores(path, "truth", name, "yes", confidence_in=False).values.tolist() == [0.9, 0.7, 0.6, 0.9]


@pytest.mark.parametrize("labels", [(1, 1, 0, 0), ("LABEL_1", "LABEL_1", "LABEL_0", "LABEL_0"), (1, 1, 0, "unsure")])
def test_confidence_beside_labels_of_any_kind(save, labels):
    path = save("truth,label,p\n1,{},0.9\n0,{},0.7\n1,{},0.6\n0,{},0.9\n".format(*labels))
    assert refused_for("confidence_in", read_scores, path)


def test_high_scores_that_explain_the_predictions_are_scores(save):
    assert read_scores(save("truth,guess,p\n1,1,0.9\n0,1,0.8\n1,0,0.7\n0,0,0.6\n")).auc == 0.75


def test_weka(save):
    rows = ["1,1:y,1:y,,*0.9,0.1", "2,2:n,1:y,+,*0.7,0.3", "3,1:y,2:n,+,0.4,*0.6", "4,2:n,2:n,,0.1,*0.9"]
    path = save("\n".join(["inst#,actual,predicted,error,distribution,", *rows]))
    assert read_scores(path, "actual", "distribution", "1:y").auc == 0.75
    assert read_labels(path, "actual", "predicted", "1:y") == Confusion(tp=1, fp=1, fn=1, tn=1)


def test_a_probability_column_for_each_class(save):
    cat = np.array([0.7, 0.4, 0.5, 0.1, 0.2, 0.3])
    table = pd.DataFrame({"truth": np.repeat(["cat", "dog", "fox"], 2), "p_cat": cat, "p_dog": 0.2, "p_fox": 0.8 - cat})
    assert read_scores(save(table.to_csv()), score="p_cat", positive="cat").auc == 0.875
    assert refused_for("confidence_in", read_scores, save(table[:4].to_csv()), score="p_dog", positive="cat")
    mistyped = table.replace({"truth": {"fox": "cta"}})
    assert refused_for("labels", read_scores, save(mistyped.to_csv()), score="p_cat", positive="cat")


def test_a_verdict_in_a_json_list(save):
    records = [{"truth": truth, "judgments": [{"decision": guess}]} for truth, guess in ["aa", "ab", "bb", "bb"]]
    assert read_classes(save("\n".join(map(json.dumps, records))), predicted="judgments.0.decision").accuracy == 0.75


def test_formulas_with_no_saved_values(save):
    path = save({"Data": [["truth", "p", "guess"], [1, 0.9, "=B2>0.5"], [0, 0.2, "=B3>0.5"]]})
    with pytest.raises(ValueError, match=r"'guess' holds formulas.*spreadsheet program"):
        read_labels(path)
    assert read_scores(path).auc == 1


def test_a_header_of_unusual_names_needs_no_warning():
    table = read_table(b"human,judge\nyes,yes\nno,yes\nno,no\n", "verdicts.csv")
    assert (table.names, table.notes) == (["human", "judge"], {})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('```json\n{"truth": "a", "guess": "a"}\n{"truth": "b", "guess": "a"}\n```\n', "Markdown code fence"),
        ('Results:\n```\n{"truth": "a", "guess": "a"}\n```\n', "Markdown code fence"),
        ("truth,guess\na,a\nb,b\n".encode("utf-16") + b"\1", "UTF-16"),
        ('{"truth": [1, 2], "guess": [2]}\n{"truth": [2, 3], "guess": [2, 3]}', "several labels"),
        ("truth,guess\na\0,a\nb,b\n", "NUL character"),
        ("truth,guess\na,a\nb,b\0\n", "NUL character"),
        *[(np.random.default_rng(seed).bytes(2000), "binary file") for seed in range(5)],
        ("truth,guess\na,a\nb,b\n".encode("utf-16-le"), "utf-16-le"),
    ],
    ids=range(12),
)
def test_the_cause_is_named(save, content, cause):
    with pytest.raises(ValueError, match=cause):
        read_classes(save(content))


@pytest.mark.parametrize("damage", [b"\xff", b"\x81", b"\xc3"])
@pytest.mark.parametrize("label", ["café", "voilà", "猫", "кот", "5–9"])
def test_a_damaged_byte_never_garbles_a_label(save, damage, label):
    rows = f"truth,guess,note\n{label},{label},ok\ntea,tea,".encode() + damage + b"\n"
    assert refused_for("encoding", read_classes, save(rows))
    assert read_classes(save(rows.replace(label.encode(), b"coffee"))).labels == ["coffee", "tea"]


@pytest.mark.parametrize(
    ("label", "encoding"), [("кот", "cp1251"), ("zły", "cp1250"), ("狗", "gbk"), ("café", "mac_roman")]
)
def test_a_label_in_another_encoding(save, label, encoding):
    path = save(f"truth,guess\n{label},{label}\ntea,tea\n", encoding)
    assert refused_for("encoding", read_classes, path)
    assert label in read_classes(path, encoding=encoding).labels


def test_western_labels_need_no_encoding(save):
    labels = ["Größe", "NÃO", "infecção", "été", "¿sí?", "5–9", "m³", "Ärger"]
    path = save("truth,guess\n" + "".join(f"{label},{label}\n" for label in labels), "cp1252")
    assert read_classes(path).labels == sorted(labels)
