"""Opening the owner's browser as the server starts."""

import os
import sys
import webbrowser
from threading import Thread

import click


def someone_is_at_the_screen() -> bool:
    """A service, a container, a test and a remote shell have no browser to open."""
    if not (sys.stdout and sys.stdout.isatty()) or os.environ.get("CI"):
        return False
    if os.environ.get("BROWSER"):
        return True
    # With no desktop, Python would start a text browser in this very terminal.
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return "SSH_CONNECTION" not in os.environ and bool(
        desktop or sys.platform in ("win32", "darwin")
    )


def owners_way_in() -> str:
    """A path that signs the owner in. The very first start makes their account."""
    from campaigns.accounts import one_time_links, ownership, users
    from campaigns.models import Account

    if not Account.objects.exists():
        ownership.make_owner(users.make_guest("Referee"))
    if owner := ownership.owner():
        return one_time_links.issue(account=owner, from_shell=True)
    return ownership.claim_path()


def open_browser(link: str) -> None:
    """In a thread, since some browsers return only when they are closed."""

    def open_or_print() -> None:
        if not webbrowser.open(link):
            click.echo(f"No browser opened. Open this yourself:\n  {link}")

    Thread(target=open_or_print, daemon=True).start()
