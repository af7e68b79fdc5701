"""Where some predictions came from, so that a report can say."""

from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Origin(NamedTuple):
    positive: str | None = None
    file: str = ""
    actual: str = ""
    predicted: str = ""
    """`actual` and `predicted` are the names of the file's columns."""
    notes: tuple[str, ...] = ()
    dropped: bytes = b""
    """Which of the file's rows were left out."""
    row_labels: Any = None
    """The cases' pandas index, if they came with one."""
    counts: str = ""
    weights: str = ""
    clusters: str = ""
    """The names of the columns that gave the counts, the weights and the clusters, if any did."""


def with_origin(predictions: T, origin: Origin) -> T:
    """Set the origin of a Scores or a confusion matrix, and return that same object."""
    object.__setattr__(predictions, "origin", origin)  # a Confusion is frozen
    return predictions


def require_same_rows(one: Origin, other: Origin) -> None:
    if one.file and one.file == other.file and one.dropped != other.dropped:
        raise ValueError(
            f"Different rows of {one.file} were left out for {one.predicted!r} and for {other.predicted!r}, so their "
            "cases no longer match. Choose both in a Workbench, which leaves the same rows out of each."
        )
