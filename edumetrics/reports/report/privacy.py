"""Keeping the results of single people out of a report that is sent to someone else."""

import re
from collections.abc import Iterable

import numpy as np

from edumetrics.metrics.labels import label_key
from edumetrics.metrics.membership import Membership
from edumetrics.metrics.sampling import Sampling
from edumetrics.reports.report.sizes import units_with_each_code

MIN_GROUP_SIZE = 10
POOL, ALL_CASES = "(small groups)", "(all)"
QUOTED = r"""(['"])((?:\\.|[^\\])*?)\1"""  # text as repr writes it
QUOTED_TEXT = re.compile(rf"(?<!\w)(?<!column ){QUOTED}")
EXAMPLE_CELL = re.compile(rf", the first being (?:{QUOTED} |a blank )?(?:in row|row|at position) \d+")


def pool_small_groups(members: Membership, sampling: Sampling) -> Membership:
    """Join the small groups into one, which has no names. Only the groups' sizes decide this, never their results.

    Hiding a small group would not be enough: its counts are the totals minus the counts of the other groups. For the
    same reason, a pool that is still small also takes the smallest of the other groups.

    A size is a number of people: clusters if there are any, and otherwise cases. It is never a sum of weights.
    """
    sizes = units_with_each_code(sampling, members.group_indices, len(members.names))
    is_pooled = (sizes < MIN_GROUP_SIZE) | [name in (POOL, ALL_CASES) for name in members.names]
    if not sizes[is_pooled].any():  # a group whose counts are all 0 has no members, and is never shown
        return members
    too_few = f"fewer than {MIN_GROUP_SIZE} {sampling.unit_name}"
    note = f"To protect their members, groups of {too_few} are pooled as “{POOL}”."
    if sampling.units(is_pooled[members.group_indices]) < MIN_GROUP_SIZE and not is_pooled.all():
        is_pooled[np.where(is_pooled, np.inf, sizes).argmin()] = True
        note += " They were still too few, so the pool also holds the smallest of the other groups."
    if is_pooled.all():
        note = f"No results are given by group, because they would reveal a group of {too_few}."
    kept = np.flatnonzero(~is_pooled)
    new_indices = np.full(len(sizes), len(kept))
    new_indices[kept] = range(len(kept))
    names = [members.names[index] for index in kept]
    return Membership([*names, POOL], new_indices[members.group_indices], [*members.notes, note])


def without_private_values(notes: Iterable[str], public_names: Iterable[object]) -> list[str]:
    """Notes about the data, without the cells that they quote, unless the page shows those names anyway."""
    public = set(map(label_key, public_names))

    def hide(quoted: re.Match[str]) -> str:
        return quoted[0] if label_key(quoted[2]) in public else "(hidden)"

    return [QUOTED_TEXT.sub(hide, EXAMPLE_CELL.sub("", note)) for note in notes]
