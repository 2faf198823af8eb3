import pytest

from campaigns.web import request_limits
from tests.campaigns.guards.world import World


@pytest.fixture
def world(db, monkeypatch):
    """With no limit on pace, which would answer in place of whatever is being tried."""
    monkeypatch.setattr(request_limits, "BURST", 10**6)
    return World()
