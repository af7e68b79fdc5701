"""Solves each kind of drill question from its words and its table alone, with scikit-learn where it can.

A solver returns the right number, the numbers of a grid, or words that only the right option contains.
"""

import re

import numpy as np
from scipy import optimize, stats
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import StratifiedKFold

SOLVERS = {}
CELLS = ["true negative", "false positive", "false negative", "true positive"]
# For each rate, scikit-learn's function, the class that it takes as positive, and whether to subtract it from 1.
RATES = {
    "negative predictive value|NPV|not flagged, what share": (metrics.precision_score, 0, False),
    "precision|positive predictive value|PPV|of the flagged|probability that": (metrics.precision_score, 1, False),
    "false positive rate|FPR|the {negative} \\w+ does the model flag": (metrics.recall_score, 0, True),
    "false negative rate|FNR|the {positive} \\w+ are not flagged": (metrics.recall_score, 1, True),
    "specificity|true negative rate|TNR|the {negative} \\w+ are not flagged": (metrics.recall_score, 0, False),
    "recall|sensitivity|true positive rate|TPR|the {positive} \\w+ does the model flag": (
        metrics.recall_score,
        1,
        False,
    ),
}


def solves(*names):
    def register(solver):
        SOLVERS.update(dict.fromkeys(names, solver))
        return solver

    return register


def numbers(text):
    """Percentages become shares. The digits in names such as F1 are left out."""
    found = re.findall(r"(?<![\w.])(−?\d+(?:,\d{3})*(?:\.\d+)?)(%?)", text)
    return [float(digits.replace(",", "").replace("−", "-")) / (100 if percent else 1) for digits, percent in found]


def after(words, text):
    return numbers(text[re.search(words, text).end() :])[0]


def body(question):
    return np.array([row[1:] for row in question.table[1:]], dtype=float)


def columns(question):
    return np.array(question.table[1:], dtype=float).T


def positive_class(question):
    return re.search(r"“(\w+)”", question.story)[1]


def labels_from(matrix):
    """y_true and y_pred for a matrix in scikit-learn's layout."""
    matrix = np.rint(matrix).astype(int)
    return tuple(np.repeat(axis.ravel(), matrix.ravel()) for axis in np.indices(matrix.shape))


def labels(question):
    """From a 2 × 2 table in any layout."""
    matrix, positive = np.zeros((2, 2)), positive_class(question)
    for heading, *cells in question.table[1:]:
        for other, cell in zip(question.table[0][1:], cells, strict=True):
            classes = dict(each.split() for each in (heading, other))
            matrix[int(classes["actually"] == positive), int(classes["predicted"] == positive)] = int(cell)
    return labels_from(matrix)


def cells(y_true, y_pred):
    return list(metrics.confusion_matrix(y_true, y_pred, labels=[0, 1]).ravel())


def scored(question):
    rows = question.table[1:]
    return np.array([row[1] == positive_class(question) for row in rows]), np.array([float(row[0]) for row in rows])


def population(prevalence, recall, fpr, total=10_000):
    return labels_from(total * np.array([[1 - fpr, fpr], [1 - recall, recall]]) * [[1 - prevalence], [prevalence]])


def described_population(question, total=10_000):
    prevalence, recall, last = numbers(question.story)[-3:]
    return population(prevalence, recall, 1 - last if "specificity" in question.story else last, total)


def rate(text, y_true, y_pred, positive="-"):
    for pattern, (score, label, is_complement) in RATES.items():
        if re.search(pattern.format(positive=positive, negative=rf"(?!{positive} )\w+"), text, re.IGNORECASE):
            return abs(is_complement - score(y_true, y_pred, pos_label=label))
    raise AssertionError(text)


def named_cell(text):
    text = text.replace("type II error", "false negative").replace("type I error", "false positive")
    return next(index for index, name in enumerate(CELLS) if name in text)


def direction(before, later):
    return "stays the same" if np.isclose(before, later) else "rises" if later > before else "falls"


def by_keyword(text, answers):
    (answer,) = (answer for answer, pattern in answers.items() if re.search(pattern, text))
    return answer


