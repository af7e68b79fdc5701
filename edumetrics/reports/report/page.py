"""One page that says how good some predictions are."""

import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from edumetrics._checks import check_costs, check_type
from edumetrics._files import save_under_free_name
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores
from edumetrics.metrics.columns import require_same_cases
from edumetrics.metrics.membership import membership
from edumetrics.metrics.origin import require_same_rows
from edumetrics.metrics.rounding import written_threshold
from edumetrics.reports.report import findings
from edumetrics.reports.report.groups import MAX_GROUPS, GroupResults
from edumetrics.reports.report.rendering import render_results

Predictions = Scores | Confusion | MulticlassConfusion
UNNAMED = "the model"
NO_WARNINGS = "The report's checks gave no warning. They cannot check how the cases were collected."


class Report:
    """A page that evaluates one or more models, with confidence intervals, baselines and warnings.

    Parameters
    ----------
    predictions : Scores, Confusion, MulticlassConfusion, or a dict of them
        One model, or several of the same kind by name. Several models must share the same cases.
    threshold : float, default 0.5
        The threshold for the first model's scores.
    fp_cost, fn_cost : float, default 1
        The cost of a false positive and of a false negative. With more than two classes they must be equal.
    title : str, default "Model report"
        The heading of the page.
    notes : sequence of str, optional
        Sentences of your own, which are shown with the warnings.
    groups : array-like, optional
        Each case's group, in the order of the cases. The first model's results are then given for each group.

    Attributes
    ----------
    warnings : list of str
        The warnings at the top of the page.

    Examples
    --------
    >>> from edumetrics import Confusion
    >>> from edumetrics.reports import Report
    >>> report = Report(Confusion(tp=0, fn=40, fp=0, tn=90), title="Fraud model")
    >>> report.warnings
    ['Nothing is flagged, so precision is undefined.']
    >>> "<h1>Fraud model</h1>" in report.html
    True
    """

    def __init__(
        self,
        predictions: Predictions | Mapping[str, Predictions],
        threshold: float = 0.5,
        *,
        fp_cost: float = 1,
        fn_cost: float = 1,
        title: str = "Model report",
        notes: Sequence[str] = (),
        groups: ArrayLike | None = None,
    ) -> None:
        self._title, self._costs, self._models = str(title), check_costs(fp_cost, fn_cost), check_models(predictions)
        name, first = next(iter(self._models.items()))
        found = [notes] if isinstance(notes, str) else [*map(str, notes)]
        found += [note for model in self._models.values() for note in model.origin.notes]
        self._counts = first
        self._caption = "The predicted labels" if list(self._models) == [UNNAMED] else f"The labels from “{name}”"
        if isinstance(first, Scores):
            if threshold == 0.5 and not findings.are_probabilities(first):
                threshold, remark = default_threshold(first)
                found.append(f"The scores of “{name}” are not probabilities, and {remark}")
            self._counts = first.at(threshold)
            self._caption = f"“{name}” at a threshold of {written_threshold(threshold, first)}"
        if self._counts.total == 0:
            raise ValueError("All the counts are 0, so there is nothing to report on.")
        if isinstance(first, MulticlassConfusion):
            if fp_cost != fn_cost:
                raise ValueError("Costs need a positive class. Choose one with counts.one_vs_rest(label).")
            found += findings.multiclass_warnings(first)
        else:
            found += findings.count_warnings(self._counts, *self._costs)
        for name, scores in self._models.items():
            if isinstance(scores, Scores):
                found += findings.score_warnings(name, scores)
        self._groups = None
        if groups is not None:
            members = membership(groups, self._counts.total, first.origin.row_labels, MAX_GROUPS)
            self._groups = GroupResults(first, threshold, members)
            found += self._groups.warnings()
        self.warnings = list(dict.fromkeys(found))

    @cached_property
    def html(self) -> str:
        """The page, which needs no other file and no network."""
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # the page has its own
            page = render_results(
                "report/page.html",
                title=self._title,
                warnings=self.warnings,
                no_warnings=NO_WARNINGS,
                models=self._models,
                has_scores=isinstance(next(iter(self._models.values())), Scores),
                is_multiclass=isinstance(self._counts, MulticlassConfusion),
                counts=self._counts,
                probabilities={name: each for name, each in self._models.items() if findings.are_probabilities(each)},
                caption=self._caption,
                groups=self._groups,
                costs={"fp_cost": self._costs[0], "fn_cost": self._costs[1]},
            )
        return f"{page}\n"

    def save(self, path: str | Path = "report.html") -> Path:
        """Write the page to a new file.

        Parameters
        ----------
        path : str or Path, default "report.html"
            Where to write. If the name is taken, a number is added, so that no file is overwritten.

        Returns
        -------
        Path
            The file that was written.

        Examples
        --------
        >>> from pathlib import Path
        >>> from tempfile import TemporaryDirectory
        >>> from edumetrics import Confusion
        >>> from edumetrics.reports import Report
        >>> report = Report(Confusion(tp=30, fn=10, fp=20, tn=90))
        >>> with TemporaryDirectory() as folder:
        ...     [report.save(Path(folder, "report.html")).name for _ in range(2)]
        ['report.html', 'report-2.html']
        """
        return save_under_free_name(path, lambda: self.html)

    def __repr__(self) -> str:
        opening = [f"{self._title}. {self._caption}.", findings.describe_source(self._models)]
        return "\n".join([*filter(None, opening), *(self.warnings or [NO_WARNINGS])])


def check_models(predictions: Any) -> dict[str, Any]:
    """The models by name, if they are all of one kind and on the same cases."""
    given = predictions if isinstance(predictions, Mapping) else {UNNAMED: predictions}
    example = 'Scores(actual, scores), a confusion matrix, or several by name: {"tree": Scores(actual, scores)}'
    if not given:
        raise ValueError(f"No models were given. Pass {example}.")
    first = next(iter(given.values()))
    kind: type[Any] = next((each for each in (Confusion, MulticlassConfusion) if isinstance(first, each)), Scores)
    models = {str(name): check_type(model, kind, example) for name, model in given.items()}
    for other in list(models.values())[1:]:
        if kind is not Scores and not (first.origin.cases and other.origin.cases):
            raise ValueError("Counts alone cannot be compared case by case. Make each matrix with from_labels.")
        require_same_rows(first.origin, other.origin)
        require_same_cases(*(each.actual if kind is Scores else each.origin.cases[0] for each in (first, other)))
    return models


def default_threshold(scores: Scores) -> tuple[float, str]:
    """The usual threshold means nothing on another scale. If it does not even divide the cases, it is replaced."""
    low, high = scores.values.min(), scores.values.max()
    scale, advice = f"run from {low:g} to {high:g}", "Choose your own, or see “The threshold for your costs”."
    if low < 0.5 <= high:
        return 0.5, f"{scale}, so the threshold of 0.5 used here has no special meaning. {advice}"
    matched = float(np.sort(scores.values)[-max(1, len(scores.positives))])
    used = f"{written_threshold(matched, scores)} was used instead, which flags about as many cases as are positive"
    return matched, f"{scale}, so a threshold of 0.5 does not suit them. {used}. {advice}"
