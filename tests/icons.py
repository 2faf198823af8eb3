"""Makes the home-screen icons from static/flame.svg: `python -m tests.icons`."""

from pathlib import Path

from tests.pictures import chromium, save_small

STATIC = Path(__file__).parent.parent / "static"
# Name: pixels a side, the flame's share of that, and the corners. A launcher cuts a maskable icon
# to a circle four fifths as wide, and iOS rounds the corners itself.
ICONS = {
    "192": (192, 72, 22),
    "512": (512, 72, 22),
    "maskable": (512, 58, 0),
    "apple-touch": (180, 68, 0),
}
TILE = """
<style>svg {{ width: {share}vw }} path {{ fill: #fffaea }}</style>
<body style="margin: 0">
<div style="display: grid; place-items: center; height: 100vh; border-radius: {corners}%;
  background: #b53d13">{flame}</div>"""


def main():
    flame = (STATIC / "flame.svg").read_text()
    with chromium() as browser:
        for name, (side, share, corners) in ICONS.items():
            page = browser.new_page(viewport={"width": side, "height": side})
            page.set_content(TILE.format(share=share, corners=corners, flame=flame))
            save_small(page.screenshot(omit_background=True), STATIC / "icons" / f"{name}.png")


if __name__ == "__main__":
    main()
