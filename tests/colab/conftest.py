"""Colab's kernel and Colab's controls, joined by the small page in host/. `make versions` runs these tests."""

import shutil
import subprocess
import sys
from pathlib import Path

import ipywidgets
import pytest
from playwright.sync_api import expect

from tools import jupyter
from tools.notebooks import NOTEBOOKS


@pytest.fixture(scope="session")
def built_host(tmp_path_factory):
    folder = shutil.copytree(Path(__file__).with_name("host"), tmp_path_factory.mktemp("host"), dirs_exist_ok=True)
    install = "npm install --loglevel=error --prefer-offline --ignore-scripts --no-audit --no-fund --no-update-notifier"
    bundle = "node_modules/.bin/esbuild host.js --bundle --log-level=error --define:global=window --outfile=built.js"
    for command in (install, bundle):
        subprocess.run(command.split(), cwd=folder, check=True)
    return folder


@pytest.fixture(scope="session")
def server(built_host, tmp_path_factory):
    assert ipywidgets.__version__.startswith("7.")
    folder = shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("course"), dirs_exist_ok=True)
    command = [sys.executable, "-m", "jupyter_server", "--allow-root", f"--ServerApp.extra_static_paths={built_host}"]
    with jupyter.serving(folder, command) as running:
        yield running


@pytest.fixture
def page(browser, server):
    """A page with a new kernel. The test fails on any error in the kernel, in the page or in a lab."""
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(jupyter.TIMEOUT)
    page.goto(f"{server.url}static/host.html?token={server.token}")
    yield page
    try:
        assert page.evaluate("colab.untilIdle().then(() => colab.kernelErrors)") == []
        assert [error.message for error in page.page_errors()] == []
        expect(page.locator(".edumetrics-error:visible")).to_have_count(0)
    finally:
        server.end_kernels(page)
        page.close()


@pytest.fixture
def run(page):
    """Runs cells once the kernel has had every move, and returns the text of the last one's result."""

    def run(*sources):
        return [page.evaluate("code => colab.untilIdle().then(() => colab.run(code))", each) for each in sources][-1]

    return run
