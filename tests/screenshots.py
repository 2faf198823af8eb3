"""Takes the README's pictures of the sample campaign: `python -m tests.screenshots`."""

import base64
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import DESKTOP, PHONE, go_to, live, overlay, press
from tests.pictures import chromium, save_small
from tests.processes import free_port

DOCS = Path(__file__).parent.parent / "docs"
SIDE_BY_SIDE = """<!DOCTYPE html>
<style>img {{ height: {height}px; border-radius: 14px }}</style>
<body style="margin: 0; padding: 20px; display: flex; gap: 20px; width: max-content;
  background: #3a2c20">{images}"""


@contextmanager
def sample_campaign():
    """The links that sign in its referee and a player, on a server with nothing else on it."""
    command = [sys.executable, "-m", "kiwf_site", "serve", "--demo", "--port", str(free_port())]
    with tempfile.TemporaryDirectory() as data:
        env = os.environ | {"KIWF_DATA": data, "DATABASE_URL": ""}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                lines = (re.search(r"http://\S+/enter/\w+", line) for line in server.stdout)
                links = (link[0] for link in lines if link)
                yield next(links), next(links)
            finally:
                server.terminate()


def sign_in(browser, link, size, scheme):
    page = browser.new_page(viewport=size, color_scheme=scheme, reduced_motion="reduce")
    # The links are printed just before the server listens.
    page.wait_for_timeout(2000)
    page.goto(link)
    live(page)
    return page


def save(browser, name, *shots, height):
    sources = (f"data:image/png;base64,{base64.b64encode(shot).decode()}" for shot in shots)
    images = "".join(f'<img src="{source}">' for source in sources)
    page = browser.new_page()
    page.set_content(SIDE_BY_SIDE.format(height=height, images=images))
    save_small(page.locator("body").screenshot(), DOCS / f"{name}.png")


def on_a_phone(player, referee):
    press(player.locator("#actions"), "Attack")
    player.mouse.move(0, 0)
    yield player.screenshot()
    player.keyboard.press("Escape")
    player.evaluate("document.activeElement.blur()")
    press(referee.locator(".slim-card", has_text="Key"), "Give")
    press(overlay(referee), "Brannoc")
    expect(player.locator("#arrival")).to_be_visible()
    yield player.screenshot()
    player.emulate_media(color_scheme="light")
    go_to(player, "Pack").mouse.move(0, 0)
    expect(player.locator("#arrival")).to_be_hidden()
    yield player.screenshot()
    go_to(player, "Story").mouse.move(0, 0)
    yield player.screenshot()


def in_the_adventure(referee, player, root):
    referee.set_viewport_size(DESKTOP)
    referee.emulate_media(color_scheme="light")
    referee.goto(root)
    live(referee)
    press(referee.locator("#entries"), "Undo")
    press(referee, "End the fight")
    press(referee.locator("#stage-contents"), "5 The side chapel")
    press(referee, "Enter and show")
    player.emulate_media(color_scheme="dark")
    press(player.locator("[data-showing]"), "Close")
    go_to(player, "Table").mouse.move(0, 0)
    for page in (referee, player):
        page.wait_for_timeout(1500)
        yield page.screenshot()


def on_the_tv(referee, root):
    press(referee.locator("#hand"), "Give")
    press(overlay(referee), "Show to the table")
    expect(referee.locator("#loot")).to_contain_text("On show")
    referee.goto(f"{root}/tv")
    referee.goto(referee.get_by_label("The table", exact=True).input_value())
    referee.set_viewport_size({"width": 1280, "height": 720})
    referee.emulate_media(color_scheme="dark")
    live(referee)
    expect(referee.locator(".tile").last).to_be_in_viewport(ratio=1)
    return referee.screenshot()


def main():
    expect.set_options(timeout=30_000)
    with sample_campaign() as (referees, players), chromium() as browser:
        referee = sign_in(browser, referees, DESKTOP, "light")
        player, root = sign_in(browser, players, PHONE, "dark"), referee.url
        save(browser, "table", referee.screenshot(), player.screenshot(), height=800)
        save(browser, "phones", *on_a_phone(player, referee), height=844)
        save(browser, "tv", on_the_tv(referee, root), height=720)
        save(browser, "adventure", *in_the_adventure(referee, player, root), height=800)


if __name__ == "__main__":
    main()
