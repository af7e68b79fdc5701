"""Columns that no metric reads, but that can make every metric mislead."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from edumetrics.io.cells import NO_VALUE, Column, is_number

WEIGHT = r"((sample|case|row|instance|obs|survey|sampling|class|freq\w*) ?)?(weights?|wts?|wgt)"
WEIGHT += r"|w|n|counts?|size|cases|freq\w*"
ID = r"(?!(fold|class|label|model|run|split|category|type|topic) )(.* )?(id|uuid|guid)|(case|user|patient|subject)(id)?"


def is_named(pattern: str, name: str) -> bool:
    """Whether a name fits, however its words are joined: caseId, case_id or "Case ID"."""
    words = re.findall("[a-z]+|[0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return bool(re.fullmatch(pattern, " ".join(words)))


def suspects(names: list[str]) -> list[str]:
    once = [name for name in names if names.count(name) == 1] if len(set(names)) < len(names) else names
    return [name for kind in (WEIGHT, ID) for name in [each for each in once if is_named(kind, each)][:2]]


def doubts_about(columns: Iterable[Column]) -> Iterator[str]:
    for name, cells, _ in columns:
        if is_named(WEIGHT, name):
            if any(map(is_number, cells)) and (cells != cells[0]).any():
                yield (
                    f"The column {name!r} was ignored, and every row counts once. If it says how much each row "
                    "should count, these results are unweighted, and may be far from the weighted ones."
                )
            continue
        ids = np.fromiter((hash(cell) for cell in cells if cell and cell.casefold() not in NO_VALUE), np.int64)
        ids.sort()
        if repeats := np.count_nonzero(ids[1:] == ids[:-1]):
            yield (
                f"The column {name!r} has only {len(ids) - repeats:,} different values in {len(ids):,} rows. If rows "
                "that share one are the same case, or related cases, every interval is too narrow."
            )
