"""The pages of cards: the deck, the starter pack, one card, its picture and its editor."""

import json
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.accounts.access import campaign_view
from campaigns.cards.commands.deck import Face, Kind
from campaigns.cards.panels import CardPage, DeckPage, StarterPackPage
from campaigns.cards.selectors import details
from campaigns.cards.selectors.cards import card_view
from campaigns.engine.validation import validated
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import PREPARE
from campaigns.live.forms.descriptions import Describer, Difference, ListItem
from campaigns.live.forms.draft import data_from, draft_of, merge_their_changes
from campaigns.live.forms.editor import GeneratedForm
from campaigns.live.forms.schema import Data, FormSchema, schema_of
from campaigns.live.uploads import change_picture, picture_response
from campaigns.live.views import render_page
from campaigns.web.http import from_run, redirect_page
from rules.cards.design import Gold, Property
from rules.moves import Name, Prose
from rules.refusal import Refusal, Stale
from rules.shelves import FieldSpec
from sheets.models import Card

_PREFIX = "design."
_WORTH = "Worth and weight"


@campaign_view("GET")
def deck_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not viewer.referee:
        return redirect(viewer.url("pack"))
    number, query = request.GET.get("page", "")[:5], request.GET.get("q", "")[:80]
    faces = request.GET.get("view") == "faces"
    page = DeckPage(query, int(number) if number.isdecimal() else 0, faces)
    return render_page(request, viewer, "cards/deck.html", page=page, at=PREPARE)


@campaign_view("GET")
def starter_pack_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    viewer.refuse_players()
    return render_page(request, viewer, "cards/starter.html", page=StarterPackPage(), at=PREPARE)


@campaign_view("GET")
def card_page(request: HttpRequest, viewer: Viewer, card: str) -> HttpResponse:
    view = card_view(viewer, details.find_card(viewer, card), secrets=False)
    context = {"name": view.name, "card": card, "referee": viewer.referee}
    page = CardPage(card, request.GET.get("as", "attuned")[:20])
    return render_page(request, viewer, "cards/card.html", context, page=page, at=PREPARE)


@campaign_view("GET", "POST")
def picture(request: HttpRequest, viewer: Viewer, card: str) -> HttpResponse:
    if request.method != "POST":
        return picture_response(details.picture_file(viewer, card))
    viewer.refuse_players()
    command: dict[str, object] = {"command": "set_card_picture", "card": card}
    return change_picture(request, viewer, command, back=viewer.url("card", card))


@dataclass(frozen=True)
class _FaceFields:
    """The card's own columns, which the form asks for ahead of its design."""

    name: Annotated[Name, FieldSpec("Name")] = ""
    text: Annotated[Prose, FieldSpec("Text", "What anyone who sees it reads.", lines=True)] = ""
    kind: Annotated[Kind, FieldSpec("Kind")] = "item"
    secret: Annotated[
        Prose, FieldSpec("Secret side", "Only referees ever see this.", lines=True, group="Secrets")
    ] = ""
    gold: Annotated[Gold, FieldSpec("Worth in gold", group=_WORTH)] = 0
    weight: Annotated[str, FieldSpec("Weight in pounds", group=_WORTH)] = "0"


_FACE = schema_of(_FaceFields)


class _CardDescriber(Describer):
    def head(self, schema: FormSchema, data: Data) -> ListItem | None:
        """A property that has a name folds away under it."""
        if not (issubclass(schema.type, Property) and data.get("name")):
            return None
        chosen = filter(None, (schema.field("shows"), schema.field("part")))
        summary = (
            field.label_of(data[field.name]) for field in chosen if schema.is_set(field, data)
        )
        return ListItem(str(data["name"]), " · ".join(summary))


@campaign_view("GET", "POST")
def editor(request: HttpRequest, viewer: Viewer, card: str = "") -> HttpResponse:
    viewer.refuse_players()
    if request.method != "POST":
        return _Editor(request, viewer, details.find_card(viewer, card) if card else None).render()
    # If the card has been discarded meanwhile, what was typed is saved as a new one.
    return _Editor(request, viewer, details.card_to_edit(viewer, card)).post()


