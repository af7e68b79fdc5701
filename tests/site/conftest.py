import pytest

from tools.site.build import ROOT
from tools.site.serving import serving


@pytest.fixture(scope="session")
def site():
    """Built once, by `make test-site`. While only the tests change, pytest can be run on it again."""
    folder = ROOT / "build/test-site"
    assert (folder / "searchindex.js").exists(), "The site has not been built. Run: make test-site"
    return folder


@pytest.fixture(scope="session")
def address(site):
    with serving(site) as running:
        yield running


@pytest.fixture
def visit(browser, address):
    """Opens a page. The test fails on a script error, a missing file, or a request for anything outside the site."""
    faults, opened = [], []

    def guard(route):
        faults.append(route.request.url)
        route.abort()

    def visit(name, unfolded=False, **options):
        opened.append(context := browser.new_context(**options))
        context.route(lambda url: not url.startswith(address), guard)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("response", lambda response: response.status < 400 or faults.append(response.url))
        page.goto(f"{address}{name}.html")
        for skip in page.locator(".guess [value=skip]").all() if unfolded else []:
            skip.click()
        return page

    yield visit
    for context in opened:
        context.close()
    assert faults == []
