"""Each metric written out as a fraction, for showing to a reader."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from edumetrics.metrics.metric_names import check_metric


class Formula(NamedTuple):
    name: str
    top: str
    bottom: str
    undefined_because: str

    @property
    def is_proportion(self) -> bool:
        """Whether the bottom adds up some cells of the matrix, and the top adds up some of those."""
        return set(self.top.split(" + ")) < set(self.bottom.split(" + ")) <= {"TP", "FP", "FN", "TN"}

    def filled(self, terms: Mapping[str, str]) -> tuple[str, str]:
        """The top and the bottom, with each term replaced by its value."""
        top, bottom = (re.sub("[A-Za-z]+", lambda term: terms[term[0]], side) for side in (self.top, self.bottom))
        return top, bottom


ALL_CASES = "TP + FP + FN + TN"
FORMULAS = {
    "accuracy": Formula("accuracy", "TP + TN", ALL_CASES, "there are no cases"),
    "error_rate": Formula("error rate", "FP + FN", ALL_CASES, "there are no cases"),
    "prevalence": Formula("prevalence", "TP + FN", ALL_CASES, "there are no cases"),
    "flag_rate": Formula("selection rate", "TP + FP", ALL_CASES, "there are no cases"),
    "balanced_accuracy": Formula("balanced accuracy", "recall + specificity", "2", "one class has no cases"),
    "precision": Formula("precision", "TP", "TP + FP", "nothing was flagged"),
    "recall": Formula("recall", "TP", "TP + FN", "there are no actual positives"),
    "specificity": Formula("specificity", "TN", "TN + FP", "there are no actual negatives"),
    "false_positive_rate": Formula("false positive rate", "FP", "FP + TN", "there are no actual negatives"),
    "false_negative_rate": Formula("false negative rate", "FN", "FN + TP", "there are no actual positives"),
    "npv": Formula("NPV", "TN", "TN + FN", "everything was flagged"),
    "f1": Formula("F1", "2×TP", "2×TP + FP + FN", "TP, FP and FN are all 0"),
    "mcc": Formula("MCC", "TP×TN − FP×FN", "√((TP+FP)(TP+FN)(TN+FP)(TN+FN))", "a row or a column is empty"),
    "kappa": Formula("kappa", "2×(TP×TN − FP×FN)", "(TP+FP)(FP+TN) + (TP+FN)(FN+TN)", "all the labels are the same"),
}
PROPORTIONS = [metric for metric, formula in FORMULAS.items() if formula.is_proportion]


def formula_for(metric: str) -> Formula:
    return FORMULAS[check_metric(metric, FORMULAS)]


def on_one_line(top: str, bottom: str) -> str:
    return " / ".join(f"({side})" if " " in side else side for side in (top, bottom))
