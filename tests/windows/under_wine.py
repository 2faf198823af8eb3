"""What somebody on Windows does. Only bin/test-windows runs it, since its name lacks `test_`."""

import base64
import io
import os
import re
import shutil
import socket
import socketserver
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from uuid import uuid4

import httpx
import psycopg
import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from launcher.virtualenv import CHECKOUT
from launcher.wheel import check_landing_page
from rules.dice.notation import parse
from rules.dice.odds import quick_odds
from tests.faults.devices import Device, eventually
from tests.processes import free_port
from tests.windows.wine import Wine, windows_path

SERVE, KIWF, DOUBLE_CLICK = r"bin\serve", r"bin\kiwf", "Start KIWF Table.cmd"
PYTHON = r".venv\Scripts\python.exe"
CTRL_C = b"\x03"
COSTLY = "40d20kh20"
# Nobody else can reach what listens in there.
OWN_NETWORK = ["unshare", "--net", "--map-current-user", "--keep-caps"]
OWN_NETWORK += ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    assert shutil.which("wine"), "Get Wine with: sudo apt install wine"
    folder = tmp_path_factory.mktemp("wine")
    wine = Wine(folder)
    yield wine
    wine.shut_down()
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def clone(wine, tmp_path_factory):
    """Of the last commit, as Git for Windows makes it, under a name that no code page holds."""
    folder = tmp_path_factory.mktemp("clone") / "Zoë’s Łódź & 龍 (1)"
    subprocess.run(["git", "clone", "-qc", "core.autocrlf=true", CHECKOUT, folder], check=True)
    # As after two double-clicks: one installs, and the other waits for it.
    with ThreadPoolExecutor() as pool:
        both = list(pool.map(lambda _: wine.run(KIWF, "--version", cwd=folder), range(2)))
    output = "".join(one.output for one in both)
    assert [one.status for one in both] == [0, 0], output
    assert output.count("Installing into .venv") == 1, output
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "Łucja’s data"


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def new_server(request, data):
    """Gives the settings of one more server, with an empty database."""
    with ExitStack() as stack:

        def settings():
            name = f"windows_{uuid4().hex}"
            env = {"KIWF_DATA": windows_path(data / name)}
            if request.param == "PostgreSQL":
                env["DATABASE_URL"] = stack.enter_context(_database_on_loopback(name))
            return env

        yield settings


@contextmanager
def _database_on_loopback(name):
    """The tests' cluster has only a Unix socket, which Wine cannot open."""
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as own:
        own.execute(f"CREATE DATABASE {name}")
        path, user = f"{own.info.host}/.s.PGSQL.{own.info.port}", own.info.user

        def copy(source, sink):
            with suppress(OSError):
                while chunk := source.recv(65536):
                    sink.sendall(chunk)
            with suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)

        def relay(client, *_):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with socket.socket(socket.AF_UNIX) as cluster:
                cluster.connect(path)
                threading.Thread(target=copy, args=[client, cluster], daemon=True).start()
                copy(cluster, client)

        with socketserver.ThreadingTCPServer(("127.0.0.1", 0), relay) as server:
            threading.Thread(target=server.serve_forever).start()
            try:
                yield f"postgresql://{user}@127.0.0.1:{server.server_address[1]}/{name}"
            finally:
                server.shutdown()
                own.execute(f"DROP DATABASE {name} WITH (FORCE)")


def ready(console, port):
    url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 300
    while console.running and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if httpx.get(f"{url}/healthz", trust_env=False).is_success:
                return url
        time.sleep(0.5)
    raise AssertionError(console.output)


def succeeds(wine, clone, *args, **env):
    ran = wine.run(KIWF, *args, cwd=clone, **env)
    assert ran.status == 0, ran.output
    return ran.output


def encoded_picture(kind):
    register_heif_opener()
    file = io.BytesIO()
    Image.effect_noise((300, 200), 60).convert("RGB").save(file, kind)
    return base64.b64encode(file.getvalue()).decode()


def test_piped_dice_keep_their_signs_and_nothing_is_installed_twice(wine, clone):
    assert succeeds(wine, clone, "roll", "7", "*", "2", "-", "1").endswith("7 × 2 − 1 = 13\n")
    assert succeeds(wine, clone, "odds", "2d6").startswith("2d6: minimum 2, maximum 12")
    assert wine.run(KIWF, "roll", "nonsense", cwd=clone).status == 2


@pytest.mark.parametrize("words", [[SERVE, "--postgres"], [r"bin\test"], [r"bin\bench"]], ids=str)
def test_what_needs_unix_says_so_in_a_line(wine, clone, words):
    ran = wine.run(*words, cwd=clone)
    assert (ran.status, ran.output.count("\n")) == (2, 1), ran.output
    assert "needs Linux or macOS" in ran.output


