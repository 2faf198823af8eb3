"""The pages that cost most to lay out, and a journal that is full of long ones."""

from tests.bench.load_rig import case
from tests.campaigns.journal.heavy import HEAVY


@case("The most intricate journal pages, written and read")
def intricate_pages(table):
    writer, reader = table.players[:2]
    with table.measure():
        for name, text in HEAVY.items():
            page = writer.do("write_page", name=name, text=text)["page"]
            for edit in range(1, 6):
                writer.do("edit_page", page=page, text=text[:-edit])
                reader.get(f"/journal/{page}")


@case("200 journal pages of 50,000 characters")
def long_journal(table):
    referee = table.referee
    with table.measure("write"):
        for number in range(200):
            line = f"The *road* to [[Page {number + 1}]] runs east, past the old mill.\n\n"
            referee.do("write_page", name=f"Page {number}", text=(line * 1000)[:50_000])
    with table.measure("contents and search"):
        referee.get("/journal")
        referee.get("/search", params={"q": "mill"})
    with table.measure("chronicle"):
        referee.get("/chronicle")
