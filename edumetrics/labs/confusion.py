"""The confusion matrix: filled one person at a time, added up, and laid out as other books do."""

import math
from dataclasses import replace
from functools import cache

from edumetrics import datasets, plots
from edumetrics._checks import check_type
from edumetrics._frames.controls import Slider, Switch
from edumetrics._frames.scene import JsRenderer, Scene
from edumetrics.datasets.invented import CLINIC
from edumetrics.labs.given import cut_for
from edumetrics.labs.lab import Lab
from edumetrics.metrics import Confusion, Scores, Words
from edumetrics.metrics.confusion import CELLS
from edumetrics.metrics.rounding import written_threshold
from edumetrics.plots.bars import cell_bars
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.matrix import PANEL as MATRIX
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.people import MOST, cell_of_each
from edumetrics.plots.people import PANEL as PEOPLE
from edumetrics.plots.style import short_and_distinct

READINGS = {
    "tn": "is {no} and was {unflagged}. The {test} said negative, and that was true: a true negative (TN).",
    "fp": "is {no} but was {flagged}. The {test} said positive, and that was false: a false positive (FP).",
    "fn": "is {yes} but was {unflagged}. The {test} said negative, and that was false: a false negative (FN).",
    "tp": "is {yes} and was {flagged}. The {test} said positive, and that was true: a true positive (TP).",
}


@resizable
def sorting(scores: Scores | None = None, *, threshold: float | None = None, max_width: float = math.inf) -> Lab:
    """Sort up to 20 cases into a confusion matrix. By default, the twenty people at a threshold of 0.5."""
    group, own = datasets.twenty_people() if scores is None else scores, scores is not None
    cut, words = cut_for(group, threshold), group.words
    if len(group) > MOST:
        raise ValueError(f"There are {len(group):,} cases, and room for {MOST}. Pick some: scores.take(range({MOST})).")
    noun, one, nobody, test = ("cases", "Case", "Nothing", "model") if own else ("people", "Person", "Nobody", "test")
    no, yes = (f"one of the {words.negatives}", f"one of the {words.positives}") if own else ("healthy", "sick")
    title = f"At a threshold of {written_threshold(cut, group)}" if own else "Twenty people and their results"
    cells, page = cell_of_each(group, cut), Page([PEOPLE, MATRIX], max_width=max_width)
    drawings = {
        noun: plots.people(group, cut, title=title, ax=page.axes[0]),
        "matrix": plots.matrix(group.at(cut), dots=True, ax=page.axes[1]),
    }

    def update(people: int = 0, cases: int = 0) -> str:
        done = cases if own else people
        tn, fp, fn, tp = (cells[:done].count(cell) for cell in CELLS)
        drawings[noun].show(done)
        drawings["matrix"].show(Confusion(tn=tn, fp=fp, fn=fn, tp=tp))
        if done == 0:
            return f"{nobody} has been sorted yet, so every cell holds 0."
        reading = READINGS[cells[done - 1]].format(no=no, yes=yes, test=test, **vars(words))
        return f"{one} {done} {reading} That makes {done} of {len(group)} sorted."

    return Lab(Scene({noun: Slider(f"{noun.capitalize()} sorted", 1, 0, len(group))}, page, drawings, update))


@resizable
def counts(start: Confusion | None = None, *, max_width: float = math.inf) -> Lab:
    """Set the four counts, and see each row and column add up."""
    start = Confusion(tp=48, fp=2, fn=1, tn=49, words=CLINIC) if start is None else start
    check_type(start, Confusion, "Confusion(...)")
    words, most = start.words, max(100, int(start.matrix.max()))
    groups = {
        words.negatives: ("tn", "fp"),
        words.positives: ("fn", "tp"),
        words.unflagged: ("tn", "fn"),
        words.flagged: ("fp", "tp"),
    }
    page, title = (
        Page([MATRIX, Panel(310, MATRIX.height, left=8, bottom=24)], max_width=max_width),
        "The two rows, then the two columns",
    )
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
    return Lab(Scene(controls, page, drawings, update, js_renderer=JsRenderer("counts", lambda: facts)))


@resizable
def layouts(scores: Scores | None = None, *, threshold: float | None = None, max_width: float = math.inf) -> Lab:
    """Rearrange a matrix, and rename its cells. By default, the twenty people's at a threshold of 0.5."""
    group = datasets.twenty_people() if scores is None else scores
    cut = cut_for(group, threshold)
    ours, words = group.at(cut), group.words
    missed = (
        f"{words.positives} that were {words.unflagged} ({ours.fn:,} at a threshold of {written_threshold(cut, group)})"
    )
    if scores is None:
        words = Words(negatives="healthy", positives="sick", unflagged="called healthy", flagged="called sick")
        missed = f"{ours.fn} sick people who were called healthy"
    no, yes = short_and_distinct([words.negatives, words.positives], 40)
    swapped = Words(negatives=yes, positives=no, unflagged=words.flagged, flagged=words.unflagged)
    counted = {
        yes: replace(ours, words=words),
        no: Confusion(tp=ours.tn, fp=ours.fn, fn=ours.fp, tn=ours.tp, words=swapped),
    }
    page = Page([MATRIX, MATRIX], max_width=max_width)
    drawings = {"ours": plots.matrix(counted[yes], nicknames=False, title="In this course", ax=page.axes[0])}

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
        # Find the same cases, our false negatives, in the new grid.
        yes_first = (positive == yes) == (first == "positive")
        top, left = (yes_first, not yes_first) if rows == "actual" else (not yes_first, yes_first)
        name = f"“{positive}”" if scores is None else f"the {positive}"
        return (
            f"In the other book, the {missed} are at the {'top' if top else 'bottom'} {'left' if left else 'right'}. "
            f"With {name} as the positive class, they are false {'negatives' if positive == yes else 'positives'}."
        )

    controls = {
        "rows": Switch("Rows", {"predicted": "predicted", "actual": "actual"}),
        "first": Switch("First", {"negative": "negative", "positive": "positive"}),
        "positive": Switch("Positive class", {yes: yes, no: no}),
    }
    return Lab(Scene(controls, page, drawings, update))
