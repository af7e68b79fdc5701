"""Each metric has one line style, and each marker has a label, in every plot and lab."""

import pytest
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D

from edumetrics import datasets, labs, plots
from edumetrics.metrics.formulas import FORMULAS
from edumetrics.metrics.metric_names import KNOWN_NAMES, simplified
from edumetrics.plots import style
from tests.labs.moves import EVERY_LAB
from tests.plots.test_every_plot import ARGUMENTS, FEW, HEART

PENGUINS = datasets.penguins()
PICTURES = {f"labs.{name}": getattr(labs, name) for name in EVERY_LAB}
PICTURES |= {name: lambda name=name: getattr(plots, name)(*ARGUMENTS[name]) for name in ARGUMENTS}
PICTURES |= {
    "scatter": lambda: plots.scatter(PENGUINS.features, PENGUINS.actual, words=PENGUINS.words),
    "one roc": lambda: plots.roc(FEW, 0.5, at_fpr=0.2),
    "one pr": lambda: plots.pr(FEW, 0.5),
    "a line": lambda: plots.intervals({"a": (0.8, (0.7, 0.9)), "b": (0.5, (0.4, 0.6))}, "recall", line=0.5),
    "every metric": lambda: plots.by_threshold(FEW, list(FORMULAS)),
    "f1 first": lambda: plots.by_threshold(HEART, ["f1", "precision", "recall"]),
}
# Text beside these markers says what they are, so they need no legend.
LABELLED_IN_PLACE = ("Each case shows", "are drawn above", "Rows are the actual", "observed frequency", "Lines join")


def look(line):
    return to_hex(line.get_color()), line._unscaled_dash_pattern[1] and tuple(line._unscaled_dash_pattern[1])


def metric_called(label):
    name = label.removesuffix(" (lower is better)").replace("observed agreement", "accuracy")
    return KNOWN_NAMES.get(simplified(name), [None])[0]


def legend_of(ax):
    legend = ax.get_legend()
    return dict(zip((text.get_text() for text in legend.texts), legend.legend_handles, strict=True)) if legend else {}


LOOKS = {metric: look(Line2D([], [], **each)) for metric, each in style.METRIC_STYLES.items()}


def test_no_two_metrics_look_alike_and_none_looks_like_a_model():
    models = [look(Line2D([], [], **each)) for each in style.LINE_STYLES]
    assert len({*LOOKS.values(), *models}) == len(LOOKS) + len(models)
    assert len({LOOKS[metric][1] for metric in FORMULAS}) == len(FORMULAS)  # without their colours too


@pytest.mark.slow
@pytest.mark.parametrize("name", PICTURES)
def test_metrics_keep_their_style_and_markers_have_labels(name):
    picture = PICTURES[name]()
    for drawing in picture.drawings.values() if name.startswith("labs.") else [picture]:
        ax, legend = drawing.ax, legend_of(drawing.ax)
        lines = {metric_called(label): line for label, line in legend.items() if metric_called(label)}
        if ax.get_xlabel() in ("depth of the tree", "predicted probability", "power"):  # one metric, on the y axis
            lines[metric_called(ax.get_ylabel())] = ax.lines[1 if "depth" in ax.get_xlabel() else 0]
        assert {metric: look(line) for metric, line in lines.items()} == {metric: LOOKS[metric] for metric in lines}

        if name != "metric_map" and not any(words in drawing.description for words in LABELLED_IN_PLACE):
            drawn = {line.get_marker() for line in ax.lines if len(line.get_xdata())} - {"None"}
            assert drawn <= {each.get_marker() for each in legend.values() if isinstance(each, Line2D)}
