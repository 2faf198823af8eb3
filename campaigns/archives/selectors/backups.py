"""How the server's own backups stand, for whoever runs it."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.timesince import timesince

from campaigns.archives.backups import backup_folder
from campaigns.models import Account
from campaigns.play.notices import Notice


def backup_report_for(account: Account) -> Notice | None:
    return backup_report() if account.may_referee else None


def backup_report() -> Notice:
    if not settings.KIWF_BACKUP_MB:
        return Notice("This server’s automatic backups are turned off.", "")
    status, made = backup_folder.read_status(), backup_folder.backups()
    last = "This server has no backup yet."
    if made:
        last = f"This server was last backed up {_ago(made[0].made_at)}."
    failure = status.failed_at and f"A backup failed {_ago(status.failed_at)}. {status.failure}"
    return Notice(last, failure or "")


def _ago(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return "just now"
    return f"{timesince(moment, timezone.now(), depth=1)} ago".replace("\N{NO-BREAK SPACE}", " ")