@solves("02-fill-matrix")
def fill_matrix(question):
    total, positives, first, second = numbers(question.story)
    facts = {"of these": [[0, 1, 0, 1], [0, 0, 0, 1]], "fails": [[0, 1, 0, 0], [0, 0, 1, 0]]}
    rows = next((rows for word, rows in facts.items() if word in question.story), [[0, 1, 1, 0], [0, 0, 0, 1]])
    return list(np.linalg.solve([[1, 1, 1, 1], [0, 0, 1, 1], *rows], [total, positives, first, second]))


@solves("02-read-matrix", "02-error-types")
def read_matrix(question):
    return cells(*labels(question))[named_cell(question.task)]


@solves("02-name-outcome")
def name_outcome(question):
    actual = re.search(r"(?:truth is “|is actually )(\w+)", question.story)[1]
    predicted = re.search(r"predicts (?:“|that one \w+ is )(\w+)", question.story)[1]
    cell = np.argmax(cells([actual == positive_class(question)], [predicted == positive_class(question)]))
    return next(option.text for option in question.options if named_cell(option.text) == cell)


@solves("02-totals")
def totals(question):
    return np.sum(labels(question)["predicted" in question.task] == ("positives" in question.task))


@solves("02-from-labels")
def from_labels(question):
    return cells(*body(question).T)


@solves("02-from-scores")
def from_scores(question):
    actual, scores = scored(question)
    return cells(actual, scores >= numbers(question.task)[0])[named_cell(question.task)]


@solves("02-scikit-learn")
def printed_matrix(question):
    return cells(*labels_from(np.reshape(numbers(question.story)[-4:], (2, 2))))[named_cell(question.task)]


@solves("03-accuracy")
def accuracy(question):
    return (metrics.accuracy_score if "accuracy" in question.task else metrics.zero_one_loss)(*labels(question))


@solves("03-prevalence")
def prevalence(question):
    return labels(question)[0].mean()


@solves("03-baseline")
def baseline(question):
    actual, _ = labels(question)
    return DummyClassifier().fit(actual, actual).score(actual, actual)


@solves("03-balanced-accuracy")
def balanced_accuracy(question):
    return metrics.balanced_accuracy_score(*labels(question))


@solves("03-from-shares")
def from_shares(question):
    total, share, recall, specificity = numbers(question.story)
    return metrics.accuracy_score(*population(share, recall, 1 - specificity, total))


@solves("03-paradox")
def paradox(question):
    total, positives, model = numbers(question.story)
    return {"rises": "fewer", "falls": "more errors", "stays the same": "same"}[direction(1 - positives / total, model)]


@solves("04-precision", "04-recall", "04-specificity", "04-error-rates", "04-in-words", "07-npv")
def rate_from_matrix(question):
    return rate(question.task, *labels(question), positive_class(question))


@solves("04-name-metric")
def name_metric(question):
    example = labels_from([[17, 2], [3, 8]])
    wanted = rate(question.story.partition("asks")[2], *example, positive_class(question))
    (text,) = (option.text for option in question.options if rate(option.text, *example) == wanted)
    return text


@solves("04-from-rates", "07-natural-frequencies")
def from_rates(question):
    return cells(*described_population(question, after("tested on", question.story)))


@solves("04-from-precision")
def from_precision(question):
    positives, recall, precision = numbers(question.story)
    return optimize.brentq(lambda fp: positives * recall / (positives * recall + fp) - precision, 0, 10_000)


@solves("04-move-threshold")
def move_threshold(question):
    old, new = numbers(question.story)
    changes = set()
    for moving in (0, 1):  # the class of the one case that lies between the thresholds
        actual, scores = [0, 1, 0, 1, moving], np.array([0, 0, 1, 1, (old + new) / 2])
        changes.add(direction(*(rate(question.task, actual, scores >= each) for each in (old, new))))
    return "rise or fall" if changes == {"rises", "falls"} else "cannot fall" if "rises" in changes else "cannot rise"


@solves("04-choose-metric")
def choose_rate(question):
    answers = {
        "Recall": "blood|airport|law firm|babies|airline|floods|rescue|reading|jars|attacks",
        "Precision": "video|tax|just been flagged|mining|sales|monitor|dogs|chemical|engineer",
        "Specificity": "athletes|genuine|essays|spam|gate at|cows|robots|bottles|antivirus",
    }
    return by_keyword(question.story, answers)


@solves("05-from-counts", "05-f-beta")
def f_beta(question):
    return metrics.fbeta_score(*labels(question), beta=(numbers(question.task) or [1])[0])


