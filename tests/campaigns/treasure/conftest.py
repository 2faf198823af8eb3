import pytest

from tests.campaigns.treasure.party import Party


@pytest.fixture
def party(cast):
    return Party(cast)
