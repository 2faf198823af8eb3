import pytest

from tests.campaigns.keeping.everything import everything


@pytest.fixture
def full(db):
    return everything()
