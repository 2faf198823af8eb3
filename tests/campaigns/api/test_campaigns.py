from campaigns.accounts.throttle import INVITES_AND_LINKS
from rules.games import all_games
from tests.campaigns.api.scripts import accepted, refusal


def test_games_are_listed_with_their_rules(player):
    assert player.read("/games") == [{"key": k, "name": g.name} for k, g in all_games().items()]
    assert player.read("/games/kiwf")["chapters"][0]["rules"][0]["text"]
    refusal(player.get("/games/chess"), 404)


def test_the_invite_of_a_new_campaign_is_what_join_takes(cast, referee, outsider):
    response = referee.post("/campaigns", {"name": "Salt & Ash / #2?", "game": "roll-and-read"})
    made = response.json()
    assert response.status_code == 201
    assert made["me"]["referee"]
    assert cast.referee.client.get(made["url"]).status_code == 200

    joined = accepted(outsider.post("/join", {"invite": made["invite"], "name": "Kit"}))
    again = accepted(outsider.post("/join", {"invite": f"http://x/join/{made['invite']}"}))
    assert again == joined
    assert "invite" not in joined
    assert [(m["name"], m["role"]) for m in joined["members"]][1:] == [("Kit", "player")]
    assert outsider.read("/campaigns") == [
        {key: made[key] for key in ("id", "name", "game", "url")} | {"referee": False}
    ]


def test_a_campaign_needs_a_name_and_a_game_that_exists(referee):
    assert refusal(referee.post("/campaigns", {"game": "kiwf"}), 422) == "Name is needed."
    assert "kiwf" in refusal(referee.post("/campaigns", {"name": "A", "game": "chess"}), 422)
    assert len(referee.read("/campaigns")) == 1


def test_guessing_at_invites_is_throttled(cast, outsider):
    for _ in range(INVITES_AND_LINKS.maximum):
        refusal(outsider.post("/join", {"invite": "guess"}), 404)
    refusal(outsider.post("/join", {"invite": cast.campaign.invite}), 429)


def test_a_campaign_tells_of_its_sessions_and_options(cast, referee, player):
    session = referee.do("start_session", title="The ford")["session"]
    wren = player.create("Wren")
    assert player.do("save_roll", expression="2d6") == {"entry": None}

    seen = player.read()
    assert (seen["session"], seen["clock"]) == (session, cast.player.viewer.table.clock)
    assert [(s["number"], s["title"]) for s in seen["sessions"]] == [(1, "The ford")]
    assert seen["options"]["recovery"] == "body"
    assert (seen["me"]["plays"], seen["me"]["saved_rolls"]) == ([wren], ["2d6"])
    assert referee.read()["invite"] == cast.campaign.invite


def test_a_character_made_alone_can_be_brought_to_a_table(player):
    alone = accepted(player.post("/solo", {"game": "kiwf"}))
    assert "invite" not in alone
    order = {"command": "create_character", "name": "Wren"}
    accepted(player.post(f"/campaigns/{alone['id']}/commands", order))
    [waiting] = player.read("/solo")

    player.do("bring_character", solo=waiting["id"])
    assert [character["name"] for character in player.read("characters")] == ["Wren"]
    assert player.read("/solo") == []
