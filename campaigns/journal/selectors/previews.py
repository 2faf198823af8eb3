"""What a referee gets on tapping a link: its target in brief, or the forms that would make one."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.engine.registries import LINK_KINDS, Preview
from campaigns.engine.viewer import Viewer
from campaigns.journal.links import Link
from campaigns.journal.selectors.link_targets import link_targets
from campaigns.journal.selectors.pages import find_page
from campaigns.journal.selectors.pins import page_controls
from campaigns.journal.selectors.text import as_html
from campaigns.models import Page
from rules.controls import Form, Input, Tap, primary, tap
from rules.inputs import one_of
from rules.refusal import NotFound


@dataclass(frozen=True)
class PreviewView:
    name: str
    kind: str
    texts: tuple[str, ...]
    # Forms that are only buttons, which are laid open to save a tap.
    choices: tuple[Form, ...]
    controls: tuple[Tap | Form, ...]
    links: tuple[tuple[str, str], ...]


def preview_of(viewer: Viewer, key: str) -> PreviewView:
    viewer.hide_from_players()
    if (target := link_targets(viewer).by_id.get(key)) is None:
        raise NotFound("That is no longer in the campaign.")
    found = next(kind for kind in LINK_KINDS if kind.sort == target.sort).preview(viewer, key)
    choices = tuple(one for one in found.controls if isinstance(one, Form) and not one.inputs)
    return PreviewView(
        target.name,
        target.kind,
        tuple(filter(None, found.texts)),
        choices,
        tuple(one for one in found.controls if one not in choices),
        (*found.links, ("Open", target.url)),
    )


def page_preview(viewer: Viewer, key: str) -> Preview:
    page = find_page(viewer, key)
    if not isinstance(page, Page):
        return Preview((as_html(viewer, page.text, page.links, private=True),))
    texts = [as_html(viewer, page.text, page.links)]
    if page.secret:
        marked = f"**For the referee only**\n\n{page.secret}"
        texts.append(as_html(viewer, marked, page.secret_links, private=True))
    meeting = []
    if page.kind == Page.Kind.PERSON:
        meeting.append(primary(tap("Meet", "meet_person", page=key)))
    return Preview(tuple(texts), (*meeting, *page_controls(viewer, page)))


def preview_of_nothing(viewer: Viewer, typed: str) -> PreviewView:
    """A prefix, as in `card: Ash`, leaves only the forms for that sort."""
    viewer.hide_from_players()
    name = Link(typed).label
    asked = typed.removesuffix(name).strip(": ").casefold()
    every = list(_forms(viewer, name))
    forms = [form for sort, form in every if sort == asked] or [form for _, form in every]
    hint = "Nothing has this name yet. Make it here, and only referees will see it."
    return PreviewView(name, "link to nothing", (hint,), (), tuple(forms), ())


def _forms(viewer: Viewer, name: str) -> Iterator[tuple[str, Form]]:
    def form(label: str, inputs: tuple[Input, ...], *taps: Tap) -> Form:
        return Form(label, inputs, (primary(taps[0]), *taps[1:]), title=f"{label}: {name}")

    text, secret = Input("text", "Text", "lines"), Input("secret", "For the referee only", "lines")
    pages = (
        tap(f"Save as {label.lower()}", "write_page", name=name, kind=kind, readers="referee")
        for kind, label in Page.Kind.choices
    )
    yield "page", form("Page", (text, secret), *pages)
    cards = (
        tap(f"Save as {kind}", "create_card", name=name, kind=kind)
        for kind in ("item", "ritual", "handout")
    )
    yield "card", form("Card", (text, secret), *cards)
    if bestiary := viewer.game.bestiary:
        shelf, notes = bestiary[0], Input("thing.text", "Notes", "lines")
        save = tap("Save", "add_to_library", shelf=shelf.key, **{"thing.name": name})
        things = viewer.table.shelf(shelf).items()
        for label, trap in (("Monster", False), ("Trap", True)):
            if like := [(k, one.name) for k, one in things if getattr(one, "trap", False) == trap]:
                numbers = one_of("copy_of", "With the numbers of", like)
                yield "monster", form(label, (notes, numbers), save)
    results = Input(
        "lines", "Results", "lines", hint="One to a line, as “1-3 Rats” or just “Rats”."
    )
    yield "table", form("Table", (results,), tap("Save", "save_table", name=name))
