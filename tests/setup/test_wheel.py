from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from launcher.messages import SetupError
from launcher.wheel import check_landing_page

FILES = {
    "index.html": '<link rel="stylesheet" href="/site.css?v=1"><script src="site.js"></script>',
    "site.css": '@font-face { src: url("display.woff2") } i { mask: url("data:,(x)") }',
    "site.js": "roll()",
    "display.woff2": "wOF2",
}


class Files(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".woff2": "font/woff2"}  # noqa: RUF012


@pytest.fixture
def site(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    with HTTPServer(("127.0.0.1", 0), partial(Files, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_fonts_are_found_through_stylesheets(site):
    paths = ["", "site.css?v=1", "site.js", "display.woff2"]
    assert check_landing_page(site) == [site + path for path in paths]


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("site.css", "", "is empty"),
        ("site.css", "@font-face { src: url(lost.woff2) }", "404"),
        ("index.html", '<link rel="stylesheet" href="site.js">', "not text/css"),
        ("index.html", "<h1>Plain</h1>", "links nothing"),
    ],
)
def test_an_unstyled_page_fails_the_wheel_check(site, tmp_path, name, text, complaint):
    (tmp_path / name).write_text(text)
    with pytest.raises(SetupError, match=complaint):
        check_landing_page(site)
