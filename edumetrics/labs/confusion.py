"""The confusion matrix: filled one case at a time, added up, and laid out as other books do."""

import math
from functools import cache
from typing import NamedTuple

from edumetrics import Confusion, Scores, Words, datasets, plots
from edumetrics._checks import check_type
from edumetrics._text import amount
from edumetrics.datasets.invented import CLINIC
from edumetrics.labs.lab import NO_LIMIT, JsRenderer, Lab, Page, Panel, PhonePanel, Scene, Slider, Switch, resizable
from edumetrics.labs.shared import round_step, threshold_or_default, with_words
from edumetrics.metrics.confusion import CELLS
from edumetrics.metrics.rounding import written_threshold
from edumetrics.plots import Drawing, style
from edumetrics.plots.bars import cell_bars
from edumetrics.plots.names import distinct_short_names
from edumetrics.plots.people import MAX_PEOPLE, cell_of_each_case
from edumetrics.plots.sampled import case_count, repeated_rows, require_unweighted, weighted_note

MAX_SINGLE_STEPS = 100_000
EXPLANATIONS = {
    "tn": "is {negative} and was {unflagged}. The prediction is negative and correct, so this is a true negative (TN).",
    "fp": "is {negative} but was {flagged}. The prediction is positive and wrong, so this is a false positive (FP).",
    "fn": "is {positive} but was {unflagged}. The prediction is negative and wrong, so this is a false negative (FN).",
    "tp": "is {positive} and was {flagged}. The prediction is positive and correct, so this is a true positive (TP).",
}


class SortingText(NamedTuple):
    negative: str
    positive: str
    title: str = "At a threshold of {threshold}"
    case: str = "Case"
    cases: str = "cases"
    nothing: str = "Nothing"


TWENTY_PEOPLE_TEXT = SortingText(
    "healthy", "sick", "Twenty people and their results", case="Person", cases="people", nothing="Nobody"
)


@resizable
def sorting(scores: Scores | None = None, *, threshold: float | None = None, max_width: float = NO_LIMIT) -> Lab:
    """Sort cases into a confusion matrix, one at a time.

    Parameters
    ----------
    scores : Scores, optional
        Up to 20 cases, with no weights. By default, `datasets.twenty_people()`.
    threshold : float, optional
        A case is predicted positive if its score is at least this. By default, the middle of the scale or, if that
        finds no positive, the median positive's score.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `people` or, with your own scores, `cases`.

    Examples
    --------
    >>> from edumetrics import Scores, labs
    >>> labs.sorting(Scores([1, 0, 1], [0.9, 0.6, 0.2]), threshold=0.5)  # doctest: +ELLIPSIS
    Case 1 is one of the positives and was flagged. ...
    """
    if scores is None:
        scores, text = datasets.twenty_people(), TWENTY_PEOPLE_TEXT
    else:
        words = check_type(scores, Scores, "Scores(actual, scores)").words
        text = SortingText(f"one of the {words.negatives}", f"one of the {words.positives}")

    threshold = threshold_or_default(scores, threshold)
    require_unweighted(scores, "This lab sorts single cases, so it", "Use labs.threshold.")
    if (total := case_count(scores)) > MAX_PEOPLE:
        advice = f"Choose some with scores.take(range({MAX_PEOPLE}))."
        if scores.sampling.counts is not None:
            advice = "For larger counts, use labs.threshold."
        raise ValueError(f"There are {total:,} cases, and the limit is {MAX_PEOPLE}. {advice}")
    scores = repeated_rows(scores)
    cells = cell_of_each_case(scores, threshold)
    phone = [[PhonePanel(190, left=2, bottom=2, right=2)], [PhonePanel(180, left=40)]]
    page = Page([style.PEOPLE_PANEL, style.MATRIX_PANEL], phone=phone, max_width=max_width)
    title = text.title.format(threshold=written_threshold(threshold, scores))
    people = plots.people(scores, threshold, title=title, ax=page.axes[0])
    matrix = plots.matrix(scores.at(threshold), dots=True, ax=page.axes[1])

    def update(**values: int) -> str:
        done = values[text.cases]
        tn, fp, fn, tp = (cells[:done].count(cell) for cell in CELLS)
        people.show(done)
        matrix.show(Confusion(tn=tn, fp=fp, fn=fn, tp=tp))
        if done == 0:
            return f"{text.nothing} has been sorted yet, so every count is 0."
        explanation = EXPLANATIONS[cells[done - 1]].format(**text._asdict(), **vars(scores.words))
        return f"{text.case} {done} {explanation} Sorted so far: {done} of {len(scores)}."

    controls = {text.cases: Slider(f"{text.cases.capitalize()} sorted", 1, 0, len(scores))}
    return Lab(Scene(controls, page, {text.cases: people, "matrix": matrix}, update))


