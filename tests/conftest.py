import os
from contextlib import ExitStack

import pytest

from kiwf_site import gc_tuning

# Where SQLite and PostgreSQL part ways: locking, announcing, searching, storing and failing.
_DIFFERING = (
    "tests/browser/test_evening.py",
    "tests/campaigns/guards/test_odd_text.py",
    "tests/campaigns/archives/",
    "tests/campaigns/journal/test_search.py",
    "tests/campaigns/engine/test_execution.py",
    "tests/campaigns/engine/test_log.py",
    "tests/campaigns/engine/test_prepared.py",
    "tests/campaigns/engine/test_undo.py",
    "tests/faults/",
    "tests/kiwf_site/test_backup.py",
    "tests/releases/",
)


def pytest_addoption(parser):
    parser.addoption(
        "--again",
        choices=("all", "differing"),
        help="for the second database: all tests that use one, or those where the two differ",
    )


def pytest_collection_modifyitems(config, items):
    if again := config.getoption("again"):
        items[:] = filter(_uses_the_database, items)
    if again == "differing":
        items[:] = [item for item in items if item.nodeid.startswith(_DIFFERING)]
    if not os.environ.get("DATABASE_URL"):
        items[:] = [item for item in items if not item.get_closest_marker("postgresql")]


def pytest_collection_finish():
    """As the server does, so that what was imported is not swept again and again."""
    gc_tuning.freeze_after_startup()


def _uses_the_database(item):
    fixtures = {"db", "transactional_db"} & {*item.fixturenames}
    return bool(fixtures or item.get_closest_marker("django_db"))


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix, tmp_path_factory):
    """SQLite is tested on a file, as it is served, so that threads and servers can share it."""
    from django.conf import settings

    database = settings.DATABASES["default"]
    if "sqlite" in database["ENGINE"]:
        name = tmp_path_factory.mktemp("data") / "kiwf.sqlite3"
        database.setdefault("TEST", {})["NAME"] = str(name)


@pytest.fixture
def cast(db):
    from tests.cast import make_cast

    return make_cast()


@pytest.fixture
def server(transactional_db, tmp_path):
    """A real `kiwf serve` on the test database."""
    from tests.server import Server

    running = Server(tmp_path)
    running.start()
    yield running
    running.stop()
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture
def device(server):
    from tests.faults.devices import Device

    with ExitStack() as stack:
        yield lambda person, at=server: Device(at.url, stack, at.cookies(person), person.root)
