"""An open page, kept current by this process's own pushes as a browser's would be."""

from dataclasses import replace
from difflib import unified_diff
from pathlib import PurePath

from httpx import URL

from campaigns.engine.db.stamps import campaign_version
from campaigns.engine.state import read_campaign
from campaigns.live.drawing import draw
from campaigns.live.panels import panels_of
from campaigns.live.selectors import viewers_of
from campaigns.live.updates import ClientState, Subscription, updates
from campaigns.play.panels import PlayerPage, SheetPage, is_own
from tests.caches import without_caches
from tests.faults.documents import Document


def sheet_page(member, character):
    """The page on which that member reads a character's sheet."""
    viewer = viewers_of(read_campaign(member.campaign_id))[member.id]
    return (PlayerPage if is_own(viewer, character) else SheetPage)(character)


class Stream:
    """A screen that only notes its digests."""

    def __init__(self, member, page):
        self.subscription = Subscription(member.campaign_id, member.id, member.account_id, page)
        self.state = ClientState()

    def take(self, update):
        self.state = update.client


class Screen:
    def __init__(self, client, path):
        self._client, self.path = client, path
        self.document = self.load()
        self.connect()

    def load(self):
        response = self._client.get(self.path, follow=True)
        if response.status_code in (403, 404):
            raise PermissionError(self.path)
        assert response.status_code == 200, (self.path, response.status_code)
        return Document(response.text)

    def connect(self):
        stream = URL(self.document.find("taps").attributes["data-stream"])
        response = self._client.get(str(stream.copy_set_param("shown", self.document.shown)))
        self.subscription, self.state = response.subscription, response.client_state
        return self.follow()

    def ask(self, shown):
        address = URL(self.document.find("taps").attributes["data-poll"])
        headers = {"HX-Request": "true"}
        return self._client.get(str(address.copy_set_param("shown", shown)), headers=headers)

    def poll(self):
        """In place of its stream, which must `connect` again before it is followed."""
        response = self.ask(self.document.shown)
        if response.status_code == 200:
            self.document.take(response.json())
        return response

    def take(self, update):
        self.state = update.client
        self.document.take(update.message())

    def follow(self):
        return push_to([self])[0]

    def assert_as_reloaded(self):
        with without_caches():
            fresh = self.load()
        length = len(fresh.entries())
        live = ["entries", *(PurePath(template).stem for template in self.state.panels)]
        lines = unified_diff(*(one.outline(length, live) for one in (self.document, fresh)))
        assert not (difference := "\n".join(lines)), f"{self.path}\n{difference[:900]}"


def push_to(screens):
    """As the hub does, on hearing of the campaign's last commit."""
    key = screens[0].subscription.campaign
    requests = [(screen.subscription, screen.state) for screen in screens]
    found = updates(key, requests, campaign_version(read_campaign(key)))
    for screen, update in zip(screens, found, strict=True):
        if not update.leave_for:
            screen.take(update)
    return found


def outdated_panels(screens):
    """Those whose selectors now give another value than is shown. It is quicker than reloading."""
    digests, outdated = {}, []
    with without_caches():
        viewers = viewers_of(read_campaign(screens[0].subscription.campaign))
        for screen in screens:
            member = screen.subscription.member or ""
            for panel in panels_of(viewers[member], screen.subscription.page):
                if (key := (member, panel.template, panel.select, panel.args)) not in digests:
                    # As the member's own, so that a wrong audience shows too.
                    own = replace(panel, audience="member")
                    digests[key] = draw(viewers[member], own, None).digest
                if digests[key] not in screen.state.shown:
                    outdated.append(
                        (panel.name, screen.subscription.page, viewers[member].member.name)
                    )
    return outdated


def whole_pages(member, pages):
    """By page, the first update of a stream that says that it shows nothing."""
    found = push_to([Stream(member, page) for page in pages])
    return dict(zip(pages, found, strict=True))
