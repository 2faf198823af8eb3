"""Starting, stopping and killing a real server on the database that the test is using."""

import os
import signal
import socket
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.db import connection

from campaigns.accounts import tokens
from tests.processes import free_port, start_kiwf


def environment(folder):
    """For a `kiwf` process that shares the test's database and can read its sessions."""
    env = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "tests.settings",
        "KIWF_SECRET_KEY": settings.SECRET_KEY,
        "KIWF_DATA": str(folder),
    }
    name = str(connection.settings_dict["NAME"])
    if connection.vendor == "sqlite":
        return env | {"KIWF_DATA": str(Path(name).parent)}
    url = urlsplit(os.environ["DATABASE_URL"])
    return env | {"DATABASE_URL": f"{url.scheme}://{url.netloc}/{name}?{url.query}"}


class Server:
    def __init__(self, folder, *flags, **env):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = environment(folder) | env
        self._flags = flags
        self._log = folder / f"server-{self.port}.log"
        self._log.touch()
        self._process = None

    def start(self, *, afresh=False):
        args = ["serve", "--port", self.port, *self._flags]
        self._process = start_kiwf(args, self.env, self._log, self._log, afresh=afresh)
        deadline = time.monotonic() + 90
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.port)).close()
                if httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success:
                    return
            except (OSError, httpx.TransportError):
                time.sleep(0.1)
        self.stop(signal.SIGKILL)
        raise AssertionError(f"The server did not start:\n{self.output()}")

    def stop(self, how=signal.SIGTERM):
        self._process.send_signal(how)
        self._process.wait(timeout=30)

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def pid(self):
        return self._process.pid

    def output(self):
        return self._log.read_text()

    def do(self, person, command, /, **args):
        """Give a command that open pages should see, as only the server's own are pushed."""
        response = httpx.post(
            f"{self.url}/api/v1/campaigns/{person.campaign.id}/commands",
            json={"command": command, **args},
            headers={"Authorization": f"Bearer {tokens.issue(person.account, name='Tests')}"},
            trust_env=False,
            timeout=30,
        )
        assert response.is_success, response.text
        return response.json()

    def cookies(self, person):
        name = settings.SESSION_COOKIE_NAME
        return {name: person.client.cookies[name].value}
