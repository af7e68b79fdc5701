"""Exhaustive tests run a sample of their cases, unless `make sweeps` asks for all of them."""

import os

EXHAUSTIVE = bool(os.environ.get("SWEEPS"))


def size(sample, full):
    return full if EXHAUSTIVE else sample
