import asyncio
import errno
import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import httpx
import pytest
from django.utils import timezone

from campaigns.archives.backups import backup, backup_folder
from campaigns.models import Account, Campaign
from kiwf_site import backup_schedule
from kiwf_site.backup_schedule import back_up_at_stop, back_up_into_folder, is_due
from rules.refusal import Refusal
from tests.cast import make_cast
from tests.kiwf_site.test_backup import succeeds
from tests.server import Server, environment

HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(weeks=1)


@pytest.fixture
def clock(settings, tmp_path, monkeypatch):
    """Backups are on, in a folder of the test's own, on a Sunday evening."""
    settings.KIWF_DATA, settings.KIWF_BACKUPS = tmp_path, tmp_path / "backups"
    settings.KIWF_BACKUP_MB = 2000
    now = timezone.now().replace(hour=18, minute=0, second=0, microsecond=0)
    clock = SimpleNamespace(now=now - DAY * now.isoweekday())
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


def pretend(clock, *, after, megabytes=0):
    clock.now += after
    with backup_folder.path_for_now().open("wb") as file:
        file.truncate(megabytes * 1_000_000)
    backup_folder.prune()


def ages(clock):
    return [clock.now - one.made_at for one in backup_folder.backups()]


def disk_with(monkeypatch, megabytes):
    free = SimpleNamespace(free=megabytes * 1_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: free)


def test_a_server_backs_itself_up_running_and_stopping_and_that_restores(
    transactional_db, tmp_path
):
    cast, kept = make_cast(), tmp_path / "kept"
    cast.player.create("Wren")
    cookies = Server(tmp_path).cookies(cast.player)
    flags = ("--workers", "2") if os.environ.get("DATABASE_URL") else ()
    server = Server(tmp_path, *flags, KIWF_BACKUPS=str(kept), KIWF_BACKUP_MB="")
    server.start()
    try:
        deadline = time.monotonic() + 120
        while not list(kept.glob("*/kiwf-*.zip")) and time.monotonic() < deadline:
            time.sleep(0.2)
        time.sleep(1)
        cast.player.do("note", text="Last words of the evening")
    finally:
        server.stop()
    running, stopping = sorted(kept.glob("*/*"))
    assert "no backup yet" in server.output()
    assert f"Backed up to {stopping}" in server.output()
    assert running.stat().st_mode & 0o777 == 0o600

    Campaign.objects.update(name="Spoiled")
    succeeds("restore", stopping, "--replace", env=environment(tmp_path))
    assert Campaign.objects.get().name == cast.campaign.name != "Spoiled"
    server.start()
    try:
        address = f"{server.url}{cast.player.root}/log"
        log = httpx.get(address, cookies=cookies, trust_env=False, timeout=60)
    finally:
        server.stop()
    assert "Last words of the evening" in log.text
    assert "This server was last backed up" in server.output()


def test_one_is_due_daily_and_hourly_while_people_play(transactional_db, clock):
    assert not is_due(), "an empty server has nothing to lose"
    cast = make_cast()
    assert is_due()
    back_up_into_folder()

    clock.now += 23 * HOUR
    assert not is_due()
    assert back_up_at_stop() is None
    clock.now += HOUR
    assert is_due()
    back_up_into_folder()

    cast.player.do("write_page", name="In no log", readers="me")
    clock.now += HOUR - timedelta(minutes=1)
    assert not is_due()
    clock.now += timedelta(minutes=1)
    assert is_due()


def test_a_backup_dated_by_a_wrong_clock_holds_none_back(db, clock):
    make_cast()
    pretend(clock, after=400 * DAY)
    clock.now -= 400 * DAY
    assert is_due()


def test_seven_days_and_eight_weeks_are_kept(clock):
    mine = backup_folder.ensure_folder() / "kiwf-my-own.zip"
    mine.touch()
    for _ in range(70 * 4):
        pretend(clock, after=6 * HOUR)

    days, weeks = [n * DAY for n in range(1, 7)], [n * WEEK for n in range(1, 8)]
    assert ages(clock) == [0 * HOUR, 6 * HOUR, 12 * HOUR, *days, *weeks]
    assert mine.exists()


