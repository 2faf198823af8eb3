"""The largest files and pictures that a referee can bring, and what is then done with them."""

import io
import json
import time
from base64 import b64encode
from random import Random

import openpyxl
from PIL import Image

from tests.bench.load_rig import case, succeeded

_WORDS = "A blade of green glass that hums near running water and weeps in the dark. "


def _cards(count=10_000, words=13):
    rows = (f"Relic {n},{n},2,{_WORDS * words},Draws ghosts" for n in range(count))
    return "\n".join(["Name,Gold,Weight,Text,Secret", *rows]).encode()


def _bring(table, kind, data):
    """Previews a file on the page and imports it, and returns the entry."""
    files = {"file": ("file", data)}
    with table.measure("preview"):
        page = table.referee.post("/import", data={"kind": kind}, files=files).text
    mark = page.partition('name="confirm" value="')[2].partition('"')[0]
    assert mark, page[:2000]
    with table.measure("import"):
        done = table.referee.post("/import", data={"kind": kind, "confirm": mark}, files=files)
    return done.headers["HX-Redirect"].partition("done=")[2]


@case("Nothing")
def nothing(table):
    with table.measure():
        time.sleep(2)


@case("A CSV of 10,000 items, 10 MB")
def csv_of_cards(table):
    referee, entry = table.referee, _bring(table, "items", _cards())
    with table.measure("export"):
        referee.get("/import/items.csv")
    with table.measure("choose what to print"):
        referee.get("/print")
    with table.measure("undo"):
        undone = referee.do("undo", entry=entry)["entry"]
    with table.measure("restore"):
        referee.do("undo", entry=undone)
    card = referee.do("create_card", kind="item", name="Rope")["card"]
    with table.measure("edit one card"):
        referee.do("edit_card", card=card, text="Fifty feet.")
    with table.measure("export the campaign"):
        archive = succeeded(referee.client.get(f"/api/v1/campaigns/{referee.campaign}/export"))
    sent = {"content": archive.content, "headers": {"Content-Type": "application/zip"}}
    with table.measure("import the campaign"):
        succeeded(referee.client.post("/api/v1/campaigns/import", **sent))
    second = {"name": "Second", "game": "kiwf"}
    source, opened = referee.campaign, referee.client.post("/api/v1/campaigns", json=second)
    referee.campaign = succeeded(opened).json()["id"]
    with table.measure("copy to another campaign"):
        referee.do("copy_from_campaign", source=source)


@case("A CSV of 10,000 items with workings")
def csv_with_workings(table):
    design = json.dumps({"v": 1, "properties": [{"name": f"Keen {n}"} for n in range(2)]})
    cell = design.replace('"', '""')
    rows = (f'Relic {n},"{cell}"' for n in range(10_000))
    _bring(table, "items", "\n".join(["Name,Workings (JSON)", *rows]).encode())


@case("An XLSX of 9,900 × 23")
def workbook(table):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    sheet.append(["Name", "Gold", *(f"Extra {n}" for n in range(21))])
    for n in range(9900):
        sheet.append([f"Relic {n}", *range(22)])
    book.save(file)
    _bring(table, "items", file.getvalue())


@case("400 monsters, 8 MB")
def monsters(table):
    rows = (f"Beast {n},2,{_WORDS * 260}" for n in range(400))
    _bring(table, "monsters", "\n".join(["Name,HD,Text", *rows]).encode())


@case("A table of 10,000 results, 10 MB")
def random_table(table):
    lines = "\n".join(f"{n} {_WORDS * 13}" for n in range(1, 10_001))
    _bring(table, "tables", lines.encode())
    with table.measure("preview in the editor"):
        table.referee.post("/tables/preview", data={"lines": lines})
    with table.measure("save in the editor"):
        table.referee.do("save_table", name="Omens", lines=lines)
    with table.measure("roll"):
        table.referee.do("roll_table", table="Omens")
    with table.measure("export"):
        table.referee.get("/import/tables.csv")


@case("A picture of 25 million pixels")
def picture(table):
    noise, file = Image.frombytes("RGBA", (200, 200), Random(1).randbytes(160_000)), io.BytesIO()
    noise.resize((5000, 5000), Image.Resampling.NEAREST).save(file, "PNG")
    card = table.referee.do("create_card", kind="handout", name="Map")["card"]
    sent = b64encode(file.getvalue()).decode()
    with table.measure():
        table.referee.do("set_card_picture", card=card, picture=sent)
