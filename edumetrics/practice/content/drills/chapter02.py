"""Drills on the confusion matrix."""

from edumetrics.practice.content.drills.shared import (
    CELLS,
    Counts,
    Mistakes,
    any_layout,
    capital,
    count_box,
    counts_at,
    draw_counts,
    listed,
    matrix_boxes,
    matrix_headings,
    matrix_table,
    options_for,
    ranked_cases,
    scores_table,
)
from edumetrics.practice.content.drills.stories import STORIES, Story
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers

ERROR_TYPES = {"FP": "type I error", "FN": "type II error"}


def fill_matrix(random: RandomNumbers) -> DrillQuestion:
    story, counts = random.choice(STORIES), draw_counts(random)
    tn, fp, fn, tp = counts
    positives, negatives = tp + fn, tn + fp
    facts, steps = random.choice([
        (
            f"The model flags {tp + fp} {story.cases}, and {tp} of these are actually {story.positive}.",
            [f"The {tp} flagged {story.positives} are the true positives, so TP = {tp}.", f"The other flagged {story.cases} are false positives. FP = {tp + fp} − {tp} = {fp}.", f"The other {story.positives} are false negatives. FN = {positives} − {tp} = {fn}."],
        ),
        (
            f"The model flags {fp} {story.negatives}, and it fails to flag {fn} {story.positives}.",
            [f"Flagged {story.negatives} are false positives, so FP = {fp}.", f"{capital(story.positives)} that are not flagged are false negatives, so FN = {fn}.", f"The other {story.positives} are true positives. TP = {positives} − {fn} = {tp}."],
        ),
        (
            f"The model makes {fp + fn} errors in total, and it correctly flags {tp} {story.positives}.",
            [f"The {tp} flagged {story.positives} are the true positives, so TP = {tp}.", f"The other {story.positives} are false negatives. FN = {positives} − {tp} = {fn}.", f"The other errors are false positives. FP = {fp + fn} − {fn} = {fp}."],
        ),
    ])  # fmt: skip
    hints = {
        short: f"The two cells of this row must add up to the number of {story.positives if cell.actual else story.negatives}."
        for short, cell in CELLS.items()
    }
    more: dict[str, Mistakes] = {
        "TN": {
            "row total": (negatives, f"That is the number of all the {story.negatives}. Some of them were flagged.")
        },
        "FP": {
            "column total": (
                tp + fp,
                f"That is the number of all the flagged {story.cases}. Some of them are actually {story.positive}.",
            )
        },
        "TP": {
            "row total": (positives, f"That is the number of all the {story.positives}. Some of them were not flagged.")
        },
    }
    rows, columns = matrix_headings(story)
    return DrillQuestion(
        story=f"{story.opening} The model is tested on {counts.total} {story.cases}, and {positives} of them are actually {story.positive}. {facts}",
        task="Fill in the confusion matrix.",
        rows=rows,
        columns=columns,
        boxes=matrix_boxes(story, counts, hints, more),
        working=[
            *steps,
            f"There are {counts.total} − {positives} = {negatives} {story.negatives}. TN = {negatives} − {fp} = {tn}.",
            f"The top row is TN = {tn} and FP = {fp}. The bottom row is FN = {fn} and TP = {tp}.",
        ],
    )


def meaning_of(short: str, story: Story) -> str:
    cell = CELLS[short]
    said, actual = (story.positive if each else story.negative for each in (cell.predicted, cell.actual))
    return f"In “{cell.name}”, the second word says that the prediction is “{said}”. The first word says that this prediction is {'right' if said == actual else 'wrong'}. So the {story.case} is actually {actual}."


def other_cells(short: str, story: Story, counts: Counts, advice: str) -> Mistakes:
    return {
        f"{other} for {short}": (
            counts.of(other),
            f"That is the number of {cell.name}s ({cell.describe(story)}). {advice}",
        )
        for other, cell in CELLS.items()
        if other != short
    }


def read_cell(story: Story, counts: Counts, short: str) -> str:
    (rows, columns), cell = matrix_headings(story), CELLS[short]
    return f"Find the cell where “{rows[cell.actual]}” meets “{columns[cell.predicted]}”. It holds {counts.of(short)}."


def read_matrix(random: RandomNumbers) -> DrillQuestion:
    story, counts, short = (
        random.choice(STORIES),
        draw_counts(random),
        random.choice(["FP", "FN", "FP", "FN", "TP", "TN"]),
    )
    actual_in_rows, positive_first = random.choice([(True, True), (False, True), (False, False)])
    name, advice = f"{CELLS[short].name}s", "Read the headings, because this is not the course's layout."
    return DrillQuestion(
        story=f"{story.opening} A report gives this confusion matrix.",
        table=matrix_table(story, counts, actual_in_rows, positive_first),
        task=f"How many {name} are there?",
        boxes=[
            count_box(
                name,
                counts.of(short),
                other_cells(short, story, counts, advice),
                "The answer is one cell of the table. Decide what was predicted, and what the actual class is.",
            )
        ],
        working=[
            f"In this table the rows are the {'actual' if actual_in_rows else 'predicted'} class, and the {'positive' if positive_first else 'negative'} class comes first.",
            meaning_of(short, story),
            read_cell(story, counts, short),
        ],
    )


