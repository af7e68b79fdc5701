import numpy as np
import pytest
from markupsafe import escape
from matplotlib.figure import Figure
from sklearn.metrics import roc_curve

from edumetrics import MulticlassConfusion, datasets, plots
from tests.plots.legibility import text_faults

HEART, FEW, PENGUINS = datasets.heart().scores(), datasets.ten_people(), datasets.penguins()
ARGUMENTS = {
    "bars": ({"one": 0.2, "two": np.nan}, "F1"),
    "by_threshold": (HEART,),
    "cases": (HEART, 0.2),
    "class_balance": (HEART,),
    "formula": (HEART.at(0.2), "accuracy"),
    "matrix": (HEART.at(0.2),),
    "metric_map": (2,),
    "pairs": (FEW,),
    "people": (FEW,),
    "roc": ({"_one": HEART, "$2 to $3": FEW}, 0.2),
    "pr": ({"_one": HEART, "$2 to $3": FEW}, 0.2),
    "cost_curve": (HEART, 10, 200),
    "reliability": ({"_one": HEART, "$2 to $3": FEW},),
    "intervals": ({"$2 to $3": (0.8, (0.7, 0.9)), "two": (np.nan, (np.nan, np.nan))}, "recall"),
    "class_matrix": (MulticlassConfusion(["$2 to $3", "b", "c"], [[5, 1, 0], [0, 3, 1], [2, 0, 0]]),),
    "scatter": (PENGUINS.features, PENGUINS.actual),
}


@pytest.mark.parametrize("name", [name for name in plots.__all__ if name.islower()])
def test_a_plot_stands_alone_or_goes_on_the_callers_axes(name):
    alone = getattr(plots, name)(*ARGUMENTS[name])
    assert text_faults(alone.figure) == []
    assert f'{escape(alone.description)}" width' in alone._repr_mimebundle_()["text/html"]
    used, spare = Figure().subplots(1, 2)
    assert getattr(plots, name)(*ARGUMENTS[name], ax=used).ax is used
    assert (used.has_data(), spare.has_data()) == (True, False)


def test_the_threshold_cuts_histograms_of_each_class():
    drawing = plots.cases(HEART, 0.3)
    for floor, scores, cells in ((1, HEART.negatives, ("tn", "fp")), (0, HEART.positives, ("fn", "tp"))):
        below, above = (drawing.moving[cell].get_xy() for cell in cells)
        assert below[:, 0].max() == pytest.approx(0.3) == above[:, 0].min()
        heights, expected = below[1:24:2, 1] - floor, np.histogram(scores, 40, (0, 1))[0][:12]
        assert heights / heights.max() == pytest.approx(expected / expected.max())


def test_roc_draws_the_curve_and_names_models_as_typed():
    ax = plots.roc(ARGUMENTS["roc"][0]).ax
    fpr, tpr, _ = roc_curve(HEART.actual, HEART.values, drop_intermediate=False)
    assert ax.lines[1].get_xydata() == pytest.approx(np.column_stack([fpr, tpr]))
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["_one (AUC 0.828)", "$2 to $3 (AUC 0.854)"]


def test_precision_stops_where_nothing_is_flagged():
    thresholds, precision = plots.by_threshold(HEART).ax.lines[0].get_data()
    assert precision[0] == HEART.actual.mean()
    assert np.isnan(precision).tolist() == (thresholds > HEART.values.max()).tolist()


def test_class_balance_is_in_proportion():
    assert [len(line.get_xdata()) for line in plots.class_balance(HEART).ax.lines] == [366, 34]
