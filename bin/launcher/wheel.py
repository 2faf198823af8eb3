"""Proof that the wheel, installed away from the checkout, serves styled pages."""

import socket
import subprocess
import time
import venv
from collections.abc import Mapping
from pathlib import Path

from launcher import processes
from launcher.environment import CHECKOUT, PIP, REQUIREMENTS
from launcher.messages import SetupError
from launcher.pages import SCRIPT, check_landing_page, fetch


def check(folder: Path, settings: Mapping[str, str]) -> None:
    kiwf = _install(folder)
    env = {name: value for name, value in settings.items() if name != "PYTHONPATH"}
    env["KIWF_DATA"] = str(folder / "data")
    port = _free_port()
    command = [str(kiwf), "serve", "--demo", "--port", str(port)]
    with processes.started(command, env=env, cwd=folder) as server:
        _wait_until_healthy(server, f"http://127.0.0.1:{port}/healthz")
        for address in check_landing_page(f"http://127.0.0.1:{port}/"):
            print(f"200 {address}")
        # The landing page needs no script, but every table needs this one.
        fetch(f"http://127.0.0.1:{port}/static/vendor/htmx/htmx.min.js", SCRIPT)


def _install(folder: Path) -> Path:
    if processes.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT]):
        raise SetupError("It did not build.")
    venv.create(folder / "venv", symlinks=True)
    tools = folder / "venv" / "bin"
    # The lock only constrains, so that a dependency which the wheel fails to declare is missed.
    install: processes.Command = ["install", "--no-compile", "-c", REQUIREMENTS / "run.txt"]
    if processes.run([*PIP, "--python", tools / "python", *install, *folder.glob("*.whl")]):
        raise SetupError("It did not install.")
    return tools / "kiwf"


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _wait_until_healthy(server: subprocess.Popen[bytes], address: str) -> None:
    deadline = time.monotonic() + 120
    while server.poll() is None:
        try:
            fetch(address)
        except SetupError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)
        else:
            return
    raise SetupError(f"kiwf serve ended with status {server.returncode} before it was ready.")
