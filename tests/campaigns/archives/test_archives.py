import io
import re
from functools import partial

import pytest
from django.apps import apps
from django.db.models import JSONField
from django.test import Client

from campaigns.accounts import one_time_links
from campaigns.accounts.commands.membership import join
from campaigns.accounts.selectors.campaigns import solo_characters_of
from campaigns.archives import export, schema
from campaigns.archives.commands.archive_import import restore_archive
from campaigns.cards.selectors import cards
from campaigns.engine.archive_tables import NOT_ARCHIVED, Column
from campaigns.engine.db.bulk import columns_of
from campaigns.journal.selectors import pages
from campaigns.models import Account, Entry, SeatRequest
from rules.games import all_games
from rules.refusal import NotFound
from tests.campaigns.api.scripts import Script, accepted, refusal
from tests.campaigns.archives.everything import (
    ODD_NAME,
    PRIVATE,
    SECRET,
    archive_of,
    files_in,
    text_in,
    written,
)
from tests.cast import Person, make_cast
from tests.factories import AccountFactory


def imported(data):
    account = AccountFactory()
    return Person(account, restore_archive(io.BytesIO(data), account).campaign)


def named(person, name):
    return next(key for key, one in person.viewer.table.creatures.items() if one.name == name)


def test_every_model_and_column_is_carried_or_said_not_to_be():
    """If this fails, name the new model or column in its app's archive.py."""
    ours = {m for m in apps.get_models() if m._meta.app_label not in ("auth", "contenttypes")}
    assert ours == {table.model for table in schema.all_tables()} | {
        model for left in NOT_ARCHIVED for model in left.models
    }
    for table in schema.all_tables():
        assert set(table.columns) == set(columns_of(table.model)), table.file
        for name, way in table.inline_columns.items():
            if isinstance(columns_of(table.model)[name], JSONField):
                assert type(way) is not Column, f"{table.file}: {name} needs its loader"


def test_a_campaign_and_its_copy_have_the_same_archive(full):
    first = archive_of(full.referee)
    assert all(files_in(first)[table.file] for table in schema.all_tables()), "one of everything"

    copy = imported(first)

    assert files_in(archive_of(copy)) == files_in(first)
    assert copy.campaign.name == ODD_NAME
    assert copy.log() == full.referee.log()
    assert Entry.objects.filter(campaign=copy.campaign, words__contains=" elodie").exists()


@pytest.mark.parametrize("game", all_games())
def test_every_game_travels(db, game):
    cast = make_cast(game)
    character = cast.player.create("Wren")
    first = archive_of(cast.referee)
    assert files_in(archive_of(imported(first))) == files_in(first)
    alone = imported(written(partial(export.write_character, character), cast.player))
    assert alone.sheet(named(alone, "Wren")) == cast.player.sheet(character)


def test_no_id_of_the_original_is_left_in_a_copy(full):
    copy = imported(archive_of(full.referee))
    tables = [table for table in schema.all_tables() if "id" in table.inline_columns]
    old = {row.id for table in tables for row in table.rows_of(full.campaign)}
    stored = str([list(table.rows_of(copy.campaign).values()) for table in schema.all_tables()])
    assert old.isdisjoint(re.findall(r"\w{12}", stored))


def test_the_fight_and_undo_go_on_in_one_copy_and_leave_the_others_alone(full):
    data = archive_of(full.referee)
    one, two = imported(data), imported(data)
    wren = named(one, "Wren")
    hurt = full.referee.sheet(full.wren)["hit_faces"]
    assert one.sheet(wren)["hit_faces"] == hurt != [6, 5, 4]

    one.do("undo", entry=one.campaign.entries.get(command="damage").id)
    assert one.sheet(wren)["hit_faces"] == [6, 5, 4]
    one.do("end_fight")

    assert archive_of(two) == archive_of(full.referee) == data


