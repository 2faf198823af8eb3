"""When the server backs itself up: daily, hourly while people play, and as it stops."""

import asyncio
import logging
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import Count, Sum
from django.utils import timezone
from filelock import FileLock, Timeout

from campaigns.archives.backups import backup_folder
from campaigns.archives.backups.backup import BackupResult, holds_data
from campaigns.archives.backups.backup_folder import Status, read_status, write_status
from campaigns.models import Account, Campaign, PrivateNoteVersion
from kiwf_site.commands.startup import TEMP_PREFIX, maintenance_lock, write_backup_file
from rules.refusal import Refusal

logger = logging.getLogger(__name__)

_FIRST_POLL_SECONDS = 5
# Short, since a sleeping laptop's timers stand still while its clock runs on.
_POLL_SECONDS = 60
_WHILE_PLAYED, _WHILE_IDLE = timedelta(hours=1), timedelta(days=1)
_AFTER_FAILURE = timedelta(minutes=10)
# A large server spends at most a twentieth of its time on them.
_IDLE_FACTOR = 20
# Docker kills what has not stopped in ten.
_MAX_SECONDS_AT_STOP = 4
_COMMAND = (sys.executable, "-P", "-m", "kiwf_site", "backup")
# Ctrl-C, systemd and a closed window stop the server's children along with it. The last two are
# SIGHUP, and what Windows calls STATUS_CONTROL_C_EXIT.
_STOPPED = (128 + signal.SIGINT, -signal.SIGTERM, -1, 0xC000013A)


def back_up_into_folder() -> tuple[Path, BackupResult]:
    """The caller holds the maintenance lock, so any temporary file is a dead process's."""
    for draft in backup_folder.folder().glob(f"{TEMP_PREFIX}*"):
        shutil.rmtree(draft, ignore_errors=True)
    backup_folder.refuse_if_no_room()
    path, fingerprint, began = backup_folder.path_for_now(), _fingerprint(), time.monotonic()
    written = write_backup_file(path)
    write_status(Status(fingerprint=fingerprint, seconds=time.monotonic() - began))
    backup_folder.prune()
    return path, written


def is_due() -> bool:
    status, made, now = read_status(), backup_folder.backups(), timezone.now()
    if status.failed_at and abs(now - status.failed_at) < _AFTER_FAILURE:
        return False
    if made and (age := now - made[0].made_at) < _WHILE_IDLE:
        rested = age >= max(_WHILE_PLAYED, timedelta(seconds=_IDLE_FACTOR * status.seconds))
        return rested and _fingerprint() != status.fingerprint
    return Account.objects.exists()


async def back_up_on_schedule() -> None:
    if not settings.KIWF_BACKUP_MB:
        return
    await asyncio.sleep(_FIRST_POLL_SECONDS)
    while True:
        try:
            await back_up_if_due()
        except Exception:
            logger.exception("Could not back up")
        await asyncio.sleep(_POLL_SECONDS)


async def back_up_if_due() -> None:
    """One worker of a host does it, in a subprocess so that requests do not wait for the GIL."""
    with suppress(Timeout), FileLock(Path(settings.KIWF_DATA) / "backup.lock", blocking=False):
        if not await asyncio.to_thread(_is_due_unless_outage):
            return
        with subprocess.Popen(
            _COMMAND,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                _, stderr = await asyncio.to_thread(process.communicate)
            finally:
                process.terminate()
        if process.returncode not in (0, *_STOPPED):
            last = stderr.strip().rpartition("\n")[2]
            _record_failure(last or f"Its process ended with status {process.returncode}.")


def back_up_at_stop() -> Path | None:
    """Or a laptop's last hour would wait a week for its backup."""
    status = read_status()
    if not settings.KIWF_BACKUP_MB or status.seconds > _MAX_SECONDS_AT_STOP:
        return None
    try:
        with maintenance_lock():
            if holds_data() and _fingerprint() != status.fingerprint:
                return back_up_into_folder()[0]
    except (Refusal, OSError) as error:
        _record_failure(str(error))
    return None


def _is_due_unless_outage() -> bool:
    """An outage is logged where it is first met."""
    try:
        return is_due()
    except DatabaseError:
        return False
    finally:
        connection.close()


def _fingerprint() -> str:
    """Every command that is logged raises a revision. A private note is in no log."""
    campaigns = Campaign.objects.aggregate(Count("id"), Sum("revision"))
    return str([*campaigns.values(), Account.objects.count(), PrivateNoteVersion.objects.count()])


def _record_failure(reason: str) -> None:
    logger.error("The backup failed. %s", reason)
    failure = {"failed_at": timezone.now(), "failure": reason[:500]}
    with suppress(OSError):
        write_status(read_status().model_copy(update=failure))
