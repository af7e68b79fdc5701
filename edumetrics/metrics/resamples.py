"""Drawing bootstrap samples: random test sets, made from the cases of the real one and a few imaginary cases."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from edumetrics._types import Booleans, Integers
from edumetrics.metrics.confusion import CELLS, Confusion, rows_in
from edumetrics.metrics.effective_counts import Unit, unit_size, unseen_unit
from edumetrics.metrics.multiclass import Cells, MulticlassConfusion
from edumetrics.metrics.multiclass_scores import MulticlassScores
from edumetrics.metrics.multilabel import MultilabelConfusion
from edumetrics.metrics.sampling import Sampling
from edumetrics.metrics.scores import Scores

Data = Confusion | Scores | MulticlassConfusion | MulticlassScores | MultilabelConfusion
BUNDLES = 2000


class Imaginary(NamedTuple):
    kind: int
    frequency: float
    """How often it is drawn, compared with one real unit."""
    unit: Unit = Unit(cases=1, weight=1.0)


class Source(NamedTuple):
    kinds: Integers
    """A number for each row. Rows with the same number are identical, apart from their sampling."""
    sampling: Sampling
    imaginary: list[Imaginary]
    build: Callable[[Integers, Sampling], Data]
    """Makes a test set from the kinds of its rows."""


# "np.random.Generator" is quoted, or importing the package would load numpy.random.
def draw(source: Source, resamples: int, random: "np.random.Generator") -> Iterator[Data]:
    """Test sets with as many units as the real one, drawn with replacement."""
    used = source.sampling.used(np.ones(len(source.kinds), bool))
    real, extra = source.sampling.take(used), source.imaginary
    ones, extra_frequencies = np.ones(np.count_nonzero(used), np.int64), [each.frequency for each in extra]
    kinds = np.append(source.kinds[used], [each.kind for each in extra]).astype(np.int64)
    weights: NDArray[Any] = np.append(
        ones if real.weights is None else real.weights, [each.unit.weight for each in extra]
    )
    counts = ones if real.counts is None else real.counts
    if real.clusters is None:
        # Identical cases are listed once. So neither the order of the rows, nor their counts, change the result.
        _, weight_ranks = np.unique(weights, return_inverse=True)
        _, rows, positions = np.unique(kinds * len(kinds) + weight_ranks, return_index=True, return_inverse=True)
        kinds, weights, frequencies = kinds[rows], weights[rows], np.bincount(positions, [*counts, *extra_frequencies])
        units, draws, counts = np.arange(len(rows)), int(counts.sum()), ones[:1]
    else:
        _, clusters = np.unique(real.clusters, return_inverse=True)
        draws = int(clusters.max()) + 1
        units, frequencies = (
            np.append(clusters, draws + np.arange(len(extra))),
            np.append([1] * draws, extra_frequencies),
        )
        counts = np.append(counts, [round(each.unit.cases) for each in extra]).astype(np.int64)
    for times_drawn in draw_units(frequencies, draws, resamples, random):
        yield source.build(kinds, Sampling(counts * times_drawn[units], None if real.weights is None else weights))


def draw_units(
    frequencies: NDArray[Any], draws: int, resamples: int, random: "np.random.Generator"
) -> Iterator[Integers]:
    """How many times each unit is drawn, in each resample."""
    if len(frequencies) > 30 and draws < 3 * len(frequencies) and not np.any(frequencies % 0.5):
        tickets = np.arange(len(frequencies)).repeat((2 * frequencies).astype(int))  # much faster, for many rare units
        for _ in range(resamples):
            yield np.bincount(tickets[random.integers(len(tickets), size=draws)], minlength=len(frequencies))
    else:
        for _ in range(resamples):
            yield random.multinomial(draws, frequencies / frequencies.sum())


def source_of(data: Data) -> Source:
    if isinstance(data, Confusion):
        return bundled(source_of_counts(data))
    if isinstance(data, MulticlassConfusion):
        return bundled(source_of_classes(data))
    if isinstance(data, Scores):
        return source_of_scores(data)
    return source_of_class_scores(data) if isinstance(data, MulticlassScores) else source_of_label_sets(data)


def source_of_counts(data: Confusion) -> Source:
    """An empty cell gets one imaginary case, and any other cell with fewer than 10 cases gets half of one."""
    kinds, sampling, sizes = np.arange(4), Sampling(data.matrix.ravel()), data.matrix.ravel().tolist()
    units = [Unit(1, 1.0)] * 4
    if data.cases and not data.sampling.is_simple:
        kinds, sampling = 2 * data.cases.actual + data.cases.predicted, data.sampling
        cells = [rows_in({cell}, data.cases) for cell in CELLS]
        units = [unseen_unit(sampling, similar) for _, similar in cells]
        sizes = [round(sampling.total(rows) / unit_size(sampling, rows, similar), 6) for rows, similar in cells]
    imaginary = [Imaginary(cell, 0.5 if size else 1, units[cell]) for cell, size in enumerate(sizes) if size < 10]
    return Source(kinds, sampling, imaginary, lambda kinds, drawn: data._from_totals(drawn.totals(kinds, 4).tolist()))


def source_of_scores(data: Scores) -> Source:
    """The imaginary cases are a positive and a negative with the lowest score, and another two with the highest."""
    values = np.union1d(data.negatives, data.positives)
    units = [unseen_unit(data.sampling, [rows]) for rows in (~data.actual, data.actual)]
    imaginary = [Imaginary(2 * at + actual, 0.5, units[actual]) for at in (0, len(values) - 1) for actual in (0, 1)]

    def build(kinds: Integers, drawn: Sampling) -> Scores:
        kinds, drawn = like_the_original(data.sampling, kinds, drawn)
        return data._from_cases((kinds & 1) == 1, values[kinds >> 1], drawn, data.words, data.origin)

    return Source(2 * values.searchsorted(data.values) + data.actual, data.sampling, imaginary, build)


def source_of_classes(data: MulticlassConfusion) -> Source:
    """The smallest classes share one imaginary case that is right, and one that is wrong."""
    size, (rows, columns, counts) = len(data.labels), data._cells
    sampling = Sampling(counts)
    if data.cases and not data.sampling.is_simple:
        rows, columns, sampling = data.cases
    small = smallest_classes(data._actual, lambda label: rows == label, sampling)
    extra = []
    for (label, frequency, unit), (other, _, other_unit) in zip(small, small[1:] + small[:1], strict=True):
        extra += [(label * size + label, frequency, unit), (label * size + other, frequency / 2, unit)]
        extra += [(other * size + label, frequency / 2, other_unit)]
    real = rows * size + columns
    cells = np.union1d(real, [cell for cell, *_ in extra])
    imaginary = [Imaginary(int(cells.searchsorted(cell)), frequency, unit) for cell, frequency, unit in extra]
    cell_rows, cell_columns = np.divmod(cells, size)

    def build(kinds: Integers, drawn: Sampling) -> MulticlassConfusion:
        totals = drawn.totals(kinds, len(cells))
        return data._from_cells(data.labels, Cells(cell_rows, cell_columns, totals), data._grades)

    return Source(cells.searchsorted(real), sampling, imaginary, build)


def source_of_class_scores(data: MulticlassScores) -> Source:
    """The smallest classes share one imaginary case with their highest score, and one with their lowest."""
    size, used = len(data.labels), data.sampling.used(np.ones(len(data), bool))
    table, positions = np.unique(data.probabilities[used], axis=0, return_inverse=True)
    kinds = np.zeros(len(data), np.int64)
    kinds[used] = positions.ravel() * size + data.actual[used]
    small = smallest_classes(data.sampling.totals(data.actual, size), lambda label: data.actual == label, data.sampling)
    imaginary = [
        Imaginary(int(row) * size + label, frequency, unit)
        for label, frequency, unit in small
        for row in (table[:, label].argmax(), table[:, label].argmin())
    ]

    def build(kinds: Integers, drawn: Sampling) -> MulticlassScores:
        kinds, drawn = like_the_original(data.sampling, kinds, drawn)
        return data._from_cases(data.labels, kinds % size, table[kinds // size], drawn)

    return Source(kinds, data.sampling, imaginary, build)


def source_of_label_sets(data: MultilabelConfusion) -> Source:
    """The rarest labels share one imaginary case that is right, and one that is wrong."""
    size = len(data.labels)
    small = smallest_classes(data.supports, lambda label: data.actual[:, label], data.sampling)
    rows, extra = [np.hstack([data.actual, data.predicted])], []
    for label, frequency, unit in small:
        for columns, part in (([label, size + label], 1), ([label], 0.5), ([size + label], 0.5)):  # TP, FN and FP
            rows.append(np.isin(np.arange(2 * size), columns)[np.newaxis])
            extra.append((part * frequency, unit))
    table, positions = np.unique(np.vstack(rows), axis=0, return_inverse=True)
    kinds, extra_kinds = np.split(positions.ravel(), [len(data)])
    imaginary = [Imaginary(kind, *rest) for kind, rest in zip(extra_kinds.tolist(), extra, strict=True)]

    def build(kinds: Integers, drawn: Sampling) -> MultilabelConfusion:
        kinds, drawn = like_the_original(data.sampling, kinds, drawn)
        return data._from_cases(data.labels, table[kinds, :size], table[kinds, size:], drawn)

    return Source(kinds, data.sampling, imaginary, build)


def smallest_classes(
    supports: Sequence[float] | NDArray[Any], rows_of: Callable[[int], Booleans], sampling: Sampling
) -> list[tuple[int, float, Unit]]:
    """Up to ten classes, each with its share of one imaginary unit, and that unit. A smaller class has more of it."""
    sizes = np.round(np.divide(supports, max(supports) or 1), 12)
    present = np.flatnonzero(sizes)
    small = present[sizes[present].argsort(kind="stable")[:10]].tolist()
    return [
        (label, 1 / sizes[label] / np.sum(1 / sizes[small]), unseen_unit(sampling, [rows_of(label)])) for label in small
    ]


def like_the_original(original: Sampling, kinds: Integers, drawn: Sampling) -> tuple[Integers, Sampling]:
    """Repeat the drawn rows, unless the test set had counts. A user's function may expect one row for each case."""
    counts = np.asarray(drawn.counts)
    if original.counts is not None:
        return kinds[counts > 0], drawn.take(counts > 0)
    return kinds.repeat(counts), Sampling(weights=None if drawn.weights is None else drawn.weights.repeat(counts))


def bundled(source: Source) -> Source:
    """Join very many units into equal random bundles. Their totals vary as much, and are much faster to resample."""
    kinds, sampling = source.kinds, source.sampling
    if sampling.clusters is not None:
        _, units = np.unique(sampling.clusters, return_inverse=True)
    elif sampling.counts is None and sampling.weights is not None and len(np.unique(sampling.weights)) > BUNDLES:
        units = np.arange(len(kinds))
    else:
        return source
    bundles = np.random.default_rng(0).permutation(units.max() + 1)[units] % BUNDLES
    pairs, positions = np.unique(kinds * BUNDLES + bundles, return_inverse=True)
    totals = sampling.totals(positions, len(pairs))
    counts, weights = (totals, None) if sampling.weights is None else (None, totals)
    return source._replace(kinds=pairs // BUNDLES, sampling=Sampling(counts, weights, pairs % BUNDLES))
