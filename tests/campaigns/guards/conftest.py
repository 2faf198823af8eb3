import pytest

from campaigns.pages import pace
from tests.campaigns.guards.world import World


@pytest.fixture
def world(db, monkeypatch):
    """With no limit on pace, which would answer in place of whatever is being tried."""
    monkeypatch.setattr(pace, "BURST", 10**6)
    return World()
