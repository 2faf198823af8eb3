"""PostgreSQL and the browsers for the tests, from Debian's packages where they are missing."""

import os
import shutil
import subprocess
from collections.abc import Callable
from typing import TypeVar

from launcher import processes
from launcher.messages import SetupError, notify

Found = TypeVar("Found")


def chromium() -> str | None:
    if chosen := os.environ.get("KIWF_CHROMIUM"):
        if path := shutil.which(chosen):
            return path
        raise SetupError(f"KIWF_CHROMIUM is {chosen}, which is not a program.")
    # The headless shell is the same engine without a window, and takes less of the processor.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def webkit() -> str | None:
    """Its driver, if there is also a screen to run it on."""
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


def find_or_install(find: Callable[[], Found], *packages: str) -> Found:
    if found := find():
        return found
    prefix = _as_root()
    if prefix is not None and shutil.which("apt-get"):
        notify(f"Installing {' and '.join(packages)}, which the tests need.")
        apt = [*prefix, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        # One unreachable source fails the update, yet the package may still be had from the others.
        processes.run([*apt, "update"])
        processes.run([*apt, "-o", "DPkg::Lock::Timeout=120", "install", "--yes", *packages])
    return find()


def _as_root() -> list[str] | None:
    """What goes before a command to run it as root without a password, if anything does."""
    if os.geteuid() == 0:
        return []
    sudo = ["sudo", "-n"]
    if shutil.which("sudo") and not subprocess.run([*sudo, "true"], capture_output=True).returncode:
        return sudo
    return None
