"""Ties the numbers in a chapter's text to the computations behind them.

A Markdown cell's metadata lists its numbers in order, under "figures". An entry is "91.4% = 1 - 0.086" for a
result, or just "0.5" for a number that the story supplies. "claims" maps a phrase to a condition that must hold.
Both are evaluated among the notebook's own variables, after its last cell has run.
"""

import re

NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?")
NOT_PROSE = re.compile(r"```.*?```|\]\([^)]*\)|^\d\. |(?<![\d.,])0\d\b", re.DOTALL | re.MULTILINE)


def numbers_in(text):
    """Every number, except in code blocks, link targets, list markers and chapter numbers such as 04."""
    return NUMBER.findall(NOT_PROSE.sub(" ", text))


def written_like(value, stated):
    places = len(stated.rstrip("%").partition(".")[2])
    return format(float(value), f",.{places}{'%' if stated.endswith('%') else 'f'}")


def after(lab, **values):
    """A lab with its controls moved."""
    for name, value in values.items():
        lab.controls[name].value = value
    return lab


def faults(cell, variables):
    variables = variables | {"after": after}
    entries = [entry.partition(" = ") for entry in cell.metadata.get("figures", [])]
    listed = [stated for stated, _, _ in entries]
    if listed != numbers_in(cell.source):
        yield f"The text has {numbers_in(cell.source)}, but its metadata lists {listed}: {cell.source[:60]!r}"
    for stated, _, expression in entries:
        if expression and (computed := written_like(eval(expression, variables), stated)) != stated:
            yield f"The text says {stated}, but {expression} is {computed}"
    for phrase, condition in cell.metadata.get("claims", {}).items():
        if phrase not in cell.source or not eval(condition, variables):
            yield f"{phrase!r} is gone from the text, or {condition} no longer holds"
