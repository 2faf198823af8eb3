"""A real server on a laptop that is on a Wi-Fi and has a virtual machine."""

import json
import socket
import time
from contextlib import contextmanager
from pathlib import Path

from tests.server import Server

WIFI, VIRTUAL, PHONE = "127.0.0.2", "127.0.0.3", "127.0.0.9"


class Laptop(Server):
    def __init__(self, folder):
        super().__init__(folder, DJANGO_SETTINGS_MODULE="tests.campaigns.hosting.laptop_settings")
        self.data = Path(self.env["KIWF_DATA"])
        self.env["KIWF_BACKUPS"] = str(folder / "backups")
        self.joins_network(WIFI)

    def joins_network(self, ip):
        draft = self.data / "adapters.new"
        draft.write_text(json.dumps({"Wi-Fi": ip, "VirtualBox": VIRTUAL}))
        draft.replace(self.data / "adapters.json")

    def wait_until(self, ip, *, listens):
        deadline = time.monotonic() + 30
        while self.listens_at(ip) != listens:
            assert time.monotonic() < deadline, self.output()
            time.sleep(0.05)

    def listens_at(self, ip):
        with socket.socket() as probe:
            return probe.connect_ex((ip, self.port)) == 0


@contextmanager
def running_laptop(folder):
    laptop = Laptop(folder)
    laptop.start()
    try:
        yield laptop
    finally:
        laptop.stop()
        # On SQLite every server of a test run has the same data folder.
        (laptop.data / "network.json").unlink(missing_ok=True)
    assert "Traceback" not in laptop.output(), laptop.output()