@solves("05-from-rates")
def f1_from_rates(question):
    return stats.hmean(numbers(question.story))


@solves("05-best-model")
def best_model(question):
    return question.table[1 + stats.hmean(body(question), axis=1).argmax()][0]


@solves("05-choose-beta")
def choose_beta(question):
    betas = [numbers(option.text)[0] for option in question.options if "β" in option.text]
    return f"β = {max(betas) if 'decides that failing' in question.story else min(betas):g}"


@solves("05-what-changes")
def what_changes(question):
    tp, fp, fn, tn, added = numbers(question.story)
    before = np.array([[tn, fp], [fn, tp]])
    later = before.copy()
    later[int(f"more {positive_class(question)}" in question.story), int("flags all" in question.story)] += added
    return direction(*(metrics.f1_score(*labels_from(matrix)) for matrix in (before, later)))


@solves("06-roc-points")
def roc_points(question):
    fpr, tpr, thresholds = metrics.roc_curve(*scored(question), drop_intermediate=False)
    curve = {"FPR": fpr, "TPR": tpr}
    return [curve[name][list(thresholds).index(*numbers(row))] for row in question.rows for name in question.columns]


@solves("06-auc-from-scores")
def auc_from_scores(question):
    return metrics.roc_auc_score(*scored(question))


@solves("06-auc-from-points")
def auc_from_points(question):
    return metrics.auc(*body(question).T)


@solves("06-youden")
def youden(question):
    _, fpr, tpr = columns(question)
    return max(tpr + (1 - fpr) - 1)


@solves("06-choose-point")
def choose_point(question):
    (thresholds, fpr, tpr), (limit,) = columns(question), numbers(question.story)
    rates = {"false positive rate": fpr, "specificity": 1 - fpr, "sensitivity": tpr, "false negative rate": 1 - tpr}
    limited = next(values for name, values in rates.items() if name in question.story).round(6)
    allowed = limited <= limit if "at most" in question.story else limited >= limit
    aim = tpr if "highest recall" in question.task else -fpr
    return f"Threshold {thresholds[allowed][aim[allowed].argmax()]}"


@solves("06-changed-scores")
def changed_scores(question):
    actual = np.array([0] * 100 + [1])
    scores = np.append(np.arange(100) + 0.5, 100 * after("AUC is", question.story)) / 100
    changes = {
        "divided by 2": (actual, scores / 2),
        "squared": (actual, scores**2),
        "threshold": (actual, scores),
        "copied": (np.append(actual, actual[:100]), np.append(scores, scores[:100])),
        "1 minus": (actual, 1 - scores),
        "exchanges": (1 - actual, scores),
        "same number": (actual, 0 * scores),
    }
    return metrics.roc_auc_score(*next(cases for words, cases in changes.items() if words in question.story))


@solves("06-choose-metric")
def choose_metric(question):
    answers = {
        "AUC": "hospitals|loan|scales|charity|at random",
        "Accuracy": "sorts letters|indoor|clerk|football",
        "Balanced accuracy": "sex of birds|towns|left-handed|desert",
        "Recall": "screening|car maker|fires|phone number|lifeboat",
        "Precision": "deletes|digs|rare bird|strawberry",
        "F1": "search tool|names of people|pixels|competition",
    }
    return by_keyword(question.story, answers)


@solves("07-ppv")
def ppv(question):
    return metrics.precision_score(*described_population(question))


@solves("07-likelihood-ratio")
def likelihood_ratio(question):
    sensitivity, specificity = numbers(question.story)
    return metrics.class_likelihood_ratios(*population(0.5, sensitivity, 1 - specificity, 200))["LR−" in question.task]


@solves("07-update-odds")
def update_odds(question):
    share, ratio = numbers(question.story)
    return metrics.precision_score(*population(share, 0.05 * ratio, 0.05))


@solves("07-change-prevalence")
def change_prevalence(question):
    new, old = numbers(question.story)
    return direction(*(rate(question.task, *population(each, 0.7, 0.2, 1000)) for each in (old, new)))


@solves("07-average-precision")
def average_precision(question):
    return metrics.average_precision_score(*scored(question))


