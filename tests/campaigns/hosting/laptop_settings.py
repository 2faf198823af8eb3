"""For a real server whose network adapters are the loopback addresses in `adapters.json`."""

import json

from campaigns.web import network
from tests.settings import *  # noqa: F403
from tests.settings import KIWF_DATA


def _adapters():
    listed = json.loads((KIWF_DATA / "adapters.json").read_text())
    return tuple(network.Adapter(name, ip) for name, ip in listed.items())


network.adapters = _adapters
