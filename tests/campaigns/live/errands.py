"""Runs of commands that no panel offers, or that random play would seldom reach."""

from contextlib import suppress
from functools import partial

from campaigns.accounts.commands.membership import join, open_campaign
from campaigns.accounts.commands.seats import request_seat
from campaigns.engine.state import read_campaign
from campaigns.models import SeatRequest
from campaigns.treasure.selectors.shop import shop_view
from campaigns.treasure.settings import settings_of
from rules.cards.starter import starter_pack
from rules.refusal import Refusal
from tests.campaigns.adventures.running import blocks_of, places_of
from tests.campaigns.archives.everything import in_days
from tests.campaigns.guards.world import PICTURE
from tests.cast import Person
from tests.factories import AccountFactory

ERRANDS = []


def errand(run):
    ERRANDS.append(run)
    return run


def _hands(walk):
    """Who does things: the referee, and Wren's player."""
    return partial(walk.do, walk.cast.referee), partial(walk.do, walk.cast.player)


@errand
def people(walk):
    referee, player = _hands(walk)
    guest = join(read_campaign(walk.key), AccountFactory(), name="Guest")
    walk.after_each()
    for answer in ("refuse_seats", "grant_seats"):
        request_seat(read_campaign(walk.key), guest.id, account := AccountFactory())
        walk.after_each()
        referee(answer, requests=[SeatRequest.objects.get(account=account).id])
    referee("assign_character", character=walk.cast.oak, member=guest.id)
    referee("assign_character", character=walk.cast.oak, member=walk.cast.other.member.id)
    referee("remove_member", member=guest.id)
    for role in (True, False):
        referee("set_role", member=walk.cast.player.member.id, referee=role)
    player("rename_me", name="Sam the Second")
    referee("rename_campaign", name="The Long Road")
    referee("reset_invite")


@errand
def characters(walk):
    referee, player = _hands(walk)
    solo = open_campaign(walk.cast.player.account, name="Alone", game="kiwf", solo=True)
    waiting = Person(solo.account, solo.campaign).create("Moth")
    moth = {"character": player("bring_character", solo=waiting)["character"]}
    player("rename_character", name="Mote", **moth)
    player("write_gear", text="Rope, 10 lb", **moth)
    player("set_portrait", picture=PICTURE, **moth)
    player("write_notes", text="Afraid of bells", **moth)
    player("lend_character", member=walk.cast.other.member.id, **moth)
    goal = {"goal": player("add_goal", text="Fly", **moth)["goal"]}
    player("edit_goal", text="Fly home", **goal, **moth)
    player("tie_goal", page=walk.cast.quest, **goal)
    player("mark_goal", **goal, **moth)
    player("untie_goal", page=walk.cast.quest, **goal)
    player("drop_goal", **goal, **moth)
    player("remove_character", **moth)
    referee("restore_character", removed=moth["character"])
    referee("remove_character", **moth)


@errand
def items(walk):
    referee, player = _hands(walk)
    secret = {"id": "cold", "name": "Cold", "shows": "hidden", "part": "curse"}
    design = {"grip": "worn", "charges": 2, "properties": [secret], "curse": {"cure": "Salt"}}
    card = {"card": referee("create_card", kind="item", name="Ring", design=design)["card"]}
    referee("set_card_picture", picture=PICTURE, **card)
    referee("give_card", character=walk.cast.wren, **card)
    referee("attune_card", **card)
    for name in ("study_card", "wield_card", "use_card", "show_card"):
        player(name, **card)
    referee("edit_card", name="Signet", **card)
    referee("reveal_on_card", what="cure", **card)
    for name in ("recharge_card", "lose_hold", "lift_curse", "duplicate_card", "take_card"):
        referee(name, **card)
    referee("discard_card", **card)
    referee("restore_card", **card)
    referee("add_starter_cards", cards=[min(starter_pack())])
    referee("import_file", kind="items", text="Name,Gold\nLadder,1")


@errand
def rituals(walk):
    referee, player = _hands(walk)
    wren = {"character": walk.cast.wren}
    stages = [{"text": "Ask the miller", "trait": "Brains"}, {"text": "Dig"}]
    design = {"needs": [{"kind": "gold", "amount": 5}], "stages": stages}
    card = {"card": referee("create_card", kind="ritual", name="Mist", design=design)["card"]}
    referee("open_stage", **card, **wren)
    player("follow_clue", **card, **wren)
    referee("add_gold", amount=20, **wren)
    for answer in ("decline_ritual", "learn_ritual"):
        referee("teach_ritual", fee=2, **card, **wren)
        player(answer, **card, **wren, **({"fee": 2} if answer == "learn_ritual" else {}))
    referee("put_card", place="stash", **card)
    player("perform_ritual", **card, **wren)
    player("spend_gold", amount=walk.cast.player.sheet(walk.cast.wren)["gold"], **wren)


