"""Which column holds the score of each class, judging by the names of the columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from edumetrics._text import listed
from edumetrics.io.columns import looks_like_number, looks_like_score, parse_number
from edumetrics.io.errors import OptionNeededError
from edumetrics.io.names import name_matches, words_in

Pattern = tuple[tuple[str, ...], tuple[str, ...]]  # the words before a class's name, and the words after it
SCORE_WORD = r"(.* )?(p|pr|prob\w*|scores?|logits?|pred\w*|conf\w*)( .*)?"


def find_class_columns(others: dict[str, list[str]], classes: Sequence[Any]) -> dict[Any, str]:
    """The one set of columns that are named alike for all the classes, as "p_cat" and "p_dog" are."""
    numbers = {name: cells for name, cells in others.items() if any(map(looks_like_number, cells))}
    labels = {tuple(words_in(str(label))): label for label in classes}
    by_pattern: dict[Pattern, dict[tuple[str, ...], list[str]]] = {}
    for name in numbers:
        words = tuple(words_in(name))
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                by_pattern.setdefault((words[:start], words[end:]), {}).setdefault(words[start:end], []).append(name)
    found = []
    for (before, after), columns in by_pattern.items():
        if len(labels) == len(classes) and all(len(columns.get(words, ())) == 1 for words in labels):
            is_score_name = name_matches(SCORE_WORD, " ".join(before + after))
            found.append(complete_set(columns, labels, numbers, is_score_name))
    sets = [each for each in found if each]
    if len(sets) == 1:
        return sets[0]
    example = sets[0] if sets else {label: f"p_{label}" for label in classes}
    pairs = ", ".join(f"{label!r}: {name!r}" for label, name in list(example.items())[:5])
    problem = (
        f"Several sets of columns are named for the classes, such as {listed([next(iter(s.values())) for s in sets])}."
        if sets
        else f"The names of the columns do not show which holds the score of each class: {listed(classes)}."
    )
    advice = f"Give each class's column, as in scores={{{pairs}{', ...' * (len(example) > 5)}}}."
    raise OptionNeededError(problem, "class_scores", advice)


def complete_set(
    columns: dict[tuple[str, ...], list[str]],
    labels: dict[tuple[str, ...], Any],
    numbers: dict[str, list[str]],
    is_score_name: bool,
) -> dict[Any, str]:
    """The columns that fit one pattern, with those of any class that has no cases. It is empty if there is doubt."""
    known = {labels[words]: name for words, (name, *_) in columns.items() if words in labels}
    every = {labels.get(words, as_label(words)): name for words, (name, *_) in columns.items()}
    if not is_score_name and not any(looks_like_score(cell) for name in known.values() for cell in numbers[name]):
        return {}  # the actual classes, as columns of 0s and 1s
    fractions = {label: name for label, name in every.items() if label in known or is_from_0_to_1(numbers[name])}
    for each in (every, fractions, known):
        if add_up_to_one([numbers[name] for name in each.values()]):
            return each
    return known if is_score_name and every == known else {}


def as_label(words: tuple[str, ...]) -> int | str:
    return int(text) if (text := " ".join(words)).isdecimal() else text


def as_numbers(cells: list[str]) -> list[float]:
    return [parse_number(cell.replace(",", "."), ".") for cell in cells]


def is_from_0_to_1(cells: list[str]) -> bool:
    return not any(value < 0 or value > 1 for value in as_numbers(cells))


def add_up_to_one(columns: list[list[str]]) -> bool:
    """Whether each row without a gap adds up to 1, or to 100, apart from rounding."""
    sums = np.sum([as_numbers(cells) for cells in columns], axis=0)
    sums = sums[np.isfinite(sums)]
    return len(sums) > 0 and any(np.allclose(sums, total, rtol=0.03) for total in (1, 100))
