"""The folder of automatic backups: their paths, their retention, and the status of the last.

Each host goes by its own folder and not by the database, which cannot know whose disk was lost.
"""

import os
import re
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.timesince import timesince
from pydantic import BaseModel, ValidationError

from campaigns.models import Account
from campaigns.play.notices import Notice
from campaigns.web.request_limits import MEGABYTE
from rules.refusal import Refusal

LATEST, DAYS, WEEKS = 3, 7, 8
# What a backup leaves free for play.
_RESERVE = 50 * MEGABYTE
_NAME = "kiwf-%Y-%m-%d-%H%M%S.zip"
_STATUS_BYTES = 4096


@dataclass(frozen=True)
class BackupFile:
    path: Path
    made_at: datetime
    size: int

    @property
    def age(self) -> str:
        return _ago(self.made_at)

    @property
    def occasion(self) -> str:
        """Empty for an ordinary one."""
        kinds = {"before-upgrade": "before an upgrade", "before-restore": "before a restore"}
        return next((words for kind, words in kinds.items() if self.path.name.startswith(kind)), "")


class Status(BaseModel):
    # What the database held at the last backup, to tell whether anyone has played since.
    fingerprint: str = ""
    seconds: float = 0
    failed_at: datetime | None = None
    failure: str = ""


def folder() -> Path:
    """One for each database, so that the backups of one never push out another's."""
    return Path(settings.KIWF_BACKUPS) / _database()


def ensure_folder() -> Path:
    """Not its parents: they may be a disk that is unplugged."""
    try:
        for one in (folder().parent, folder()):
            one.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {folder()}: {error.strerror}.") from error
    return folder()


def path_for_now() -> Path:
    return ensure_folder() / timezone.now().strftime(_NAME)


def path_before_upgrade(migration: str) -> Path:
    """Named for the migration, so that one which fails at every start does not fill the disk."""
    return ensure_folder() / f"before-upgrade-{migration}.zip"


def path_before_restore() -> Path:
    return ensure_folder() / f"before-restore-{timezone.now():%Y%m%d-%H%M%S}.zip"


def backups() -> list[BackupFile]:
    """Newest first. One dated by a clock that ran ahead must not pass for the newest."""
    found = _files("kiwf-*.zip", lambda path: datetime.strptime(f"{path.name}Z", f"{_NAME}%z"))
    return [one for one in found if one.made_at <= timezone.now()]


def safety_copies() -> list[BackupFile]:
    """Those made before an upgrade or a restore, newest first."""
    return _files("before-*.zip", _modified)


def refuse_if_no_room() -> None:
    needed = _RESERVE + sum(one.size for one in backups()[:1])
    if shutil.disk_usage(ensure_folder()).free < needed:
        raise Refusal(f"The disk of {folder()} has less than {needed // MEGABYTE:,} MB free.")


def prune() -> None:
    """The newest backup, and the newest from before an upgrade or a restore, always stay."""
    if not settings.KIWF_BACKUP_MB:
        return
    made, copies = backups(), safety_copies()
    days = _last_of_each(made, lambda at: at.date())[:DAYS]
    weeks = _last_of_each(made, lambda at: at.isocalendar()[:2])[:WEEKS]
    # Nobody goes back that far, and these would keep for ever what has since been purged.
    fresh = [one for one in copies if timezone.now() - one.made_at < timedelta(weeks=WEEKS)]
    keep = {*made[:1], *(fresh if made else copies)[:1]}
    # Never over half of the room that they share with the database.
    room = (shutil.disk_usage(folder()).free + sum(one.size for one in made + copies)) // 2
    room = min(room, settings.KIWF_BACKUP_MB * MEGABYTE) - sum(one.size for one in keep)
    # A short budget goes first to yesterday's and last week's.
    # Of several restores in a row, only the first one's copy has the latest play.
    wanted = [*days[:2], *weeks[:2], *fresh[::-1], *days, *weeks, *made[:LATEST]]
    for one in wanted:
        if one not in keep and one.size <= room:
            keep.add(one)
            room -= one.size
    for one in {*made, *copies} - keep:
        # Windows deletes no file that is being copied or scanned. It goes the next time.
        with suppress(PermissionError):
            one.path.unlink(missing_ok=True)


def read_status() -> Status:
    try:
        return Status.model_validate_json(_status_file().read_bytes())
    except (OSError, ValidationError):
        return Status()


def write_status(status: Status) -> None:
    """Over the same bytes every time, so that it can still say that the disk is full."""
    with os.fdopen(os.open(_status_file(), os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
        file.write(status.model_dump_json().encode().ljust(_STATUS_BYTES))


def _status_file() -> Path:
    return Path(settings.KIWF_DATA) / f"backup-status-{_database()}.json"


def _database() -> str:
    if connection.vendor == "sqlite":
        return "sqlite"
    return "postgresql-" + re.sub(r"\W", "_", connection.settings_dict["NAME"])


def _modified(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _files(pattern: str, dated: Callable[[Path], datetime]) -> list[BackupFile]:
    found = []
    for path in folder().glob(pattern):
        try:
            found.append(BackupFile(path, dated(path), path.stat().st_size))
        except (OSError, ValueError):
            # Another worker has just pruned it, or it is a file of somebody's own.
            continue
    return sorted(found, key=lambda one: one.made_at, reverse=True)


def _last_of_each(
    made: Sequence[BackupFile], period: Callable[[datetime], object]
) -> list[BackupFile]:
    """Only periods with a backup count, so a laptop's seven days are seven evenings of play."""
    last: dict[object, BackupFile] = {}
    for one in made:
        last.setdefault(period(one.made_at), one)
    return list(last.values())


def backup_report_for(account: Account) -> Notice | None:
    """For the home page of whoever runs the server."""
    return backup_report() if account.may_referee else None


def backup_report() -> Notice:
    if not settings.KIWF_BACKUP_MB:
        return Notice("This server’s automatic backups are turned off.", "")
    status, made = read_status(), backups() or safety_copies()
    last = "This server has no backup yet."
    if made:
        last = f"This server was last backed up {_ago(made[0].made_at)}."
    failure = status.failed_at and f"A backup failed {_ago(status.failed_at)}. {status.failure}"
    return Notice(last, failure or "")


def _ago(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return "just now"
    return f"{timesince(moment, timezone.now(), depth=1)} ago".replace("\N{NO-BREAK SPACE}", " ")
