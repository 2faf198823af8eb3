import pytest

from campaigns.accounts import ownership
from campaigns.web import network

ADAPTERS = (network.Adapter("Wi-Fi", "127.0.0.2"), network.Adapter("VirtualBox", "127.0.0.3"))


@pytest.fixture
def laptop(cast, settings, tmp_path, monkeypatch):
    """The cast's referee owns a server that was started with no options."""
    settings.KIWF_DATA, settings.KIWF_BACKUPS = tmp_path, tmp_path / "backups"
    settings.KIWF_PHONES, settings.KIWF_PORT = "switch", 0
    monkeypatch.setattr(network, "adapters", lambda: ADAPTERS)
    ownership.make_owner(cast.referee.account)
    cast.referee.client.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    return cast.referee.client
