"""The confusion matrix: filled one person at a time, added up, and laid out as other books do."""

from functools import cache

from edumetrics import datasets, plots
from edumetrics._render.scene import Twin
from edumetrics.datasets.invented import CLINIC
from edumetrics.labs.lab import Lab, Slider, Switch
from edumetrics.metrics import Confusion, Words, inputs
from edumetrics.metrics.confusion import CELLS
from edumetrics.plots.bars import cell_bars
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.matrix import PANEL as MATRIX
from edumetrics.plots.page import Page, Panel
from edumetrics.plots.people import PANEL as PEOPLE
from edumetrics.plots.people import cell_of_each

READINGS = {
    "tn": "is healthy and was not flagged. The test said negative, and that was true: a true negative (TN).",
    "fp": "is healthy but was flagged. The test said positive, and that was false: a false positive (FP).",
    "fn": "is sick but was not flagged. The test said negative, and that was false: a false negative (FN).",
    "tp": "is sick and was flagged. The test said positive, and that was true: a true positive (TP).",
}


def sorting() -> Lab:
    """Sort the twenty people, as tested at a threshold of 0.5, into a confusion matrix."""
    group = datasets.twenty_people()
    cells, page = cell_of_each(group, 0.5), Page([PEOPLE, MATRIX])
    drawings = {
        "people": plots.people(group, 0.5, title="Twenty people and their results", ax=page.axes[0]),
        "matrix": plots.matrix(group.at(0.5), dots=True, ax=page.axes[1]),
    }

    def update(people: int) -> str:
        tn, fp, fn, tp = (cells[:people].count(cell) for cell in CELLS)
        drawings["people"].show(people)
        drawings["matrix"].show(Confusion(tn=tn, fp=fp, fn=fn, tp=tp))
        if people == 0:
            return "Nobody has been sorted yet, so every cell holds 0."
        return f"Person {people} {READINGS[cells[people - 1]]} That makes {people} of {len(group)} sorted."

    return Lab({"people": Slider("People sorted", 1, 0, len(group))}, page, drawings, update)


def counts(start: Confusion | None = None) -> Lab:
    """Set the four counts, and see each row and column add up."""
    start = Confusion(tp=48, fp=2, fn=1, tn=49, words=CLINIC) if start is None else start
    inputs.instance(start, Confusion, "Confusion(...)")
    words, most = start.words, max(100, int(start.matrix.max()))
    groups = {
        words.negatives: ("tn", "fp"),
        words.positives: ("fn", "tp"),
        words.unflagged: ("tn", "fn"),
        words.flagged: ("fp", "tp"),
    }
    page, title = Page([MATRIX, Panel(310, MATRIX.height, left=8, bottom=24)]), "The two rows, then the two columns"
    drawings = {
        "matrix": plots.matrix(start, ax=page.axes[0]),
        "totals": cell_bars(list(groups.values()), title, page.axes[1]),
    }

    def update(tn: int, fp: int, fn: int, tp: int) -> str:
        now = Confusion(tn=tn, fp=fp, fn=fn, tp=tp, words=words)
        captions = [
            f"{name}: {one.upper()} + {other.upper()} = {getattr(now, one) + getattr(now, other):,}"
            for name, (one, other) in groups.items()
        ]
        drawings["matrix"].show(now)
        longest = max(most, tn + fp, fn + tp, tn + fn, fp + tp)
        drawings["totals"].show([(caption, now, longest) for caption in captions])
        if now.total == 0:
            return "There are no cases at all, so every total is 0."
        return (
            f"Out of {now.total:,}, the model gets {tn + tp:,} right and {fp + fn:,} wrong. The {words.positives} "
            f"number {fn + tp:,}, which is the bottom row, and the {words.flagged} number {fp + tp:,}, which is "
            "the right-hand column."
        )

    controls = {cell: Slider(cell.upper(), getattr(start, cell), 0, most) for cell in CELLS}
    facts = {"groups": list(groups.items()), "most": most, "title": title, **vars(words)}
    return Lab(controls, page, drawings, update)._with_twin(Twin("counts", lambda: facts))


def layouts() -> Lab:
    """Rearrange the twenty people's matrix, and rename its cells."""
    group = datasets.twenty_people()
    called_sick = group.values >= 0.5
    sick = Words(negatives="healthy", positives="sick", unflagged="called healthy", flagged="called sick")
    healthy = Words(negatives="sick", positives="healthy", unflagged="called sick", flagged="called healthy")
    counted = {
        "sick": Confusion.from_labels(group.actual, called_sick, words=sick),
        "healthy": Confusion.from_labels(~group.actual, ~called_sick, words=healthy),
    }
    page = Page([MATRIX, MATRIX])
    drawings = {"ours": plots.matrix(counted["sick"], nicknames=False, title="In this course", ax=page.axes[0])}

    @cache
    def another_book(rows: str, first: str, positive: str) -> Drawing:
        return plots.matrix(
            counted[positive],
            nicknames=False,
            actual_in_rows=rows == "actual",
            negative_first=first == "negative",
            title="In another book",
            ax=page.new_axes(1),
        )

    def update(rows: str, first: str, positive: str) -> str:
        drawings["theirs"] = another_book(rows, first, positive)
        # Find the same people, sick but called healthy, in the new grid.
        sick_first = (positive == "sick") == (first == "positive")
        top, left = (sick_first, not sick_first) if rows == "actual" else (not sick_first, sick_first)
        return (
            f"In the other book, the {counted['sick'].fn} sick people who were called healthy are at the "
            f"{'top' if top else 'bottom'} {'left' if left else 'right'}. With “{positive}” as the positive class, "
            f"they are false {'negatives' if positive == 'sick' else 'positives'}."
        )

    controls = {
        "rows": Switch("Rows", {"predicted": "predicted", "actual": "actual"}),
        "first": Switch("First", {"negative": "negative", "positive": "positive"}),
        "positive": Switch("Positive class", {"sick": "sick", "healthy": "healthy"}),
    }
    return Lab(controls, page, drawings, update)