@errand
def treasure(walk):
    referee, player = _hands(walk)
    wren = {"character": walk.cast.wren}
    card = {"card": referee("create_card", kind="item", name="Anvil", gold=4, weight=90)["card"]}
    referee("set_encumbrance", on=True, pounds=10, hireling_pounds=50, hireling_wage=1)
    referee("deal_gold", amount=90)
    referee("put_cards", cards=[card["card"]], place="loot")
    player("take_gold", amount=30, pile="loot", **wren)
    player("split_gold", amount=10)
    player("claim_card", **card, **wren)
    player("pass_gold", amount=1, to="stash", **wren)
    player("hire_hireling", name="Pip", **wren)
    porter = {"hireling": settings_of(walk.cast.referee.viewer.state).hirelings[-1].id}
    player("pay_hireling", **porter, **wren)
    player("dismiss_hireling", **porter, **wren)
    referee("set_shop", open=True, rate=50)
    player("sell_card", **card)
    referee("price_card", price=3, **card)
    player("buy_card", **card, **wren)
    referee("put_card", place="shop", **card)
    with suppress(Refusal):
        referee("stock_general_store")
    ware = next(c for c in shop_view(walk.cast.player.viewer).wares if c.name == "Lantern")
    lantern = player("buy_gear", card=ware.id, **wren)["gear"]
    player("sell_gear", gear=lantern)
    referee("unstock_shop")
    referee("stash_loot")
    referee("set_starting_gear", gold="3", cards=[card["card"]], everyone=True)
    referee("edit_card", name="Small anvil", **card)
    player("take_starting_gear", **wren)


@errand
def gear(walk):
    referee, player = _hands(walk)
    wren = {"character": walk.cast.wren}
    torches = {"gear": player("add_gear", name="9 torches", **wren)["gear"]}
    player("edit_gear", weight=2, **torches)
    player("give_gear", to=walk.cast.oak, **torches)
    for name in ("use_gear", "drop_gear", "put_gear"):
        player(name, **torches)
    player("take_gear", gear=referee("deal_gear", name="2 keys")["gear"], **wren)


@errand
def the_fallen(walk):
    referee, _ = _hands(walk)
    for search in ("loot_dead", "leave_dead"):
        referee("improvise_foes", name="Ogre", hidden=True)
        *_, ogre = walk.cast.referee.viewer.table.creatures
        referee("add_gold", character=ogre, amount=7)
        referee("reveal_foe", character=ogre)
        referee("declare_dead", character=ogre)
        referee("remove_foe", character=ogre)
        referee(search, body=ogre)
    referee("leave_loot")


@errand
def library(walk):
    referee, player = _hands(walk)
    for answer, who in (("accept", referee), ("decline", referee), ("withdraw", player)):
        key = player("propose_for_library", shelf="abilities", thing={"name": answer})["id"]
        who(f"{answer}_proposal", shelf="abilities", id=key)
    key = referee("add_to_library", shelf="armor", thing={"name": "Bark"})["id"]
    referee("edit_in_library", shelf="armor", id=key, thing={"name": "Cork"})
    referee("remove_from_library", shelf="armor", id=key)
    referee("set_options", options={"full_hit_dice": True})
    table = referee("save_table", name="Finds", lines="A key\nA bone")["table"]
    referee("roll_table", table=table)
    referee("remove_table", table=table)
    referee("remove_table", table="Roadside rumours")
    referee("add_starter_tables")
    fight = next(iter(walk.cast.referee.viewer.table.library["fights"]))
    referee("remove_from_library", shelf="fights", id=fight)
    referee("add_starter_monsters")
    other = open_campaign(walk.cast.referee.account, name="Another", game="kiwf")
    Person(other.account, other.campaign).do("create_card", kind="item", name="Bell")
    referee("copy_from_campaign", source=other.campaign_id)


@errand
def journal(walk):
    referee, player = _hands(walk)
    page = {"page": player("write_page", name="Nowhere", text="By [[The bell?]].")["page"]}
    referee("edit_page", name="Somewhere", text="Near [[Wren]].", **page)
    player("restore_version", number=1, **page)
    referee("edit_page", kind="person", **page)
    player("set_page_portrait", picture=PICTURE, **page)
    referee("pin_page", **page)
    referee("edit_page", readers="referee", **page)
    referee("remove_page", **page)
    referee("restore_page", **page)
    player("write_page", name="Hunch", readers="me", text="[[The bell?]] is false.")
    quest = {"page": walk.cast.quest}
    picture = referee("add_page_picture", picture=PICTURE, **quest)["picture"]
    referee("remove_page_picture", picture=picture, **quest)
    referee("mark_quest", progress="done", **quest)
    with suppress(Refusal):
        referee("end_fight")
    referee("finish_quest")


