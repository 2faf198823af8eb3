"""Portraits and emblems: who sets and sees one, and where it travels."""

import io
import re
from base64 import b64encode
from datetime import timedelta
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from PIL import Image

from campaigns.archives import export, markdown_export
from campaigns.archives.commands.archive_import import restore_archive
from campaigns.archives.commands.deletion import purge_expired
from campaigns.displays.tv_keys import tv_key
from campaigns.engine.selectors.portraits import portrait_of
from rules.refusal import Forbidden, Refusal
from sheets.models import Picture
from sheets.pictures import MAX_BYTES
from sheets.portraits import emblem
from tests.campaigns.archives.everything import archive_of, files_in, written
from tests.cast import Person


def png(colour="red", size=(900, 600)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def portray(person, character, colour="red", **args):
    return person.do("set_portrait", character=character, picture=b64encode(png(colour)), **args)


def portrait(person, character):
    return portrait_of(person.viewer, person.viewer.table.creatures[character])


def seen_at(client, url):
    """The picture's size, and whether it is more red than blue."""
    response = client.get(url)
    assert (response.status_code, response["Content-Type"]) == (200, "image/webp")
    picture = Image.open(io.BytesIO(response.content)).convert("RGB")
    red, _, blue = picture.getpixel((1, 1))
    return picture.size, "red" if red > blue else "blue"


def tv_page(cast):
    cast.campaign.refresh_from_db()
    return f"/tv/{cast.campaign.id}/{tv_key(cast.campaign, inviting=False)}"


@pytest.fixture
def wren(cast):
    return cast.player.create("Wren", character_class="rogue")


def test_an_emblem_follows_the_name_and_the_class(cast, wren):
    drawn = portrait(cast.other, wren)
    assert (drawn.url, drawn.charge) == ("", "key")
    cast.player.do("rename_character", character=wren, name="Moth")
    assert portrait(cast.other, wren) == emblem("Moth", "Rogue") != drawn


@pytest.mark.parametrize(
    ("name", "charge", "initial"),
    [
        *(("The ferryman", "", "F"), ("Giant rats", "paw", "G"), ("Ratty", "", "R")),
        *(("élodie the Sorceress", "star", "É"), ("<b>", "", "B"), ("🐉", "", "🐉")),
    ],
)
def test_an_emblem_bears_a_fitting_drawing_or_else_a_letter(name, charge, initial):
    drawn = emblem(name, name)
    assert (drawn.charge, drawn.initial) == (charge, initial)


def test_a_portrait_is_a_square_that_shows_wherever_the_character_does(cast, wren):
    portray(cast.player, wren)
    url = portrait(cast.other, wren).url

    assert seen_at(cast.other.client, url) == ((512, 512), "red")
    for path in ("", "/log", "/party", f"/characters/{wren}", f"/print/characters/{wren}"):
        assert f'<img class="portrait" src="{url}"' in cast.referee.page(path), path
    [on_tv] = re.findall('<img class="portrait" src="([^"]+)"', Client().get(tv_page(cast)).text)
    assert seen_at(Client(), on_tv) == ((512, 512), "red")
    assert cast.outsider.client.get(url).status_code == 404


def test_a_browser_keeps_only_the_portrait_that_it_asked_for(cast, wren):
    portray(cast.player, wren)
    old = portrait(cast.player, wren).url
    assert "private, max-age" in cast.player.client.get(old)["Cache-Control"]
    portray(cast.player, wren, "blue")
    assert portrait(cast.player, wren).url != old
    assert "no-store" in cast.player.client.get(old)["Cache-Control"]


def test_changing_and_removing_one_are_undone(cast, wren):
    portray(cast.player, wren)
    changed = portray(cast.player, wren, "blue")["entry"]
    removed = cast.player.do("set_portrait", character=wren)["entry"]
    assert not portrait(cast.player, wren).url
    for entry, colour in ((removed, "blue"), (changed, "red")):
        cast.player.do("undo", entry=entry)
        assert seen_at(cast.player.client, portrait(cast.player, wren).url)[1] == colour
    with pytest.raises(Forbidden):
        portray(cast.other, wren)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "could not be read as a PNG"),
        (png()[:200], "could not be read as a PNG"),
        (b"0" * (MAX_BYTES + 1), "at most 10 MB"),
        (png(size=(5001, 5001)), "at most 25 million pixels"),
    ],
    ids=["no picture", "cut short", "too long", "too many pixels"],
)
def test_a_bad_upload_is_refused_and_the_portrait_stays(cast, wren, data, said):
    portray(cast.player, wren)
    before = portrait(cast.player, wren)

    address = f"{cast.player.root}/characters/{wren}/portrait"
    response = cast.player.client.post(address, {"picture": SimpleUploadedFile("me.png", data)})

    assert (response.status_code, said in response.text) == (422, True)
    assert portrait(cast.player, wren) == before