@solves("07-pr-baseline")
def pr_baseline(question):
    actual = np.repeat([1, 0], np.array(numbers(question.story), dtype=int))
    return metrics.average_precision_score(actual, np.zeros(len(actual)))


@solves("07-mcc")
def mcc(question):
    return metrics.matthews_corrcoef(*labels(question))


@solves("08-cost")
def cost(question):
    tn, fp, fn, tp = cells(*labels(question))
    return np.dot([fp, fn], numbers(question.story)) / (1 if "total" in question.task else tn + fp + fn + tp)


@solves("08-lowest-cost")
def lowest_cost(question):
    return f"Threshold {columns(question)[0][(body(question) @ numbers(question.story)).argmin()]}"


@solves("08-threshold-from-costs")
def threshold_from_costs(question):
    fp_cost, fn_cost = numbers(question.story)[-2:]
    return optimize.brentq(lambda score: score * fn_cost - (1 - score) * fp_cost, 0, 1)


@solves("08-baseline-cost")
def baseline_cost(question):
    total, positives, *costs = numbers(question.story)
    actual = np.arange(total) < positives
    return min(np.dot(cells(actual, np.full(len(actual), flag))[1:3], costs) for flag in (True, False))


@solves("08-precision-at-k")
def precision_at_k(question):
    actual, scores = scored(question)
    return metrics.precision_score(actual, stats.rankdata(-scores) <= numbers(question.task)[0])


@solves("08-which-data")
def which_data(question):
    answers = {"training": "to train", "validation": "to (find|choose|tune)", "test": "to (estimate|measure)"}
    return by_keyword(question.story, answers)


@solves("09-read-bin")
def read_bin(question):
    size, probability, positives = numbers(question.story)
    (observed,), (predicted,) = calibration_curve(np.arange(size) < positives, [probability] * int(size))
    return {"rises": "Above", "falls": "Below", "stays the same": "On the"}[direction(predicted, observed)]


@solves("09-brier", "09-log-loss")
def scoring_rule(question):
    return (metrics.brier_score_loss if "Brier" in question.task else metrics.log_loss)(*scored(question))


@solves("09-calibration-error")
def calibration_error(question):
    predicted, observed, sizes = columns(question)
    return metrics.mean_absolute_error(observed, predicted, sample_weight=sizes)


@solves("09-expected-positives")
def expected_positives(question):
    predicted, _, sizes = columns(question)
    return stats.binom(sizes, predicted).mean().sum()


@solves("10-standard-error")
def standard_error(question):
    actual, predicted = labels(question)
    return stats.sem(predicted[actual == 1] if "recall" in question.task else actual[predicted == 1], ddof=0)


@solves("10-sample-size")
def sample_size(question):
    total, now, wanted = numbers(question.story)
    return optimize.brentq(lambda size: now * np.sqrt(total / size) - wanted, 1, 1e6)


@solves("10-compare-models")
def compare_models(question):
    low, high = numbers(question.story)[-2:]
    return "Model 1" if low > 0 else "Model 2" if high < 0 else "not statistically significant"


@solves("10-interpret")
def interpret(question):
    if "p-value" in question.story:
        return f"were equal, {numbers(question.story)[-1]:.0%} of test sets"
    return "of the intervals"


@solves("10-bootstrap-sample")
def bootstrap_sample(question):
    size = numbers(question.story)[0]
    (text,) = (text for text, *_ in question.options if len(numbers(text)) == size >= max(numbers(text)))
    return text


def class_index(question):
    return question.table[0].index("predicted " + re.search(r"“(\w+)”", question.task)[1]) - 1


@solves("11-one-vs-rest")
def one_vs_rest(question):
    return list(metrics.multilabel_confusion_matrix(*labels_from(body(question)))[class_index(question)].ravel())


@solves("11-class-metric", "11-macro-recall", "11-micro-average")
def multiclass_metric(question):
    average = next((name for name in ("macro", "micro") if name in question.task), None)
    results = metrics.precision_recall_fscore_support(*labels_from(body(question)), average=average)
    values = results[by_keyword(question.task, {0: "precision", 1: "recall", 2: "F1"})]
    return values if average else values[class_index(question)]


@solves("11-from-report")
def from_report(question):
    f1, support = body(question).T
    return np.average(f1, weights=support if "weighted" in question.task else None)


