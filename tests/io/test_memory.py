"""Memory follows the columns that are used. Each file is read in a process of its own, under a cap."""

import subprocess
import sys

import openpyxl
import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]
MEASURE = """
import re, resource, sys, warnings
import openpyxl
from edumetrics import read_classes, read_scores

def used(kind):
    return 1024 * int(re.search(kind + r":\\s*(\\d+)", open("/proc/self/status").read())[1])

warnings.simplefilter("ignore")
before = used("VmHWM")
resource.setrlimit(resource.RLIMIT_AS, [used("VmSize") + 2 * int(sys.argv[3])] * 2)
cases = len(read_scores(sys.argv[1])) if sys.argv[2] == "scores" else read_classes(sys.argv[1]).total
print(cases, used("VmHWM") - before)
"""


def assert_read_within(most, path, rows, kind="scores"):
    done = subprocess.run([sys.executable, "-c", MEASURE, path, kind, str(most)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    cases, peak = map(int, done.stdout.split())
    assert cases == rows
    assert peak <= most


@pytest.mark.parametrize(
    ("header", "row", "rows", "kind"),
    [
        ("id,truth,p\n", "{n},{y},0.{n}123456789\n", 300_000, "scores"),
        ("x," * 40 + "truth,p\n", "0.12345678901234567," * 40 + "{y},0.{n}\n", 50_000, "scores"),
        ("text,truth,p\n", '"' + "so, 😀 and so on " * 40 + '",{y},0.{n}\n', 50_000, "scores"),
        ("", '{{"text": "' + "words " * 50 + '", "truth": {y}, "p": 0.{n}}}\n', 50_000, "scores"),
        ("truth,guess\n", "a long name for class {y},a long name for class {y}\n", 300_000, "classes"),
    ],
    ids=["narrow", "wide", "emoji", "json", "classes"],
)
def test_a_text_file(tmp_path, header, row, rows, kind):
    with (path := tmp_path / "large").open("w", encoding="utf-8") as file:
        file.write(header)
        file.writelines(row.format(n=n, y=n % 2) for n in range(rows))
    assert_read_within(2 * path.stat().st_size + 250 * rows, path, rows, kind)


@pytest.mark.parametrize("stray", ["XFD3", "XFD20000", "XFD1048576"])
def test_a_workbook_with_a_far_off_cell(tmp_path, stray):
    book = openpyxl.Workbook()
    for row in [("truth", "p"), (1, 0.9), (0, 0.7), (1, 0.4), (0, 0.1)]:
        book.active.append(row)
    book.active[stray] = "x"
    book.save(tmp_path / "stray.xlsx")
    assert_read_within(100_000_000, tmp_path / "stray.xlsx", rows=4)
