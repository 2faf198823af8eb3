"""Pushes that name the parts which they keep, and taps that wait their turn."""

from playwright.sync_api import expect

from tests.browser.screens import live, overlay, press


def test_the_rest_of_a_pile_stays_as_it_is_when_a_card_is_claimed(cast, server, phone):
    cast.player.create("Wren")
    oak = cast.other.create("Oak")
    cards = [cast.referee.do("create_card", kind="item", name=name)["card"] for name in "ABC"]
    cast.referee.do("put_cards", cards=cards, place="loot")
    page = phone(cast.player, "/treasure")
    pile = page.locator("#loot_pile .card")
    pile.last.evaluate("(card) => (card.isTheSame = true)")

    server.do(cast.other, "claim_card", card=cards[1], character=oak)

    expect(pile.locator("h3")).to_have_text(["A", "C"])
    assert pile.last.evaluate("(card) => card.isTheSame && !card.hasAttribute('hx-morph-skip')")
    press(pile.last, "Claim")
    expect(pile.locator("h3")).to_have_text(["A"])


def test_a_form_that_is_given_up_shows_what_was_pushed_meanwhile(cast, server, phone):
    hero = cast.player.create("Wren", faces=[3, 3, 3, 3])
    page = phone(cast.player, f"/characters/{hero}")
    press(page.locator("#vitals"), "Wren")
    name = page.locator("#rename input[name=name]")
    name.fill("Lark")

    server.do(cast.referee, "rename_character", character=hero, name="Jay")
    expect(page.locator("#vitals h1")).to_have_text("Jay")
    expect(page).to_have_title("Jay · KIWF Table")
    # This push keeps the form, and adds a prompt beside it.
    server.do(cast.referee, "call_check", trait="brains")
    expect(page.locator("#vitals .prompt")).to_be_visible()
    expect(name).to_have_value("Lark")
    press(overlay(page), "Close")

    expect(name).to_have_value("Jay")


def test_a_page_that_reconnects_is_sent_nothing_that_it_has(cast, server, phone):
    hero = cast.player.create("Wren")
    page = phone(cast.player, f"/characters/{hero}")
    server.do(cast.referee, "add_gold", character=hero, amount=7)
    expect(page.locator("#entries .entry").first).to_contain_text("7 gold")
    link, heard = page.context.new_cdp_session(page), []
    link.send("Network.enable")
    link.on("Network.eventSourceMessageReceived", lambda event: heard.append(event["data"]))

    page.evaluate("delete document.body.dataset.live; dispatchEvent(new Event('online'))")
    live(page)

    assert heard[0].startswith('{"panels": [], "entries": [], "amended": [], "shown": ')


def test_a_tap_shows_that_it_was_taken_while_an_earlier_one_waits(cast, phone):
    hero = cast.player.create("Wren", faces=[3, 3, 3, 3])
    page, held = phone(cast.player, f"/characters/{hero}"), []
    page.route("**/do", lambda route: held.append(route))
    checks = page.locator("#vitals button[value^='command=check']")

    for check in (checks.first, checks.last):
        check.click()
        expect(check).to_have_attribute("aria-busy", "true")

    assert len(held) == 1
    page.unroute("**/do")
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
