"""Counts and weights are asked about and then read. Repeated subjects are noticed, and features are not."""

import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.datasets import load_digits

from edumetrics import Scores, compare_auc, read_class_scores, read_classes, read_labels, read_multilabel, read_scores
from tests.io.forms import form
from tests.io.test_rows import refused_for
from tests.sweeps import size

pytestmark = pytest.mark.filterwarnings("error")
RANDOM = np.random.default_rng(0)
PATIENTS = pd.DataFrame({"truth": np.repeat(np.arange(20) % 2, 5), "p": RANDOM.random(100)})


@pytest.mark.parametrize("name", ["Freq", "count", "n", "size", "Number of cases", "Anzahl", "Tiere"])
@pytest.mark.parametrize(("counts", "kappa"), [((40, 10, 10, 40), 0.6), ((25, 25, 25, 25), 0)])
def test_a_table_of_counts(save, name, counts, kappa):
    path = save(f"truth,guess,{name}\n" + "a,a,{}\na,b,{}\nb,a,{}\nb,b,{}\n".format(*counts))
    assert refused_for("counts", read_classes, path)
    assert read_classes(path, counts=False).total == 4
    classes = read_classes(path, counts=name.upper())
    assert (classes.total, classes.kappa, classes.origin.counts) == (100, pytest.approx(kappa), name)


@pytest.mark.parametrize("name", ["sample_weight", "weight", "w", "surveyWt", "WTMEC2YR", "share", "freq"])
def test_sampling_weights(save, name):
    path = save(form(f"truth,p,{name}", "{y},{p},{x}", [1, 9.5, 9, 1]))
    assert refused_for("weights", read_scores, path)
    assert read_scores(path, weights=False).auc == 0.75
    table, scores = pd.read_csv(path), read_scores(path, weights=name)
    assert scores.auc == pytest.approx(sk.roc_auc_score(table.truth, table.p, sample_weight=table[name]))
    assert (scores.origin.weights, scores.origin.counts) == (name, "")


@pytest.mark.parametrize(("option", "name"), [("counts", "count"), ("weights", "sample_weight")])
def test_a_few_heavy_rows_decide_the_accuracy(save, option, name):
    path = save(f"truth,guess,{name}\n1,1,90\n0,0,895\n1,0,10\n0,1,5\n")
    assert read_labels(path, **{option: name}).accuracy == pytest.approx(0.985)


@pytest.mark.parametrize(
    ("read", "options"),
    [
        (read_scores, {"score": "p_1"}),
        (read_labels, {}),
        (read_classes, {}),
        (read_class_scores, {}),
        (read_multilabel, {}),
    ],
)
def test_every_reader_takes_all_three(save, read, options):
    rows = ["1;1;0,1;0,9;1.200;0,5;x", "0;1;0,3;0,7;3;2;y", "1;0;0,6;0,4;0;1,25;x ", "0;0;0,9;0,1;7;1;z"]
    path = save("\n".join(["truth;guess;p_0;p_1;a;b;c", *rows]))
    decimal = "," if read in (read_labels, read_classes, read_multilabel) else None
    result = read(path, counts="a", weights="b", clusters="c", decimal=decimal, **options)
    found = [getattr(result.sampling, name).tolist() for name in ("counts", "weights", "clusters")]
    assert found == [[1200, 3, 0, 7], [0.5, 2, 1.25, 1], [0, 1, 0, 2]]
    assert (result.origin.counts, result.origin.weights, result.origin.clusters) == ("a", "b", "c")


def test_weights_follow_the_decimal_mark_of_the_scores(save):
    path = save("truth\tp\tw\n1\t0,9\t1.200\n0\t0,1\t987\n")
    assert read_scores(path, weights="w").sampling.weights.tolist() == [1200, 987]
    assert refused_for("decimal", read_labels, save("truth;guess;w\n1;1;1.200\n0;1;987\n"), weights="w")


