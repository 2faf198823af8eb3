"""What tells each person where to go next."""

from campaigns.live.menu import nav
from campaigns.play.selectors.scene import first_steps


def test_the_referee_is_led_until_there_is_a_character_and_a_session(cast):
    assert cast.campaign.invite in cast.referee.page()
    assert cast.campaign.invite not in cast.player.page()
    assert first_steps(cast.referee.viewer, "").quick_start.command == "roll_character"

    cast.player.create("Wren")
    assert first_steps(cast.referee.viewer, "").has_party
    cast.referee.do("start_session")

    assert first_steps(cast.referee.viewer, "") is None


def test_only_the_referee_is_shown_how_many_proposals_wait(cast):
    def waiting():
        links = (nav(person.viewer, "").links for person in (cast.referee, cast.player))
        return [{link.label: link.waiting for link in theirs if link.waiting} for theirs in links]

    assert waiting() == [{}, {}]
    proposal = cast.player.do("propose_for_library", shelf="abilities", thing={"name": "Whistle"})
    assert waiting() == [{"Settings": 1}, {}]
    cast.player.do("undo", entry=proposal["entry"])
    assert waiting() == [{}, {}]


def test_loot_is_announced_wherever_a_player_may_be_reading(cast):
    cast.referee.do("deal_gold", amount=7)

    for path in ("", "/log", "/story"):
        assert 'class="pennant"' in cast.player.page(path), path
    cast.player.create("Wren")
    assert "command=take_gold" in cast.player.page("/pack")


def test_death_leads_to_the_hall_and_to_a_new_character(cast):
    wren = cast.player.create("Wren")
    sheet, offer = f"/characters/{wren}", "Make a new character"
    cast.player.do("declare_dead", character=wren)
    cast.player.do("last_words", character=wren, words="Mind the bell.")

    assert "Mind the bell." in cast.other.page("/hall")
    assert offer in cast.player.page(sheet)
    assert offer not in cast.referee.page(sheet)
    cast.player.create("Oswin")
    assert offer not in cast.player.page(sheet)
