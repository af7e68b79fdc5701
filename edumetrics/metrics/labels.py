"""The one rule for what a label is, for lists and files alike.

Spellings with the same `label_key` are one label. The classes are the labels in the actual column, apart from markers
of a missing value. Where that is in doubt, there is an error, and `labels=` says exactly what the classes are.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edumetrics._checks import OptionNeededError
from edumetrics._text import listed
from edumetrics.metrics.columns import Column

LabelKey = int | str
Spellings = dict[LabelKey, list[Any]]
MAX_CLASSES = 5000
OTHER_ANSWER = "(other answer)"
MISSING_MARKERS = {
    "na",
    "n/a",
    "n.a",
    "<na>",
    "nan",
    "null",
    "none",
    "missing",
    "(blank)",
    "\\n",
    "?",
    "-",
    "--",
    "---",
    "–",
    "—",
    ".",
}
MISSING_CODES = {-99, -999, -9999, -99999}  # surveys and instruments write these where there is no value
SPREADSHEET_ERROR = re.compile(r"#\S+[!?]|#n[/.]?[abdv]|err:\d+")  # #DIV/0!, #NAME? or #N/A, in several languages
DECORATED_WORD = re.compile(r"""(['"`]?|\*\*)(?P<word>\w|\w.*?\w)[.!]*\1[.!]*""")  # 'yes', **yes** or yes!
WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,15}|(?=[.,]0))(?:[.,]0*(?:e\+0+)?)?")  # 1, 1.0, .00 or 1.0e+00
USUAL_INITIALS = ({"y", "n"}, {"t", "f"}, {"m", "f"})


