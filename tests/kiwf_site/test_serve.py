import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.processes import kiwf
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
    show = "from kiwf_site import settings as s; print(s.DEBUG, s.ALLOWED_HOSTS, s.SECRET_KEY)"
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
        (["login", " "], {}, "Name cannot be empty"),
        (["login", "Sam"], {"DATABASE_URL": "mysql://x"}, "must begin with postgresql://"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(laptop, args, more, sentence):
    done = kiwf(*args, env=laptop | more)

    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert sentence in done.stderr


def test_a_port_in_use_is_named(laptop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = kiwf("serve", "--port", str(taken.getsockname()[1]), env=laptop)

    assert done.returncode == 2
    assert "Try another --port" in done.stderr


def test_commands_started_together_on_a_new_folder_migrate_it_once(laptop):
    with ThreadPoolExecutor() as pool:
        done = list(pool.map(lambda name: kiwf("login", name, env=laptop), ("Sam", "Noor")))

    assert [(one.returncode, one.stderr) for one in done] == [(0, "")] * 2
