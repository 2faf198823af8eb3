import pytest

from campaigns.discord import webhooks
from tests.campaigns.discord.mock import mock_discord


@pytest.fixture
def discord(settings):
    with mock_discord(settings) as mock:
        yield mock


@pytest.fixture
def mirrored(cast, discord):
    webhooks.set_address(cast.referee.member, discord.address)
    return cast
