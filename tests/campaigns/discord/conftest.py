import pytest

from campaigns.discord.commands import set_address
from tests.campaigns.discord.mock import mock_discord


@pytest.fixture
def discord(settings):
    with mock_discord(settings) as mock:
        yield mock


@pytest.fixture
def mirrored(cast, discord):
    set_address(cast.referee.member, discord.address)
    return cast
