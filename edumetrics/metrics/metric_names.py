"""The names that each metric is known by. Every function that takes a metric as a string looks it up here."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from edumetrics._checks import check_choices
from edumetrics._text import listed

# Each metric's name in code, and its other names. docs/reference.md lists them for the learner.
OTHER_NAMES = {
    "prevalence": ("base rate",),
    "flag_rate": ("selection rate", "predicted positive rate"),
    "accuracy": ("fraction correct",),
    "error_rate": ("misclassification rate", "zero-one loss"),
    "balanced_accuracy": ("macro recall",),
    "precision": ("positive predictive value", "PPV"),
    "recall": ("sensitivity", "true positive rate", "TPR", "hit rate"),
    "specificity": ("true negative rate", "TNR", "selectivity"),
    "false_positive_rate": ("FPR", "fall-out", "false alarm rate", "type I error rate", "1 − specificity"),
    "false_negative_rate": ("FNR", "miss rate", "type II error rate", "1 − recall", "1 − sensitivity"),
    "npv": ("negative predictive value",),
    "f1": ("F-score", "F-measure", "Dice coefficient"),
    "fbeta": (),
    "mcc": ("Matthews correlation coefficient", "Matthews correlation", "matthews_corrcoef", "phi"),
    "kappa": ("Cohen's kappa", "cohen_kappa"),
    "expected_cost": ("risk",),
    "auc": ("ROC AUC", "AUROC", "AUC-ROC", "c-statistic", "area under the curve", "area under the ROC curve"),
    "average_precision": ("AP", "PR-AUC", "AUPRC"),
    "brier": ("Brier score", "brier_score_loss", "mean squared error"),
    "log_loss": ("cross-entropy",),
    "exact_match": ("exact match ratio", "subset accuracy"),
    "hamming_loss": (),
}


def simplified(name: str) -> str:
    """Only the letters and digits, in lower case, without a final "score": "F1-score" becomes "f1"."""
    return re.sub(r"[\W_]", "", name.casefold()).removesuffix("score")


KNOWN_NAMES = {simplified(name): (metric, name) for metric, names in OTHER_NAMES.items() for name in (metric, *names)}


def check_metric(name: object, options: Collection[str]) -> str:
    """The name in code of the metric that `name` means. The metric must be one of `options`."""
    key = simplified(name) if isinstance(name, str) else ""
    choices = f"Choose from {listed(options, most=20)}."
    if key not in KNOWN_NAMES:
        nearest = get_close_matches(key, KNOWN_NAMES, n=1)
        suggestion = f" Did you mean {KNOWN_NAMES[nearest[0]][1]!r}?" if nearest else ""
        raise ValueError(f"There is no metric called {name!r}.{suggestion} {choices}")
    metric, _ = KNOWN_NAMES[key]
    if metric not in options:
        raise ValueError(f"The metric {name!r} cannot be used here. {choices}")
    return metric


def check_metrics(names: Iterable[str], options: Collection[str]) -> list[str]:
    """One metric or several, without repeats."""
    several = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    return check_choices([check_metric(name, options) for name in several], "metric", options)
