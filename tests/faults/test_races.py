"""Many hands on one thing, at one server and at two."""

from collections import Counter
from functools import partial

import pytest
from django.db import connection

from campaigns.models import Entry
from tests.faults.devices import at_once, eventually
from tests.server import Server


def test_fifty_clients_race_on_one_character_and_one_card(cast, hero, device):
    rival = cast.other.create("Wren")
    card = cast.referee.do("create_card", kind="item", name="Lamp")["card"]
    cast.referee.do("put_card", card=card, place="loot")
    referee, player, other = map(device, (cast.referee, cast.player, cast.other))
    pages = referee.open(), player.open(f"/characters/{hero}"), other.open()

    answers = at_once(
        partial(referee.tap, "damage", character=hero, amount=2, kind="attack"),
        partial(player.tap, "damage", character=hero, amount=3, kind="attack"),
        *[partial(player.tap, "add_gold", character=hero, amount=1)] * 38,
        *[partial(player.tap, "add_gold", character=hero, amount=100, key="one tap")] * 10,
    )
    sheet = cast.player.sheet(hero)
    assert answers == [204] * 50
    assert (sum(sheet["hit_faces"]), sheet["gold"]) == (10, 138)
    assert Entry.objects.filter(command="damage").count() == 2

    claims = [(player, hero), (other, rival)] * 25
    answers = at_once(*(partial(d.send, "claim_card", card=card, character=c) for d, c in claims))
    (won,) = [c for (_, c), answer in zip(claims, answers, strict=True) if answer.is_success]
    winner = cast.referee.facts(won).name
    assert sum(answer.is_client_error for answer in answers) == 49
    assert sum(winner in answer.text for answer in answers) >= 25
    assert Entry.objects.filter(command="claim_card").count() == 1

    for _ in range(2):
        player.tap("damage", character=hero, amount=6, kind="attack")
    assert Counter(at_once(*[partial(referee.tap, "end_fight")] * 2)) == {204: 1, 422: 1}
    assert cast.player.sheet(hero)["hit_dice"] == 2
    for page in pages:
        assert "Lamp" in page.equals_a_reload()


@pytest.mark.postgresql
def test_two_servers_share_a_table_and_outlast_cut_connections(cast, hero, device, tmp_path):
    second = Server(tmp_path, PGAPPNAME="second")
    second.start()
    try:
        here, there = device(cast.player), device(cast.player, second)
        pages = here.open(), there.open(f"/characters/{hero}")

        # Each tap goes to both servers, as when a proxy tries another.
        answers = at_once(
            *(
                partial(one.tap, "add_gold", character=hero, amount=1, key=f"tap {number}")
                for number in range(10)
                for one in (here, there)
            )
        )
        assert (answers, cast.player.sheet(hero)["gold"]) == ([204] * 20, 10)
        for page in pages:
            assert "gold" in page.equals_a_reload()

        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND application_name = 'second'"
            )
            assert cursor.rowcount > 1
        assert here.tap("note", text="While it was cut off") == 204
        assert eventually(lambda: "While it was cut off" in pages[1].log())
        for page in pages:
            assert "While it was cut off" in page.equals_a_reload()
    finally:
        second.stop()
    assert "Traceback" not in second.output()
