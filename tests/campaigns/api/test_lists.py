import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.caches import forget_everything


def pages(script, path, *, between=lambda: None, **query):
    response = script.get(path, **query)
    while True:
        yield response.json()
        if "Link" not in response:
            return
        between()
        response = script.client.get(re.fullmatch(r'<(.+)>; rel="next"', response["Link"])[1])


def test_the_log_is_paged_newest_first_while_entries_arrive(referee, player):
    for number in range(5):
        player.do("note", text=str(number))
        referee.do("note", text="Hush", secret=True)
    read = pages(player, "log", limit=3, between=lambda: player.do("note", text="Late"))
    assert [[entry["text"] for entry in page] for page in read] == [
        ["4", "3", "2"],
        ["1", "0", "Noor joins the table."],
        ["Sam joins the table."],
    ]


def test_a_bot_can_follow_the_log_or_read_one_session(referee):
    last = referee.do("note", text="Before")["entry"]
    assert referee.read("log", past=last, oldest_first=True) == []
    referee.do("start_session")
    referee.do("end_session")
    referee.do("note", text="After")
    since = [entry["text"] for entry in referee.read("log", past=last, oldest_first=True)]
    assert since == ["Session 1 begins.", "Session 1 ends.", "After"]
    assert [entry["text"] for entry in referee.read("log", session=1)] == since[1::-1]


def test_other_lists_are_paged_alike(referee):
    for name in "ABCD":
        referee.do("create_card", kind="item", name=name)
        referee.create(name)
    for path in ("cards", "characters"):
        names = [[thing["name"] for thing in page] for page in pages(referee, path, limit=2)]
        assert names == [["A", "B"], ["C", "D"]]


def test_the_link_uses_the_public_address(settings, referee):
    settings.KIWF_URL = "https://table.example"
    assert referee.get("log", limit=1)["Link"].startswith("<https://table.example/api/v1/")


def test_more_rows_take_no_more_queries(referee):
    def queries():
        card = referee.do("create_card", kind="item", name="Rope")["card"]
        referee.do("give_card", card=card, character=referee.create("Wren"))
        # The first time round fills the library's own cache.
        for _ in range(2):
            forget_everything()
            with CaptureQueriesContext(connection) as made:
                for path in ("", "characters", "cards", "log", "table"):
                    referee.read(path)
        return len(made)

    assert queries() == queries() == queries()
