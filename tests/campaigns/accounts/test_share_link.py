import pytest
from django.template.loader import render_to_string


@pytest.mark.parametrize(("host", "has_code"), [("table.example.org", True), ("127.0.0.1", False)])
def test_a_link_has_a_code_only_if_a_phone_could_open_it(host, has_code):
    link = f"http://{host}:8000/join/abc"

    shared = render_to_string("accounts/share_link.html", {"link": link})

    assert link in shared
    assert ('aria-label="QR code' in shared) == has_code
