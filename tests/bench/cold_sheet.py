"""What Chromium fetches to show a sheet that it has never seen."""

import os
import shutil

from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.bench.rig import fights, report, serving


def main():
    (table,) = fights(1)
    player, addresses = table.places[1], []
    with serving() as server, sync_playwright() as playwright:
        path = os.environ.get("KIWF_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        page = browser.new_page(viewport={"width": 390, "height": 844})
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": player.session}
        page.context.add_cookies([cookie | {"url": server.url}])
        network, received, finished = page.context.new_cdp_session(page), {}, {}

        def arrived(event):
            key = event["requestId"]
            received[key] = received.get(key, 0) + event["encodedDataLength"]

        network.on("Network.requestWillBeSent", lambda e: addresses.append(e["request"]["url"]))
        network.on("Network.dataReceived", arrived)
        network.on(
            "Network.loadingFinished",
            lambda e: finished.update({e["requestId"]: e["encodedDataLength"]}),
        )
        network.send("Network.enable")
        page.goto(server.url + player.path)
        # Chromium counts a stream's bytes a message late, so wait for the first heartbeat.
        page.wait_for_timeout(12_000)
        sizes = (received | finished).values()
        assert len(sizes) == len([a for a in addresses if not a.startswith("data:")]), addresses
        browser.close()
    fetched = [address for address in addresses if not address.startswith("data:")]
    elsewhere = [address for address in fetched if not address.startswith(server.url)]
    report(
        "Sheet, cold cache, with its stream",
        f"{sum(sizes) / 1000:.0f} KB in {len(fetched)} requests, {len(elsewhere)} to other sites",
    )