def count_errors(random: RandomNumbers) -> DrillQuestion:
    story, counts, short = random.choice(STORIES), draw_counts(random), random.choice(["FP", "FN"])
    error = ERROR_TYPES[short]
    mistakes = other_cells(short, story, counts, "Those are correct predictions, not errors.")
    for other in ERROR_TYPES.keys() - {short}:
        mistakes[f"{other} for {short}"] = (
            counts.of(other),
            f"That is the number of {CELLS[other].name}s, which are {ERROR_TYPES[other]}s.",
        )
    mistakes["all errors"] = (counts.fp + counts.fn, "That is both types of error together.")
    return DrillQuestion(
        story=f"{story.opening} This is the model's confusion matrix.",
        table=any_layout(random, story, counts),
        task=f"How many {error}s does the model make?",
        boxes=[
            count_box(
                f"{error}s",
                counts.of(short),
                mistakes,
                "The answer is one of the two cells in which the prediction is wrong.",
            )
        ],
        working=[f"A {error} is a {CELLS[short].name}.", meaning_of(short, story), read_cell(story, counts, short)],
    )


def name_outcome(random: RandomNumbers) -> DrillQuestion:
    story, short = random.choice(STORIES), random.choice(["FP", "FN", "FP", "FN", "FP", "FN", "TP", "TN"])
    cell, by_type = CELLS[short], random.choice([True, False])
    said, actual = (story.positive if each else story.negative for each in (cell.predicted, cell.actual))
    facts = random.choice(
        [
            f"The model predicts that one {story.case} is {said}. The ground truth is “{actual}”.",
            f"One {story.case} is actually {actual}, and the model predicts “{said}”.",
        ]
    )
    names = {
        each: f"A {ERROR_TYPES[each] if by_type and each in ERROR_TYPES else CELLS[each].name}"
        for each in ("TP", "TN", "FP", "FN")
    }
    reasons = {
        name: f"{name} is {f'a {CELLS[each].name}: ' if 'type' in name else ''}{story.one(CELLS[each].actual)} that the model {'flags' if CELLS[each].predicted else 'does not flag'}."
        for each, name in names.items()
    }
    also = f", which is also called a {ERROR_TYPES[short]}" if short in ERROR_TYPES else ""
    second_word = "positive" if cell.predicted else "negative"
    return DrillQuestion(
        story=f"{story.opening} {facts}",
        task="What is this outcome called?",
        options=options_for(names[short], reasons),
        working=[
            f"The prediction is “{said}”, which is the {second_word} class. So the second word of the name is “{second_word}”.",
            f"The prediction is {'right' if said == actual else 'wrong'}, so the first word is “{cell.name.split()[0]}”.",
            f"The outcome is a {cell.name}{also}.",
        ],
    )


def totals(random: RandomNumbers) -> DrillQuestion:
    story, counts = random.choice(STORIES), draw_counts(random)
    groups = {
        "actual positives": ("TP", "FN"),
        "predicted positives": ("TP", "FP"),
        "actual negatives": ("TN", "FP"),
        "predicted negatives": ("TN", "FN"),
    }
    sizes = {group: sum(map(counts.of, cells)) for group, cells in groups.items()}
    asked = random.choice(list(groups))
    correct, error = groups[asked]
    mistakes: Mistakes = {
        group: (size, f"That is the number of {group}, {' + '.join(groups[group])}.")
        for group, size in sizes.items()
        if group != asked
    }
    mistakes["one cell only"] = (
        counts.of(correct),
        f"That is only the {CELLS[correct].name}s. The {asked} include some errors too.",
    )
    heading = f"{'actually' if 'actual' in asked else 'predicted'} {story.positive if 'positive' in asked else story.negative}"
    return DrillQuestion(
        story=f"{story.opening} This is the model's confusion matrix.",
        table=any_layout(random, story, counts),
        task=f"How many {asked} are there?",
        boxes=[
            count_box(
                asked,
                sizes[asked],
                mistakes,
                "Add the two cells of one row or one column. The headings tell you which.",
            )
        ],
        working=[
            f"The {asked} are all the {story.cases} with the heading “{heading}”.",
            f"They are the {CELLS[correct].name}s and the {CELLS[error].name}s.",
            f"{correct} + {error} = {counts.of(correct)} + {counts.of(error)} = {sizes[asked]}.",
        ],
    )


