import pytest

from tests.campaigns.archives.everything import everything


@pytest.fixture
def full(db):
    return everything()
