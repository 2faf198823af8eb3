import os
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from kiwf_site import gc_tuning
from kiwf_site.commands import startup
from kiwf_site.commands.browser import someone_is_at_the_screen
from rules.refusal import Refusal
from tests.processes import free_port, kiwf
from tests.server import Server, environment


@pytest.fixture
def laptop(tmp_path):
    """The environment of someone who has set nothing but a data folder."""
    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("KIWF", "DJANGO", "DATABASE"))
    }
    return env | {"KIWF_DATA": str(tmp_path / "data")}


def test_login_makes_the_account_and_prints_a_link_that_works_once(server, tmp_path):
    link = kiwf("login", "Éowyn", env=environment(tmp_path)).stdout.strip()

    assert link.startswith(server.url)
    assert "Welcome, Éowyn" in httpx.get(link, follow_redirects=True, trust_env=False).text
    assert httpx.get(link, trust_env=False).status_code == 404


def test_the_demo_opens_in_mid_fight_and_is_made_only_once(transactional_db, tmp_path):
    demo = Server(tmp_path, "--demo", KIWF_SIGN_UP="closed")
    demo.start()
    demo.stop()
    demo.start()
    try:
        links = re.findall(r"http://\S+/enter/\w+", demo.output())
        pages = [httpx.get(link, follow_redirects=True, trust_env=False) for link in links]
    finally:
        demo.stop()

    referee, player, referee_again, _ = pages
    assert 'class="scene urgent"' in referee.text
    assert "/characters/" in player.url.path
    assert referee.url == referee_again.url


def test_defaults_are_safe(laptop, tmp_path):
    show = "from kiwf_site import settings as s; print(s.DEBUG, s.KIWF_HOSTS, s.SECRET_KEY)"
    first, second = (
        subprocess.check_output([sys.executable, "-c", show], env=laptop, text=True) for _ in "12"
    )

    assert first == second
    assert re.fullmatch(r"False \['localhost', '127.0.0.1', '\[::1\]'\] \S{60,}\n", first)
    assert (tmp_path / "data" / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("args", "more", "sentence"),
    [
        (["serve", "--workers", "2"], {}, "SQLite serves one process"),
        (["serve", "--port", "eighty"], {}, "--port"),
        (["serve", "--lan", "--host", "::1"], {}, "Use one of them"),
        (["serve"], {"KIWF_SIGN_UP": "off"}, "must be open, invited or closed"),
        (["serve"], {"KIWF_PROXIES": "*"}, "must list addresses or networks"),
        (["login", "Sam"], {"DATABASE_URL": "postgresql://me:a/b@/x"}, "must look like"),
        (["serve"], {"KIWF_SECRET_KEY": "$x9!random"}, "must not begin with $"),
        (["serve"], {"KIWF_DATA": "/dev/null/data"}, "set KIWF_DATA to another folder"),
        (["serve"], {"DATABASE_URL": "postgresql://me:pw@127.0.0.1:1/x"}, "Start PostgreSQL"),
        (["login"], {}, "Say whom"),
        (["login", " "], {}, "Name cannot be empty"),
        (["login", "Sam"], {"DATABASE_URL": "mysql://x"}, "must begin with postgresql://"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(laptop, args, more, sentence):
    done = kiwf(*args, *(["--port", free_port()] if args == ["serve"] else []), env=laptop | more)

    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert sentence in done.stderr


def test_a_port_in_use_is_named(laptop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = kiwf("serve", "--port", str(taken.getsockname()[1]), env=laptop)

    assert done.returncode == 2
    assert "try another --port" in done.stderr
    assert done.stderr.count("\n") == 1


def test_commands_started_together_on_a_new_folder_migrate_it_once(laptop):
    with ThreadPoolExecutor() as pool:
        done = list(pool.map(lambda name: kiwf("login", name, env=laptop), ("Sam", "Noor")))

    assert [(one.returncode, one.stderr) for one in done] == [(0, "")] * 2


def test_a_database_file_that_another_user_owns_is_named(laptop, tmp_path, monkeypatch):
    (tmp_path / "kiwf.sqlite3").touch()
    monkeypatch.setenv("KIWF_DATA", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(gc_tuning, "raise_thresholds", lambda: None)
    # Root may write anything, whatever its mode.
    monkeypatch.setattr(os, "access", lambda path, mode: path == tmp_path)

    with pytest.raises(Refusal, match=r"Permission denied at .*kiwf.sqlite3. Give yourself"):
        startup.set_up_django()


@contextmanager
def in_a_terminal(folder, env, *flags):
    """Yields the link that the browser is given, which here is a script that writes it down."""
    browser, port = folder / "browser", free_port()
    browser.write_text(f'#!/bin/sh\necho "$1" > {folder}/draft; mv {folder}/draft {folder}/opened')
    browser.chmod(0o755)
    env = {name: env[name] for name in env if name != "CI"} | {"BROWSER": str(browser)}
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "kiwf_site", "serve", "--port", str(port), *flags]
    with subprocess.Popen(command, env=env, stdout=terminal) as server:
        try:
            while not (folder / "opened").exists():
                assert server.poll() is None
                time.sleep(0.1)
            yield (folder / "opened").read_text().strip()
        finally:
            server.terminate()
            (folder / "opened").unlink(missing_ok=True)
    os.close(screen)
    os.close(terminal)


def test_a_start_in_a_terminal_opens_the_browser_as_the_owner(laptop, tmp_path):
    for flags, landing in ((), "Open it as referee"), (["--demo"], 'class="scene urgent"'):
        with (
            in_a_terminal(tmp_path, laptop, *flags) as link,
            httpx.Client(follow_redirects=True, trust_env=False) as browser,
        ):
            page = browser.get(link)
            assert landing in page.text
            assert "Previously, in" not in page.text
            assert "Let phones join" in browser.get(page.url.join("/server")).text


@pytest.mark.parametrize(
    ("terminal", "env", "opens"),
    [
        (True, {"DISPLAY": ":0"}, True),
        (False, {"DISPLAY": ":0", "BROWSER": "firefox"}, False),
        (True, {}, False),
        (True, {"DISPLAY": ":10", "SSH_CONNECTION": "192.0.2.1"}, False),
        (True, {"DISPLAY": ":0", "CI": "true"}, False),
    ],
)
def test_a_server_or_a_test_opens_nothing(monkeypatch, terminal, env, opens):
    monkeypatch.setattr(os, "environ", env)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(isatty=lambda: terminal))

    found = someone_is_at_the_screen()

    monkeypatch.undo()
    assert found == opens


def test_a_second_server_on_one_sqlite_file_is_refused(laptop, tmp_path):
    with in_a_terminal(tmp_path, laptop) as link:
        done = kiwf("serve", "--port", free_port(), env=laptop)

    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"running already on this data, at {link.partition('/enter')[0]}." in done.stderr
