"""Start JupyterLab on loopback and drive it in Chromium, for the browser tests and for screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from tools.notebooks import METADATA

TIMEOUT = 60_000  # milliseconds
CONTROLS = ".noUi-handle, .widget-toggle-button"
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},  # keep cells that scroll away in the page
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}
# These parts of JupyterLab never touch a notebook, and slow each page load. The build check starts Node.js.
PAGE_CONFIG = {
    "buildCheck": False,
    "disabledExtensions": {
        "@jupyterlab/apputils-extension:splash": True,
        "@jupyterlab/extensionmanager-extension": True,
    },
}


def find_chromium() -> str | None:
    """The headless shell is the same engine with no window around it, and needs much less processor time."""
    names = [os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"])


@dataclass
class Server:
    url: str
    token: str
    pid: int
    folder: Path

    def open(self, page: Page, notebook: str) -> None:
        """Open a notebook alone, and wait for its kernel. JupyterLab is loaded, unless the page has an empty one."""
        page.set_default_timeout(TIMEOUT)
        if page.url.startswith(self.url) and not page.locator(".jp-Document").count():
            command(page, "docmanager:open", path=notebook)
        else:
            page.goto(f"{self.url}lab/workspaces/{secrets.token_hex(4)}/tree/{notebook}?token={self.token}")
        wait_until_idle(page)

    def end_kernels(self, page: Page) -> None:
        headers = {"Authorization": f"token {self.token}"}
        for session in page.request.get(f"{self.url}api/sessions", headers=headers).json():
            page.request.delete(f"{self.url}api/sessions/{session['id']}", headers=headers)


@contextmanager
def serving(
    folder: Path,
    command: list[str] | None = None,
    overrides: Path | None = None,
) -> Iterator[Server]:
    """Run JupyterLab in `folder` with settings of its own, on a free port. `overrides` is a file like Binder's."""
    more = json.loads(overrides.read_text()) if overrides else {}
    command = command or [sys.executable, "-m", "jupyterlab", "--allow-root", "--LabApp.expose_app_in_browser=True"]
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        for plugin, values in SETTINGS.items():
            path = home / "lab/user-settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values | more.get(plugin, {})))
        (home / "labconfig").mkdir()
        (home / "labconfig/page_config.json").write_text(json.dumps(PAGE_CONFIG))
        places = {f"JUPYTER_{kind}_DIR": scratch for kind in ("CONFIG", "DATA", "RUNTIME")}
        with (home / "log").open("w") as log:
            options = ["--no-browser", f"--port={free_port()}"]
            process = subprocess.Popen(
                [*command, *options], cwd=folder, env={**os.environ, **places}, stdout=log, stderr=log
            )
        try:
            details = wait_until_serving(process, home)
            yield Server(details["url"], details["token"], process.pid, folder)
        finally:
            process.terminate()
            process.wait()


def wait_until_serving(process: subprocess.Popen[bytes], home: Path) -> dict[str, Any]:
    """The server's own record of its address. It moves to another port if ours was taken while it started."""
    deadline = time.monotonic() + TIMEOUT / 1000
    while process.poll() is None and time.monotonic() < deadline:
        if "is running at" in (home / "log").read_text():
            with suppress(StopIteration, json.JSONDecodeError):  # the record is written after that line
                details: dict[str, Any] = json.loads(next(home.glob("*server-*.json")).read_text())
                if is_listening(details["port"]):
                    return details
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text()}")


def is_listening(port: int) -> bool:
    """JupyterLab prints its address a moment before it accepts connections."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def write(folder: Path, *sources: str) -> str:
    """A new notebook with these cells. Returns its name."""
    name, cells = f"{secrets.token_hex(4)}.ipynb", [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), folder / name)
    return name


def command(page: Page, name: str, **arguments: object) -> None:
    """Run one of JupyterLab's menu commands, and wait for it to finish."""
    page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments])


def eventually(page: Page, condition: Callable[[], object]) -> None:
    """Wait for a condition that only Python can check, while the page's events keep arriving."""
    deadline = time.monotonic() + TIMEOUT / 1000
    while not condition():
        assert time.monotonic() < deadline, "The condition was never met."
        page.wait_for_timeout(100)


def save_and_reload(page: Page) -> None:
    """JupyterLab records its open tabs after a pause, and a reload restores only those that it has recorded."""
    is_recorded = """async () => {
      const workspace = location.pathname.split("/workspaces/")[1].split("/")[0];
      const { data } = await jupyterapp.serviceManager.workspaces.fetch(workspace);
      const tab = `notebook:${jupyterapp.shell.currentWidget.context.path}`;
      return tab in data && data["layout-restorer:data"]?.main?.current === tab;
    }"""
    command(page, "docmanager:save")
    eventually(page, lambda: page.evaluate(is_recorded))
    page.reload()


def wait_until_idle(page: Page) -> None:
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle", timeout=TIMEOUT)


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    wait_until_idle(page)


def in_kernel(page: Page, expression: str) -> str:
    """The `repr` of an expression, among the open notebook's variables."""
    script = """async value => {
      const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
      const reply = await kernel.requestExecute({ code: "", silent: true, user_expressions: { value } }).done;
      const result = reply.content.user_expressions.value;
      return result.data?.["text/plain"] ?? result.evalue;
    }"""
    return str(page.evaluate(script, expression))


def live_labs(page: Page, expected: int) -> list[Locator]:
    labs = page.locator(".edumetrics-lab:visible")
    expect(labs.locator(".edumetrics-top .edumetrics-reset")).to_have_count(expected, timeout=TIMEOUT)
    return labs.all()


def drag(page: Page, slider: Locator, to: float, steps: int = 8) -> None:
    """Press a slider's handle and move it to a share of the way along, leaving the button down."""
    slider.locator(".noUi-handle").hover()
    track = slider.locator(".noUi-base").bounding_box()
    assert track
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * to, track["y"], steps=steps)