def test_a_laptop_keeps_its_last_eight_evenings_however_long_ago(clock):
    for _ in range(10):
        pretend(clock, after=4 * WEEK)
    assert ages(clock) == [n * 4 * WEEK for n in range(8)]


def test_trying_one_backup_after_another_keeps_the_copy_with_the_latest_play(clock):
    for _ in range(6):
        clock.now += HOUR / 60
        copy = backup_folder.path_before_restore()
        copy.touch()
        os.utime(copy, (clock.now.timestamp(),) * 2)
    pretend(clock, after=HOUR)

    assert len(backup_folder.safety_copies()) == 6


def test_they_keep_within_their_size_and_the_newest_always_stays(clock, settings, monkeypatch):
    settings.KIWF_BACKUP_MB = 10
    for _ in range(14):
        pretend(clock, after=DAY, megabytes=3)
    assert ages(clock) == [0 * DAY, DAY, WEEK]

    disk_with(monkeypatch, 4)
    backup_folder.prune()
    assert ages(clock) == [0 * DAY, DAY]

    pretend(clock, after=DAY, megabytes=11)
    assert ages(clock) == [0 * DAY]


@pytest.mark.parametrize(
    "path",
    [
        lambda: backup_folder.path_before_upgrade("campaigns.0003"),
        backup_folder.path_before_restore,
    ],
)
def test_one_from_before_an_upgrade_or_a_restore_stays_for_eight_weeks(clock, path):
    before = path()
    before.touch()
    os.utime(before, (clock.now.timestamp(),) * 2)
    pretend(clock, after=8 * WEEK - DAY, megabytes=3000)
    assert before.exists()
    pretend(clock, after=DAY)
    assert not before.exists()


def test_a_full_disk_costs_no_backup_and_is_shown_until_one_succeeds(
    transactional_db, clock, monkeypatch
):
    def fill_the_disk(file, **how):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    cast = make_cast()
    Account.objects.exclude(id=cast.referee.account.id).update(may_referee=False)
    Account.objects.filter(id=cast.referee.account.id).update(may_referee=True)
    good, _ = back_up_into_folder()
    cast.player.do("note", text="More")
    clock.now += 3 * HOUR

    with monkeypatch.context() as patched:
        disk_with(patched, 40)
        with pytest.raises(Refusal, match="less than 50 MB free"):
            back_up_into_folder()
    with monkeypatch.context() as patched:
        patched.setattr(backup, "write_backup", fill_the_disk)
        assert back_up_at_stop() is None

    assert list(good.parent.iterdir()) == [good]
    home = cast.referee.client.get("/").text
    assert "last backed up 3 hours ago" in home
    assert "A backup failed just now" in home
    assert "No space left on device" in home
    assert "backed up" not in cast.player.client.get("/").text
    assert not is_due()
    clock.now += timedelta(minutes=10)
    assert is_due()

    abandoned = good.parent / ".kiwf-abandoned"
    abandoned.mkdir()
    back_up_into_folder()
    assert "A backup failed" not in cast.referee.client.get("/").text
    assert not abandoned.exists()


def test_of_several_workers_one_tries_and_says_why_it_failed(
    transactional_db, clock, monkeypatch, tmp_path
):
    make_cast()
    tries = tmp_path / "tries"
    failing = f"open({str(tries)!r}, 'a').write('x'); raise SystemExit('The disk is unplugged.')"
    monkeypatch.setattr(backup_schedule, "_COMMAND", (sys.executable, "-c", failing))

    async def three_workers():
        await asyncio.gather(*(backup_schedule.back_up_if_due() for _ in range(3)))

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, three_workers()).result()

    assert tries.read_text() == "x"
    assert backup_folder.read_status().failure == "The disk is unplugged."


def test_an_old_backup_that_is_open_elsewhere_waits_for_the_next_pruning(clock, monkeypatch):
    def in_use(path, missing_ok):
        raise PermissionError(errno.EACCES, "It is being used by another process")

    with monkeypatch.context() as windows:
        windows.setattr("pathlib.Path.unlink", in_use)
        for _ in range(5):
            pretend(clock, after=HOUR / 60)
    assert len(ages(clock)) == 5
    backup_folder.prune()
    assert len(ages(clock)) == backup_folder.LATEST