def test_an_archive_opens_no_door_and_holds_nothing_private(full):
    text = text_in(archive_of(full.referee))
    assert SECRET in text
    account = full.player.account
    kept = (PRIVATE, "zyxroll", "webhook’s", full.campaign.invite, account.id, account.password)
    assert [word for word in kept if word in text] == []


def test_players_take_their_seats_again_by_the_invite_or_a_link(full):
    full.referee.do("set_role", member=full.other.member.id, referee=True)
    copy = imported(archive_of(full.referee))
    assert copy.page("/people").count("Seat not taken yet") == 2

    sam, invite = Client(), f"/join/{copy.campaign.invite}"
    assert "Sam" not in sam.get(invite).text
    assert "Are you the Sam who plays" in sam.post(invite, {"name": "sam"}).text
    seat = copy.campaign.members.get(name="Sam").id
    assert "Waiting for the referee" in sam.post(invite, {"seat": seat}, follow=True).text
    assert sam.get(copy.root).status_code == 404
    copy.do("grant_seats", requests=[SeatRequest.objects.get().id])
    page = sam.get(f"{copy.root}/seat", follow=True)
    assert page.request["PATH_INFO"].endswith(named(copy, "Wren"))

    for name in ("Sam", "Noor"):
        newcomer = join(copy.campaign, AccountFactory(), name=name)
        assert (newcomer.referee, newcomer.seats.count()) == (False, 0)

    noor = copy.campaign.members.get(name="Noor", referee=True)
    assert Client().post(one_time_links.issue(member=noor), follow=True).status_code == 200
    assert not Account.objects.filter(handle__startswith="Vacant").exists()


def test_the_api_exports_and_imports(full):
    referee, player, outsider = map(Script, (full.referee, full.player, full.outsider))
    refusal(outsider.get("export"), 404)
    response = referee.get("export")
    assert "filename*=utf-8''Salt%20%26%20Ash" in response["Content-Disposition"]

    def send(data):
        return outsider.client.post("/api/v1/campaigns/import", data, "application/zip")

    made = accepted(send(response.content))
    assert made["invite"] != full.campaign.invite
    assert (made["url"], made["me"]["referee"]) == (f"/c/{made['id']}", True)
    assert "only what they know" in refusal(send(player.get("export").content), 422)
    assert accepted(send(player.get(f"characters/{full.wren}/export").content))["solo"]


def test_a_players_copy_holds_what_they_know(full):
    sam, noor = (text_in(Script(one).get("export").content) for one in (full.player, full.other))
    for known in (PRIVATE, "Élodie nods", "It never dulls", "Owes the ferryman"):
        assert (known in sam, known in noor) == (True, False), known
    assert "a kind man" in noor
    assert SECRET not in sam + noor
    assert (
        full.player.client.post(f"{full.player.root}/keeping/export", {"as": "archive"}).status_code
        == 403
    )


def test_a_character_travels_with_what_its_player_knows(full):
    write = partial(export.write_character, full.wren)
    data = written(write, full.player)
    assert SECRET not in text_in(data)
    assert SECRET in text_in(written(write, full.referee))
    with pytest.raises(NotFound):
        written(partial(export.write_character, full.oak), full.player)

    alone = imported(data)
    wren = named(alone, "Wren")
    assert [place.id for place in solo_characters_of(alone.account)] == [wren]
    assert (alone.sheet(wren)["gold"], alone.sheet(wren)["hit_faces"]) == (30, [])
    assert [goal.text for goal in pages.party_goals(alone.viewer).values()] == ["Find the bell"]
    [sword] = cards.cards_held_by(alone.viewer, wren)
    assert ([one.name for one in sword.properties], sword.charges) == (["Keen"], 3)

    join(full.campaign, alone.account, name="Ida")
    ida = Person(alone.account, full.campaign)
    assert ida.sheet(ida.do("bring_character", solo=wren)["character"]) == alone.sheet(wren)