@pytest.mark.parametrize(
    ("option", "cells", "message"),
    [
        ("weights", [1, "", 1, 2], "a blank in row 3"),
        ("weights", [1, 1, "NA", 2], "'NA' in row 4"),
        ("weights", [1, 1, 1, -2], "'-2' in row 5"),
        ("weights", [0, 0, 0, 0], "0 in every row"),
        ("counts", [1, 2.5, 1, 1], "'2.5' in row 3. A count is a whole number"),
        ("counts", [1, "inf", 1, 1], "'inf' in row 3"),
        ("clusters", ["a", "a", "", "b"], "a blank in row 4"),
    ],
)
def test_a_bad_value_is_named_with_its_row(save, option, cells, message):
    with pytest.raises(ValueError, match=message):
        read_scores(save(form("truth,p,x", "{y},{p},{x}", cells)), **{option: "x"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": "p"}, "already in use"),
        ({"weights": "x", "counts": "x"}, "already in use"),
        ({"counts": True}, "Give a column's name"),
        ({"clusters": [1, 1, 2, 2]}, "Give a column's name"),
        ({"weights": "y"}, "no column called 'y'"),
    ],
)
def test_a_wrong_argument(save, options, message):
    with pytest.raises(ValueError, match=message):
        read_scores(save(form("truth,p,x", "{y},{p},{x}", [1, 2, 3, 4])), **options)


def test_a_row_that_is_left_out_takes_its_weight_with_it(save):
    with pytest.warns(UserWarning, match="were dropped"):
        scores = read_scores(save("truth,p,w\n1,0.9,2\n0,,\n0,0.1,3\n"), drop_missing=True, weights="w")
    assert scores.sampling.weights.tolist() == [2, 3]


def test_naming_the_counts_does_not_settle_the_weights(save):
    assert refused_for("weights", read_labels, save("truth,guess,n,w\n1,1,3,0.5\n0,1,4,2\n"), counts="n")


@pytest.mark.parametrize(
    "text",
    [
        "truth,guess,Anzahl,percent\n1,1,40,40\n1,0,10,10\n0,1,20,20\n0,0,30,30\n",
        "sex,truth,guess,size\nm,1,1,40\nm,1,0,9\nm,0,1,8\nm,0,0,30\nf,1,1,4\nf,0,1,12\nf,0,0,5\n",
        "truth,guess,total,share\n1,1,40,0.4\n1,0,10,0.1\n0,1,20,0.2\n0,0,30,0.3\n",
    ],
    ids=["with percentages", "by group", "with shares"],
)
def test_a_table_of_counts_with_more_columns(save, text):
    assert refused_for("counts", read_labels, save(text))


def customers(**columns):
    """A table with two measurements, and a column of whole numbers for each (low, high) that is given."""
    random = np.random.default_rng(2)
    ranges = {"age": (18, 90), "income": (900, 9000), "truth": (0, 2), **columns}
    table = pd.DataFrame({name: random.integers(*ends, 100) for name, ends in ranges.items()})
    return table.assign(p=random.random(100))


@pytest.mark.parametrize(("name", "ends"), [("bwt", (900, 5000)), ("size", (1, 9)), ("word_count", (1, 30))])
def test_a_feature_with_a_name_like_counts_or_weights(save, name, ends):
    table = customers(**{name: ends})
    assert read_scores(save(table.to_csv())).auc == pytest.approx(sk.roc_auc_score(table.truth, table.p))


@pytest.mark.parametrize(
    ("option", "name", "ends"),
    [
        *[("weights", "weight", ends) for ends in [(1, 9), (25, 500), (200, 9000)]],
        *[("weights", name, (1, 90)) for name in ["Gewicht", "poids", "peso", "Pondération", "权重", "вес", "가중치"]],
        *[
            ("counts", name, (1, 30))
            for name in ["count", "n", "frequency", "Anzahl", "effectif", "Häufigkeit", "频数"]
        ],
    ],
)
def test_counts_and_weights_beside_features(save, option, name, ends):
    path = save((table := customers(**{name: ends})).to_csv())
    assert refused_for(option, read_scores, path)
    assert read_scores(path, **{option: False}).auc == pytest.approx(sk.roc_auc_score(table.truth, table.p))
    weighted = sk.roc_auc_score(table.truth, table.p, sample_weight=table[name])
    assert read_scores(path, **{option: name}).auc == pytest.approx(weighted)


