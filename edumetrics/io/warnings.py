"""Columns of weights or ids. No metric reads them, but they can make every metric misleading."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from edumetrics.io.columns import Column, looks_like_number
from edumetrics.metrics.labels import MISSING_MARKERS

WEIGHT_NAME = (
    r"((sample|case|row|instance|obs|survey|sampling|class|freq\w*) ?)?(weights?|wts?|wgt)"
    r"|w|n|counts?|size|cases|freq\w*"
)
ID_NAME = (
    r"(?!(fold|class|label|model|run|split|category|type|topic) )(.* )?(id|uuid|guid)|(case|user|patient|subject)(id)?"
)


def name_matches(pattern: str, name: str) -> bool:
    """Whether a name fits, however its words are joined: caseId, case_id or "Case ID"."""
    words = re.findall("[a-z]+|[0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return bool(re.fullmatch(pattern, " ".join(words)))


def weight_and_id_columns(names: list[str]) -> list[str]:
    """The first two names of each kind."""
    unique = [name for name, count in Counter(names).items() if count == 1]
    weights = [name for name in unique if name_matches(WEIGHT_NAME, name)]
    ids = [name for name in unique if name_matches(ID_NAME, name)]
    return weights[:2] + ids[:2]


def weight_and_id_warnings(columns: Iterable[Column]) -> Iterator[str]:
    for name, cells, _ in columns:
        if name_matches(WEIGHT_NAME, name):
            if any(map(looks_like_number, cells)) and (cells != cells[0]).any():
                yield (
                    f"The column {name!r} was ignored, and every row counts once. If it says how much each row "
                    "should count, these results are unweighted, and may be far from the weighted ones."
                )
            continue
        ids = [cell for cell in cells if cell and cell.casefold() not in MISSING_MARKERS]
        if (distinct := len(set(ids))) < len(ids):
            yield (
                f"The column {name!r} has only {distinct:,} different values in {len(ids):,} rows. If rows "
                "that share one are the same case, or related cases, every interval is too narrow."
            )