def test_a_hidden_foes_portrait_is_as_secret_as_its_name(cast, wren):
    first, second = cast.referee.do("add_foes", monster="goblin", count=2, hidden=True)["foes"]
    told = cast.player.log()
    portray(cast.referee, first, group=True)
    urls = [portrait(cast.referee, foe).url for foe in (first, second)]
    on_tv = [f"{tv_page(cast)}/portraits/{foe}" for foe in (first, second)]

    def answers():
        return [cast.player.client.get(url).status_code for url in (*urls, *on_tv)]

    assert (answers(), cast.player.log()) == ([404] * 4, told)
    reveal = cast.referee.do("reveal_foe", character=second)["entry"]
    assert answers() == [404, 200] * 2
    assert urls[1] in cast.player.page()
    cast.referee.do("undo", entry=reveal)
    assert (answers(), "portrait?v" in cast.player.page()) == ([404] * 4, False)


def test_it_travels_with_the_campaign_and_with_the_character(cast, wren):
    portray(cast.player, wren)
    alone = written(partial(export.write_character, wren), cast.player)
    for data, account in ((archive_of(cast.referee), cast.referee), (alone, cast.other)):
        member = restore_archive(io.BytesIO(data), account.account)
        owner = Person(member.account, member.campaign)
        [copy] = owner.viewer.table.creatures
        assert seen_at(owner.client, portrait(owner, copy).url) == ((512, 512), "red")

    brought = cast.other.do("bring_character", solo=copy)["character"]
    assert seen_at(cast.player.client, portrait(cast.player, brought).url)[1] == "red"
    assert Picture.objects.filter(deck=cast.campaign.deck).count() == 2
    files = files_in(written(markdown_export.write_markdown, cast.player))
    assert f"![[{wren}.webp]]".encode() in files["The Salt Road/Characters/Wren.md"]
    assert f"The Salt Road/Pictures/{wren}.webp" in files


def test_it_is_erased_with_the_last_foe_that_shares_it(cast):
    foes = cast.referee.do("add_foes", monster="goblin", count=2)["foes"]
    portray(cast.referee, foes[0], group=True)
    for foe, left in zip(foes, (1, 0), strict=True):
        cast.referee.do("remove_foe", character=foe)
        cast.campaign.entries.update(made_at=timezone.now() - timedelta(days=31))
        purge_expired()
        assert Picture.objects.count() == left


def test_a_person_in_the_journal_has_one_too(cast):
    page = cast.player.do("write_page", kind="person", name="The ferryman")["page"]
    path, picture = f"/journal/{page}", b64encode(png())
    assert ">F</text>" in cast.other.page(path)

    cast.other.do("set_page_portrait", page=page, picture=picture)
    with pytest.raises(Forbidden, match="whoever began the page"):
        cast.other.do("set_page_portrait", page=page)
    cast.player.do("set_page_portrait", page=page, picture=b64encode(png("blue")))

    [url] = re.findall('<img [^>]*src="([^"]+)"', cast.other.page(path))
    assert seen_at(cast.other.client, url) == ((512, 512), "blue")
    assert url in cast.other.page("/story")
    cast.referee.do("edit_page", page=page, readers="referee")
    assert cast.other.client.get(url).status_code == 404
    place = cast.player.do("write_page", kind="place", name="The mill")["page"]
    with pytest.raises(Refusal, match="Only a person"):
        cast.player.do("set_page_portrait", page=place, picture=picture)
