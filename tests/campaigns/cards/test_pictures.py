from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

from campaigns.adventures.maps.tiles import tiles_from
from rules.refusal import Refusal
from sheets.models import Picture
from sheets.pictures import MAX_BYTES, picture_from


def saved(image, kind, **more):
    register_heif_opener()
    file = BytesIO()
    image.save(file, kind, **more)
    return file.getvalue()


def upload(person, card, data):
    file = SimpleUploadedFile("picture.png", data)
    return person.client.post(f"{person.root}/cards/{card}/picture", {"picture": file})


def test_a_photograph_is_turned_upright_shrunk_and_stripped(table):
    card, exif = table.deal(), Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "taken at home"
    photo = saved(Image.new("RGB", (3200, 800)), "JPEG", exif=exif, comment="taken at home")

    assert upload(table.referee, card, photo).status_code == 302

    served = table.sam.get(f"/cards/{card}/picture")
    image = Image.open(BytesIO(served.content))
    assert (served["Content-Type"], image.format, image.size) == ("image/webp", "WEBP", (400, 1600))
    assert b"taken at home" not in served.content
    assert not image.getexif()


def test_every_orientation_is_obeyed_though_another_tag_is_of_the_wrong_type():
    photo = Image.new("L", (48, 32))
    photo.paste(255, (0, 0, 16, 16))
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x0112], exif[0x011A] = orientation, 72.0
        sound = saved(photo, "JPEG", exif=exif)
        # The resolution, a fraction, now claims to be a string of bytes.
        odd = sound.replace(b"\x01\x1a\x00\x05", b"\x01\x1a\x00\x07")
        assert odd != sound

        kept = Image.open(BytesIO(picture_from(odd, "deck").webp)).convert("L")
        upright = ImageOps.exif_transpose(Image.open(BytesIO(sound)))
        assert kept.size == upright.size
        assert len({i.point(lambda level: level // 128).getbbox() for i in (kept, upright)}) == 1


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("JPEG", {}),
        ("JPEG", {"progressive": True, "subsampling": 0}),
        ("MPO", {"save_all": True, "append_images": [Image.new("RGB", (8, 6))]}),
        ("AVIF", {"speed": 10}),
        ("HEIF", {"tile_size": 512, "enc_params": {"preset": "ultrafast"}}),
    ],
)
def test_a_phones_largest_photograph_fits_in_a_worker_and_stands_upright(table, kind, options):
    card, exif, photo = table.write(), Image.Exif(), Image.new("RGB", (8064, 6048))
    photo.paste("white", (0, 0, 4032, 3024))
    exif[0x0112] = 6

    sent = upload(table.referee, card, saved(photo, kind, exif=exif.tobytes(), **options))

    assert sent.status_code == 302, sent.text
    kept = Image.open(BytesIO(Picture.objects.get().webp)).convert("L")
    assert kept.size == (1200, 1600)
    assert [kept.getpixel((x, 400)) > 128 for x in (300, 900)] == [False, True]


def test_a_photograph_of_a_map_is_scaled_down_to_fit():
    photo = saved(Image.new("L", (8064, 600)), "JPEG")
    assert tiles_from(photo, "deck").size == (8000, 595)


@pytest.mark.parametrize("kind", ["AVIF", "HEIF"])
def test_a_photograph_that_is_cut_short_is_refused(kind):
    whole = saved(Image.effect_noise((99, 99), 50).convert("RGB"), kind)
    for damaged in whole[:40], whole[: len(whole) // 2], whole[:-20]:
        with pytest.raises(Refusal, match="could not be read"):
            picture_from(damaged, "deck")


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA", "I;16"])
def test_every_kind_of_png_is_read(table, mode):
    assert upload(table.referee, table.write(), saved(Image.new(mode, (9, 5)), "PNG")).url
    assert Picture.objects.get().width == 9


def test_a_picture_is_served_only_to_those_who_may_see_its_card(table):
    card = table.write(kind="ritual", stages=[{"text": "A hint"}])
    upload(table.referee, card, saved(Image.new("RGB", (4, 4)), "PNG"))

    def served():
        people = (table.sam, table.noor)
        return [person.get(f"/cards/{card}/picture").status_code for person in people]

    table.referee.do("open_stage", card=card)
    assert served() == [404, 404]
    table.referee.do("give_card", card=card, character=table.hero)
    assert served() == [200, 404]
    assert upload(table.sam, card, b"").status_code == 403
    removal = table.referee.do("set_card_picture", card=card)
    assert served() == [404, 404]
    table.referee.do("undo", entry=removal["entry"])
    assert served() == [200, 404]


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "could not be read"),
        (lambda: saved(Image.effect_noise((99, 99), 50), "PNG")[:999], "could not be read"),
        (lambda: bytes(MAX_BYTES + 1), "at most 10 MB"),
        (lambda: saved(Image.new("1", (6000, 6000)), "PNG"), "25 million pixels"),
        (lambda: saved(Image.new("L", (7300, 7300)), "JPEG"), "52 million as JPEG"),
        (lambda: saved(Image.new("1", (14_000, 14_000)), "PNG"), "25 million pixels"),
    ],
)
def test_what_is_no_picture_or_too_large_is_refused(table, make, complaint):
    response = upload(table.referee, table.write(), make())

    assert response.status_code == 422
    assert complaint in response.text
    assert not Picture.objects.exists()
