"""One page that says how good some predictions are."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from edumetrics._checks import OptionNeededError, check_costs, check_type
from edumetrics._files import save_under_free_name
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores
from edumetrics.metrics.columns import require_same_cases
from edumetrics.metrics.membership import membership
from edumetrics.metrics.origin import require_same_rows
from edumetrics.metrics.rounding import written_threshold
from edumetrics.metrics.sampling import require_same_sampling
from edumetrics.reports.report import findings
from edumetrics.reports.report.groups import MAX_GROUPS, GroupResults
from edumetrics.reports.report.privacy import without_private_values
from edumetrics.reports.report.rendering import render_results
from edumetrics.reports.report.table import COUNT_METRICS, as_csv, results_table

Predictions = Scores | Confusion | MulticlassConfusion
UNNAMED = "the model"
NO_WARNINGS = "The report's checks gave no warning. They cannot check how the cases were collected."


class Report:
    """A page that evaluates one or more models, with confidence intervals, baselines and warnings.

    Parameters
    ----------
    predictions : Scores, Confusion, MulticlassConfusion, or a dict of them
        One model, or several of the same kind by name. Several models must share the same cases.
    threshold : float, optional
        The threshold for the first model's scores. By default it is 0.5 for scores from 0 to 1. On any other scale, it
        is the threshold that flags about as many cases as are positive.
    fp_cost, fn_cost : float, default 1
        The cost of a false positive and of a false negative. They cannot both be 0. With more than two classes they
        must be equal.
    title : str, default "Model report"
        The heading of the page.
    notes : sequence of str, optional
        Sentences of your own, which are shown with the warnings.
    groups : array-like, optional
        Each case's group, in the order of the cases. The first model's results are then given for each group.
        Groups of fewer than 10 cases are pooled, so that no one's result can be read from them.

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
        threshold: float | None = None,
        *,
        fp_cost: float = 1,
        fn_cost: float = 1,
        title: str = "Model report",
        notes: Sequence[str] = (),
        groups: ArrayLike | None = None,
    ) -> None:
        self._title, self._models = str(title), check_models(predictions)
        fp_cost, fn_cost = check_costs(fp_cost, fn_cost)
        if fp_cost == fn_cost == 0:
            problem = "Both costs are 0, so every model and every threshold would be equally good."
            raise OptionNeededError(problem, "fp_cost", "Give fp_cost or fn_cost a value above 0.")
        self._costs = {"fp_cost": fp_cost, "fn_cost": fn_cost}
        name, first = next(iter(self._models.items()))
        found: list[str] = []
        self._threshold = default_threshold(first) if threshold is None else threshold
        self._counts = first
        self._caption = "The predicted labels" if list(self._models) == [UNNAMED] else f"The labels from “{name}”"
        if isinstance(first, Scores):
            self._counts, written = first.at(self._threshold), written_threshold(self._threshold, first)
            self._caption = f"“{name}” at a threshold of {written}"
            if threshold is None and not findings.are_probabilities(first):
                found.append(
                    f"The scores of “{name}” are not probabilities, so a threshold of 0.5 does not suit them. "
                    f"{written} was used instead, which flags about as many cases as are positive. "
                    "Choose your own, or see “The threshold for your costs”."
                )
        if self._counts.total == 0:
            raise ValueError("All the counts are 0, so there is nothing to report on.")
        if isinstance(first, MulticlassConfusion):
            if fp_cost != fn_cost:
                raise ValueError("Costs need a positive class. Choose one with counts.one_vs_rest(label).")
            found += findings.multiclass_warnings(first)
        else:
            found += findings.count_warnings(self._counts, fp_cost, fn_cost)
        for name, scores in self._models.items():
            if isinstance(scores, Scores):
                found += findings.score_warnings(name, scores)
        self._groups, data_notes = None, [note for model in self._models.values() for note in model.origin.notes]
        if groups is not None:
            members = membership(groups, int(self._counts.total), first.origin.row_labels, MAX_GROUPS)
            results = GroupResults(first, self._threshold, members)
            data_notes += results.notes
            if not results.is_all_pooled:
                self._groups = results
                found += results.warnings()
        own_notes = [notes] if isinstance(notes, str) else map(str, notes)
        data_notes = without_private_values(data_notes, self._public_names())
        self.warnings = list(dict.fromkeys([*own_notes, *data_notes, *found]))

    def _public_names(self) -> Iterator[object]:
        """The columns, classes and groups that the page names."""
        yield from self._groups.groups if self._groups else ()
        for model in self._models.values():
            yield from (model.origin.actual, model.origin.predicted)
            if isinstance(model, MulticlassConfusion):
                yield from model.labels
            else:
                yield from (model.origin.positive or 1, 0, *re.findall("“(.*)”", model.words.negatives))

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
                costs=self._costs,
                metrics=COUNT_METRICS,
            )
        return f"{page}\n"

    @property
    def table(self) -> pd.DataFrame:
        """The estimates as a pandas DataFrame, with the columns model, group, metric, estimate, low and high.

        The group is "(all)" for a result on all the cases. An undefined metric, or an interval that is not given, is a
        missing value. Small groups are pooled as they are on the page.
        """
        return self._table.copy()

    @cached_property
    def _table(self) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return results_table(self._models, self._threshold, self._costs, self._groups)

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

    def save_table(self, path: str | Path = "report.csv") -> Path:
        """Write `table` to a new CSV file.

        A name that a spreadsheet would read as a formula, a number or a date gets an apostrophe in front of it.

        Parameters
        ----------
        path : str or Path, default "report.csv"
            Where to write. If the name is taken, a number is added, so that no file is overwritten.

        Returns
        -------
        Path
            The file that was written.

        Examples
        --------
        >>> from tempfile import TemporaryDirectory
        >>> from edumetrics import Confusion
        >>> from edumetrics.reports import Report
        >>> with TemporaryDirectory() as folder:
        ...     Report(Confusion(tp=30, fn=10, fp=20, tn=90)).save_table(f"{folder}/results.csv").name
        'results.csv'
        """
        return save_under_free_name(path, lambda: as_csv(self._table))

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
        if kind is not Scores and not (first.cases and other.cases):
            raise ValueError("Counts alone cannot be compared case by case. Make each matrix with from_labels.")
        require_same_rows(first.origin, other.origin)
        actual = [each.actual if kind is Scores else each.cases.actual for each in (first, other)]
        require_same_cases(
            *(np.unique(each, return_inverse=True)[1] if each.dtype != bool else each for each in actual)
        )
        require_same_sampling(first.sampling, other.sampling)
    return models


def default_threshold(scores: Predictions) -> float:
    """0.5 means nothing on another scale. The choice there ignores which cases are positive, so it is not tuned."""
    if not isinstance(scores, Scores) or findings.are_probabilities(scores):
        return 0.5
    candidates = np.unique(scores.values)
    surplus = scores.of_negatives.flagged(candidates) - scores.of_positives.unflagged(candidates)
    return float(written_threshold(candidates[np.abs(surplus).argmin()], scores, digits=2))