def clean_text(text: str) -> str:
    """The text without extra spaces, including invisible ones, and with accents in one standard form."""
    visible = re.sub("[\u200b\ufeff]", "", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def label_key(label: object) -> LabelKey:
    """What the spellings of one label have in common: "Spam", "spam." and "'spam' ", or "1", "1.0" and "TRUE"."""
    text = clean_text(unicodedata.normalize("NFKC", str(label))).casefold().replace("−", "-")
    if decorated := DECORATED_WORD.fullmatch(text):
        text = decorated["word"]
    if number := WHOLE_NUMBER.fullmatch(text):
        return int(number[1] or 0)
    return {"true": 1, "false": 0}.get(text, text)


def marks_missing(key: LabelKey) -> bool:
    return key == "" or key in MISSING_MARKERS or key in MISSING_CODES or bool(SPREADSHEET_ERROR.fullmatch(str(key)))


def group_spellings(labels: Iterable[Any]) -> Spellings:
    """Each label's spellings, the most common first. A blank is not a label."""
    spellings: Spellings = {}
    for spelling, _ in Counter(labels).most_common():
        spellings.setdefault(label_key(spelling), []).append(spelling)
    spellings.pop("", None)
    return spellings


def class_spellings(labels: Iterable[str]) -> Spellings:
    """The labels that could be classes. A marker such as "NA" could be one if there are fewer than two others."""
    spellings = group_spellings(labels)
    without_markers = {key: each for key, each in spellings.items() if not marks_missing(key)}
    return without_markers if len(without_markers) >= 2 else spellings


def index_spellings(column: Column, is_limited: bool = True) -> tuple[Counter[Any], NDArray[np.int32]]:
    """How often each spelling occurs, and each cell's position among them. It stops as soon as there are too many."""
    if are_small_integers(column.cells):  # these can be counted without a loop
        counts = np.bincount(column.cells)
        found = np.flatnonzero(counts)
        indices = (np.cumsum(counts > 0, dtype=np.int32) - 1)[column.cells]
        return Counter(dict(zip(found.tolist(), counts[found].tolist(), strict=True))), indices
    positions, parts = defaultdict[Any, int](count().__next__), []
    for start in range(0, len(column.cells), 4 * MAX_CLASSES):
        known, cells = len(positions), column.cells[start : start + 4 * MAX_CLASSES].tolist()
        parts.append(np.fromiter(map(positions.__getitem__, cells), np.int32, len(cells)))
        if is_limited and len(positions) > known:
            check_label_count(column.name, positions)
    indices = np.concatenate(parts)
    return Counter(dict(zip(positions, np.bincount(indices).tolist(), strict=True))), indices


def are_small_integers(labels: NDArray[Any]) -> bool:
    return labels.dtype.kind == "i" and labels.min() >= 0 and labels.max() < MAX_CLASSES


def check_label_count(name: str, spellings: Collection[Any]) -> None:
    if len(spellings) > MAX_CLASSES and len(set(map(label_key, spellings))) > MAX_CLASSES:
        raise ValueError(
            f"{name!r} has more than {MAX_CLASSES:,} different labels, which is the limit. "
            "Check that it holds classes, and not names, ids or scores."
        )


def match_labels(spellings: Iterable[Any], labels: Sequence[Any]) -> dict[Any, int]:
    """The position in `labels` of each spelling that is written like one, or has the same key as only one."""
    by_text = {clean_text(str(label)): position for position, label in enumerate(labels)}
    if len(by_text) < len(labels):
        raise ValueError(f"labels holds {listed(labels, 20)}, where a label is repeated. List each one once.")
    keys = Counter(map(label_key, labels))
    by_key = {key: position for position, key in enumerate(map(label_key, labels)) if keys[key] == 1}
    matches = {each: by_text.get(clean_text(str(each)), by_key.get(label_key(each))) for each in spellings}
    return {spelling: position for spelling, position in matches.items() if position is not None}


def merge_notes(positions: dict[Any, int]) -> list[str]:
    merged: dict[int, list[Any]] = {}
    for spelling, position in positions.items():
        merged.setdefault(position, []).append(spelling)
    several = [each for each in merged.values() if len(each) > 1]
    return [f"The spellings {listed(each)} were merged into one label." for each in several[:20]]


def require_safe_merge(spellings: Spellings, columns: Sequence[Column], option: str = "labels") -> None:
    """Refuse to merge spellings in the first column that may be different classes, or different groups."""
    forms = {key: list(dict.fromkeys(clean_text(str(text)) for text in each)) for key, each in spellings.items()}
    if not (several := {key: each for key, each in forms.items() if len(each) > 1}):
        return
    pairs = Counter(pair for model in columns[1:] for pair in zip(columns[0].cells, model.cells, strict=True))
    for key, each in several.items():
        is_letter = isinstance(key, str) and len(key) == 1 and set(spellings) not in USUAL_INITIALS
        differs_in_case = len({text.casefold() for text in each}) < len(each)
        differs_in_zeros = isinstance(key, int) and sum(bool(re.fullmatch(r"\d+([.,]000)?", text)) for text in each) > 1
        if (differs_in_case and (is_letter or len(spellings) == 1)) or differs_in_zeros or told_apart(each, pairs):
            apart, merged = sorted(text for texts in forms.values() for text in texts), first_spellings(forms)
            raise OptionNeededError(
                f"{columns[0].name!r} has {listed(each)}, which could be different labels or spellings of one.",
                option,
                f"To keep them apart, give {as_argument(apart)}. To merge them, give {as_argument(merged)}."
                if option == "labels"
                else "To keep them apart, give groups=pd.Categorical(groups). To merge them, spell them alike.",
                {"They are different labels": apart, "They are the same label": merged},
            )


def told_apart(spellings: list[str], pairs: Counter[tuple[str, str]]) -> bool:
    """Whether the model usually predicts the very same spelling, as it would if each were a class."""
    first, second, *_ = spellings
    agreements = pairs[first, first], pairs[second, second]
    return min(agreements) >= 2 and sum(agreements) > 3 * (pairs[first, second] + pairs[second, first])


def require_one_label_each(spellings: Spellings, name: str) -> None:
    """Refuse a column in which a case may have several labels, as in "a|b" or "['a', 'b']"."""
    parts = {key: {label_key(part.strip("[]{} ")) for part in re.split("[|;,+]", str(key))} for key in spellings}
    uses = Counter(part for each in parts.values() for part in each)
    for key, each in parts.items():
        shares_a_part = re.search(r"[|;]|^[\[{]", str(key)) and any(uses[part] > 1 for part in each)
        if len(each) > 1 and (shares_a_part or each <= spellings.keys()):
            classes = first_spellings(spellings)
            raise OptionNeededError(
                f"{name!r} has {spellings[key][0]!r}, which looks like several labels on one case (multilabel data). "
                "These metrics need one label for each case.",
                "labels",
                "Use read_multilabel for a file, or MultilabelConfusion.from_labels for sets of labels. "
                f"If each combination is a class of its own, give {as_argument(classes)}.",
                {"Each combination is a class of its own": classes},
            )


def is_near_miss(label: object, known: object) -> bool:
    """Whether `label` looks like `known`, mistyped or with more words. "unsafe" and "safe" are different classes."""
    short, long = sorted((str(label_key(label)), str(label_key(known))), key=len)
    if short != long and re.sub(r"\d+|\b\w\b|_\w$", "", short) == re.sub(r"\d+|\b\w\b|_\w$", "", long):
        return False  # "class 1" and "class 2", or "type_a" and "type_b"
    if long.endswith(short) and len(long) >= len(short) + 2:
        return False
    is_similar = sorted(short) == sorted(long) or SequenceMatcher(None, short, long).ratio() >= 0.75
    return is_similar or long.startswith(short)


def first_spellings(spellings: Spellings) -> list[Any]:
    return sorted(each[0] for each in spellings.values())


def as_argument(labels: Sequence[Any]) -> str:
    return f"labels=[{', '.join(repr(label) for label in labels[:12])}{', ...' * (len(labels) > 12)}]"
