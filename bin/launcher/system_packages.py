"""PostgreSQL and Chromium for the tests, from Debian's packages where they are missing."""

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


def find_or_install(find: Callable[[], Found], package: str) -> Found:
    if found := find():
        return found
    prefix = _as_root()
    if prefix is not None and shutil.which("apt-get"):
        notify(f"Installing the package {package}, which the tests need.")
        apt = [*prefix, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        # One unreachable source fails the update, yet the package may still be had from the others.
        processes.run([*apt, "update"])
        processes.run([*apt, "-o", "DPkg::Lock::Timeout=120", "install", "--yes", package])
    return find()


def _as_root() -> list[str] | None:
    """What goes before a command to run it as root without a password, if anything does."""
    if os.geteuid() == 0:
        return []
    sudo = ["sudo", "-n"]
    if shutil.which("sudo") and not subprocess.run([*sudo, "true"], capture_output=True).returncode:
        return sudo
    return None
