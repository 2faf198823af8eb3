import pytest

from tests.campaigns.api.scripts import Script


@pytest.fixture
def referee(cast):
    return Script(cast.referee)


@pytest.fixture
def player(cast):
    return Script(cast.player)


@pytest.fixture
def other(cast):
    return Script(cast.other)


@pytest.fixture
def outsider(cast):
    return Script(cast.outsider)
