import io
import json
from datetime import timedelta
from random import Random
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from django.apps import apps
from django.db import transaction

from campaigns.archives import schema, validation
from campaigns.archives.commands import archive_import, deletion
from campaigns.archives.commands.archive_import import restore_archive
from campaigns.archives.markdown_export import write_markdown
from campaigns.engine import history
from campaigns.engine.history import GRACE_PERIOD
from campaigns.models import Campaign
from rules.refusal import Refusal
from tests.campaigns.archives.everything import (
    archive_of,
    files_in,
    repacked,
    with_last_row,
    written,
)
from tests.cast import make_cast


def census():
    return {model: model._base_manager.count() for model in apps.get_models()}


def reason_for(data, cast):
    before = census()
    with pytest.raises(Refusal) as refused:
        restore_archive(io.BytesIO(data), cast.outsider.account)
    assert census() == before
    return refused.value.sentence


def test_what_is_not_a_whole_archive_of_this_release_is_refused(full):
    good = archive_of(full.referee)

    def saying(**values):
        return repacked(good, "manifest.json", lambda t: json.dumps(json.loads(t) | values))

    picture = next(name for name in files_in(good) if name.endswith(".webp"))
    cases = [
        (b"", "not a zip"),
        (good[: len(good) // 2], "cut short"),
        (good[:90] + bytes(9) + good[99:], "cannot be unpacked"),
        (repacked(good, "manifest.json", lambda t: None), "no manifest.json"),
        (repacked(good, "manifest.json", lambda t: b"[" * 9999), "not valid JSON"),
        (written(write_markdown, full.referee), "Bring it to a campaign’s Import page"),
        (saying(version=2), "newer release"),
        (saying(format="kiwf-backup"), "kiwf restore"),
        (saying(game="chess"), "no game called 'chess'"),
        (saying(game="xd20"), "damaged"),
        (repacked(good, "cards.jsonl", lambda t: None), "cards.jsonl is missing"),
        (repacked(good, "changes.jsonl", lambda t: t.partition(b"\n")[2]), "as many rows"),
        (repacked(good, picture, lambda t: b"<svg/>"), "not a WebP"),
    ]
    for data, reason in cases:
        assert reason in reason_for(data, full), reason


def test_rows_are_held_to_their_types_and_to_their_own_campaign(full):
    good, outside = archive_of(full.referee), "not in the archive"
    files = files_in(good)
    seat = json.loads(files["seats.jsonl"].splitlines()[0])
    wren = {"model": "sheets.character", "row": seat["character_id"]}
    holder = {"model": "campaigns.seat", "row": seat["id"], "field": "member_id"}
    account = {"model": "campaigns.account", "row": full.referee.account.id, "field": "name"}
    cases = [
        ("cards.jsonl", {"holder_id": full.wren}, outside),
        ("cards.jsonl", {"holder_id": seat["id"]}, outside),
        ("cards.jsonl", {"design": {"charges": -1}}, "design.charges"),
        ("cards.jsonl", {"told": []}, "told"),
        ("cards.jsonl", {"id": seat["id"]}, "id of another row"),
        ("cards.jsonl", {"name": "a\0"}, "NUL"),
        ("cards.jsonl", {"name": "a\ud800"}, "not valid JSON"),
        ("characters.jsonl", {"sheet": {"v": 1, "level": 0}}, "sheet.level"),
        ("characters.jsonl", {"sheet": {"v": 99}}, "newer release"),
        ("characters.jsonl", {"gold": -1}, "contradict"),
        ("characters.jsonl", {"gold": 2**63}, "gold"),
        ("library.jsonl", {"shelf": "pies"}, "shelf"),
        ("members.jsonl", {"account_id": full.referee.account.id}, "not known here"),
        ("seats.jsonl", {"came_from_id": full.wren}, "not known here"),
        ("campaign.jsonl", {"revision": 1}, "past its revision"),
        ("log.jsonl", {"beats": [{"dice": 3}]}, "beats.0"),
        ("log.jsonl", {"made_at": "yesterday"}, "made_at"),
        ("changes.jsonl", {"model": "sheets.character", "row": full.wren}, outside),
        ("changes.jsonl", account, outside),
        ("changes.jsonl", holder | {"images": [full.player.member.id, None]}, outside),
        ("changes.jsonl", holder | {"field": "campaign_id"}, "play does not change"),
        ("changes.jsonl", holder | {"field": "came_from_id"}, "play does not change"),
        ("changes.jsonl", wren | {"field": "sheet.level", "images": ["x", 1]}, "integer"),
        ("changes.jsonl", wren | {"field": "sheet.v", "images": [9, 1]}, "no such part"),
    ]
    for name, values, reason in cases:
        assert reason in reason_for(with_last_row(good, name, **values), full), values


def test_any_value_in_any_column_is_taken_or_refused_with_a_reason(full):
    good, dice, refused = archive_of(full.referee), Random(1), 0
    columns = [(table.file, name) for table in schema.all_tables() for name in table.inline_columns]
    for name, column in dice.sample(columns, 60):
        value = dice.choice([None, -1, 1.5, "", "x" * 99, [], [[]], {}, {"v": []}, True])
        try:
            with transaction.atomic():
                data = with_last_row(good, name, **{column: value})
                restore_archive(io.BytesIO(data), full.outsider.account)
        except Refusal:
            refused += 1
    assert 0 < refused < 60


def test_what_is_too_large_is_refused_before_it_is_read(cast, monkeypatch):
    good = archive_of(cast.referee)
    long_line = repacked(good, "log.jsonl", lambda t: b" " * (validation.MAX_LINE_BYTES + 1))
    assert "a line of log.jsonl" in reason_for(long_line, cast)
    assert "more rows" in reason_for(repacked(good, "deck.jsonl", lambda t: t * 2), cast)

    crowded, tight = io.BytesIO(), io.BytesIO()
    with ZipFile(crowded, "w") as packed:
        for number in range(100):
            packed.writestr(f"{number:050000}", b"")
    assert "too many files" in reason_for(crowded.getvalue(), cast)
    with ZipFile(tight, "w", ZIP_BZIP2) as packed:
        packed.writestr("manifest.json", b"{}")
    assert "other than deflate" in reason_for(tight.getvalue(), cast)

    monkeypatch.setattr(validation, "MAX_UNPACKED_BYTES", validation.MAX_LINE_BYTES)
    assert "unpacks to more than 8 MB" in reason_for(long_line, cast)
    monkeypatch.setattr(validation, "MAX_ARCHIVE_BYTES", len(good) - 1)
    assert "can be at most" in reason_for(good, cast)


def test_a_log_that_contradicts_itself_leaves_nothing_behind(transactional_db):
    cast = make_cast()
    cast.player.create("Wren")
    cast.player.do("note", text="Here I am")
    twins = with_last_row(archive_of(cast.referee), "log.jsonl", number=1)
    assert "contradict" in reason_for(twins, cast)


def test_an_import_that_is_cut_short_is_never_seen_and_is_purged(full, monkeypatch):
    data, before, importer = archive_of(full.referee), census(), full.outsider.account

    def stop_the_server(*args):
        raise SystemExit

    monkeypatch.setattr(archive_import, "_hand_over", stop_the_server)
    with pytest.raises(SystemExit):
        restore_archive(io.BytesIO(data), importer)
    half = Campaign.objects.exclude(id=full.campaign.id).get()
    assert not importer.memberships.exists()
    assert half.removed_at

    deletion.purge_expired()
    assert census() != before, "another process may still be storing it"
    monkeypatch.setattr(history, "GRACE_PERIOD", GRACE_PERIOD - timedelta(days=1))
    deletion.purge_expired()
    assert census() == before


def test_a_table_that_this_server_lacks_is_refused_and_not_dropped(cast):
    def with_storms(text):
        manifest = json.loads(text)
        return json.dumps(manifest | {"rows": manifest["rows"] | {"storms.jsonl": 1}})

    data = repacked(archive_of(cast.referee), "manifest.json", with_storms)

    with pytest.raises(Refusal, match="Upgrade the server"):
        restore_archive(io.BytesIO(data), cast.referee.account)
