"""What a push costs and carries, and what a page's digests give away."""

import re
from unittest.mock import patch

import pytest
from django.db import connection

from campaigns.engine.db.stamps import campaign_version
from campaigns.engine.lock import lock_campaign
from campaigns.engine.selectors.newest import newest_page
from campaigns.engine.snapshots import VIEWS, Cache, Kept
from campaigns.engine.state import read_campaign
from campaigns.live import drawing
from campaigns.live.updates import updates
from campaigns.play.panels import SheetPage
from tests.caches import CACHES, forget_everything, without_caches
from tests.pushes import Screen, outdated_panels


@pytest.fixture
def hero(cast):
    return cast.player.create("Wren", faces=[3, 3, 3, 3])


def screen_of(person, path=""):
    return Screen(person.client, person.root + path)


def drawn_by(screen):
    """The panels that declare their inputs, and whose selectors the next push runs."""
    with patch.object(drawing, "draw", wraps=drawing.draw) as draw:
        screen.follow()
    return {call.args[1].name for call in draw.call_args_list if call.args[1].inputs is not None}


@pytest.mark.parametrize("who", ["player", "referee"])
def test_a_note_is_pushed_with_no_query_and_no_panel_though_the_views_were_evicted(
    cast, hero, who, django_assert_num_queries
):
    screen = screen_of(getattr(cast, who))
    cast.referee.do("note", text="Hark")
    key = cast.campaign.id
    announced = campaign_version(read_campaign(key))
    VIEWS.clear()

    with django_assert_num_queries(0):
        (update,) = updates(key, [(screen.subscription, screen.state)], announced)

    assert (update.panels, ["Hark" in entry for entry in update.entries]) == ([], [True])


@pytest.mark.parametrize("path", ["/journal", "/cards", "/treasure", "/people"])
def test_a_roll_draws_only_the_rollers_dice_box(cast, hero, path):
    cast.referee.do("write_page", name="Mill", text="By [[Wren]].")
    own, other = screen_of(cast.player, path), screen_of(cast.referee, path)

    cast.player.do("roll", expression="3d6")

    assert (drawn_by(own), drawn_by(other)) == ({"dice"}, set())


def test_a_claim_sends_no_other_card_of_the_pile(cast, hero):
    cards = [cast.referee.do("create_card", kind="item", name=f"Relic {n}")["card"] for n in "ABCD"]
    cast.referee.do("put_cards", cards=cards, place="loot")
    screen = screen_of(cast.player, "/pack")

    cast.player.do("claim_card", card=cards[1], character=hero)

    assert {*re.findall(r"Relic \w", "".join(screen.follow().panels))} == {"Relic B"}
    assert "Relic B" not in screen.document.find("loot_pile").text()
    screen.assert_as_reloaded()


def test_after_a_restart_a_page_is_sent_only_what_it_missed(cast, hero):
    screen = screen_of(cast.player, f"/characters/{hero}")
    forget_everything()
    assert (screen.connect().panels, screen.connect().entries) == ([], [])

    cast.referee.do("add_gold", character=hero, amount=7)
    forget_everything()
    update = screen.connect()

    assert [panel.partition(" class")[0] for panel in update.panels] == ['<div id="purse"']
    screen.assert_as_reloaded()


def test_secrets_move_no_digest_and_send_nothing(cast, hero):
    note = cast.player.do("note", text="Hark")["entry"]
    screens = [screen_of(cast.player, path) for path in ("", f"/characters/{hero}", "/journal")]
    before = [screen.document.shown for screen in screens]

    for command, args in (
        ("star", {"entry": note}),
        ("add_foes", {"monster": "goblin", "hidden": True}),
        ("create_card", {"kind": "item", "name": "Ring"}),
        ("write_page", {"name": "Plot", "readers": "referee"}),
        *[("note", {"text": "Soon", "secret": True})] * 35,
    ):
        cast.referee.do(command, **args)
        for screen in screens[: 1 if command == "note" else None]:
            update = screen.follow()
            assert (update.panels, update.entries, update.amended) == ([], [], []), command

    assert [screen.follow().entries for screen in screens] == [[], [], []]
    assert [screen.load().shown for screen in screens] == before


def test_an_entry_after_many_secret_ones_comes_alone_to_another_process(cast):
    screen = screen_of(cast.player)

    for command, args in (*[("note", {"secret": True})] * 35, ("note", {})):
        cast.referee.do(command, text="Hark", **args)
        with without_caches():
            update = screen.follow()

    assert (update.afresh, len(update.entries)) == (False, 1)


def test_each_referee_has_a_log_of_their_own(cast):
    cast.referee.do("set_role", member=cast.other.member.id, referee=True)
    cast.referee.do("roll", expression="3d6")

    newest = (newest_page(one.viewer).entries[0] for one in (cast.referee, cast.other))
    assert [entry.mine for entry in newest] == [True, False]


def give(cast, hero, **power):
    design = {"properties": [{"name": "Power", **power}]}
    card = cast.referee.do("create_card", kind="item", name="Charm", design=design)["card"]
    cast.referee.do("give_card", card=card, character=hero)
    return card


@pytest.mark.parametrize("command", ["attune_card", "discard_card"])
def test_a_page_load_that_a_commit_overtakes_keeps_nothing(cast, hero, command):
    card = give(cast, hero, shows="held", armor_dice=3)
    viewer = cast.player.viewer
    assert viewer.table.hands[hero]

    cast.referee.do(command, card=card)
    kept = [dict(cache._entries) for cache in CACHES]
    drawing.render_panels(viewer, SheetPage(hero))

    assert [dict(cache._entries) for cache in CACHES] == kept
    assert not outdated_panels([screen_of(cast.player, f"/characters/{hero}")])


def test_an_items_targets_follow_other_sheets(cast, hero):
    card = give(cast, hero, use="action", effects=[{"kind": "heal", "amount": 1}])
    cast.player.do("attune_card", card=card)
    moth = cast.other.do("begin_character", name="Moth")["character"]
    screen = screen_of(cast.player, f"/characters/{hero}")

    cast.other.do("roll_traits", character=moth)
    screen.follow()

    screen.assert_as_reloaded()


def test_a_statement_of_no_known_form_renews_every_stamp(cast, hero):
    screen = screen_of(cast.player)

    with lock_campaign(cast.campaign.id), connection.cursor() as cursor:
        cursor.execute("update sheets_character set name = 'Lark'")
    screen.follow()

    assert "Lark" in screen.document.find("party").text()


def test_a_cache_drops_what_was_used_longest_ago_and_takes_nothing_too_large():
    cache = Cache(megabytes=0.01)
    for name in "AB":
        cache.put(name, Kept(1, name, 4000))
    cache.get("A")

    cache.put("C", Kept(1, "C", 4000))
    cache.put("D", Kept(1, "D", 20_000))

    assert [name for name in "ABCD" if cache.get(name)] == ["A", "C"]


def test_when_a_character_changes_hands_both_players_get_their_new_pages(cast, hero):
    former, next_one = (screen_of(one, f"/characters/{hero}") for one in (cast.player, cast.other))

    cast.referee.do("assign_character", character=hero, member=cast.other.member.id)

    assert former.follow().leave_for == cast.player.root
    assert next_one.follow().leave_for == next_one.path
