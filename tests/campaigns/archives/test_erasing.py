from base64 import b64encode
from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.archives.commands.deletion import purge_expired
from campaigns.models import Entry
from rules.games import all_games
from rules.refusal import NotFound, Refusal
from sheets.models import Picture
from tests.campaigns.archives.everything import archive_of, text_in, webp
from tests.campaigns.archives.test_archives import imported
from tests.cast import make_cast

WORD = "zyxgone"
PICTURE = b64encode(webp()).decode()


def pass_days(days):
    Entry.objects.update(made_at=F("made_at") - timedelta(days=days))


def delete_one_of_each(cast):
    """Returns the entries that deleted them."""
    referee, player = cast.referee, cast.player
    wren = player.create("Wren")
    player.do("write_notes", character=wren, text=f"First {WORD}")
    player.do("write_notes", character=wren, text=f"Second {WORD}")
    player.do("add_gold", character=wren, amount=5)
    design = {"true_name": WORD}
    card = referee.do(
        "create_card", kind="item", name="Ash", text=WORD, secret=WORD, design=design
    )["card"]
    referee.do("edit_card", card=card, text=f"More {WORD}")
    referee.do("set_card_picture", card=card, picture=PICTURE)
    cast.page = referee.do("write_page", name="Mill", text=WORD, secret=WORD)["page"]
    referee.do("edit_page", page=cast.page, text=f"[[{WORD}]]")
    referee.do("add_page_picture", page=cast.page, picture=PICTURE, caption=WORD)
    return [
        referee.do("remove_character", character=wren)["entry"],
        referee.do("discard_card", card=card)["entry"],
        referee.do("remove_page", page=cast.page)["entry"],
    ]


def test_after_thirty_days_nothing_that_was_written_is_left(cast):
    removals = delete_one_of_each(cast)
    pass_days(31)

    purge_expired()

    archive = archive_of(cast.referee)
    assert WORD not in text_in(archive)
    assert not Picture.objects.exists()
    for entry in removals:
        with pytest.raises(Refusal, match="cannot be undone"):
            cast.referee.do("undo", entry=entry)
    with pytest.raises(NotFound):
        cast.referee.do("restore_page", page=cast.page)
    assert "Bring it back" not in cast.referee.page("/journal")
    assert "Wren" in cast.referee.page("/log")
    assert imported(archive).log() == cast.referee.log()


def test_an_export_does_not_wait_for_the_hourly_purge(cast):
    delete_one_of_each(cast)
    pass_days(31)

    export = cast.referee.client.post(f"{cast.referee.root}/keeping/export", {"as": "archive"})

    assert WORD not in text_in(export.content)


def test_within_thirty_days_of_the_last_deletion_all_of_it_comes_back(cast):
    removals = delete_one_of_each(cast)
    pass_days(20)
    returns = [cast.referee.do("undo", entry=entry)["entry"] for entry in removals]
    again = [cast.referee.do("undo", entry=entry)["entry"] for entry in returns]
    pass_days(29)
    before = text_in(archive_of(cast.referee))

    purge_expired()

    assert text_in(archive_of(cast.referee)) == before
    for entry in again:
        cast.referee.do("undo", entry=entry)
    assert WORD in cast.referee.page(f"/journal/{cast.page}")


def test_a_picture_stays_while_a_copy_of_its_card_does(cast):
    card = cast.referee.do("create_card", kind="item", name="Ash")["card"]
    cast.referee.do("set_card_picture", card=card, picture=PICTURE)
    copy = cast.referee.do("duplicate_card", card=card)["card"]
    cast.referee.do("discard_card", card=card)
    pass_days(31)

    purge_expired()

    assert cast.referee.get(f"/cards/{copy}/picture").status_code == 200


@pytest.mark.parametrize("game", all_games())
def test_an_erased_character_of_any_game_leaves_an_archive_that_imports(db, game):
    cast = make_cast(game)
    wren = cast.player.create("Wren")
    cast.player.do("write_notes", character=wren, text=WORD)
    cast.player.do("remove_character", character=wren)
    pass_days(31)

    purge_expired()

    archive = archive_of(cast.referee)
    assert WORD not in text_in(archive)
    assert imported(archive).log() == cast.referee.log()