def test_a_few_cases_are_not_a_table_of_counts(save):
    assert read_scores(save("truth,p,hours\n0,10,3\n0,40,8\n1,35,2\n1,80,9\n")).auc == 0.75
    assert read_scores(save("truth,p,hours\n0,.1,3\n0,.4,8\n1,.4,2\n1,.8,9\n1,.9,7\n")).auc == pytest.approx(11 / 12)
    assert read_labels(save("truth,guess,tree\n0,0,0\n0,1,0\n1,0,1\n1,1,0\n")).accuracy == 0.5


def clusters_in(path, read=read_scores, **options):
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return read(path, **options).origin.clusters


def visits(seed=0, people=60):
    """Two to eight rows for each person, in any order. A person's class changes, and the scores are alike."""
    random = np.random.default_rng(seed)
    who = random.permutation(np.arange(people).repeat(random.integers(2, 9, people)))
    truth = random.integers(2, size=len(who))
    scores = 1 / (1 + np.exp(-truth - random.normal(size=people)[who] - random.normal(size=len(who))))
    return pd.DataFrame({"who": who, "truth": truth, "p": scores})


@pytest.mark.parametrize("name", ["patient_no", "pid", "MRN", "slide", "Group", "Proband"])
@pytest.mark.parametrize("ids", ["{}", "P-{}"])
@pytest.mark.parametrize("order", ["by patient", "by class", "shuffled"])
def test_repeated_subjects(save, name, ids, order):
    table = PATIENTS.sort_values("truth") if order == "by class" else PATIENTS
    table = table.assign(**{name: [ids.format(row // 5) for row in range(100)]})
    path = save((table := table.sample(frac=1, random_state=0) if order == "shuffled" else table).to_csv(index=False))
    with pytest.warns(UserWarning, match=f"same '{name}' seem to belong to one subject"):
        scores = read_scores(path)
    assert scores.auc_interval() == pytest.approx(Scores(table.truth, table.p, clusters=table[name]).auc_interval())
    independent = read_scores(path, clusters=False)
    assert independent.sampling.is_simple
    assert scores.auc == independent.auc == pytest.approx(sk.roc_auc_score(table.truth, table.p))


def test_copies_of_twenty_patients_give_about_the_interval_of_twenty_cases(save):
    patients = PATIENTS[::5].assign(Group=range(20))
    with pytest.warns(UserWarning, match="one subject"):
        interval = read_scores(save(pd.concat([patients] * 5).to_csv(index=False))).auc_interval()
    assert interval == pytest.approx(Scores(patients.truth, patients.p).auc_interval(), abs=0.04)


def test_subjects_that_first_repeat_far_down(save):
    table = pd.DataFrame({"who": np.arange(300), "truth": RANDOM.integers(2, size=300), "p": RANDOM.random(300)})
    assert clusters_in(save(pd.concat([table] * 3).to_csv(index=False))) == "who"


@pytest.mark.parametrize("seed", range(size(3, 30)))
def test_subjects_whose_class_changes(save, seed):
    assert clusters_in(save(visits(seed).to_csv())) == "who"


def test_subjects_that_show_only_in_which_answers_are_right(save):
    table = visits().drop(columns="p")
    is_hard = RANDOM.random(60)[table.who] < 0.4
    assert clusters_in(save(table.assign(guess=table.truth ^ is_hard).to_csv()), read_labels) == "who"


def test_two_models_get_the_same_clusters(save):
    table = visits()
    path = save(table.assign(noise=RANDOM.random(len(table))).to_csv())
    with pytest.warns(UserWarning, match="'who'"):
        models = [read_scores(path, score=name) for name in ("p", "noise")]
    assert models[0].sampling.clusters.tolist() == models[1].sampling.clusters.tolist()
    assert compare_auc(*models).difference == pytest.approx(models[0].auc - models[1].auc)


def test_nested_subjects_give_the_outer_ones_but_not_a_feature_of_theirs(save):
    table = visits()
    table = table.assign(slide=table.who * 2 + table.truth, zone=table.who % 15 * 7).rename(columns={"who": "patient"})
    assert clusters_in(save(table.to_csv())) == "patient"
    assert clusters_in(save(table.drop(columns="slide").rename(columns={"patient": "who"}).to_csv())) == "who"


def test_subjects_that_are_not_nested_are_asked_about(save):
    table = visits()
    path = save(table.assign(user_id=np.arange(len(table)) % 30).to_csv())
    assert refused_for("clusters", read_scores, path)
    assert read_scores(path, clusters="user_id").sampling.remark == ", in 30 clusters"


def test_a_few_named_subjects_are_asked_about(save):
    assert refused_for("clusters", read_scores, save(PATIENTS.assign(patient_id=np.arange(100) // 25).to_csv()))


def test_a_row_with_no_subject_is_a_cluster_of_its_own(save):
    table = PATIENTS.assign(patient=[f"P{row // 5}" if row < 90 else "NA" for row in range(100)])
    with pytest.warns(UserWarning, match="one subject"):
        assert read_scores(save(table.to_csv())).sampling.remark == ", in 28 clusters"


@pytest.mark.parametrize("seed", range(size(2, 30)))
@pytest.mark.parametrize("rows", [100, 2000])
@pytest.mark.parametrize("name", ["Alter", "Land", "Teil", "Prozent", "Grad", "Dezil", "store_id", "patient", "other"])
def test_a_feature_that_predicts_the_class_is_not_a_subject(save, seed, rows, name):
    """The German names are on no list, so only the contents can show what these columns are."""
    random = np.random.default_rng(seed)
    age, country = random.integers(20, 80, rows), random.integers(25, size=rows)
    risk = 1 / (1 + np.exp((50 - age) / 10 + random.normal(0, 0.7, 25)[country] + random.normal(size=rows)))
    features = {
        "Alter": age,
        "Land": np.array(list("ABCDEFGHIJKLMNOPQRSTUVWXY"))[country],
        "Teil": np.arange(rows) % 10,
        "Prozent": (100 * risk).round().astype(int),
        "Grad": np.where(np.arange(rows) < 1000, age - 50, age - 50.5),
        "Dezil": pd.qcut(risk, 10, labels=False),
        "store_id": random.integers(30, size=rows),
        "patient": np.where(age > 60, "yes", "no"),
        "other": (risk > 0.4).astype(int),
    }
    table = pd.DataFrame({name: features[name], "truth": (random.random(rows) < risk).astype(int), "p": risk})
    assert read_scores(save(table.to_csv())).sampling.is_simple


@pytest.mark.parametrize("prevalence", [0.01, 0.5])
@pytest.mark.parametrize("rows", [30, 1000])
def test_features_and_groups_are_not_subjects(save, prevalence, rows):
    random = np.random.default_rng(1)
    age = random.integers(20, 80, rows)
    truth = (age > np.quantile(age, 1 - prevalence) - 1).astype(int)
    features = {
        "id": np.arange(rows).clip(1),
        "age": age,
        "income": random.integers(2 * rows, size=rows),
        "Group": random.choice(list("abcdefgh"), rows),
        "site_id": random.integers(12, size=rows),
        "subject": random.choice(["law", "art", "maths"], rows),
        "diagnosis": np.where(truth, "ill", "well"),
        "word_count": random.integers(1, 90, rows),
    }
    assert len(read_scores(save(pd.DataFrame({**features, "truth": truth, "p": random.random(rows)}).to_csv()))) == rows


def test_pixels_are_not_subjects(save):
    pixels, digits = load_digits(return_X_y=True, as_frame=True)
    table = pixels.iloc[:, :12].assign(truth=(digits > 4).astype(int), p=(digits + RANDOM.random(len(digits))) / 10)
    assert read_scores(save(table.to_csv())).sampling.is_simple


def test_a_finer_class_is_not_a_subject(save):
    table = customers()
    table["diagnosis"] = np.where(table.truth, np.resize(list("abcdefgh"), 100), "healthy")
    assert len(read_scores(save(table.to_csv()))) == 100
