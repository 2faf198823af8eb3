"""The pages outside any table: errors, and what a phone needs for its home screen."""

import json

from django.conf import settings
from django.test import Client
from PIL import Image

from campaigns.play import views


def test_each_error_says_what_happened_and_leads_on(cast, monkeypatch):
    root, stranger = cast.player.root, Client(enforce_csrf_checks=True)
    back = f'href="{root}/resume">Back to the table'
    wrong_name = stranger.get("/", headers={"Host": "elsewhere.invalid"})
    answers = [
        (wrong_name, 400, "does not answer to this address", "Back to the start"),
        (stranger.post("/sign-in"), 403, "That form went stale", "Back to the start"),
        (cast.player.get("/tv"), 403, "Only the referee", back),
        (stranger.get("/nowhere"), 404, "no page at this address", "Back to the start"),
        (cast.player.get("/nowhere"), 404, "no page at this address", back),
        (cast.player.get("/characters/nobody"), 404, "Nothing here", back),
        (cast.outsider.get(), 404, "no such campaign", "My campaigns"),
    ]
    monkeypatch.setattr(views, "render_page", lambda *args, **more: 1 / 0)
    cast.player.client.raise_request_exception = False
    answers.append((cast.player.get(), 500, "The server fumbled", "Try again"))

    for response, status, why, onward in answers:
        assert response.status_code == status, why
        for part in (f'aria-label="Error {status}"', why, onward):
            assert part in response.text
    assert root not in cast.outsider.get("/nowhere").text


def test_the_manifest_is_linked_and_its_icons_are_the_size_that_it_says(db, client):
    assert '<link rel="manifest" href="/static/manifest.webmanifest">' in client.get("/").text
    served = client.get("/static/manifest.webmanifest")
    assert served["Content-Type"].startswith("application/manifest+json")

    icons = json.loads(served.getvalue())["icons"]

    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        with Image.open(settings.STATIC_ROOT / icon["src"]) as picture:
            assert f"{picture.width}x{picture.height}" == icon["sizes"]
