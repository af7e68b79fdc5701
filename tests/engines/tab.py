"""The few things that these tests do to a page. Each waits until it can be done."""

from contextlib import suppress
from urllib.parse import urljoin

from selenium.common import ElementClickInterceptedException, StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

TIMEOUT = 120  # seconds
NOTE_ERRORS = """window.errors = [];
addEventListener("error", event => errors.push(event.message));
addEventListener("unhandledrejection", event => errors.push(String(event.reason)));"""
# Scrolls to the element, and says whether a click on it would land there, now and a moment later.
IS_STEADY = """const [element, done] = arguments;
element.scrollIntoView({ block: "center", behavior: "instant" });
const before = element.getBoundingClientRect();
requestAnimationFrame(() => requestAnimationFrame(() => {
  done(before.width + before.height > 0 && before.top === element.getBoundingClientRect().top);
}));"""


class Tab:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def open(self, name):
        self.driver.get(urljoin(self.address, name))
        self.driver.execute_script(NOTE_ERRORS)

    def errors(self):
        return self.driver.execute_script("return window.errors ?? []")

    def until(self, condition, message=""):
        passing = [ElementClickInterceptedException, StaleElementReferenceException]
        return WebDriverWait(self.driver, TIMEOUT, 0.2, passing).until(lambda _: condition(), message)

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), f"There is no {selector}")

    def reveal(self, selector):
        self.until(lambda: self.driver.execute_async_script(IS_STEADY, self.find(selector)), f"{selector} is hidden")
        return self.find(selector)

    def click(self, selector):
        self.until(lambda: self.reveal(selector).click() or True, f"{selector} is covered")

    def expect(self, selector, words):
        def text():
            return self.find(selector).get_property("textContent")

        with suppress(TimeoutException):  # the assertion says more
            self.until(lambda: words in text())
        assert words in text()

    def drag(self, start, end):
        """From one point in the window to another, with the mouse."""
        actions = ActionChains(self.driver, duration=50)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*map(round, start)).pointer_down().move_to_location(*map(round, end)).pointer_up()
        actions.perform()
