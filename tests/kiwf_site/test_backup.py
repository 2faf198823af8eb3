import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from campaigns.archives.backups import backup
from campaigns.engine.db.bulk import columns_of
from campaigns.models import Account, Campaign
from rules.refusal import Refusal
from tests.campaigns.archives.everything import everything, repacked
from tests.cast import make_cast
from tests.processes import kiwf
from tests.server import Server, environment


def succeeds(*args, env):
    ran = kiwf(*args, env=env)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def laptop(folder):
    """Another server altogether: SQLite, and a secret key of its own."""
    others = ("KIWF", "DJANGO", "DATABASE")
    env = {name: value for name, value in os.environ.items() if not name.startswith(others)}
    return env | {"KIWF_DATA": str(folder)}


def tables(file):
    with ZipFile(file) as packed:
        names = (name for name in packed.namelist() if name.endswith(".jsonl"))
        found = {name: [*map(json.loads, packed.read(name).splitlines())] for name in names}
        listed = json.loads(packed.read("manifest.json"))["tables"]
    # A restore renews these, which only say what a server may keep in its caches.
    columns = listed["campaigns.campaign"]["columns"]
    for row in found["campaigns.campaign.jsonl"]:
        row[:] = [value for name, value in zip(columns, row, strict=True) if name != "stamps"]
    return {name: sorted(rows, key=lambda row: row[0]) for name, rows in found.items()}


def backed_up():
    file = io.BytesIO()
    backup.write_backup(file)
    return file


def test_every_model_and_column_is_in_a_backup_or_said_not_to_be(db):
    listed = backup.Backup(backed_up()).manifest.tables
    for model in apps.get_models(include_auto_created=True):
        label = model._meta.label_lower
        if model._meta.app_label not in backup.DJANGO_APPS and label not in backup.LEFT_OUT:
            assert set(listed[label].columns) == set(columns_of(model))


def test_a_backup_moves_to_a_server_with_another_key_and_nobody_is_signed_out(
    transactional_db, tmp_path
):
    cast, file, there = everything(), tmp_path / "all.zip", laptop(tmp_path / "there")
    assert cast.player.get().status_code == 200
    succeeds("backup", file, env=environment(tmp_path))
    assert file.stat().st_mode & 0o777 == 0o600
    succeeds("restore", file, env=there)
    succeeds("backup", tmp_path / "back.zip", env=there)
    assert tables(tmp_path / "back.zip") == tables(file)

    again = kiwf("restore", file, env=there)
    assert (again.returncode, "--replace" in again.stderr) == (2, True)

    server = Server(tmp_path)
    server.env = there
    server.start()
    try:
        cookies = server.cookies(cast.player)
        page = httpx.get(server.url + cast.player.root, cookies=cookies, trust_env=False)
    finally:
        server.stop()
    assert page.status_code == 200


@pytest.mark.postgresql
def test_a_backup_crosses_from_postgresql_to_sqlite_and_back(transactional_db, tmp_path):
    cast, here, there = everything(), environment(tmp_path), laptop(tmp_path / "there")
    out, back = tmp_path / "out.zip", tmp_path / "back.zip"
    succeeds("backup", out, env=here)
    succeeds("restore", out, env=there)
    succeeds("backup", back, env=there)
    make_cast(name="Made since")

    assert "before-restore" in succeeds("restore", back, "--replace", env=here)

    assert tables(backed_up()) == tables(back) == tables(out)
    # New rows are numbered after the restored ones, which undo depends on.
    cast.referee.do("undo", entry=cast.referee.do("rename_campaign", name="Anew")["entry"])
    assert Campaign.objects.get(id=cast.campaign.id).name == cast.campaign.name


def test_a_backup_is_of_one_moment_while_people_play(transactional_db):
    cast, stop = make_cast(), threading.Event()

    def play():
        while not stop.is_set():
            cast.player.do("note", text="Still here")
        connection.close()

    player = threading.Thread(target=play)
    player.start()
    try:
        files = [backed_up() for _ in range(3)]
    finally:
        stop.set()
        player.join()
    revisions = []
    for file in files:
        columns = backup.Backup(file).manifest.tables["campaigns.campaign"].columns
        revisions.append(tables(file)["campaigns.campaign.jsonl"][0][columns.index("revision")])
        assert len(tables(file)["campaigns.entry.jsonl"]) == revisions[-1]
    assert revisions[0] < revisions[-1]


def _later_migration(text):
    manifest = json.loads(text)
    manifest["migrations"].append(["campaigns", "9999_later"])
    return json.dumps(manifest).encode()