class _Editor:
    def __init__(self, request: HttpRequest, viewer: Viewer, card: Card | None) -> None:
        self.viewer, self.card, self.posted = viewer, card, request.POST
        self.view_as = self.posted.get("eyes", "")
        self.run_url = viewer.url("table") if from_run(request) else ""
        self.describer = _CardDescriber(viewer.game, viewer.table.library, viewer.campaign_id)
        design = self.describer.schema(viewer.game.cards.design.type)
        schema = FormSchema(
            design.type, _FACE.fields + design.fields, {**_FACE.blank, **design.blank}
        )
        # The form carries the card as it was when the edit began, to tell whose change is whose.
        self.began = card or Card(id="new", kind=Card.Kind.ITEM)
        if card:
            with suppress(ValueError, TypeError, Refusal):
                face, carried = _split_face(dict(json.loads(self.posted.get("began", ""))))
                stored = viewer.game.cards.design.dump(viewer.game.cards.design.load(carried))
                self.began = self._unsaved_card(face, stored)
        began = self._data(self.began)
        self.form = GeneratedForm(request, viewer, schema, _PREFIX, draft_of(schema, began), began)
        self.their_changes: tuple[Difference, ...] = ()

    def post(self) -> HttpResponse:
        form = self.form
        if form.read_post() != "save":
            return self.render()
        face, design = self._typed()
        command: dict[str, object] = {"command": "create_card", **face, "design": design}
        if self.card:
            version = details.card_version(self.viewer, self.began)
            command |= {"command": "edit_card", "card": self.card.id, "version": version}
        try:
            saved = self.viewer.url("card", form.send(command)["card"])
            return redirect_page(form.request, self.run_url or saved)
        except Stale:
            self._merge_changes()
            return self.render(status=409)
        except Refusal as refusal:
            form.refusal = _with_prefix(refusal)
            return self.render()

    def _data(self, card: Card) -> Data:
        face = {name: getattr(card, name) for name in _FACE.blank}
        design = details.design_data(self.viewer, card)
        return {**face, "kind": str(card.kind), "weight": f"{card.weight:.12g}", **design}

    def _typed(self) -> tuple[Data, Data]:
        face, design = _split_face(data_from(self.form.schema, self.form.draft, self.form.initial))
        return {**face, **{n: str(face[n]).strip() or 0 for n in ("gold", "weight")}}, design

    def _unsaved_card(self, face: Data, design: Data) -> Card:
        """The card as it would be with this on it. It is never saved."""
        card = copy(self.began)
        for name, value in validated(Face, face).model_dump().items():
            setattr(card, name, value)
        card.design = design
        return card

    def _merge_changes(self) -> None:
        form, self.began = self.form, Card.objects.get(id=self.began.id)
        now = self._data(self.began)
        self.their_changes = self.describer.differences(form.schema, form.initial, now)
        merge_their_changes(form.schema, form.draft, form.initial, now)
        form.initial = now

    def _preview(self) -> details.Preview | Refusal:
        face, design = self._typed()
        named = {**face, "name": str(face["name"]).strip() or "New card"}
        rows = design["properties"] if isinstance(design["properties"], list) else []
        # A property that has no name yet should not make the whole card vanish.
        begun = [row for row in rows if isinstance(row, dict)]
        design = {**design, "properties": [{**r, "name": r.get("name") or "…"} for r in begun]}
        try:
            stored = details.design_as_typed(self.viewer, self.began, design)
            return details.preview(self.viewer, self._unsaved_card(named, stored), self.view_as)
        except Refusal as refusal:
            return _with_prefix(refusal)

    def render(self, status: int = 0) -> HttpResponse:
        url = self.viewer.url
        context = {
            "editing": self.card.name if self.card else "",
            "card": self.card.id if self.card else "",
            "back": self.run_url or (url("card", self.card.id) if self.card else url("cards")),
            "began": json.dumps(self.form.initial) if self.card else "",
            "changes": self.their_changes,
            "preview": self._preview(),
            "view_as": self.view_as,
        }
        return self.form.render(
            "cards/editor", context, at=PREPARE, describer=self.describer, status=status
        )


def _split_face(data: Data) -> tuple[Data, Data]:
    face = {name: value for name, value in data.items() if name in _FACE.blank}
    return face, {name: value for name, value in data.items() if name not in face}


def _with_prefix(refusal: Refusal) -> Refusal:
    if refusal.field in _FACE.blank:
        refusal.field = _PREFIX + refusal.field
    return refusal
