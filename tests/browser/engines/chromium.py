"""Chromium, through Playwright."""

from contextlib import contextmanager

from playwright.sync_api import Error

from tests.browser.engines.window import EngineError, Window


class Chromium(Window):
    def __init__(self, page):
        self._page = page

    def go(self, address):
        self._page.goto(address)

    def run(self, body, *arguments):
        try:
            return self._page.evaluate(f"(all) => (function () {{{body}}})(...all)", [*arguments])
        except Error as error:
            raise EngineError(error.message) from error

    def click_at(self, x, y):
        self._page.mouse.click(x, y)

    def type(self, text):
        self._page.keyboard.type(text)

    def resize(self, width, height):
        self._page.set_viewport_size({"width": width, "height": height})

    def screenshot(self):
        return self._page.screenshot()


@contextmanager
def chromium_window(browser, proxy):
    with browser.new_context(proxy={"server": proxy.url}) as context:
        yield Chromium(context.new_page())
