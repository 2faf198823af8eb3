import gc
import os
from contextlib import ExitStack

import pytest
from xdist.scheduler import LoadScopeScheduling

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
# Folders and files that are marked `slow`, wherever they are. They are run in this order and before
# the rest, so that the workers end together.
_SLOW = """
    test_random_play.py test_random_walk.py games browser faults kiwf_site releases setup
    test_archives.py test_bad_archives.py test_changing_designs.py test_deleting.py test_editor.py
    test_forecast.py test_heavy_odds.py test_heavy_pages.py test_importing.py test_large_decks.py
    test_odds_agree.py test_pages.py test_pictures.py test_random_fights.py test_secret_names.py
    test_secrets.py test_servers.py test_versions.py test_writing.py
"""


def pytest_addoption(parser):
    parser.addoption(
        "--again",
        choices=("all", "differing"),
        help="for the second database: all tests that use one, or those where the two differ",
    )


def pytest_itemcollected(item):
    game = item.callspec.params.get("game", "kiwf") if hasattr(item, "callspec") else "kiwf"
    if (
        _named_as_slow(item)
        or {"transactional_db", "world"} & {*item.fixturenames}
        or (game != "kiwf" and _uses_the_database(item))
    ):
        item.add_marker(pytest.mark.slow)


def _named_as_slow(item):
    """The places in `_SLOW` that name it."""
    parts = item.nodeid.partition("::")[0].split("/")
    return [at for at, name in enumerate(_SLOW.split()) if name in parts]


class _ByFile(LoadScopeScheduling):
    """A file goes to one worker, and so do all the tests that share a search of each game."""

    def _split_scope(self, nodeid):
        return "games" if nodeid.startswith("tests/games/") else nodeid.partition("::")[0]


def pytest_xdist_make_scheduler(config, log):
    config.option.loadscopereorder = False
    return _ByFile(config, log)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    items.sort(key=lambda item: min(_named_as_slow(item), default=len(_SLOW)))
    if again := config.getoption("again"):
        items[:] = filter(_uses_the_database, items)
    if again == "differing":
        items[:] = [item for item in items if item.nodeid.startswith(_DIFFERING)]
    if not os.environ.get("DATABASE_URL"):
        items[:] = [item for item in items if not item.get_closest_marker("postgresql")]


def pytest_sessionstart():
    gc.disable()


def pytest_collection_finish():
    """As the server does, so that what was imported is not swept again and again."""
    gc_tuning.freeze_after_startup()
    gc.enable()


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


@pytest.fixture(scope="session", autouse=True)
def _without_waste():
    from campaigns.engine import jobs

    with pytest.MonkeyPatch.context() as patch:
        # On a busy machine every job seems long, and would have its worker replaced.
        patch.setattr(jobs, "_LONG_JOB_SECONDS", 600)
        patch.setattr("django.test.TransactionTestCase._fixture_teardown", _empty_the_tables)
        yield


def _empty_the_tables(_):
    """Django's flush makes a new file for every table and index, then every permission again."""
    from django.db import connection, transaction

    names = connection.introspection.django_table_names(only_existing=True)
    tables = sorted({*names} - {"auth_permission", "django_content_type"})
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")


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
