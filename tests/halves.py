"""A pytest plugin for `make versions`, which shares the cases of large tests between the lowest and newest versions.

Every test runs on both. If it has many cases, each gets every second case. `make test` always runs them all.
"""

from collections import defaultdict

from tests.sweeps import EXHAUSTIVE

MANY_CASES = 8
ALWAYS_WHOLE = (
    "tests/datasets/",
    "tests/io/",
)  # each case is a form of file, which another pandas may read differently


def pytest_addoption(parser):
    parser.addoption("--half", type=int, choices=[0, 1], help="which half of a large test's cases to run")


def pytest_collection_modifyitems(config, items):
    half, cases = config.getoption("half"), defaultdict(list)
    if half is None or EXHAUSTIVE:
        return
    for item in items:
        if hasattr(item, "callspec") and not item.nodeid.startswith(ALWAYS_WHOLE):
            cases[item.nodeid.partition("[")[0]].append(item)
    left_out = {item for each in cases.values() if len(each) >= MANY_CASES for item in each[1 - half :: 2]}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]
