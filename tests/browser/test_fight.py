"""A whole fight and what follows it, within the taps that each step may take."""

from playwright.sync_api import expect

from campaigns.play.selectors import characters
from tests.browser.screens import (
    Taps,
    expect_faces,
    go_to,
    live,
    overlay,
    press,
    press_rare,
    tile,
    type_faces,
    use_real_dice,
)


def test_a_fight_from_the_first_check_to_the_next_level(cast, server, phone, desktop):
    hero = cast.player.create(
        "Brannoc", faces=[5, 3, 4, 3], race="human", character_class="soldier"
    )
    cast.player.do("add_armor", character=hero, name="Mail", dice=2, pips=3)
    cast.other.create("Wren", faces=[2, 4, 3, 5])
    referee, sam, noor = (
        desktop(cast.referee),
        phone(cast.player, "/resume"),
        phone(cast.other, "/resume"),
    )
    referee_taps, sam_taps, noor_taps = Taps(referee), Taps(sam), Taps(noor)
    board = referee.locator("#board")

    go_to(noor, "Pack")
    press(board, "Call for a check")
    press(overlay(referee), "Brains")
    press(noor.locator("#bubble"), "The referee calls for a check", exact=False)
    expect(noor.locator("#vitals .prompt")).to_be_in_viewport()
    for page, taps, chance in ((sam, sam_taps, "50%"), (noor, noor_taps, "67%")):
        answer = page.locator("#vitals").get_by_role("button", name="Roll Brains")
        expect(answer).to_contain_text(chance)
        with taps.at_most(1):
            answer.click()
            expect(answer).to_have_count(0)

    with referee_taps.at_most(2):
        press(board, "Start a fight")
        press(overlay(referee), "The crypt door", exact=False)
        expect(referee.locator("#foes .unseen-foe")).to_have_count(1)
    expect(sam.locator("#foes_in_view")).to_contain_text("Skeletons ×3")
    assert "dart" not in sam.content().lower()

    expect(sam.locator("#last")).to_contain_text("A fight begins")
    press(board, "Next", exact=False)
    expect(board).to_contain_text("Round 1")
    expect(sam.locator("#last")).to_be_empty()
    if "Wren" not in board.locator(".subtitle").first.inner_text():
        press(board, "Pick who")
        press(overlay(referee), "Wren", exact=False)
    cast_turn = noor.locator("#vitals .prompt")
    expect(cast_turn).to_contain_text("turn")
    with noor_taps.at_most(2):
        press(cast_turn, "End turn")
        waiting = overlay(noor).locator("form .button").first
        heir = waiting.locator(".label").inner_text().removesuffix("s")
        waiting.click()
        expect(board.locator(".subtitle").first).to_contain_text(heir)
    expect(tile(referee, "Wren")).to_contain_text("Acted")

    with noor_taps.at_most(3):
        press(noor.locator("#actions"), "Attack")
        expect(overlay(noor).get_by_role("button", name="Skeleton 2")).to_contain_text("%")
        press(overlay(noor), "Skeleton 2", exact=False)
        expect(noor.locator("#entries .attack-entry")).to_contain_text("Skeleton 2")

    # Everyone goes home in mid-round, and the fight is there on a new device with no tap at all.
    regions = ":is(.run-head, .run-stage, .run-party)"
    before = [one.aria_snapshot() for one in referee.locator(regions).all()]
    assert all(
        part in str(before) for part in ("Round 1", "Attacked", "hit die showing", "armor die show")
    )
    server.stop()
    server.start()
    again = desktop(cast.referee, "/resume").locator(regions).all()
    assert [one.aria_snapshot() for one in again] == before
    live(sam)
    live(referee)

    use_real_dice(sam)
    skeleton = next(c for c in characters.all_facts(cast.referee.viewer) if c.name == "Skeleton 1")
    while (foe := cast.referee.facts(skeleton.id)).status == "alive":
        expect_faces(tile(referee, "Skeleton 1"), foe.sheet["hit_faces"])
        press(sam.locator("#actions"), "Attack")
        press(overlay(sam), "Skeleton 1", exact=False)
        type_faces(sam, "attack", 6, 6, 5)
        type_faces(sam, "damage", 6)
    press(sam.locator("#vitals"), "Yielding")
    expect(tile(referee, "Skeleton 1")).to_contain_text("Out: yielding")

    with referee_taps.at_most(1):
        press(board, "End the fight")
        expect(referee.locator("#foes .tile:not(.unseen-foe)")).to_have_count(0)

    press_rare(referee, "Finish a quest")
    press(overlay(referee), "Roll the months")
    press(sam.locator("#vitals"), "Choose an ability")
    chosen = overlay(sam).locator("form .button .label").first
    name = chosen.inner_text()
    chosen.click()
    expect(sam.locator("#features")).to_contain_text(name)
    expect(sam.locator("#vitals .prompt")).to_have_count(0)
    assert cast.player.sheet(hero)["level"] == 2
