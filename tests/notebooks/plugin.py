"""Adds the checks in checks.py to nbval's run of each chapter, in the same kernel, so that a chapter runs only once."""

import re
from pathlib import Path

import pytest
from nbval.plugin import IPyNbFile

from tests.notebooks.checks import CHECKS
from tools.notebooks import chapters

ROOT = Path(__file__).parents[2]
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class InKernel(pytest.Item):
    """Passes if its code runs without an exception in the chapter's kernel."""

    def __init__(self, *, code, **arguments):
        super().__init__(**arguments)
        self.code = code
        self.add_marker("chapter_check")

    def runtest(self):
        client = self.parent.kernel.kc
        reply = client.execute_interactive(self.code, store_history=False, output_hook=lambda _: None)["content"]
        if reply["status"] != "ok":
            pytest.fail(COLOUR_CODE.sub("", "\n".join(reply["traceback"])), pytrace=False)

    def reportinfo(self):
        return self.path, 0, self.name


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and collector.path in chapters() and report.passed:
        start = (
            f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
            "from tests.notebooks import checks as _checks\n"
            f"_run = _checks.ChapterRun({str(collector.path)!r}, get_ipython())"
        )
        checks = [InKernel.from_parent(collector, name=name, code=f"_checks.{name}(_run)") for name in CHECKS]
        report.result = [InKernel.from_parent(collector, name="start", code=start), *report.result, *checks]
    return report