def test_an_evening_is_played_backed_up_and_restored(wine, clone, new_server, data):
    env, port = new_server(), free_port()
    with (
        wine.console(SERVE, "--demo", "--port", port, cwd=clone, **env) as console,
        ExitStack() as stack,
    ):
        url = ready(console, port)
        assert check_landing_page(f"{url}/")
        referee = Device(url, stack)
        link = re.search(r"referee: *(\S+)", console.output, re.IGNORECASE)[1]
        landed = referee.http.get(link, follow_redirects=True).raise_for_status()
        token = succeeds(wine, clone, "token", "Łucja", **env).strip()
        bearer = {"Authorization": f"Bearer {token}"}
        assert "The Drowned Belfry" in landed.text

        def post(path, **body):
            answer = referee.http.post(f"/api/v1{path}", json=body, headers=bearer)
            assert answer.is_success, answer.text
            return answer.json()

        campaign = post("/campaigns", name="Żółw", game="kiwf")
        commands = f"/campaigns/{campaign['id']}/commands"
        lucja = Device(url, stack, root=httpx.URL(campaign["url"]).path.rstrip("/"))
        lucja.http.get(succeeds(wine, clone, "login", "Łucja", **env).strip())
        page = lucja.open()
        post(commands, command="note", text="Zażółć − 龍")
        assert eventually(lambda: "Zażółć − 龍" in page.log())

        wren = post(commands, command="create_character", name="Wren")["character"]
        for kind in "JPEG", "AVIF", "HEIF":
            portrait = {"character": wren, "picture": encoded_picture(kind)}
            assert post(commands, command="set_portrait", **portrait)["entry"]
        assert quick_odds(parse(COSTLY)) is None
        odds = referee.http.get("/api/v1/odds", params={"expression": COSTLY}, headers=bearer)
        assert odds.json()["max"] == 400

        file = windows_path(data / "Łódź.zip")
        assert "Backed up 2 campaigns" in succeeds(wine, clone, "backup", file, **env)
        # With a fresh one the schedule has none due, so the last change waits for the stop.
        succeeds(wine, clone, "backup", **env)
        post(commands, command="note", text="Last words")
        console.type(CTRL_C)
        console.expect("Backed up to")
        assert "Traceback" not in console.output, console.output

    there = new_server()
    assert "Restored 2 campaigns" in succeeds(wine, clone, "restore", file, **there)
    # An older release's goes through a scratch database, which must then be deleted.
    old = min((CHECKOUT / "tests" / "releases").glob("*/backup.zip"))
    replaced = succeeds(wine, clone, "restore", "--replace", windows_path(old), **there)
    assert "What the database held is kept" in replaced
    assert not list(data.glob("*/tmp*"))


def test_closing_the_window_backs_up(wine, clone, data):
    env, port = {"KIWF_DATA": windows_path(data)}, free_port()
    command = [PYTHON, r"tests\windows\closed_window.py", "serve", "--port", port]
    with wine.console(*command, cwd=clone, **env) as console:
        ready(console, port)
        # With a fresh backup the schedule has none due, so the last change waits for the stop.
        succeeds(wine, clone, "token", "Ida", **env)
        succeeds(wine, clone, "backup", **env)
        succeeds(wine, clone, "token", "Teo", **env)
        (data / "close").touch()
        console.wait()
    assert (console.status, "Backed up to" in console.output) == (0, True), console.output


def test_the_lan_code_can_be_piped(wine, clone, data):
    # Wine's own server holds every socket, so it must start again inside the network.
    wine.shut_down()
    env = {"KIWF_DATA": windows_path(data)}
    with wine.console(SERVE, "--lan", cwd=clone, before=OWN_NETWORK, **env) as console:
        console.expect("/sign-up?key=")
    assert console.output.count("█") > 100


def test_a_double_click_serves_from_any_folder(wine, clone, data):
    """On port 8000, which is free only in a network of its own."""
    wine.shut_down()
    env = {"KIWF_DATA": windows_path(data)}
    with wine.console(
        rf"..\{DOUBLE_CLICK}", cwd=clone / "docs", before=OWN_NETWORK, **env
    ) as console:
        console.expect("KIWF Table is at http://127.0.0.1:8000")
        landing = "import httpx; print(httpx.get('http://127.0.0.1:8000/').text)"
        fetch = [*console.in_its_network, sys.executable, "-c", landing]
        assert eventually(lambda: b"KIWF" in subprocess.run(fetch, capture_output=True).stdout)


def test_with_only_the_stores_python_the_window_says_where_to_get_one(wine, clone, tmp_path):
    (tmp_path / "python.cmd").write_bytes(b"@echo Python was not found\r\n@exit /b 9009\r\n")
    with wine.console(DOUBLE_CLICK, cwd=clone, WINEPATH=windows_path(tmp_path)) as console:
        console.expect("Press any key")
        assert console.running
        assert "https://www.python.org/downloads/" in console.output
        assert "was not found" not in console.output
        console.type(b"\r")
        console.wait()
    assert console.status != 0


def test_the_py_launcher_is_enough(wine, clone, tmp_path):
    python = windows_path(wine.python / "python.exe")
    (tmp_path / "py.cmd").write_text(f'@if "%1"=="-3" "{python}" %2 %3 %4 %5\n', newline="\r\n")
    assert succeeds(wine, clone, "roll", "3", WINEPATH=windows_path(tmp_path)).endswith("3\n")


def test_a_file_that_is_still_in_its_zip_says_so(wine, clone, tmp_path):
    shutil.copy(clone / DOUBLE_CLICK, tmp_path)
    ran = wine.run(DOUBLE_CLICK, cwd=tmp_path)
    assert (ran.status, "Extract the whole zip" in ran.output) == (2, True)