@resizable
def counts(start: Confusion | None = None, *, max_width: float = NO_LIMIT) -> Lab:
    """Set the four counts, and see the total of each row and column.

    Parameters
    ----------
    start : Confusion, optional
        The counts at which the sliders start, with no weights. By default, those of 100 invented people.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `tn`, `fp`, `fn` and `tp`.

    Examples
    --------
    >>> from edumetrics import Confusion, labs
    >>> labs.counts(Confusion(tp=6, fp=3, fn=2, tn=9))  # doctest: +ELLIPSIS
    Of 20 predictions, 15 are correct and 5 are wrong. ...
    """
    start = Confusion(tp=48, fp=2, fn=1, tn=49, words=CLINIC) if start is None else start
    words = check_type(start, Confusion, "Confusion(...)").words
    require_unweighted(start, "This lab sets whole numbers of cases, so it", "Use labs.fractions or plots.matrix.")
    largest = max(100, int(start.matrix.max()))
    step = 1 if largest <= MAX_SINGLE_STEPS else round(round_step(largest / 1000))
    slider_end = math.ceil(largest / step) * step
    totals = {
        "actual negatives": ("tn", "fp"),
        "actual positives": ("fn", "tp"),
        "predicted negatives": ("tn", "fn"),
        "predicted positives": ("fp", "tp"),
    }
    phone = [[PhonePanel(126, left=40)], [PhonePanel(116, left=8, bottom=2, omits=["key"])]]
    page = Page(
        [style.MATRIX_PANEL, Panel(310, style.MATRIX_PANEL.height, left=8, bottom=24)], phone=phone, max_width=max_width
    )
    title = "Row totals and column totals"
    matrix, bars = plots.matrix(start, ax=page.axes[0]), cell_bars(list(totals.values()), title, page.axes[1])

    def update(tn: int, fp: int, fn: int, tp: int) -> str:
        now = Confusion(tn=tn, fp=fp, fn=fn, tp=tp, words=words)
        tn, fp, fn, tp = map(int, (tn, fp, fn, tp))  # a slider with extra positions gives floats
        captions = [
            f"{name}: {one.upper()} + {other.upper()} = {getattr(now, one) + getattr(now, other):,}"
            for name, (one, other) in totals.items()
        ]
        longest = max(slider_end, tn + fp, fn + tp, tn + fn, fp + tp)
        matrix.show(now)
        bars.show([(caption, now, longest) for caption in captions])
        if now.total == 0:
            return "There are no cases at all, so every total is 0."
        return (
            f"Of {now.total:,} predictions, {tn + tp:,} {'is' if tn + tp == 1 else 'are'} correct and "
            f"{fp + fn:,} {'is' if fp + fn == 1 else 'are'} wrong. "
            f"The total of the bottom row, the actual positives ({words.positives}), is {fn + tp:,}. "
            f"The total of the right column, the predicted positives ({words.flagged}), is {fp + tp:,}."
        )

    labels = {cell: f"{look.name.capitalize()}s" for cell, look in style.CELL_STYLES.items()}
    starts = {cell: getattr(start, cell) for cell in CELLS}
    controls = {
        cell: Slider(labels[cell], count, 0, slider_end, step, extra_positions=[count] if count % step else ())
        for cell, count in starts.items()
    }
    js_data = {"groups": list(totals.items()), "most": slider_end, "title": title, **vars(words)}
    drawings = {"matrix": matrix, "totals": bars}
    return Lab(Scene(controls, page, drawings, update, js_renderer=JsRenderer("counts", lambda: js_data)))


@resizable
def layouts(scores: Scores | None = None, *, threshold: float | None = None, max_width: float = NO_LIMIT) -> Lab:
    """Rearrange a confusion matrix as other books do, and change which class is positive.

    Parameters
    ----------
    scores : Scores, optional
        The cases. By default, `datasets.twenty_people()`.
    threshold : float, optional
        A case is predicted positive if its score is at least this. By default, the middle of the scale or, if that
        finds no positive, the median positive's score.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `rows`, `first` and `positive`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.layouts().values
    {'rows': 'predicted', 'first': 'negative', 'positive': 'sick'}
    """
    if scores is None:
        scores = datasets.twenty_people()
        words = Words(negatives="healthy", positives="sick", unflagged="called healthy", flagged="called sick")
        class_text, missed_text = "“{}”", "{fn} sick people who were called healthy"
    else:
        words = check_type(scores, Scores, "Scores(actual, scores)").words
        class_text, missed_text = "the {}", "{positives} that were {unflagged} ({fn} at a threshold of {threshold})"

    threshold = threshold_or_default(scores, threshold)
    ours = with_words(scores.at(threshold), words)
    missed = missed_text.format(fn=amount(ours.fn), threshold=written_threshold(threshold, scores), **vars(words))
    our_negative, our_positive = distinct_short_names([words.negatives, words.positives], 40)
    words = Words(negatives=our_positive, positives=our_negative, unflagged=words.flagged, flagged=words.unflagged)
    swapped = Confusion._from_totals([ours.tp, ours.fn, ours.fp, ours.tn], words)
    page = Page([style.MATRIX_PANEL] * 2, phone=[[PhonePanel(150, left=40)]] * 2, max_width=max_width)
    drawings = {"ours": plots.matrix(ours, title="In this course", ax=page.axes[0])}

    @cache
    def other_layout(rows: str, first: str, positive: str) -> Drawing:
        return plots.matrix(
            ours if positive == our_positive else swapped,
            actual_in_rows=rows == "actual",
            negative_first=first == "negative",
            title="In another book",
            ax=page.new_axes(1),
        )

    def update(rows: str, first: str, positive: str) -> str:
        drawings["theirs"] = other_layout(rows, first, positive)
        # Our false negatives are off the diagonal, so they are at the top right or at the bottom left.
        our_positive_is_first = (positive == our_positive) == (first == "positive")
        corner = "top right" if our_positive_is_first == (rows == "actual") else "bottom left"
        return (
            f"In the second matrix, the {missed} are at the {corner}. With {class_text.format(positive)} as the "
            f"positive class, they are false {'negatives' if positive == our_positive else 'positives'}."
            + weighted_note(ours)
        )

    controls = {
        "rows": Switch("Rows", {"predicted": "predicted", "actual": "actual"}),
        "first": Switch("First", {"negative": "negative", "positive": "positive"}),
        "positive": Switch("Positive class", {our_positive: our_positive, our_negative: our_negative}),
    }
    return Lab(Scene(controls, page, drawings, update))
