import os

import pytest
from hypothesis import settings
from playwright.sync_api import expect

from tools import jupyter

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if not jupyter.find_chromium():
        reason = "Chromium was not found. Install it, or set CHROMIUM to its path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with jupyter.chromium() as chromium:
        yield chromium


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)
