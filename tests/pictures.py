"""What the scripts that make the project's pictures share."""

import os
import shutil
from contextlib import contextmanager
from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    path = os.environ.get("KIWF_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        # Without coloured fringes on its text, a screen has few enough colours for a palette.
        yield playwright.chromium.launch(executable_path=path, args=["--disable-lcd-text"])


def save_small(png, path):
    picture = Image.open(BytesIO(png))
    opaque = picture.mode == "RGB"
    method = Image.Quantize.MAXCOVERAGE if opaque else Image.Quantize.FASTOCTREE
    picture.quantize(method=method, kmeans=1, dither=Image.Dither.NONE).save(path, optimize=True)