@solves("11-choose-average")
def choose_average(question):
    answers = {"Macro": "one number", "Accuracy": "Every error|by hand"}
    return by_keyword(question.story, answers | {"class's recall": "are found", "class's precision": "is right"})


def group_rate(question, name):
    groups = [labels_from([[tn, fp], [fn, tp]]) for tp, fp, fn, tn in body(question)]
    return [predicted.mean() if "selection" in name else rate(name, actual, predicted) for actual, predicted in groups]


@solves("13-difference")
def difference(question):
    return np.subtract(*group_rate(question, question.task))


@solves("13-which-criterion")
def which_criterion(question):
    equal = tuple(name for name in ("selection", "recall", "FPR") if np.isclose(*group_rate(question, name)))
    return {("selection",): "parity", ("recall",): "opportunity", ("recall", "FPR"): "Equalised", (): "None"}[equal]


@solves("13-overall-recall")
def overall_recall(question):
    _, positives, recalls = body(question).T
    return np.average(recalls, weights=positives)


@solves("13-precision")
def group_precision(question):
    _, recall, fpr, share = numbers(question.story)
    return metrics.precision_score(*population(share, recall, fpr, 1000))


@solves("14-fold-sizes")
def fold_sizes(question):
    total, positives, folds = numbers(question.story)
    actual = np.arange(total) < positives
    rows = next(StratifiedKFold(int(folds)).split(actual, actual))["training" not in question.task]
    return len(rows) if re.search(r"how many \w+ are", question.task) else actual[rows].sum()


@solves("14-choose-hyperparameter")
def choose_hyperparameter(question):
    return f"Depth {question.table[1 + body(question)[:, 1:].mean(axis=1).argmax()][0]}"


@solves("14-class-weight")
def class_weight(question):
    weight = numbers(question.story)[0]
    return optimize.brentq(lambda score: weight * score / (weight * score + 1 - score) - 0.5, 0, 1)


@solves("14-leakage")
def leakage(question):
    leak, wanted = re.compile("and then split|all the cases|at random|later got"), "causes" in question.task
    (text,) = (text for text, *_ in question.options if bool(leak.search(text)) == wanted)
    return text


@solves("15-kappa")
def kappa(question):
    return metrics.cohen_kappa_score(*labels_from(body(question)))


@solves("15-chance-agreement")
def chance_agreement(question):
    first, second = numbers(question.story)
    return metrics.accuracy_score(*population(first, second, second, 1000))


@solves("15-label-noise")
def label_noise(question):
    total, positives, noise = numbers(question.story)
    truth, noisy = population(positives / total, 1 - noise, noise, total)
    return metrics.recall_score(noisy, truth)


@solves("15-reported-rate")
def reported_rate(question):
    recall, specificity, share = numbers(question.story)
    return population(share, recall, 1 - specificity)[1].mean()


@solves("15-corrected-rate")
def corrected_rate(question):
    recall, specificity, reported = numbers(question.story)
    return optimize.brentq(lambda share: share * recall + (1 - share) * (1 - specificity) - reported, 0, 1)


@solves("16-weighted-precision", "16-weighted-accuracy", "16-weighted-recall", "16-weighted-prevalence")
def with_weights(question):
    *_, weight, tp, fp, fn, tn = numbers(question.story)
    actual, predicted = labels_from(np.array([[tn, fp], [fn, tp]]))
    if "prevalence" in question.task:
        return np.average(actual, weights=np.where(actual, 1, weight))
    score = getattr(metrics, f"{question.task.split()[2]}_score")
    return score(actual, predicted, sample_weight=np.where(actual, 1, weight))


@solves("17-top-k")
def top_k(question):
    (_, _, *birds), *rows = question.table
    scores = np.array([row[2:] for row in rows], dtype=float)
    return metrics.top_k_accuracy_score([row[1] for row in rows], scores, k=2, labels=birds)


@solves("17-hamming-loss", "17-micro-f1", "17-exact-match")
def several_labels(question):
    topics = re.split(", | and ", question.story.split(" are ")[1].rstrip("."))
    tables = [
        [[topic in row[column].split(", ") for topic in topics] for row in question.table[1:]] for column in (1, 2)
    ]
    if "exact match" in question.task:
        return metrics.accuracy_score(*tables)
    return metrics.hamming_loss(*tables) if "Hamming" in question.task else metrics.f1_score(*tables, average="micro")
