"""One window of any engine, and what a person does in it."""

import time
from abc import ABC, abstractmethod
from base64 import b64decode
from pathlib import Path

from tests.browser.screens import PAUSE

PATIENCE_SECONDS = 120
_FINDER = Path(__file__).with_name("finder.js").read_text()


class EngineError(Exception):
    """The browser could not do it, perhaps only because a page was loading."""


def patiently(attempt, wanted):
    """The first true result."""
    deadline, last = time.monotonic() + PATIENCE_SECONDS, None
    while time.monotonic() < deadline:
        try:
            if last := attempt():
                return last
        except (EngineError, OSError) as error:
            last = error
        time.sleep(0.1)
    raise AssertionError(f"Waited in vain for {wanted}: {last}")


class Window(ABC):
    @abstractmethod
    def go(self, address): ...

    @abstractmethod
    def run(self, body, *arguments):
        """The body of a JavaScript function."""

    @abstractmethod
    def click_at(self, x, y): ...

    @abstractmethod
    def type(self, text): ...

    @abstractmethod
    def resize(self, width, height): ...

    @abstractmethod
    def screenshot(self): ...

    def ask(self, question, selector, words=""):
        """Of `finder.js`, about the first element to be seen that has the words in it."""
        return self.run(f"{_FINDER}\nreturn {question}(...arguments);", selector, words)

    def see(self, selector, words=""):
        patiently(lambda: self.ask("isSeen", selector, words), f"“{words}” in {selector}")

    def miss(self, selector, words=""):
        patiently(lambda: not self.ask("isSeen", selector, words), f"no “{words}” in {selector}")

    def tap(self, selector, words=""):
        """With the pointer, once the element is at rest and nothing covers it."""

        def at_rest():
            place = self.ask("placeOf", selector, words)
            time.sleep(PAUSE)
            return place and self.ask("placeOf", selector, words) == place and place

        def was_ignored():
            """As a page does with a tap on what has only just come under the last one."""
            return self.run("return sessionStorage.tap") == "ignored"

        for _ in range(10):
            self.click_at(*patiently(at_rest, f"“{words}” in {selector} to be within reach"))
            if not patiently(lambda: [was_ignored()], "the page after a tap")[0]:
                return
        raise AssertionError(f"Every tap on “{words}” in {selector} was ignored")

    def fill(self, selector, text):
        self.tap(selector)
        self.type(text)


class WebDriverWindow(Window):
    """Firefox and WebKit take WebDriver's commands, each over a wire of its own."""

    @abstractmethod
    def send(self, command, **parameters): ...

    def go(self, address):
        self.send("Navigate", url=address)

    def run(self, body, *arguments):
        return self.send("ExecuteScript", script=body, args=arguments)

    def click_at(self, x, y):
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}, *press]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": keys}])

    def resize(self, width, height):
        wide, high = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=width + wide, height=height + high)

    def screenshot(self):
        return b64decode(self.send("TakeScreenshot", full=False))
