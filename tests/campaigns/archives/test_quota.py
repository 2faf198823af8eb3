"""Whatever an export writes can be imported. The limits are made small here."""

from base64 import b64encode

import pytest

from campaigns.archives import validation
from campaigns.engine import quota
from rules.refusal import Refusal
from sheets.models import Card
from tests.campaigns.archives.everything import archive_of, webp
from tests.campaigns.archives.test_archives import imported

ROWS = "Name,Text\n" + "".join(f"Item {n},{'word ' * 2000}\n" for n in range(15))


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(quota, "MAX_CHARACTERS", 200_000)
    monkeypatch.setattr(validation, "MAX_IN_PLAY", 600_000)


def test_imports_that_were_undone_do_not_count_against_an_archive(cast, small):
    for _ in range(5):
        cast.referee.do(
            "undo", entry=cast.referee.do("import_file", kind="items", text=ROWS)["entry"]
        )

    assert imported(archive_of(cast.referee)).log() == cast.referee.log()


def test_a_full_deck_takes_no_more_but_plays_on_and_travels(cast, small, monkeypatch):
    cast.referee.do("import_file", kind="items", text=ROWS)
    with pytest.raises(Refusal, match="cards can hold"):
        cast.referee.do("import_file", kind="items", text=ROWS)
    assert Card.objects.count() == 15

    monkeypatch.setattr(quota, "MAX_CHARACTERS", 10)
    card = Card.objects.first().id
    cast.referee.do("give_card", card=card, character=cast.player.create("Wren"))
    cast.referee.do("edit_card", card=card, text="Shorter")
    assert len(imported(archive_of(cast.referee)).viewer.state.cards) == 15


def test_pictures_stop_at_what_an_archive_carries(cast, monkeypatch):
    assert quota.MAX_PICTURE_BYTES <= validation.MAX_ARCHIVE_BYTES / 2
    monkeypatch.setattr(quota, "MAX_PICTURE_BYTES", 10)
    card = cast.referee.do("create_card", kind="item", name="Ash")["card"]

    with pytest.raises(Refusal, match="MB of pictures"):
        cast.referee.do("set_card_picture", card=card, picture=b64encode(webp()).decode())


def test_an_archive_with_more_in_play_than_any_campaign_holds_is_refused(cast, monkeypatch):
    cast.referee.do("import_file", kind="items", text=ROWS)
    archive = archive_of(cast.referee)
    monkeypatch.setattr(validation, "MAX_IN_PLAY", 100_000)

    with pytest.raises(Refusal, match=r"cards\.jsonl holds over 100,000"):
        imported(archive)


@pytest.mark.parametrize("limit", ["MAX_ARCHIVE_BYTES", "MAX_UNPACKED_BYTES"])
def test_an_export_that_could_not_be_imported_is_refused_at_once(cast, monkeypatch, limit):
    monkeypatch.setattr(validation, limit, 1000)

    with pytest.raises(Refusal, match=r"too large.*kiwf backup"):
        archive_of(cast.referee)
