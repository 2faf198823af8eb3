"""A campaign that holds one of everything, and ways to look into and spoil its archive."""

import io
import json
from base64 import b64encode
from datetime import timedelta
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils import timezone
from PIL import Image

from campaigns.accounts import one_time_links, tokens
from campaigns.archives import export
from campaigns.models import Page, PagePicture, PrivateNote, Webhook
from sheets.models import Card, Goal, Picture, Portrait
from tests.campaigns.adventures.running import blocks_of, places_of
from tests.cast import make_cast

ODD_NAME = 'Salt & Ash / #2? <b> "=1+1" 🐉 竜'
# In every secret of the referee's, and in what Sam keeps from everyone.
SECRET, PRIVATE = "zxqvbnm", "plokijuh"


def webp(size=(6, 4)):
    file = io.BytesIO()
    Image.new("RGB", size, "orange").save(file, "WEBP")
    return file.getvalue()


def in_days(days):
    return timezone.now() + timedelta(days=days)


def everything():
    cast = make_cast(name=ODD_NAME)
    referee, player, other = cast.referee, cast.player, cast.other
    first = referee.do("start_session", title="The toll")["session"]
    cast.wren = player.create("Wren", faces=[3, 2, 2, 4])
    cast.oak = other.create(ODD_NAME)
    player.do("add_armor", character=cast.wren, name="Mail", dice=2, pips=3)
    player.do("add_goal", character=cast.wren, text="Find the bell")
    player.do("add_gold", character=cast.wren, amount=30)
    player.do("write_notes", character=cast.wren, text="Owes the ferryman")
    other.do("lend_character", character=cast.oak, member=player.member.id)

    properties = [
        {"name": "Keen", "text": "It never dulls."},
        {"name": SECRET, "text": SECRET, "shows": "hidden", "part": "curse"},
    ]
    design = {"true_name": SECRET, "charges": 3, "properties": properties}
    design["curse"] = {"cure": SECRET}
    face = {"kind": "item", "name": "Ash", "text": "A grey *blade*.", "secret": SECRET}
    cast.sword = referee.do("create_card", design=design, **face)["card"]
    referee.do("give_card", card=cast.sword, character=cast.wren)
    referee.do("create_card", kind="ritual", name=SECRET)
    ware = referee.do("create_card", kind="item", name="Rope", gold=2)["card"]
    referee.do("put_card", card=ware, place="shop")
    referee.do("price_card", card=ware, price=5)

    referee.do("write_page", name=SECRET, readers="referee", text=SECRET)
    referee.do("write_page", name="ASH", kind="place", text="Where [[card: Ash]] was found.")
    text = f"[[Wren]] went to [[ASH|the waste]] with [[{SECRET}|a kind man]].\n\n"
    text += "| Who | Where |\n|---|---|\n| [[Wren\\|she]] | [[Nowhere]] |"
    quest = referee.do("write_page", name="The bell?", kind="quest", text=text, secret=SECRET)
    cast.quest = quest["page"]
    goal = Goal.objects.get(character=cast.wren)
    referee.do("tie_goal", page=cast.quest, goal=goal.id)
    player.do("write_page", name="Mine", readers="me", text=f"{PRIVATE} [[Wren]]")
    cast.note = PrivateNote.objects.get(campaign=cast.campaign).id
    player.do("save_roll", expression="3d6[zyxroll]")
    picture = Picture.objects.create(deck=cast.campaign.deck, webp=webp(), width=6, height=4)
    PagePicture.objects.create(page=Page.objects.get(id=cast.quest), picture=picture)
    Card.objects.filter(id=cast.sword).update(picture=picture)
    portrait = Picture.objects.create(deck=cast.campaign.deck, webp=webp(), width=6, height=4)
    Portrait.objects.create(character_id=cast.wren, picture=portrait)
    player.do("add_gear", character=cast.wren, name="3 torches, 1 lb each")
    [cast.date] = referee.do("plan_session", starts=[in_days(7)], place="The mill")["dates"]
    player.do("answer_date", date=cast.date, answer="yes")
    _an_adventure(cast)

    referee.do("note", text=SECRET, secret=True)
    referee.do("note", text="Élodie nods.", to=player.member.id)
    referee.do("undo", entry=referee.do("rename_campaign", name="Briefly")["entry"])
    referee.do("end_session")
    recap = "[[Wren]] paid the toll and asked after [[The bell?|the bell]]."
    referee.do("write_recap", session=first, text=recap, published=True)
    referee.do("start_session")
    referee.do("start_fight", characters=[cast.wren], faces=[6, 5, 4])
    referee.do("damage", character=cast.wren, amount=9, kind="attack")

    tokens.issue(referee.account, name="A bot")
    one_time_links.issue(member=player.member)
    Webhook.objects.create(campaign=cast.campaign, address="a webhook’s address", paused=True)
    return cast


def _an_adventure(cast):
    do, file = cast.referee.do, b64encode(webp((48, 32))).decode()
    cast.plate = do("add_picture", picture=file)["picture"]
    text = f"# The {SECRET} mine\n\n## 1. Adit\n\n![A cart](picture:{cast.plate})\n\n- [ ] {SECRET}"
    text += (
        f"\n\n## 2. {SECRET}\n\n> {SECRET}\n\n[[Ash]], [[fight: 2d4 Goblin]], 2d6, [[{SECRET} too]]"
    )
    cast.adventure = do("write_adventure", text=text)["adventure"]
    cast.adit, cast.seam = places_of(cast.referee, cast.adventure)
    cast.map = do("add_map", name="Workings", picture=file)["map"]
    cast.area = do("add_area", map=cast.map, points=[[0, 0], [0.5, 1]], place=cast.adit)["area"]
    do("enter_place", place=cast.adit)
    do("show_block", adventure=cast.adventure, block=blocks_of(cast.referee, cast.adit)[0])
    do("put_away")
    do("tick_box", adventure=cast.adventure, part=cast.adit, number=0)
    do("add_pin", map=cast.map, x=0.7, y=0.5, text=SECRET)
    cast.pin = cast.player.do("add_pin", map=cast.map, x=0.2, y=0.5, text="Bats")["pin"]
    do("add_tracker", name=SECRET, kind="clock", segments=4, secret=True)
    cast.tracker = do("add_tracker", name="Lamp", kind="countdown", minutes=90, note=SECRET)[
        "tracker"
    ]
    do("set_calendar", months="Thaw 28\nHarvest 31", weekdays="Sun, Moon")


def written(write, person):
    file = io.BytesIO()
    write(person.viewer, file)
    return file.getvalue()


def archive_of(person):
    return written(export.write_campaign, person)


def files_in(data):
    with ZipFile(io.BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def text_in(data):
    return "\n".join(f"{n}\n{body.decode(errors='replace')}" for n, body in files_in(data).items())


def repacked(data, name, edit):
    """`edit` gives a file's new bytes, or None to leave it out."""
    files = files_in(data)
    files[name] = edit(files.get(name))
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        for path, body in files.items():
            if body is not None:
                packed.writestr(path, body)
    return file.getvalue()


def with_last_row(data, name, /, **values):
    def edit(text):
        *rows, last = text.splitlines()
        return b"\n".join([*rows, json.dumps(json.loads(last) | values).encode()])

    return repacked(data, name, edit)
