"""A sample of the simulation for the intervals that only a report gives."""

import pytest

from tests.sweeps import size
from tools.coverage import report_settings

# The last number is how many test sets to draw.
SETTINGS = [
    (report_settings.of_class_scores, (5, 2.0, 10, 150, "weights"), 100),
    (report_settings.of_label_sets, (4, 0.1, 4.5, 100, "clusters"), 20),
    (report_settings.of_grades, (0.3, 0.05, 60, "simple"), 20),
    (report_settings.of_the_jackknife, (0.1, 1.5, 3000, "weights"), 100),
]


@pytest.mark.slow
@pytest.mark.parametrize(("make", "arguments", "test_sets"), SETTINGS, ids=[each[0].__name__ for each in SETTINGS])
def test_the_intervals_keep_their_level(make, arguments, test_sets):
    for coverage, withheld in make(*arguments).run(size(test_sets, None)).values():
        assert coverage >= 0.9
        assert withheld <= 0.2
