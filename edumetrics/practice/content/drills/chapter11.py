"""Drills on confusion matrices with three classes."""

from typing import NamedTuple

from edumetrics.practice.content.drills.shared import (
    CELLS,
    Counts,
    Mistakes,
    Table,
    box,
    count_box,
    joined,
    last_number,
    number,
    options_for,
    result,
)
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers

SETTINGS = [
    ("A model sorts photographs of pets.", ["cat", "dog", "rabbit"]),
    ("A machine sorts waste for recycling.", ["glass", "metal", "paper"]),
    ("A model sorts news articles by topic.", ["sport", "health", "travel"]),
    ("A model identifies the language of short messages.", ["Hindi", "Polish", "Thai"]),
    ("A model identifies crops in satellite images.", ["maize", "rice", "wheat"]),
    ("A road camera identifies vehicles.", ["bus", "car", "van"]),
]
AVERAGES = {
    "Macro recall": "Macro recall gives every class the same weight, whatever its support.",
    "Accuracy": "Accuracy gives every case the same weight, so large classes count for more.",
    "One class's recall": "One class's recall is the share of that class's cases that the model finds.",
    "One class's precision": "One class's precision is the share of the predictions of that class that are correct.",
}
NEEDS = [
    ("Macro recall", "Some classes are rare. The team wants one number in which each class counts equally."),
    (
        "Macro recall",
        "The team wants one number that is clearly lower if the model fails on any one class, even a very small class.",
    ),
    ("Accuracy", "Every error costs the same, and the test set has the same mixture of classes as real use."),
    (
        "Accuracy",
        "The team asks what share of all the cases get the correct label, so that nobody has to correct them by hand.",
    ),
    ("One class's recall", "Only “{label}” matters. The team asks what share of the actual “{label}” cases are found."),
    (
        "One class's precision",
        "Only “{label}” matters. The team asks how often the model is right when it predicts “{label}”.",
    ),
]


class Matrix(NamedTuple):
    setting: str
    labels: list[str]
    rows: list[list[int]]

    @property
    def story(self) -> str:
        return f"{self.setting} This is its confusion matrix, with the actual classes in the rows."

    @property
    def table(self) -> Table:
        return [
            ["", *(f"predicted {label}" for label in self.labels)],
            *([f"actually {label}", *map(str, row)] for label, row in zip(self.labels, self.rows, strict=True)),
        ]

    @property
    def total(self) -> int:
        return sum(map(sum, self.rows))

    @property
    def diagonal(self) -> list[int]:
        return [row[index] for index, row in enumerate(self.rows)]

    def one_vs_rest(self, index: int) -> Counts:
        tp, actual, predicted = self.diagonal[index], sum(self.rows[index]), sum(row[index] for row in self.rows)
        return Counts(tn=self.total - actual - predicted + tp, fp=predicted - tp, fn=actual - tp, tp=tp)


