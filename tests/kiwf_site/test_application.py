"""The ASGI application, called as uvicorn calls it."""

import asyncio

from kiwf_site.server.application import Application
from kiwf_site.server.handler import THREADS


async def answer(application, method, receive):
    """The status of the response, if one is sent."""
    sent = asyncio.Queue()
    headers = [(b"host", b"localhost")]
    scope = {"type": "http", "method": method, "path": "/static/taps.js", "headers": headers}
    await application(scope, receive, sent.put)
    return None if sent.empty() else sent.get_nowait()["status"]


def receiving(*messages):
    queue = asyncio.Queue()
    for message in messages:
        queue.put_nowait(message)
    return queue


def test_slow_uploads_hold_no_thread_and_unfinished_ones_are_dropped(transactional_db):
    async def statuses():
        application = Application()
        begun = {"type": "http.request", "body": b"a=", "more_body": True}
        slow = [receiving(begun) for _ in range(THREADS + 1)]
        uploads = [asyncio.create_task(answer(application, "POST", one.get)) for one in slow]
        whole = receiving({"type": "http.request"})
        await asyncio.sleep(0)
        meanwhile = await asyncio.wait_for(answer(application, "GET", whole.get), 20)
        for one in slow:
            one.put_nowait({"type": "http.disconnect"})
        return meanwhile, set(await asyncio.gather(*uploads))

    assert asyncio.run(statuses()) == (200, {None})
