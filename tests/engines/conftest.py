import pytest

from tests.engines import drivers
from tests.engines.tab import Tab
from tests.site.conftest import address, site  # noqa: F401  (fixtures)

ENGINES = [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in ("firefox", "webkit")]


@pytest.fixture(scope="session", params=ENGINES)
def driver(request, address):  # noqa: F811
    with getattr(drivers, request.param)(address) as running:
        running.set_window_size(1280, 900)
        yield running


@pytest.fixture
def tab(driver, address):  # noqa: F811
    """The browser, with no stored answers. The test fails on a script error."""
    driver.get(f"{address}_static/favicon.svg")
    driver.execute_script("localStorage.clear()")
    yield (opened := Tab(driver, address))
    assert opened.errors() == []
