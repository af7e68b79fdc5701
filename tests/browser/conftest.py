import shutil

import pytest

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
def page(browser, context, server):
    page = context.new_page()
    yield page
    server.end_kernels(page)
    page.close()
