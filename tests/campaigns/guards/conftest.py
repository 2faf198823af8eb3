import pytest

from campaigns.web import rate_limit
from tests.campaigns.guards.world import World


@pytest.fixture
def world(db, monkeypatch):
    """With no limit on pace, which would answer in place of whatever is being tried."""
    monkeypatch.setattr(rate_limit, "BURST", 10**6)
    return World()
