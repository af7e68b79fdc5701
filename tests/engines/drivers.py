"""Starts Firefox and WebKit through Selenium, because Playwright can drive only its own builds of them.

Each browser has the test's server as its proxy. So a request for any other host ends there, and is refused.
"""

import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.webkitgtk.service import Service as WebKitService
from urllib3.exceptions import HTTPError

from tools.site.build import ROOT

QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,  # no DNS over HTTPS
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
NO_DESKTOP = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory"}


def program(*names):
    """The first of these that is installed. Selenium is always given a path, so that it downloads nothing."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"{names[0]} was not found. .ci/run shows how to install it.", pytrace=False)


def proxy_at(address):
    server = urlsplit(address)
    return Proxy({"httpProxy": server.netloc, "sslProxy": server.netloc, "noProxy": [server.hostname]})


@contextmanager
def firefox(address):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.proxy = program("firefox-esr", "firefox"), proxy_at(address)
    options.add_argument("--headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    environment = os.environ | NO_DESKTOP | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    geckodriver = program("geckodriver", ROOT / "build/geckodriver/bin/geckodriver")
    with webdriver.Firefox(options, webdriver.FirefoxService(str(geckodriver), env=environment)) as driver:
        yield driver


@contextmanager
def virtual_screen():
    """WebKitGTK has no headless mode. Gives the value for DISPLAY, once the screen is ready."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


def start_webkit(options, environment, attempts=3, seconds=30):
    """MiniBrowser sometimes crashes as it starts, before any page is opened. Its driver would then wait for ever."""
    service = WebKitService(program("WebKitWebDriver"), env=environment)
    time_limit = threading.Timer(seconds, lambda: service.process.kill())
    time_limit.start()
    try:
        return webdriver.WebKitGTK(options, service)
    except (HTTPError, ConnectionError):
        if attempts == 1:
            raise
    finally:
        time_limit.cancel()
    return start_webkit(options, environment, attempts - 1, seconds)


@contextmanager
def webkit(address):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.proxy = proxy_at(address)
    options.add_argument("--automation")
    with virtual_screen() as display:
        environment = os.environ | NO_DESKTOP | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with start_webkit(options, environment) as driver:
            driver.command_executor.client_config.timeout = 120  # seconds, so that a later crash fails the test
            yield driver
