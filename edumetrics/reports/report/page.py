"""One page that says how good some predictions are."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

import pandas as pd
from numpy.typing import ArrayLike

from edumetrics._checks import OptionNeededError, check_costs
from edumetrics._files import save_under_free_name
from edumetrics.metrics import Confusion, MulticlassConfusion, MulticlassScores, Scores
from edumetrics.metrics.membership import membership
from edumetrics.metrics.rounding import written_threshold
from edumetrics.reports.report import findings
from edumetrics.reports.report.confidences import check_not_confidences
from edumetrics.reports.report.groups import MAX_GROUPS, GroupResults
from edumetrics.reports.report.large_samples import JackknifeInterval
from edumetrics.reports.report.models import (
    UNNAMED,
    Predictions,
    are_probabilities,
    check_models,
    default_threshold,
    has_ordered_classes,
    kind_of,
    matrix_of,
    row_count,
)
from edumetrics.reports.report.privacy import ALL_CASES, without_private_values
from edumetrics.reports.report.rendering import render_results
from edumetrics.reports.report.results import COUNT_METRICS, Estimate, Results, matrix_results, score_results
from edumetrics.reports.report.table import as_csv, results_table

NO_WARNINGS = "The report's checks gave no warning. They cannot check how the cases were collected."


class Report:
    """A page that evaluates one or more models, with confidence intervals, baselines and warnings.

    Parameters
    ----------
    predictions : Scores, Confusion, MulticlassConfusion, MulticlassScores, MultilabelConfusion, or a dict of them
        One model, or several of the same kind by name. Several models must share the same cases. Every result allows
        for their counts, weights and clusters.
    threshold : float, optional
        The threshold for the first model's scores. By default it is 0.5 for scores from 0 to 1. On any other scale, it
        is the threshold that flags about as many cases as are positive.
    fp_cost, fn_cost : float, default 1
        The cost of a false positive and of a false negative. They cannot both be 0. With more than two classes, or
        several labels on a case, they must be equal.
    title : str, default "Model report"
        The heading of the page.
    notes : sequence of str, optional
        Sentences of your own, which are shown with the warnings.
    groups : array-like, optional
        Each row's group, in the order of the rows. The first model's results are then given for each group.
        Groups of fewer than 10 cases (or clusters, if there are any) are pooled, so that no one's result can be read.
    ordered : bool, optional
        Whether the classes are grades on a scale, so that weighted kappa is given. Text labels need their order in
        `labels=`. By default it is given for classes that are numbers, with a note that they may not be grades.
    are_scores : bool, default False
        Say that scores which never fall below 0.5 are the scores of the positive class. Otherwise they raise an error
        if they behave like confidences in whichever class was predicted.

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
        ordered: bool | None = None,
        are_scores: bool = False,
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
        self._counts = matrix_of(first, self._threshold)
        self._ordered, self._has_weighted_kappa = ordered, has_ordered_classes(self._counts, ordered)
        self._caption = "The predicted labels" if list(self._models) == [UNNAMED] else f"The labels from “{name}”"
        if isinstance(first, Scores):
            written = written_threshold(self._threshold, first)
            self._caption = f"“{name}” at a threshold of {written}"
            if threshold is None and not are_probabilities(first):
                found.append(
                    f"The scores of “{name}” are not probabilities, so a threshold of 0.5 does not suit them. "
                    f"{written} was used instead, which flags about as many cases as are positive. "
                    "Choose your own, or see “The threshold for your costs”."
                )
        if self._counts.total == 0:
            raise ValueError("All the counts are 0, so there is nothing to report on.")
        found += self._model_warnings(are_scores)
        self._groups, data_notes = None, [note for model in self._models.values() for note in model.origin.notes]
        if groups is not None:
            members = membership(groups, row_count(first), first.origin.row_labels, MAX_GROUPS)
            results = GroupResults(first, self._threshold, members)
            data_notes += results.notes
            if not results.is_all_pooled:
                self._groups = results
                found += results.warnings()
        own_notes = [notes] if isinstance(notes, str) else map(str, notes)
        data_notes = without_private_values(data_notes, self._public_names())
        self.warnings = list(dict.fromkeys([*own_notes, *data_notes, *found]))

    def _model_warnings(self, are_scores: bool) -> Iterator[str]:
        yield from findings.weight_warnings(self._counts)
        if isinstance(self._counts, Confusion):
            yield from findings.count_warnings(self._counts, **self._costs)
        elif self._costs["fp_cost"] != self._costs["fn_cost"]:
            raise ValueError("Costs need a positive class. Choose one with counts.one_vs_rest(label).")
        elif isinstance(self._counts, MulticlassConfusion):
            yield from findings.multiclass_warnings(self._counts)
        else:
            yield from findings.multilabel_warnings(self._counts)
        for name, model in self._models.items():
            if isinstance(model, Scores):
                yield from [] if are_scores else check_not_confidences(name, model)
                yield from findings.score_warnings(name, model)
            elif isinstance(model, MulticlassScores):
                yield from findings.class_score_warnings(name, model)

    def _public_names(self) -> Iterator[object]:
        """The columns, classes and groups that the page names."""
        yield from self._groups.groups if self._groups else ()
        for model in self._models.values():
            origin = model.origin
            yield from (origin.actual, origin.predicted, origin.counts, origin.weights, origin.clusters)
            if isinstance(model, Scores | Confusion):
                yield from (origin.positive or 1, 0, *re.findall("“(.*)”", model.words.negatives))
            else:
                yield from model.labels

    @cached_property
    def _matrix_results(self) -> Results:
        return matrix_results(self._counts, self._costs, self._has_weighted_kappa)

    @cached_property
    def _score_results(self) -> dict[str, Results]:
        models = self._models.items()
        return {name: score_results(model) for name, model in models if isinstance(model, Scores | MulticlassScores)}

    @cached_property
    def html(self) -> str:
        """The page, which needs no other file and no network."""
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # the page has its own
            results = [self._matrix_results, *self._score_results.values()]
            intervals = [estimate.interval for each in results for estimate in each.values()]
            page = render_results(
                "report/page.html",
                title=self._title,
                warnings=self.warnings,
                no_warnings=NO_WARNINGS,
                models=self._models,
                kind=kind_of(next(iter(self._models.values()))).__name__,
                counts=self._counts,
                results=self._matrix_results,
                score_results=self._score_results,
                probabilities={name: each for name, each in self._models.items() if are_probabilities(each)},
                ordered=self._ordered,
                has_weighted_kappa=self._has_weighted_kappa,
                uses_jackknife=any(isinstance(each, JackknifeInterval) for each in intervals),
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
            return results_table(self._table_parts())

    def _table_parts(self) -> Iterator[tuple[str, str, Results]]:
        """As on the page, the threshold and the groups apply to the first model only."""
        first_name, first = next(iter(self._models.items()))
        if isinstance(first, Scores):
            yield first_name, ALL_CASES, {"threshold": Estimate(self._threshold)}
        yield first_name, ALL_CASES, self._matrix_results
        for name, model in self._models.items():
            if name != first_name and not isinstance(model, Scores):
                matrix = matrix_of(model)
                yield name, ALL_CASES, matrix_results(matrix, self._costs, has_ordered_classes(matrix, self._ordered))
            yield name, ALL_CASES, self._score_results.get(name, {})
        if self._groups:
            yield from ((first_name, str(group), results) for group, results in self._groups.results.items())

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
