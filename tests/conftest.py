import gc

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
gc.set_threshold(20_000)  # by default, Python looks for garbage many times while it builds one figure

ERROR_OUTPUTS = ".edumetrics-error, [data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget"


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect  # here, so that the other tests do not wait for it

    from tools import jupyter

    if not jupyter.find_chromium():
        pytest.fail("Chromium was not found. Install it, or set CHROMIUM to its path.", pytrace=False)
    expect.set_options(timeout=20_000)
    with jupyter.chromium() as chromium:
        yield chromium


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """When a browser test fails, the cause is often only in the page. So add the page's errors to the report."""
    report = yield
    if report.failed and (browser := getattr(item, "funcargs", {}).get("browser")):
        for context in browser.contexts:
            report.sections += [(f"Errors in {page.url}", "\n".join(errors_in(page))) for page in context.pages]
    return report


def errors_in(page):
    from playwright.sync_api import Error

    try:
        yield from (
            f"{each.type}: {each.text}" for each in page.console_messages() if each.type in ("warning", "error")
        )
        yield from (f"uncaught: {error.message}" for error in page.page_errors())
        page.locator("html").wait_for(state="attached", timeout=5000)  # a frozen page would block the next line
        yield from (f"output: {text}" for text in page.locator(ERROR_OUTPUTS).all_inner_texts() if text)
    except Error as error:
        yield f"The page cannot be read: {error.message}"
