"""The interactive labs. Each function returns a `Lab`, and all but `custom` work with no arguments.

With no data, a lab uses the course's example. A lab that also takes a user's data chooses its data and its wording in
its first `if` statement. The rest of the function only reads those values.
"""

from edumetrics.labs.accuracy import prevalence
from edumetrics.labs.calibration import bins, miscalibration, penalties
from edumetrics.labs.classifiers import learners
from edumetrics.labs.confusion import counts, layouts, sorting
from edumetrics.labs.custom import custom
from edumetrics.labs.decisions import costs, tuning
from edumetrics.labs.fairness import by_group, equalising
from edumetrics.labs.lab import Lab as Lab
from edumetrics.labs.labelling import agreement, judge
from edumetrics.labs.many_classes import class_averages, one_vs_rest
from edumetrics.labs.many_outputs import many_labels, top_k
from edumetrics.labs.model_selection import cross_validation, tree_depth
from edumetrics.labs.precision_recall import beta, fractions, means
from edumetrics.labs.rare_positives import base_rate, rarity
from edumetrics.labs.roc import pairs, roc_steps, separation
from edumetrics.labs.sampling import negatives_kept, rows_per_patient
from edumetrics.labs.thresholds import threshold
from edumetrics.labs.uncertainty import model_comparison, sample_size

__all__ = [
    "agreement",
    "base_rate",
    "beta",
    "bins",
    "by_group",
    "class_averages",
    "costs",
    "counts",
    "cross_validation",
    "custom",
    "equalising",
    "fractions",
    "judge",
    "layouts",
    "learners",
    "many_labels",
    "means",
    "miscalibration",
    "model_comparison",
    "negatives_kept",
    "one_vs_rest",
    "pairs",
    "penalties",
    "prevalence",
    "rarity",
    "roc_steps",
    "rows_per_patient",
    "sample_size",
    "separation",
    "sorting",
    "threshold",
    "top_k",
    "tree_depth",
    "tuning",
]