@pytest.mark.parametrize(
    ("name", "edit", "reason"),
    [
        ("manifest.json", _later_migration, "newer release"),
        ("manifest.json", lambda text: text.replace(b'"version": 1', b'"version": 2'), "newer"),
        ("sheets.deck.jsonl", lambda text: b"", "should have 1"),
        ("sheets.deck.jsonl", lambda text: b'["x"' + text[15:], "do not fit together"),
        ("sheets.deck.jsonl", lambda text: text[:-9], "not valid JSON"),
        ("sheets.deck.jsonl", lambda text: None, "is missing"),
    ],
)
def test_a_bad_backup_is_refused_and_replaces_nothing(transactional_db, name, edit, reason):
    make_cast()
    bad = repacked(backed_up().getvalue(), name, edit)
    make_cast(name="Made since")
    before = tables(backed_up())

    with pytest.raises(Refusal, match=reason):
        backup.Backup(io.BytesIO(bad)).load(replace=True)
    assert tables(backed_up()) == before


NEXT_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [{last!r}]
    operations = [migrations.RunSQL("UPDATE campaigns_account SET name = name || ' of Rohan'")]
"""


def next_release(folder):
    """What makes a `kiwf` process this one with one more migration."""
    [last] = MigrationLoader(None).graph.leaf_nodes("campaigns")
    checkout = Path(__file__).parents[2]
    copy = shutil.copytree(checkout / "campaigns", folder / "campaigns")
    (copy / "migrations" / "9999_next.py").write_text(NEXT_MIGRATION.format(last=last))
    return {"PYTHONSAFEPATH": "1", "PYTHONPATH": f"{folder}{os.pathsep}{checkout}"}


def names_in(database):
    with closing(sqlite3.connect(database)) as opened:
        return [name for (name,) in opened.execute("SELECT name FROM campaigns_account")]


def test_the_next_release_restores_an_older_backup(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "old.zip"
    succeeds("token", "Éowyn", env=laptop(old))
    succeeds("backup", file, env=laptop(old))

    succeeds("restore", file, env=laptop(new) | next_release(tmp_path))
    assert names_in(new / "kiwf.sqlite3") == ["Éowyn of Rohan"]


def test_the_next_release_backs_up_before_migrating_and_this_one_goes_back_to_that(
    transactional_db, tmp_path
):
    cast, kept = make_cast(), tmp_path / "unplugged" / "kept"
    here = environment(tmp_path) | {"KIWF_BACKUPS": str(kept)}
    upgraded, before = here | next_release(tmp_path), tables(backed_up())

    refused = kiwf("token", "Sam", env=upgraded)
    assert (refused.returncode, "is not upgraded" in refused.stderr) == (2, True)
    assert tables(backed_up()) == before

    kept.parent.mkdir()
    try:
        succeeds("token", "Sam", env=upgraded)
        account = cast.player.account
        assert Account.objects.get(id=account.id).name == f"{account.name} of Rohan"
    finally:
        MigrationRecorder(connection).record_unapplied("campaigns", "9999_next")
    [copy] = kept.glob("*/before-upgrade-*.zip")
    succeeds("restore", copy, "--replace", env=here)
    assert tables(backed_up()) == before


def test_a_backup_names_the_database_that_it_read_but_no_password(transactional_db, tmp_path):
    make_cast()
    env = environment(tmp_path)
    if "DATABASE_URL" in env:
        env["DATABASE_URL"] += "&password=opensesame"
    said = succeeds("backup", tmp_path / "all.zip", env=env)
    kind = {"sqlite": "SQLite file", "postgresql": "PostgreSQL database"}[connection.vendor]
    assert f"from the {kind} {connection.settings_dict['NAME']} " in said
    assert "opensesame" not in said


def test_a_database_that_is_missing_or_empty_is_not_backed_up(transactional_db, tmp_path):
    file, nowhere = tmp_path / "monday.zip", tmp_path / "mistyped"
    file.write_text("Last Monday’s")
    for env, reason in ((laptop(nowhere), "does not exist"), (environment(tmp_path), "is empty")):
        refused = kiwf("backup", file, env=env)
        assert (refused.returncode, reason in refused.stderr) == (2, True)
    assert file.read_text() == "Last Monday’s"
    assert not list(nowhere.glob("kiwf.sqlite3*"))


def test_a_backup_is_restored_from_a_pipe_even_an_older_releases(tmp_path):
    old = min((Path(__file__).parents[1] / "releases").glob("*/backup.zip"))
    command, env = [sys.executable, "-m", "kiwf_site", "restore", "-"], laptop(tmp_path)

    empty = subprocess.run(command, input=b"", env=env, capture_output=True)
    whole = subprocess.run(command, input=old.read_bytes(), env=env, capture_output=True)

    assert (empty.returncode, b"Traceback" in empty.stderr) == (2, False)
    with ZipFile(old) as packed:
        campaigns = len(packed.read("campaigns.campaign.jsonl").splitlines())
    assert f"Restored {campaigns} campaign" in whole.stdout.decode(), whole.stderr
    assert not list(tmp_path.glob("tmp*"))
