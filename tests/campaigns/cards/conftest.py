import pytest

from tests.campaigns.cards.dealing import Table


@pytest.fixture
def table(cast):
    return Table(cast)
