from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import (
    Taps,
    faults,
    go_to,
    live,
    overlay,
    press,
    search_for,
    type_faces,
    use_real_dice,
)

SWORD = "Duelist’s Promise"


def card(page, name):
    return page.locator("main li.card").filter(
        has=page.get_by_role("heading", name=name, exact=True)
    )


def choose(page, within, opener, button):
    press(within, opener)
    press(overlay(page), button, exact=False)


def test_a_cursed_sword_goes_from_deck_to_hand_to_friend_to_cure(cast, desktop, phone):
    hero = cast.player.create("Brannoc", faces=[3, 3, 3, 3])
    friend = cast.other.create("Wren", faces=[3, 4, 3, 3], character_class="wizard")
    referee = desktop(cast.referee, "/cards/starter")
    sam = phone(cast.player, f"/characters/{hero}")
    noor = phone(cast.other, f"/characters/{friend}")

    press(card(referee, SWORD), "Add to the deck")
    expect(card(referee, SWORD)).to_contain_text("Added")
    referee.goto(f"{cast.referee.root}/cards?view=faces")
    live(referee)
    with Taps(referee).at_most(2):
        choose(referee, card(referee, SWORD), "Give", "Brannoc")

    sword = card(go_to(sam, "Pack"), SWORD).locator(".card-face")
    expect(sword).to_contain_text("A fine light sword.")
    press(card(sam, SWORD), "Attune", exact=False)
    expect(sword).to_contain_text("+2 attack total")
    press(card(sam, SWORD), "Wield")
    expect(sword).to_contain_text("Wielded")
    use_real_dice(sam)
    choose(sam, go_to(sam, "Sheet").locator("#actions"), "Attack", "Roll the attack")
    type_faces(sam, "attack", 2, 2, 3)
    roll = sam.locator(".entry").filter(has_text="makes 16 against 15").first
    expect(roll).to_contain_text("Miss")
    assert cast.referee.log()[-1].endswith("a card makes it 12 against 15.")
    assert not any(word in sam.content() for word in ("Coward", "Flinch", "In truth", "Cursed"))

    sam.keyboard.press("Escape")
    go_to(sam, "Pack")
    with Taps(sam).at_most(2):
        choose(sam, card(sam, SWORD), "Give or stash", "Wren")
        expect(sword).to_have_count(0)
    sword = card(go_to(noor, "Pack"), SWORD).locator(".card-face")
    expect(sword).to_be_visible()
    expect(sword).not_to_contain_text("Eager")
    use_real_dice(noor)
    choose(noor, card(noor, SWORD), "More", "Study it")
    type_faces(noor, "Brains", 2)
    expect(sword).to_contain_text("do not step back")

    choose(referee, card(referee, SWORD), "Reveal", "Coward")
    expect(sword).to_contain_text("It twists aside")
    choose(referee, card(referee, SWORD), "More", "Lift the curse")
    expect(sword).to_contain_text("Something to prove")
    expect(sword).not_to_contain_text("Coward")


def test_the_editor_previews_as_one_types_and_takes_a_picture(cast, desktop):
    cast.player.create("Brannoc")
    page = desktop(cast.referee, "/cards/new")
    preview = page.locator("#card-preview .card-face")

    page.get_by_label("Name", exact=True).fill("Tin Crown")
    page.locator("summary", has_text="Powers").click()
    press(page, "Add property")
    row = page.locator(".ask-row").first
    row.get_by_label("Name", exact=True).fill("Whispers")
    row.get_by_label("Hidden").check()
    expect(preview).to_contain_text("Whispers")
    page.get_by_label("View as").select_option(label="Sam")
    expect(preview).not_to_contain_text("Whispers")
    expect(preview).to_contain_text("Tin Crown")
    assert faults(page) == []
    press(page, "Save")

    expect(page.locator("#seen")).to_be_visible()
    live(page)
    png = BytesIO()
    Image.new("RGB", (40, 30), "teal").save(png, "PNG")
    chooser = page.get_by_label("Picture", exact=True)
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"words"})
    expect(page.locator("#picture-answer")).to_contain_text("could not be read")
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": png.getvalue()})
    expect(page.locator(".card-picture").first).to_have_js_property("naturalWidth", 40)


def test_the_referee_finds_an_old_card_and_gives_it_without_leaving_the_table(cast, desktop):
    cast.player.create("Wren")
    cast.referee.do("create_card", kind="item", name="Bone comb")
    things = "".join(f"Thing {number}\n" for number in range(39))
    cast.referee.do("import_file", kind="items", text=f"Name\n{things}")
    page = desktop(cast.referee)

    with Taps(page).at_most(3):
        press(search_for(page, "comb").first, "Give")
        press(overlay(page), "Wren")

    expect(page.locator("#entries")).to_contain_text("Wren receives the item Bone comb.")
    expect(page.locator(".overlay:popover-open")).to_have_count(0)


def test_each_clue_and_then_the_ritual_is_held_up_on_the_phone(cast, phone, device):
    wren = cast.player.create("Wren")
    design = {"stages": [{"text": "A wet footprint."}, {"text": "A dry well."}]}
    ritual = cast.referee.do("create_card", kind="ritual", name="Still Water", design=design)
    page = phone(cast.player, f"/characters/{wren}")

    # Through the server, which on SQLite hears of no other process's changes.
    referee = device(cast.referee)
    for news in ("A wet footprint.", "A dry well.", "Still Water"):
        assert referee.tap("open_stage", card=ritual["card"], character=wren) == 204
        expect(page.locator("#arrival:popover-open")).to_contain_text(news)
        press(page, "Into your Pack")
