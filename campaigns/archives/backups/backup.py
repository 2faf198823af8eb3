"""Writing and loading a backup: the whole server in one file, which either database can load.

Tables are read as the migrations so far have left them, not as this release would have them. So a
backup never needs to migrate, and an older release's is loaded at its own migration state.

A guest's cookie is their only credential. A backup holds its digest and its account, and a restore
signs that afresh, so guests stay in under another secret key and no backup holds a key or a cookie.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any, Literal
from zipfile import ZipFile

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone
from pydantic import BaseModel, ValidationError

from campaigns.accounts.sessions import DIGEST_MARK, SessionStore, stored_key
from campaigns.engine.db import transactions
from campaigns.engine.db.bulk import Row, batches, columns_of, insert_rows, read_rows, row_adapter
from campaigns.engine.db.notifications import EVERYTHING, notify
from campaigns.models import Account, Campaign
from campaigns.models.table import new_stamps
from campaigns.web.request_limits import MEGABYTE
from rules.refusal import Refusal
from sheets import zips
from sheets.zips import Damaged, ZipReader

FORMAT, VERSION = "kiwf-backup", 1
# Every other model of every other app is backed up, column for column.
DJANGO_APPS = ("auth", "contenttypes", "sessions")
LEFT_OUT = {"campaigns.attempt": "Wrong guesses count for only a quarter of an hour."}

_ACCOUNTS = "campaigns.account"
_SIGN_INS = "sign-ins"
_NEWER = "This backup was made by a newer release of KIWF Table. Upgrade, then restore it."
_BYTES = (bytes, memoryview)
# For the kinds of column that JSON holds as text.
_DECODERS: Mapping[str, Callable[[Any], object]] = {
    "DateTimeField": datetime.fromisoformat,
    "BinaryField": lambda text: b64decode(text, validate=True),
}

MigrationState = frozenset[tuple[str, str]]


class TableInfo(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: Literal["kiwf-backup"]
    version: Literal[1]
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, TableInfo]

    def count(self, label: str) -> int:
        return self.tables[label].rows if label in self.tables else 0


@dataclass(frozen=True)
class BackupResult:
    manifest: Manifest
    unreadable_sign_ins: int


def latest_migrations() -> MigrationState:
    return _own_migrations(MigrationLoader(None).graph.nodes)


def applied_migrations() -> MigrationState:
    return _own_migrations(MigrationRecorder(connection).applied_migrations())


def models_at(migrations: MigrationState) -> dict[str, type[Model]]:
    state = MigrationLoader(None).project_state(sorted(migrations))
    found = {m._meta.label_lower: m for m in state.apps.get_models(include_auto_created=True)}
    return {
        label: model
        for label, model in sorted(found.items())
        if model._meta.app_label not in DJANGO_APPS and label not in LEFT_OUT
    }


def holds_data() -> bool:
    """A newer release's tables cannot be inspected, so they are assumed to."""
    migrations = applied_migrations()
    if migrations - latest_migrations():
        return True
    return any(model._base_manager.exists() for model in models_at(migrations).values())


def write_backup(file: IO[bytes]) -> BackupResult:
    with transactions.read_snapshot(), ZipFile(file, "w") as zip_file:
        migrations = applied_migrations()
        if migrations - latest_migrations():
            raise Refusal(
                "A newer release of KIWF Table wrote this database. Back it up with that."
            )
        models, tables = models_at(migrations), {}
        for label, model in models.items():
            names = list(columns_of(model))
            rows = read_rows(model._base_manager.order_by("pk"), names)
            count = zips.write(zip_file, f"{label}.jsonl", map(_line, rows))
            tables[label] = TableInfo(columns=names, rows=count)

        sessions = Session.objects.filter(expire_date__gt=timezone.now()).order_by("pk")
        accounts = models[_ACCOUNTS]
        sign_ins = ((_digest_of(s), _account_id_of(s, accounts), s.expire_date) for s in sessions)
        count = zips.write(zip_file, f"{_SIGN_INS}.jsonl", (_line(r) for r in sign_ins if r[1]))
        tables[_SIGN_INS] = TableInfo(columns=["digest", "account_id", "until"], rows=count)

        manifest = Manifest(
            format="kiwf-backup",
            version=1,
            made_at=timezone.now(),
            migrations=sorted(migrations),
            tables=tables,
        )
        zips.write_json(zip_file, zips.MANIFEST, manifest.model_dump(mode="json"))
        return BackupResult(manifest, sum(map(_is_unreadable, sessions)))