def draw_matrix(random: RandomNumbers) -> Matrix:
    rows = []
    for index, support in enumerate(
        random.shuffled(random.choice([(10, 20, 50), (10, 30, 60), (10, 40, 50), (20, 30, 50)]))
    ):
        row = [random.integer(0, 3 + support // 10) for _ in range(2)]
        row.insert(index, support - sum(row))
        rows.append(row)
    return Matrix(*random.choice(SETTINGS), rows)


def one_vs_rest(random: RandomNumbers) -> DrillQuestion:
    matrix, index = draw_matrix(random), random.integer(0, 2)
    label, counts = matrix.labels[index], matrix.one_vs_rest(index)
    tn, fp, fn, tp = counts
    hints = {
        "TN": f"Count every case that is in neither the row nor the column of “{label}”.",
        "FP": f"Add up the column of “{label}”, without its diagonal cell.",
        "FN": f"Add up the row of “{label}”, without its diagonal cell.",
        "TP": f"Find the diagonal cell of “{label}”.",
    }
    mistakes: dict[str, Mistakes] = {
        "TN": {
            "diagonal only": (
                sum(matrix.diagonal) - tp,
                "You counted only the other diagonal cells. An error between the two other classes is also a true negative for this class.",
            )
        },
        "FP": {
            "row for column": (fn, "That is the rest of the row, which holds the false negatives."),
            "column total": (tp + fp, "That is the whole column. Leave out the diagonal cell."),
        },
        "FN": {
            "column for row": (fp, "That is the rest of the column, which holds the false positives."),
            "row total": (tp + fn, "That is the whole row. Leave out the diagonal cell."),
        },
        "TP": {"whole diagonal": (sum(matrix.diagonal), f"That is the whole diagonal. Only “{label}” is positive.")},
    }
    rows, columns = ["actually other", f"actually {label}"], ["predicted other", f"predicted {label}"]
    return DrillQuestion(
        story=matrix.story,
        table=matrix.table,
        task=f"Fill in the one-vs-rest matrix, with “{label}” as the positive class.",
        rows=rows,
        columns=columns,
        boxes=[
            count_box(
                f"{rows[cell.actual]}, {columns[cell.predicted]}", counts.of(short), mistakes[short], hints[short]
            )
            for short, cell in CELLS.items()
        ],
        working=[
            f"TP is the diagonal cell of “{label}”, which is {tp}.",
            f"FN is the rest of its row: {tp + fn} − {tp} = {fn}.",
            f"FP is the rest of its column: {tp + fp} − {tp} = {fp}.",
            f"TN is the number of all the remaining cases: {matrix.total} − {tp} − {fn} − {fp} = {tn}.",
        ],
    )


def class_metric(random: RandomNumbers) -> DrillQuestion:
    matrix, index, name = draw_matrix(random), random.integer(0, 2), random.choice(["precision", "recall", "F1"])
    label, (_, fp, fn, tp) = matrix.labels[index], matrix.one_vs_rest(index)
    metrics = {
        "precision": (tp / (tp + fp), "diagonal cell / column total", f"{tp} / {tp + fp}"),
        "recall": (tp / (tp + fn), "diagonal cell / row total", f"{tp} / {tp + fn}"),
        "F1": (
            2 * tp / (2 * tp + fp + fn),
            "2 × diagonal cell / (row total + column total)",
            f"2 × {tp} / ({tp + fn} + {tp + fp})",
        ),
    }
    right, formula, calculation = metrics.pop(name)
    mistakes: Mistakes = {
        other: (value, f"That is the class's {other}: {how}.") for other, (value, how, _) in metrics.items()
    }
    mistakes["divided by all cases"] = (
        tp / matrix.total,
        f"You divided by all the cases. Use only the row or column of “{label}”.",
    )
    return DrillQuestion(
        story=matrix.story,
        table=matrix.table,
        task=f"What is the {name} of the class “{label}”?",
        boxes=[
            box(
                name,
                right,
                mistakes,
                f"The row of “{label}” holds its actual positives, and the column holds its predicted positives.",
            )
        ],
        working=[
            f"For “{label}”, the diagonal cell is {tp}, the row total is {tp + fn} and the column total is {tp + fp}.",
            f"Its {name} is {formula}.",
            f"{calculation} = {result(right)}.",
        ],
    )


def macro_recall(random: RandomNumbers) -> DrillQuestion:
    matrix = draw_matrix(random)
    classes = [matrix.one_vs_rest(index) for index in range(3)]
    recalls = [each.tp / (each.tp + each.fn) for each in classes]
    right = sum(recalls) / 3
    mistakes: Mistakes = {
        "accuracy": (
            sum(matrix.diagonal) / matrix.total,
            "That is the accuracy, which equals micro recall and weighted recall. The macro average gives each class the same weight.",
        ),
        "macro precision": (
            sum(each.tp / (each.tp + each.fp) for each in classes) / 3,
            "You divided by the column totals, which gives macro precision. Recall uses the row totals.",
        ),
        "the sum": (3 * right, "That is the sum of the recalls. Take their mean."),
    }
    return DrillQuestion(
        story=matrix.story,
        table=matrix.table,
        task="What is the macro average of recall?",
        boxes=[
            box(
                "macro recall",
                right,
                mistakes,
                "Find each class's recall along its row. Then take the arithmetic mean.",
            )
        ],
        working=[
            *(
                f"The recall of “{label}” is {each.tp} / {each.tp + each.fn} = {last_number(recall)}"
                for label, each, recall in zip(matrix.labels, classes, recalls, strict=True)
            ),
            f"The macro average is ({joined(recalls, ' + ')}) / 3 = {result(right)}.",
        ],
    )


def micro_average(random: RandomNumbers) -> DrillQuestion:
    matrix, name = draw_matrix(random), random.choice(["precision", "recall", "F1"])
    correct, classes = sum(matrix.diagonal), [matrix.one_vs_rest(index) for index in range(3)]
    errors, right = matrix.total - correct, correct / matrix.total
    values = [
        {"precision": tp / (tp + fp), "recall": tp / (tp + fn), "F1": 2 * tp / (2 * tp + fp + fn)}[name]
        for _, fp, fn, tp in classes
    ]
    mistakes: Mistakes = {
        "macro average": (
            sum(values) / 3,
            "That is the macro average. For the micro average, add up the counts of all the classes first, and compute the metric once.",
        ),
        "FP and FN both added": (
            correct / (correct + 2 * errors),
            f"That is TP / (TP + FP + FN), which is not the formula for {name}.",
        ),
    }
    return DrillQuestion(
        story=matrix.story,
        table=matrix.table,
        task=f"What is the micro average of {name}?",
        boxes=[
            box(
                f"micro {name}",
                right,
                mistakes,
                "Add up TP, FP and FN over the three classes. Then use the usual formula once.",
            )
        ],
        working=[
            f"The true positives are on the diagonal. Their sum is {joined(matrix.diagonal, ' + ')} = {correct}.",
            f"Each error is a false positive for one class and a false negative for another. So the total FP is {errors}, and the total FN is also {errors}.",
            f"So micro precision, micro recall and micro F1 all equal the accuracy: {correct} / ({correct} + {errors}) = {result(right)}.",
        ],
    )


def from_report(random: RandomNumbers) -> DrillQuestion:
    matrix, average = draw_matrix(random), random.choice(["macro", "weighted", "weighted"])
    # The F1 scores come from a matrix, because no model could have some combinations of F1 and support.
    f1s = [round(2 * tp / (2 * tp + fp + fn), 2) for _, fp, fn, tp in map(matrix.one_vs_rest, range(3))]
    supports = [sum(row) for row in matrix.rows]
    products = [f1 * support for f1, support in zip(f1s, supports, strict=True)]
    macro, weighted = sum(f1s) / 3, sum(products) / sum(supports)
    mistakes: Mistakes
    if average == "macro":
        right, mistakes = (
            macro,
            {
                "weighted average": (weighted, "That is the weighted average. The macro average ignores the support."),
                "the sum": (sum(f1s), "That is the sum. Take the mean."),
            },
        )
        working = [
            "The macro average gives each class the same weight, so it ignores the support.",
            f"It is ({joined(f1s, ' + ')}) / 3 = {result(right)}.",
        ]
    else:
        right, mistakes = (
            weighted,
            {
                "macro average": (macro, "That is the macro average. The weighted average uses the support."),
                "divided by the classes": (
                    sum(products) / 3,
                    "You divided by the number of classes. Divide by the total support.",
                ),
            },
        )
        working = [
            f"Multiply each F1 by its support, and add: {' + '.join(f'{f1} × {support}' for f1, support in zip(f1s, supports, strict=True))} = {number(sum(products))}.",
            f"Divide by the total support: {number(sum(products))} / {sum(supports)} = {result(right)}.",
        ]
    return DrillQuestion(
        story=f"{matrix.setting} These columns come from scikit-learn's classification_report.",
        table=[
            ["", "f1-score", "support"],
            *(
                [label, f"{f1:.2f}", str(support)]
                for label, f1, support in zip(matrix.labels, f1s, supports, strict=True)
            ),
        ],
        task=f"What is the {average} average of F1?",
        boxes=[
            box(
                f"{average} F1",
                right,
                mistakes,
                "The support is the number of cases in a class. Does this average give a large class more weight?",
            )
        ],
        working=working,
    )


def choose_average(random: RandomNumbers) -> DrillQuestion:
    (setting, labels), (right, need) = random.choice(SETTINGS), random.choice(NEEDS)
    reasons = {
        name: meaning if name == right else f"{meaning} That is not what the team asks for."
        for name, meaning in AVERAGES.items()
    }
    return DrillQuestion(
        story=f"{setting} The classes are {labels[0]}, {labels[1]} and {labels[2]}. {need.format(label=random.choice(labels))}",
        task="Which metric fits best?",
        options=options_for(right, reasons),
        working=[
            "Ask what should count: every case equally, every class equally, or one class only.",
            AVERAGES[right],
            f"So the answer is: {right}.",
        ],
    )


KINDS = {
    "one-vs-rest": Kind("A one-vs-rest matrix", one_vs_rest),
    "class-metric": Kind("One class's precision, recall and F1", class_metric),
    "macro-recall": Kind("A macro average from a matrix", macro_recall),
    "micro-average": Kind("A micro average from a matrix", micro_average),
    "from-report": Kind("Averages from a classification report", from_report),
    "choose-average": Kind("Choosing a metric for many classes", choose_average),
}
