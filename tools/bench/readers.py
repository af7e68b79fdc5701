"""The readers beside pandas.read_csv, on files of a million rows."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from edumetrics import read_classes, read_labels, read_scores
from tools.bench.results import Result, each_at_most

ROWS, ROUNDS = 1_000_000, 5
Reader = Callable[[Path], object]


def tables() -> Iterator[tuple[str, pd.DataFrame, Reader]]:
    random = np.random.default_rng(0)
    truth, guess = random.integers(2, size=(2, ROWS))
    scores, ids, names = random.random(ROWS), np.arange(ROWS), np.array(["cat", "dog", "fox"])
    yield "scores", pd.DataFrame({"truth": truth, "p": scores}), read_scores
    yield "rounded scores with ids", pd.DataFrame({"id": ids, "truth": truth, "p": scores.round(4)}), read_scores
    yield "0s and 1s", pd.DataFrame({"truth": truth, "guess": guess}), read_labels
    yield "0s and 1s with ids", pd.DataFrame({"id": ids, "truth": truth, "guess": guess}), read_labels
    yield (
        "class names",
        pd.DataFrame(names[random.integers(3, size=(ROWS, 2))], columns=["truth", "guess"]),
        read_classes,
    )


def milliseconds(read: Reader, path: Path) -> float:
    """Processor time, which other programs disturb less than time on the clock."""
    start = time.process_time()
    read(path)
    return 1000 * (time.process_time() - start)


def measure() -> Iterator[Result]:
    pairs = {}
    with TemporaryDirectory() as folder:
        path = Path(folder, "predictions.csv")
        for name, table, read in tables():
            table.to_csv(path, index=False)
            times = [(milliseconds(read, path), milliseconds(pd.read_csv, path)) for _ in range(ROUNDS)]
            pairs[name] = median(ours for ours, _ in times), median(theirs for _, theirs in times)
    yield each_at_most("Reading 1,000,000 rows of CSV, against `pandas.read_csv`", pairs, 10)
