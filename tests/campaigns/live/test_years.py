"""What a tap or a page reads does not grow with the campaign's past."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.engine.selectors.log import PAGE
from campaigns.live.updates import ClientState, Subscription, updates
from campaigns.play.panels import TablePage
from tests.bench.long_campaign import lengthen
from tests.caches import forget_everything
from tests.rows import rows_read


def test_a_long_past_adds_no_query_and_no_row(cast):
    hero = cast.player.create("Wren")
    first = cast.referee.do("start_session")["session"]
    cast.referee.do("end_session")
    cast.referee.do("write_recap", session=first, text="Wren set out.", published=True)
    cast.referee.do("start_session")
    for _ in range(PAGE + 1):
        cast.player.do("add_gold", character=hero, amount=1)
    member = cast.referee.member
    watch = Subscription(member.campaign_id, member.id, member.account_id, TablePage())
    jobs = {
        "sheet": lambda: cast.player.page(f"/characters/{hero}"),
        "table": cast.referee.page,
        "command": lambda: cast.player.tap("add_gold", character=hero, amount=1),
        "push": lambda: updates(watch.campaign, [(watch, ClientState())]),
    }

    def costs():
        found = {}
        for name, job in jobs.items():
            forget_everything()
            with CaptureQueriesContext(connection) as queries, rows_read() as rows:
                job()
            found[name] = (len(queries), len(rows))
        return found

    costs()
    young = costs()
    lengthen(cast.campaign, entries=1000, sessions=100)

    assert costs() == young
    assert all(queries and rows for queries, rows in young.values())
