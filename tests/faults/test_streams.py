"""What a stream keeps back, and when it ends."""


def test_a_stream_gives_no_nudge_for_a_secret_and_ends_on_sign_out_or_removal(cast, device):
    hero = cast.player.create("Brannoc")
    card = cast.referee.do("create_card", kind="item", name="Ring")["card"]
    cast.referee.do("give_card", card=card, character=hero)
    referee, player, other = map(device, (cast.referee, cast.player, cast.other))
    theirs, players = referee.watch(), player.watch(page="player", character=hero)

    for command, args in (
        ("roll", {"expression": "d20", "audience": "secret"}),
        ("check", {"character": hero, "trait": "brains", "audience": "secret"}),
        ("attack", {"character": hero, "ability": "melee", "defense": 9, "audience": "secret"}),
        ("edit_card", {"card": card, "secret": "It listens"}),
        ("note", {"text": "In the open"}),
    ):
        assert referee.tap(command, **args) == 204
        assert len(next(theirs)["entries"]) == 1

    first = next(players)
    assert first["panels"] == []
    assert ["In the open" in entry for entry in first["entries"]] == [True]

    others = other.watch()
    other.post("/sign-out")
    assert list(others) == []

    referee.tap("remove_member", member=cast.player.member.id)
    assert list(players) == [{"leave": f"{cast.player.root}/seat"}]
    assert player.http.get(f"{player.root}/stream").status_code == 404
