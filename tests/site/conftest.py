import pytest

from tools.badge import launch_url
from tools.site.build import build
from tools.site.serving import serving


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("host") / "course", launch_url("https://github.com/ada/course"))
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