def from_labels(random: RandomNumbers) -> DrillQuestion:
    story = random.choice(STORIES)
    counts = Counts(*random.shuffled(random.choice([[1, 2, 3, 4], [0, 2, 3, 5], [1, 2, 3, 5]])))
    cases = random.shuffled(short for short in CELLS for _ in range(counts.of(short)))
    hints = {
        short: f"Count the cases in which y_true is {cell.actual:d} and y_pred is {cell.predicted:d}."
        for short, cell in CELLS.items()
    }
    steps = [
        "y_true is the actual class, so it tells you the row. y_pred is the predicted class, so it tells you the column."
    ]
    for short, cell in CELLS.items():
        positions = [str(position) for position, each in enumerate(cases, start=1) if each == short]
        found = f"case{'s' if len(positions) > 1 else ''} {listed(positions)}" if positions else "no case"
        steps.append(
            f"y_true is {cell.actual:d} and y_pred is {cell.predicted:d} in {found}. So {short} = {len(positions)}."
        )
    rows, columns = matrix_headings(story)
    return DrillQuestion(
        story=f"{story.setting} In this table, 1 means “{story.positive}” and 0 means “{story.negative}”.",
        table=[
            ["Case", "y_true", "y_pred"],
            *(
                [str(position), f"{CELLS[each].actual:d}", f"{CELLS[each].predicted:d}"]
                for position, each in enumerate(cases, start=1)
            ),
        ],
        task="Fill in the confusion matrix.",
        rows=rows,
        columns=columns,
        boxes=matrix_boxes(story, counts, hints),
        working=steps,
    )


def from_scores(random: RandomNumbers) -> DrillQuestion:
    story, cases = random.choice(STORIES), ranked_cases(random, random.integer(3, 5), random.integer(4, 5))
    threshold, is_positive = random.choice(cases[1:-1])
    short = random.choice(["TP", "FN"] if is_positive else ["FP", "TN"])
    cell, counts = CELLS[short], counts_at(cases, threshold)
    opposite = {"TP": "FP", "FP": "FN", "FN": "FP", "TN": "FN"}[short]
    mistakes: Mistakes = {
        "score at the threshold not flagged": (
            counts_at(cases, threshold + 0.01).of(short),
            f"Check the {story.case} that scores exactly {threshold:.2f}. A score that equals the threshold is predicted positive.",
        ),
        f"{opposite} for {short}": (
            counts.of(opposite),
            f"That is the number of {CELLS[opposite].name}s ({CELLS[opposite].describe(story)}).",
        ),
    }
    return DrillQuestion(
        story=f"{story.opening} The model flags each {story.case} whose score is at or above the threshold.",
        table=scores_table(story, cases),
        task=f"How many {cell.name}s are there at a threshold of {threshold:.2f}?",
        boxes=[
            count_box(
                f"{cell.name}s",
                counts.of(short),
                mistakes,
                f"First decide which {story.cases} are flagged. Then count the {story.positives if cell.actual else story.negatives} that are {'flagged' if cell.predicted else 'not flagged'}.",
            )
        ],
        working=[
            f"The first {counts.tp + counts.fp} rows score {threshold:.2f} or more, so they are predicted positive.",
            f"In those rows, count the {story.positives} and the {story.negatives}: TP = {counts.tp} and FP = {counts.fp}.",
            f"Do the same below those rows: FN = {counts.fn} and TN = {counts.tn}.",
            f"So the number of {cell.name}s is {counts.of(short)}.",
        ],
    )


def scikit_learn(random: RandomNumbers) -> DrillQuestion:
    story, counts, short = random.choice(STORIES), draw_counts(random), random.choice(list(CELLS))
    name, cell = f"{CELLS[short].name}s", CELLS[short]
    advice = "scikit-learn puts the actual class in the rows, and it puts class 0 first."
    return DrillQuestion(
        story=f"{story.setting} The positive class, “{story.positive}”, has the label 1, and “{story.negative}” has the label 0. scikit-learn's confusion_matrix(y_true, y_pred) returns:\n[[{counts.tn}, {counts.fp}],\n[{counts.fn}, {counts.tp}]]",
        task=f"How many {name} are there?",
        boxes=[
            count_box(
                name,
                counts.of(short),
                other_cells(short, story, counts, advice),
                f"The answer is one of the four numbers. {advice}",
            )
        ],
        working=[
            f"{advice} So its layout is [[TN, FP], [FN, TP]].",
            f"{short} is in the {'second' if cell.actual else 'first'} row and the {'second' if cell.predicted else 'first'} column. It is {counts.of(short)}.",
        ],
    )


KINDS = {
    "fill-matrix": Kind("Filling in a confusion matrix from a story", fill_matrix),
    "read-matrix": Kind("Reading a matrix in another layout", read_matrix),
    "name-outcome": Kind("Naming the outcome of one case", name_outcome),
    "error-types": Kind("Counting type I and type II errors", count_errors),
    "totals": Kind("Row and column totals", totals),
    "from-labels": Kind("A matrix from y_true and y_pred", from_labels),
    "from-scores": Kind("Counts from scores and a threshold", from_scores),
    "scikit-learn": Kind("Reading scikit-learn's matrix", scikit_learn),
}
