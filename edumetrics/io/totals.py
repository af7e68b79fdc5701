"""Rows that sum up the others, and so are not cases."""

import re

from edumetrics.io.columns import looks_like_number
from edumetrics.io.headers import Preview
from edumetrics.io.sources import UNSAVED_FORMULA
from edumetrics.metrics.labels import label_key, marks_missing

MAX_SUMMARY_ROWS = 10
TOTAL = r"(grand )?totals?( \(.*\))?|sum|overall|gesamt|summe|totale|totaal|suma|итого|合[计計]"
TOTAL_OR_LABEL = r"all|mean|average|avg|median"
OTHER_STATISTIC = r"count|n|min|max|sd|std|stdev"
TOTAL_ANYWHERE = re.compile(r"\s*(Sub-?total|(\S+ )?(Total|TOTAL)):?\s*")


def count_summary_rows(last_rows: list[list[str]], preview: Preview) -> int:
    """How many rows at the end start with a word such as "Total", and have only numbers after it."""
    words: list[str] = []
    for cells in reversed(last_rows):
        at = next((at for at, cell in enumerate(cells) if cell.strip()), 0)
        opening = cells[at].strip().casefold()
        if opening in words:
            return 0
        if preview.occurrences[at, opening] > 1:
            break
        # Below labels such as "good" and "poor", "average" is a label too.
        pattern = TOTAL if preview.has_recurring_word(at) else f"{TOTAL}|{TOTAL_OR_LABEL}|{OTHER_STATISTIC}"
        if not re.fullmatch(f"({pattern}):?", opening) or not all(map(could_be_statistic, cells[at + 1 :])):
            break
        if re.fullmatch(f"sum|overall|{TOTAL_OR_LABEL}", opening) and not words:
            refuse_possible_case(cells, at, preview)
        words.append(opening)
    # A word such as "Max" is not enough alone, because it may be a name.
    return 0 if all(re.fullmatch(f"({OTHER_STATISTIC}):?", word) for word in words) else len(words)


def refuse_possible_case(cells: list[str], at: int, preview: Preview) -> None:
    """A review may say "Average", and a person may be called Sum. Such a row has a label that other rows have too."""
    if any(preview.occurrences[column, cell] > 1 for column, cell in enumerate(cells) if cell.isdigit()):
        raise ValueError(f"The last row starts with {cells[at]!r}. Remove it if it is a total, or else reword it.")


def could_be_statistic(cell: str) -> bool:
    return looks_like_number(cell) or marks_missing(label_key(cell)) or cell == UNSAVED_FORMULA


def refuse_totals_among_cases(rows_by_word: dict[str, list[int]], left_out: list[int]) -> None:
    """A word that starts several rows is a category, such as a "Total" knee replacement."""
    for word, (row, *repeats) in rows_by_word.items():
        if TOTAL_ANYWHERE.fullmatch(word) and row not in left_out and (not repeats or word.startswith("Sub")):
            raise ValueError(f"Row {row} starts with {word!r}. Remove it if it is a total, or else reword it.")
