from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.journal.selectors.pages import page_facts
from campaigns.models import Entry
from rules.refusal import Forbidden
from tests.campaigns.journal.writing import write


def upload(person, page, content=None, **fields):
    drawn = BytesIO()
    Image.new("RGB", (40, 30), "red").save(drawn, "PNG")
    fields["picture"] = SimpleUploadedFile("a.png", content or drawn.getvalue())
    return person.client.post(f"{person.root}/journal/{page}/pictures", fields)


def test_a_picture_is_re_encoded_shown_removed_and_brought_back(cast):
    page = write(cast.player, "Mill")
    upload(cast.other, page, caption="The wheel")
    (picture,) = page_facts(cast.player.viewer, page).pictures

    assert 'alt="The wheel"' in cast.player.page(f"/journal/{page}")
    assert Image.open(BytesIO(cast.player.client.get(picture.url).content)).format == "WEBP"
    with pytest.raises(Forbidden):
        cast.other.do("remove_page_picture", page=page, picture=picture.id)
    removal = cast.player.do("remove_page_picture", page=page, picture=picture.id)
    assert cast.player.client.get(picture.url).status_code == 404
    cast.player.do("undo", entry=removal["entry"])
    assert cast.player.client.get(picture.url).status_code == 200


@pytest.mark.parametrize(("readers", "secret"), [("table", True), ("referee", False)])
def test_a_secret_picture_and_its_caption_reach_no_player(cast, readers, secret):
    page = write(cast.referee, "Mill", readers=readers)
    log = cast.player.log()
    upload(cast.referee, page, caption="zxqvbnm", secret=secret)
    (picture,) = page_facts(cast.referee.viewer, page).pictures

    assert cast.referee.client.get(picture.url).status_code == 200
    assert cast.player.client.get(picture.url).status_code == 404
    assert cast.player.log() == log
    for path in ("/journal", f"/journal/{page}", "/search?q=zxq"):
        text = cast.player.get(path).text
        assert "zxqvbnm" not in text
        assert picture.id not in text


def test_a_file_that_is_no_picture_is_refused_and_the_caption_kept(cast):
    page = write(cast.player, "Mill")
    entries = Entry.objects.count()
    response = upload(cast.player, page, b"<svg onload=alert(1)>", caption="The wheel")

    assert response.status_code == 422
    assert 'value="The wheel"' in response.text
    assert Entry.objects.count() == entries
