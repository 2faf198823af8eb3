"""The library's pages: its shelves, one thing, and the editor that writes or copies one."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.library.panels import LibraryPage, MonstersPage, ThingPage
from campaigns.library.selectors.shelves import shelf_url, thing_data
from campaigns.library.shelves import find_shelf
from campaigns.live.destinations import PREPARE, SETTINGS, Location
from campaigns.live.forms.descriptions import Difference, ListItem, describer_for
from campaigns.live.forms.draft import data_from, draft_of, merge_their_changes
from campaigns.live.forms.editor import GeneratedForm
from campaigns.live.forms.schema import Data
from campaigns.live.forms.validation import load_validated
from campaigns.live.views import render_page
from campaigns.web.http import redirect_page
from rules.refusal import Forbidden, NotFound, Refusal, Stale
from rules.shelves import Shelf

_PREFIX = "thing."
_SAVES = ("save", "accept", "save_new")


@campaign_view("GET")
def monsters(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(request, viewer, "library/monsters.html", page=MonstersPage(), at=PREPARE)


@campaign_view("GET")
def open_shelf(request: HttpRequest, viewer: Viewer, shelf: str) -> HttpResponse:
    found = find_shelf(viewer.game, viewer.member, shelf)
    if found.secret:
        return redirect(shelf_url(viewer, found))
    context, page = {"title": found.label}, LibraryPage(shelf)
    return render_page(request, viewer, "library/shelves.html", context, page=page, at=SETTINGS)


def _location(shelf: Shelf[Any]) -> Location:
    return PREPARE if shelf.secret else SETTINGS


@campaign_view("GET")
def thing(request: HttpRequest, viewer: Viewer, shelf: str, key: str) -> HttpResponse:
    """A thing that has just been removed still has a page, to show its Undo."""
    its_shelf = find_shelf(viewer.game, viewer.member, shelf)
    found, at = thing_data(viewer, its_shelf, key), _location(its_shelf)
    context = {"title": found.data["name"] if found else "Not in the library"}
    page, status = ThingPage(shelf, key), 200 if found else 404
    return render_page(
        request, viewer, "library/thing.html", context, page=page, at=at, status=status
    )


@campaign_view("GET", "POST")
def editor(request: HttpRequest, viewer: Viewer, shelf: str, key: str = "") -> HttpResponse:
    found = find_shelf(viewer.game, viewer.member, shelf)
    if not (viewer.referee or found.proposals):
        raise Forbidden(f"Only the referee can change {found.label}.")
    page = _Editor(request, viewer, found, key)
    return page.post() if request.method == "POST" else page.get()


class _Editor:
    """With a `key` it changes that thing. Without, it writes a new one, perhaps as a copy."""

    def __init__(self, request: HttpRequest, viewer: Viewer, shelf: Shelf[Any], key: str) -> None:
        self.viewer, self.shelf, self.key, self.posted = viewer, shelf, key, request.POST
        self.describer = describer_for(viewer)
        self.url = shelf_url(viewer, shelf)
        self.origin = key or request.GET.get("copy", "")
        self.now = thing_data(viewer, shelf, self.origin)
        self.version = self.posted.get("version", self.now.version if self.now else "")
        # The version that the edit first began from, once someone else has changed the thing.
        self.overtaken = self.posted.get("overtaken", "")
        schema = self.describer.schema(shelf.codec.type)
        began = self._data_at(self.version) or {**schema.blank, **dict(shelf.initial)}
        self.form = GeneratedForm(request, viewer, schema, _PREFIX, draft_of(schema, began), began)

    def get(self) -> HttpResponse:
        if self.origin and self.now is None:
            raise NotFound(f"There is no such {self.shelf.one} in the library.")
        if self.key and not self._may_change():
            raise Forbidden("Only the referee can change what is in the library.")
        if self.origin and not self.key:
            self.form.draft.typed["name"] = [f"{self.form.initial['name']} (copy)"]
        return self._render()

    def post(self) -> HttpResponse:
        form = self.form
        if (pressed := form.read_post()) not in _SAVES:
            return self._render()
        try:
            answer = form.send(self._command(pressed))
        except Stale:
            self._merge_changes()
            return self._render(status=409)
        except Refusal as refusal:
            form.refusal = refusal
            return self._render()
        return redirect_page(form.request, self._url_of(answer.get("id", self.key)))

    def _url_of(self, key: object) -> str:
        return self.viewer.url("thing", self.shelf.key, key)

    def _data_at(self, version: str) -> Data | None:
        found = thing_data(self.viewer, self.shelf, self.origin, version)
        return found.data if found else None

    def _may_change(self) -> bool:
        return self.now is not None and (self.viewer.referee or self.now.proposal)

    def _typed(self) -> Data:
        return data_from(self.form.schema, self.form.draft, self.form.initial)

    def _command(self, pressed: str) -> dict[str, object]:
        args: dict[str, object] = {"shelf": self.shelf.key, "thing": self._typed()}
        if self.key and pressed != "save_new":
            name = "accept_proposal" if pressed == "accept" else "edit_in_library"
            return args | {"command": name, "id": self.key, "version": self.version}
        name = "add_to_library" if self.viewer.referee else "propose_for_library"
        return args | {"command": name, "copy_of": self.origin if self.now else None}

    def _merge_changes(self) -> None:
        self.now = thing_data(self.viewer, self.shelf, self.origin)
        if self.now:
            merge_their_changes(self.form.schema, self.form.draft, self.form.initial, self.now.data)
            self.overtaken, self.version = self.overtaken or self.version, self.now.version
            self.form.initial = self.now.data

    def _their_changes(self) -> tuple[Difference, ...]:
        before = self._data_at(self.overtaken) if self.overtaken else None
        return (
            self.describer.differences(self.form.schema, before, self.form.initial)
            if before
            else ()
        )

    def _preview(self) -> ListItem | Refusal:
        codec, typed = self.shelf.codec, self._typed()
        named = {**typed, "name": str(typed.get("name", "")).strip() or f"New {self.shelf.one}"}
        over = None
        with suppress(ValueError):
            over = codec.load(self.form.initial)
        try:
            thing = load_validated(
                codec, named, over=over, library=self.describer.library, argument="thing"
            )
        except Refusal as refusal:
            return refusal
        return self.describer.listed(self.shelf, self.key, thing)

    def _render(self, status: int = 0) -> HttpResponse:
        referee = self.viewer.referee
        context = {
            "shelf": self.shelf.label,
            "one": self.shelf.one,
            "secret": self.shelf.secret,
            "shelf_url": self.url,
            "back": self._url_of(self.origin) if self.now else self.url,
            "editing": self.form.initial.get("name", self.shelf.one) if self.key else "",
            "orphaned": bool(self.key) and not self._may_change(),
            "may_accept": bool(self.key and self.now and self.now.proposal and referee),
            "proposing": not referee,
            "version": self.version,
            "overtaken": self.overtaken,
            "changes": self._their_changes(),
            "preview": self._preview(),
        }
        return self.form.render("library/editor", context, at=_location(self.shelf), status=status)
