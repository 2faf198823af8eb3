"""What Windows and a Mac need, as far as Linux can show it. bin/test-windows does the rest."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import pytest

from campaigns.engine.db.notifications import on_a_selector_loop
from kiwf_site.data_folder import secret_key
from tests.cast import make_cast
from tests.server import Server


def test_a_pipe_gets_utf_8_whatever_the_code_page():
    command = [sys.executable, "-m", "kiwf_site", "roll", "7-1"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert output.decode().endswith("7 − 1 = 6\n")


def test_closing_the_terminal_backs_up(transactional_db, tmp_path):
    cast, kept = make_cast(), tmp_path / "kept"
    server = Server(tmp_path, KIWF_BACKUPS=str(kept), KIWF_BACKUP_MB="")
    server.start()
    cast.player.do("note", text="Last words of the evening")
    server.stop(signal.SIGHUP)
    assert f"Backed up to {max(kept.glob('*/kiwf-*.zip'))}" in server.output()


def test_one_key_is_made_on_a_disk_without_links(tmp_path, monkeypatch):
    monkeypatch.setenv("KIWF_DATA", str(tmp_path))
    monkeypatch.delattr(os, "link")
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(lambda _: secret_key(), range(8)))
    assert keys == {(tmp_path / "secret-key").read_text()}
    assert len(keys.pop()) >= 50


def in_a_new_loop(coroutine):
    """Playwright leaves one running in the main thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def test_a_listener_in_its_own_loop_is_heard_in_order_and_closed():
    threads = []

    async def source():
        try:
            yield "one"
            yield "two"
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0)
            threads.append(threading.current_thread())

    async def read():
        async with aclosing(on_a_selector_loop(source())) as topics:
            return [await anext(topics), await anext(topics)]

    assert in_a_new_loop(read()) == ["one", "two"]
    assert [(thread.name, thread.is_alive()) for thread in threads] == [("listen", False)]


def test_a_fault_in_that_listener_is_not_lost():
    async def source():
        yield "one"
        raise LookupError

    async def read():
        return [topic async for topic in on_a_selector_loop(source())]

    with pytest.raises(LookupError):
        in_a_new_loop(read())
