"""`kiwf serve`: migrate, say where to go, and serve."""

import errno
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

import click
from filelock import FileLock, Timeout

from kiwf_site.commands.accounts import print_sign_in_links
from kiwf_site.commands.browser import open_browser, owners_way_in, someone_is_at_the_screen
from kiwf_site.commands.startup import start_django
from kiwf_site.data_folder import data_folder, last_address, remember_address
from rules.refusal import Refusal

# Each stream is an open file, and many systems start a process with room for 1,024.
_OPEN_FILES = (65_536, 10_240)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones on this network in.")
@click.option("--host", type=ip_address, metavar="ADDRESS", help="Listen here, not on 127.0.0.1.")
@click.option("--demo", is_flag=True, help="Add a sample campaign, in mid-fight.")
@click.option("--workers", type=click.IntRange(1, 64), default=1, help="More need PostgreSQL.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(
    port: int,
    lan: bool,
    host: IPv4Address | IPv6Address | None,
    demo: bool,
    workers: int,
    no_browser: bool,
) -> None:
    """Migrate the database and serve the site."""
    if workers > 1 and not os.environ.get("DATABASE_URL"):
        raise Refusal("SQLite serves one process. Set DATABASE_URL to use more workers.")
    if lan and host:
        raise Refusal("Both --lan and --host say where to listen. Use one of them.")
    on_a_laptop = not host and workers == 1
    host = host or IPv4Address("0.0.0.0" if lan else "127.0.0.1")
    _refuse_if_taken(host, port)
    local = f"http://{_url_host(host)}:{port}"
    os.environ |= {
        "KIWF_HOST_URL": local,
        "KIWF_PORT_SERVED": str(port),
        "KIWF_PHONES": "always" if lan else "switch" if on_a_laptop else "",
        "KIWF_REACHABLE": str(not host.is_loopback),
    }
    start_django()

    from django.conf import settings
    from django.db import connection

    from campaigns.engine.catalogue import commands_with_odds

    if connection.vendor == "sqlite":
        _refuse_if_served()
    # Loads every game and command, so that no request waits for one and a broken one fails now.
    commands_with_odds()
    if settings.KIWF_URL.startswith("https:"):
        _warn_of_weak_settings()
    opens = on_a_laptop and not (no_browser or settings.KIWF_URL) and someone_is_at_the_screen()
    way_in = local + owners_way_in() if opens else ""
    address = _announce(local, lan=lan)
    if demo:
        _open_demo(address)
    if way_in:
        click.echo("\nYour browser is opening. Keep this window open, and press Ctrl+C to stop.")
    connection.close()
    _raise_open_file_limit()
    _run(str(host), port, workers, partial(open_browser, way_in) if way_in else lambda: None)


def _announce(local: str, *, lan: bool) -> str:
    """Returns the address for the links that the terminal prints."""
    import segno
    from django.conf import settings
    from django.db import connection

    from campaigns.web import network

    adapter = network.adapter_for_phones()
    address = settings.KIWF_URL or (adapter.url if lan and adapter else local)
    moved = address != last_address()
    remember_address(address)
    click.echo(f"KIWF Table is at {address}")
    if adapter and not lan:
        click.echo(f"Phones may join at {adapter.url}")
    if (public := network.public_url()) not in ("", address):
        click.echo(f"It answers to a tunnel at {public}")
    click.echo(f"Its data is in {'PostgreSQL' if connection.vendor != 'sqlite' else data_folder()}")
    _print_backup_status()
    if lan:
        segno.make_qr(address).terminal(compact=True)
    print_sign_in_links(address, local=settings.KIWF_URL or local, moved=moved and lan)
    return address


def _run(host: str, port: int, workers: int, on_started: Callable[[], None]) -> None:
    import uvicorn
    from django.conf import settings

    from campaigns.engine.db import transactions
    from kiwf_site.server.listeners import Server
    from kiwf_site.server.protocol import WriteTimeoutProtocol

    options: dict[str, Any] = {
        "app": "kiwf_site.asgi:application",
        "host": host,
        "port": port,
        "workers": workers,
        "http": WriteTimeoutProtocol,
        "lifespan": "on",
        "ws": "none",
        "proxy_headers": bool(settings.KIWF_PROXIES),
        "forwarded_allow_ips": settings.KIWF_PROXIES,
        "log_config": None,
        "log_level": "warning",
        "access_log": False,
        "server_header": False,
        # Longer than Caddy keeps an idle connection, or a request could meet one as it closes.
        "timeout_keep_alive": 130,
        "timeout_graceful_shutdown": 5,
    }
    # Uvicorn raises the signal again once it has stopped, which would skip closing the database.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
    with transactions.keep_sqlite_open(), ExitStack() as on_exit, suppress(KeyboardInterrupt):
        on_exit.callback(_back_up)
        if workers > 1:
            uvicorn.run(**options)
        else:
            config = uvicorn.Config(**options)
            config.load()
            Server(config, on_started).run()


def _print_backup_status() -> None:
    from campaigns.archives.backups import backup_folder

    # Creates the status file while the disk has room.
    with suppress(OSError):
        backup_folder.write_status(backup_folder.read_status())
    folder, report = backup_folder.folder(), backup_folder.backup_report()
    click.echo(f"Its backups go to {folder}\n{report.hint} {report.warning}".strip())


def _back_up() -> None:
    from kiwf_site.backup_schedule import back_up_at_stop

    if path := back_up_at_stop():
        click.echo(f"Backed up to {path}")


def _warn_of_weak_settings() -> None:
    from django.core.checks import Tags, run_checks

    for problem in run_checks(tags=[Tags.security], include_deployment_checks=True):
        click.echo(f"Warning: {problem.msg}", err=True)


def _raise_open_file_limit() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS has a ceiling below the one that it reports.
    for wanted in _OPEN_FILES:
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
            return


def _open_demo(address: str) -> None:
    from campaigns.accounts import one_time_links, ownership
    from campaigns.play.demo import demo_members

    click.echo("\nThe sample campaign. Each link signs in once; use two browsers to see both.")
    for role, member in demo_members(co_referee=ownership.owner()).items():
        path = one_time_links.issue(account=member.account, from_shell=True)
        click.echo(f"  {role + ':':9}{address}{path}")


def _refuse_if_taken(host: IPv4Address | IPv6Address, port: int) -> None:
    family = socket.AF_INET6 if host.version == 6 else socket.AF_INET
    try:
        socket.create_server((str(host), port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sentence = (
                f"Port {port} is in use. If KIWF Table is running already, it is at "
                f"http://{_url_host(host)}:{port}. If not, try another --port, such as {port + 1}."
            )
        else:
            reason = os.strerror(error.errno) if error.errno else error
            option = "--host" if error.errno == errno.EADDRNOTAVAIL else "--port"
            sentence = f"Cannot listen on {host}, port {port}: {reason}. Try another {option}."
        raise Refusal(sentence) from error


def _refuse_if_served() -> None:
    """Two servers on one SQLite file would not hear of each other's changes."""
    lock = FileLock(data_folder() / "serve.lock", blocking=False)
    try:
        click.get_current_context().with_resource(lock)
    except Timeout:
        raise Refusal(
            f"KIWF Table is running already on this data, at {last_address()}. "
            "Use that one, or stop it first."
        ) from None


def _url_host(host: IPv4Address | IPv6Address) -> str:
    if host.version == 6:
        return "[::1]" if host.is_unspecified else f"[{host}]"
    return "127.0.0.1" if host.is_unspecified else str(host)
