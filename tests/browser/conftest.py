import shutil

import pytest
from playwright.sync_api import expect

from tools import jupyter
from tools.notebooks import NOTEBOOKS


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("course"), dirs_exist_ok=True)


@pytest.fixture(scope="session")
def server(browser, folder):
    with jupyter.serving(folder) as running:
        yield running


@pytest.fixture(scope="session")
def context(browser):
    """Shared, so that JupyterLab's scripts come from the browser's cache after the first test."""
    with browser.new_context(viewport={"width": 1280, "height": 800}) as shared:
        yield shared


@pytest.fixture
def fresh_page(context, server):
    """For a test that changes the page itself, such as its size."""
    with context.new_page() as page:
        yield page
        server.end_kernels(page)


@pytest.fixture(scope="session")
def idle_pages():
    return []


@pytest.fixture
def page(context, server, idle_pages, request):
    """Loading JupyterLab takes longer than most tests. So a test that passes leaves its page, empty, for the next."""
    page = idle_pages.pop() if idle_pages else context.new_page()
    failures_before = request.session.testsfailed
    yield page
    if request.session.testsfailed == failures_before:
        page.evaluate("() => [...jupyterapp.shell.widgets('main')].forEach(tab => tab.dispose())")
        expect(page.locator("#jp-main-statusbar")).not_to_contain_text("| Idle")
        idle_pages.append(page)
    else:
        page.close()
    server.end_kernels(page)
