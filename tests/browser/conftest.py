import os
import shutil
import time

import pytest
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from campaigns.engine.db import notifications
from tests.browser.proxy import Proxy
from tests.browser.screens import DESKTOP, PHONE, Screens
from tests.cast import make_cast
from tests.server import Server

expect.set_options(timeout=15_000)
# No page lives long enough to repay an emulated graphics card or an optimising compiler.
_FRUGAL = ["--disable-gpu", "--disable-software-rasterizer", "--js-flags=--max-opt=1"]
# Whatever Chromium would ask of its makers, it can find no host but this one.
_ALONE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE *localhost"
_NEXT_NEEDS_IT = pytest.StashKey[bool]()


def pytest_collection_modifyitems(items):
    for item in items:
        if "screens" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="package")
def chromium(django_db_setup):
    path = os.environ.get("KIWF_CHROMIUM") or shutil.which("chromium")
    if path is None:
        pytest.skip("Chromium is not installed")
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=path, args=[*_FRUGAL, _ALONE])
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def kept_server(django_db_setup, tmp_path_factory):
    return Server(tmp_path_factory.mktemp("server"))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    item.stash[_NEXT_NEEDS_IT] = "kept_server" in getattr(nextitem, "fixturenames", ())


@pytest.fixture
def server(kept_server, transactional_db, request):
    """One server for a run of browser tests, since it takes longer to start than most do to run."""
    said = len(kept_server.output())
    if not kept_server.running:
        kept_server.start()
    yield kept_server
    if request.node.stash[_NEXT_NEEDS_IT]:
        wait_until_idle()
    else:
        # Left running, it would do the chores of other tests' servers.
        kept_server.stop()
    assert "Traceback" not in kept_server.output()[said:], kept_server.output()[said:]


def wait_until_idle():
    """Emptying the tables could deadlock with a last request."""
    busy = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
    busy += " AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
    busy += " AND (xact_start IS NOT NULL OR state_change > clock_timestamp() - interval '50 ms')"
    while connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(busy)
            if not cursor.fetchall():
                return
        time.sleep(0.02)


@pytest.fixture
def screens(chromium, server, monkeypatch):
    """Opens browsers. Any script error or blocked resource on any of them fails the test."""
    # On SQLite a server cannot hear of the test's own commands, so on PostgreSQL it must not.
    monkeypatch.setattr(notifications, "CHANNEL", "unheard")
    opened = Screens(chromium, server)
    yield opened
    opened.close()
    assert opened.errors == []


@pytest.fixture
def cast(transactional_db):
    return make_cast()


@pytest.fixture
def phone(screens):
    return lambda person=None, path="", **more: screens.open(person, path, PHONE, **more)


@pytest.fixture
def desktop(screens):
    return lambda person=None, path="", **more: screens.open(person, path, DESKTOP, **more)


@pytest.fixture
def proxy(server):
    between = Proxy(server)
    yield between
    between.close()
