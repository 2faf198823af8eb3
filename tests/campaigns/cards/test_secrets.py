"""Nothing secret on a card reaches a player, by any route, stream, script or webhook."""

import re
from dataclasses import MISSING, fields
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest

from campaigns.api.v1 import api
from campaigns.cards.panels import CardPage
from campaigns.discord.commands import set_address
from campaigns.live.panels import PAGES
from campaigns.models import Entry, Outgoing
from sheets.models import Card
from tests.campaigns.api.scripts import Script
from tests.campaigns.cards.dealing import BLADE, boost, curse, property_ids
from tests.campaigns.discord.mock import mock_discord
from tests.pushes import sheet_page, whole_pages
from tests.routes import campaign_paths

MARKER = "zxqvbnm"
# What differs at each request: the form's token and its key.
_FRESH = re.compile(r'name="(csrfmiddlewaretoken|key)" value="\w+"')
# What differs in each archive: its ids and its dates.
_MADE_ANEW = re.compile(r'"[a-z2-9]{12}"|\d{4}-\d\d-\d\dT[\d:.]+')


def api_paths(**values):
    for path, methods in api.get_openapi_schema(path_prefix="")["paths"].items():
        if "get" in methods and "{campaign}" in path:
            paths = [path.partition("{campaign}")[2].lstrip("/")]
            for name in re.findall(r"{(\w+)}", paths[0]):
                choices = values.get(name, ["unknown"])
                paths = [p.replace(f"{{{name}}}", str(v)) for p in paths for v in choices]
            yield from paths


def text_of(response):
    """An archive is unpacked, or nothing could be found in it."""
    body = response.getvalue()
    if is_zipfile(BytesIO(body)):
        with ZipFile(BytesIO(body)) as archive:
            body = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    return body.decode(errors="replace")


def everything_for(person, table):
    """All that a person can fetch or be pushed, by where it came from."""
    cards = list(Card.objects.order_by("id").values_list("id", flat=True))
    characters = [table.hero, table.friend]
    values = {"card": cards, "character": characters, "number": [1], "kind": ["items", "rituals"]}
    paths = [*campaign_paths(**values), "/search?q=zxqv", "/cards/find?q=zxqv"]
    got = {path: text_of(person.get(path)) for path in paths}

    script, entries = Script(person), Entry.objects.values_list("id", flat=True)
    for path in (*api_paths(entry=entries, **values), "search?q=zxqv"):
        got[f"api {path}"] = text_of(script.get(path))

    member = person.member
    pages = [kind() for kind in PAGES if all(f.default is not MISSING for f in fields(kind))]
    pages += [sheet_page(member, key) for key in characters] + [CardPage(key) for key in cards]
    got |= {page: str(sent.message()) for page, sent in whole_pages(member, pages).items()}
    return {place: _FRESH.sub("", text) for place, text in got.items()}


@pytest.fixture
def mirrored(table, settings):
    with mock_discord(settings) as discord:
        set_address(table.referee.member, discord.address)
        yield


def test_a_marker_in_every_secret_field_of_a_card_reaches_no_player(table, mirrored):
    referee, sam, hero = table.referee, table.sam, table.hero
    referee.do("start_session")
    marked = {"name": MARKER, "text": MARKER, "keywords": [MARKER]}
    on_checks = curse("check_dice", 1, subject=MARKER)
    sword = table.deal(
        BLADE,
        boost("Eager", "attack_total", 2, "false"),
        curse("attack_dice", 1) | marked,
        on_checks | marked,
        marked | {"shows": "hidden", "use": "attack", "effects": [{"kind": "followup", "dice": 1}]},
        marked | {"shows": "hidden", "armor_dice": 2},
        marked | {"part": "freed"},
        true_name=MARKER,
        curse={"cure": MARKER, "classes": [MARKER]},
        grip="wielded",
    )
    referee.do("edit_card", card=sword, secret=MARKER)
    table.deal(marked | {"shows": "held"}, marked | {"shows": "false"}, name="Not attuned")
    veiled = table.write(
        marked,
        kind="ritual",
        name=MARKER,
        medium=MARKER,
        needs=[{"name": MARKER}],
        checks=[MARKER],
        stages=[{"text": "A hint", "trait": "Brains"}, {"text": MARKER, "trait": MARKER}],
    )
    backlash = [{"kind": "condition", "name": MARKER}]
    rite = table.deal(marked | {"shows": "hidden"}, kind="ritual", name="Rite", backlash=backlash)
    foe = table.foe(6, 6, 6)
    hoard = table.write(boost(MARKER, "attack_total", 1), name=MARKER)
    referee.do("give_card", card=hoard, character=foe)
    referee.do("attack", character=foe, target=table.friend)
    for command in ("attune_card", "wield_card"):
        referee.do(command, card=sword)
    referee.do("open_stage", card=veiled)
    answers = [
        sam.do("study_card", card=sword, faces=[1]),
        table.attack([5, 5, 5], ability="Sword", target=foe, roll_rest=True),
        sam.do("follow_clue", card=veiled, character=hero, faces=[6]),
        sam.do("perform_ritual", card=rite, character=hero),
    ]
    referee.do("undo", entry=answers[-1]["entry"])
    whispered = table.write(marked | {"shows": "hidden"}, name="Whispered")
    table.reveal(whispered, MARKER, character=table.friend)
    secrets = (MARKER, property_ids(sword)[MARKER], "In truth", "Cursed")

    everything = str(everything_for(referee, table))
    assert all(secret in everything for secret in secrets[:1] + secrets[2:])
    got = everything_for(sam, table)
    got |= {"answers": str(answers), "Discord": str([*Outgoing.objects.values_list("text")])}
    assert "Eager" in got[f"/characters/{hero}"]
    assert "attacks" in got["Discord"]
    assert [place for place, text in got.items() if any(s in text for s in secrets)] == []


def test_cursing_an_item_changes_not_a_byte_that_a_player_gets(table):
    card = table.attuned(BLADE, boost("Eager", "dodge", 2, "held"), grip="wielded", charges=2)
    table.sam.do("wield_card", card=card)
    blade, eager = Card.objects.get(id=card).design["properties"]
    honest = everything_for(table.sam, table)

    lies = [curse("attack_dice", -1), blade, curse("defenses", -2), eager | {"shows": "false"}]
    design = {"properties": lies, "curse": {"cure": "Salt it"}, "true_name": "Flinch"}
    table.referee.do("edit_card", card=card, design=design, secret="It lies")

    cursed = everything_for(table.sam, table)
    for place, text in honest.items():
        if str(place).endswith("export"):
            assert _MADE_ANEW.sub("", cursed[place]) == _MADE_ANEW.sub("", text), place
        else:
            assert cursed[place] == text, place


def test_a_fruitless_study_reads_the_same_on_a_cursed_item_and_an_honest_one(table):
    cursed = table.deal(curse("dodge", -1), curse={"cure": "Salt it", "classes": ["Wizard"]})

    for card in (cursed, table.deal()):
        table.sam.do("study_card", card=card, faces=[1])

    assert table.sam.log()[-1] == table.sam.log()[-2]