@errand
def sessions(walk):
    referee, player = _hands(walk)
    with suppress(Refusal):
        referee("end_session")
    session = {"session": walk.cast.campaign.sessions.get(number=2).id}
    referee("name_session", title="The ford", **session)
    referee("set_attendance", members=[walk.cast.player.member.id], **session)
    referee("write_recap", text="[[Wren]] swam.", published=True, **session)
    referee("redraft_recap", **session)
    referee("discard_draft", **session)
    referee("start_session")
    player("attend")
    referee("pass_time", amount=1, unit="day")


@errand
def portraits(walk):
    referee, player = _hands(walk)
    for picture in (PICTURE, PICTURE, None):
        player("set_portrait", character=walk.cast.wren, picture=picture)
    referee("improvise_foes", name="Shade", hidden=True)
    *_, shade = walk.cast.referee.viewer.table.creatures
    referee("set_portrait", character=shade, picture=PICTURE)
    referee("reveal_foe", character=shade)
    referee("remove_foe", character=shade)


@errand
def dates(walk):
    referee, player = _hands(walk)
    first, _ = referee("plan_session", starts=[in_days(3), in_days(4)])["dates"]
    player("answer_date", date=first, answer="maybe")
    referee("choose_date", date=first)
    referee("call_off_session")
    referee("plan_session", starts=[in_days(5)])


@errand
def log(walk):
    referee, player = _hands(walk)
    player("save_roll", expression="d6+@body", character=walk.cast.wren)
    player("set_dice", rolls_for="private")
    player("forget_roll", expression="d6+@body")
    secret = referee("roll", expression="d20", audience="secret")["entry"]
    reveal = referee("reveal", entry=secret)["entry"]
    referee("undo", entry=reveal)
    note = player("note", text="Hark")["entry"]
    referee("star", entry=note)
    referee("undo", entry=note)
    gift = referee("add_gold", character=walk.cast.wren, amount=3)["entry"]
    referee("undo", entry=referee("undo", entry=gift)["entry"])


@errand
def adventures(walk):
    referee, player = _hands(walk)
    plate = referee("add_picture", picture=PICTURE)["markdown"]
    text = f"# Well\n\n## 1. Lip\n\n> Deep.\n\n{plate}\n\n- [ ] Rope\n\n## 2. Foot\n\n[[Wren]]"
    well = {"adventure": referee("write_adventure", text=text)["adventure"]}
    lip, foot = places_of(walk.cast.referee, well["adventure"])
    referee("run_adventure", **well)
    referee("read_part", part=foot)
    chart = {"map": referee("add_map", name="Shaft", picture=PICTURE, **well)["map"]}
    area = {"area": referee("add_area", points=[[0, 0], [1, 1]], **chart)["area"]}
    referee("tie_area", place=lip, **area)
    referee("enter_place", place=lip, show=True)
    referee("show_block", block=blocks_of(walk.cast.referee, lip)[1], **well)
    referee("put_away")
    referee("tick_box", part=lip, number=0, **well)
    referee("edit_adventure", text=text.replace("Lip", "Rim"), **well)
    referee("edit_map", name="Well shaft", **chart, **well)
    referee("move_party", x=0.1, y=0.9, **chart)
    referee("show_pin", pin=referee("add_pin", x=0, y=0, text="Bones", **chart)["pin"])
    player("remove_pin", pin=player("add_pin", x=1, y=1, text="Echo", **chart)["pin"])
    for command in ("hide_area", "reveal_area", "remove_area"):
        referee(command, **area)
    referee("reveal_map", **chart)
    referee("roll_gold", expression="2d6*10")
    referee("meet_person", page=referee("write_page", name="Diver", kind="person")["page"])
    referee("start_fight_with", foes="Goblin")
    referee("remove_map", **chart)
    referee("remove_adventure", **well)
    referee("undo", entry=referee("add_starter_adventure")["entry"])
    referee("run_adventure", adventure=walk.cast.adventure)


@errand
def trackers(walk):
    referee, _ = _hands(walk)
    referee("add_tracker", name="Patrol", kind="repeat", minutes=30, table="Weather", secret=True)
    plan = {"tracker": referee("add_tracker", name="Plan", kind="clock", segments=2)["tracker"]}
    referee("edit_tracker", note="It is done.", **plan)
    referee("fill_tracker", by=2, **plan)
    referee("show_tracker", secret=True, **plan)
    referee("pass_time", amount=2, unit="hour")
    for command in ("stop_tracker", "start_tracker", "remove_tracker"):
        referee(command, **plan)
    referee("set_calendar", months="Frost 40", day=3)