@contextmanager
def play_held_back() -> Iterator[None]:
    """One transaction, for which every command waits. On SQLite any transaction is such."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            _run([f"LOCK TABLE {Campaign._meta.db_table} IN EXCLUSIVE MODE"])
        yield


class Backup:
    """A file that says it is a backup which this release can read."""

    def __init__(self, file: IO[bytes]) -> None:
        self._zip = ZipReader(file, max_line_bytes=200 * MEGABYTE)
        manifest = self._zip.manifest()
        if manifest.get("format") != FORMAT:
            raise Refusal("This is not a server’s backup. Import an archive from the home page.")
        if isinstance(manifest.get("version"), int) and manifest["version"] > VERSION:
            raise Refusal(_NEWER)
        try:
            self.manifest = Manifest.model_validate(manifest)
        except ValidationError as error:
            raise Damaged(f"{zips.MANIFEST} is not as it should be") from error
        self.migrations: MigrationState = frozenset(self.manifest.migrations)
        if self.migrations - latest_migrations():
            raise Refusal(_NEWER)
        if not self.migrations:
            raise Damaged(f"{zips.MANIFEST} names no migration")

    def load(self, *, replace: bool) -> None:
        """All or nothing, into a database that is at this backup's migration state.

        Browsers that signed in since stay so, wherever the backup has their account as it is.
        """
        models = models_at(self.migrations)
        listed = {label: set(table.columns) for label, table in self.manifest.tables.items()}
        wanted = {label: set(columns_of(model)) for label, model in models.items()}
        if listed.pop(_SIGN_INS, None) is None or listed != wanted:
            raise Damaged("its tables are not those of the release that made it")
        try:
            with transaction.atomic():
                links = models["campaigns.onetimelink"]._base_manager
                unused = list(links.values_list("pk", flat=True))
                if replace:
                    tables = [model._meta.db_table for model in models.values()]
                    _run(connection.ops.sql_flush(no_style(), tables))
                self._fill(models)
                if replace:
                    # A link that has been used since must not work a second time.
                    links.exclude(pk__in=unused).delete()
                _run(connection.ops.sequence_reset_sql(no_style(), list(models.values())))
                _renew_stamps(models["campaigns.campaign"])
                # Now, since a caller's transaction may commit later.
                connection.check_constraints()
                notify(EVERYTHING)
        except (IntegrityError, DataError) as error:
            raise Damaged(f"its rows do not fit together ({str(error)[:200]})") from error
        except (TypeError, ValueError, LookupError, OverflowError) as error:
            raise Damaged("a value does not suit its column") from error

    def _fill(self, models: dict[str, type[Model]]) -> None:
        for label, model in models.items():
            names = self.manifest.tables[label].columns
            kinds = enumerate(columns_of(model)[name].get_internal_type() for name in names)
            decoders = {at: _DECODERS[kind] for at, kind in kinds if kind in _DECODERS}
            prepare = row_adapter(model, names)
            rows = ((prepare(_decoded(row, decoders)), size) for row, size in self._rows(label))
            for batch in batches(rows):
                insert_rows(model, names, batch)
        for (key, account, until), _ in self._rows(_SIGN_INS):
            _restore_session(key, account, datetime.fromisoformat(until), models[_ACCOUNTS])

    def _rows(self, label: str) -> Iterator[tuple[list[Any], int]]:
        name, count = f"{label}.jsonl", 0
        for count, line in enumerate(self._zip.lines(name), 1):
            yield zips.parse_json(line, f"line {count:,} of {name}"), len(line)
        if count != (expected := self.manifest.count(label)):
            raise Damaged(f"{name} has {count:,} rows, and should have {expected:,}")


def _renew_stamps(campaigns: type[Model]) -> None:
    """So that a running server trusts nothing that it has kept. A migration stamps older ones."""
    if "stamps" in columns_of(campaigns):
        campaigns._base_manager.update(stamps=new_stamps())


def _own_migrations(migrations: Collection[tuple[str, str]]) -> MigrationState:
    return frozenset(key for key in migrations if key[0] not in DJANGO_APPS)


def _line(row: Row) -> bytes:
    return zips.as_line([b64encode(v).decode() if type(v) in _BYTES else v for v in row])


def _decoded(row: list[Any], decoders: Mapping[int, Callable[[Any], object]]) -> Row:
    for at, decode in decoders.items():
        if row[at] is not None:
            row[at] = decode(row[at])
    return row


def _run(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _digest_of(session: Session) -> str:
    """A database that is backed up before it is migrated may hold the cookie itself."""
    key = session.session_key
    return key if key.startswith(DIGEST_MARK) else stored_key(key)


def _account_id_of(session: Session, accounts: type[Model]) -> str | None:
    """None if it signs nobody in, as after a change of password."""
    data = session.get_decoded()
    account = data.get(SESSION_KEY)
    auth_hash = _auth_hash(account, accounts) if account else None
    return account if auth_hash and auth_hash == data.get(HASH_SESSION_KEY) else None


def _is_unreadable(session: Session) -> bool:
    """Whether another secret key signed it."""
    store = SessionStore()
    empty = store.encode({}).partition(":")[0]
    return not session.get_decoded() and session.session_data.partition(":")[0] != empty


def _restore_session(key: str, account: str, until: datetime, accounts: type[Model]) -> None:
    data = {
        SESSION_KEY: account,
        BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
        HASH_SESSION_KEY: _auth_hash(account, accounts),
    }
    Session(key, SessionStore().encode(data), until).save()


def _auth_hash(account: str, accounts: type[Model]) -> str | None:
    found = accounts._base_manager.filter(pk=account).values_list("password", flat=True).first()
    return None if found is None else Account(password=found).get_session_auth_hash()
