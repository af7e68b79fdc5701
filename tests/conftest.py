import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect  # here, so that the other tests do not wait for it

    from tools import jupyter

    if not jupyter.find_chromium():
        pytest.fail("Chromium was not found. Install it, or set CHROMIUM to its path.", pytrace=False)
    expect.set_options(timeout=20_000)
    with jupyter.chromium() as chromium:
        yield chromium
