"""Writing the journal's pages and one's own private notes."""

from typing import Annotated, Literal

from django.utils import timezone
from pydantic import BeforeValidator, Field

from campaigns.gate.command import Act, Done, command, said
from campaigns.gate.ledger import Ledger
from campaigns.journal.binding import bind, tie_loose_links, with_unseen_names
from campaigns.journal.links import Bound, key_of
from campaigns.journal.markdown import as_typed
from campaigns.models import Page, PageVersion, PrivateNote, PrivateNoteVersion
from campaigns.projection.journal import find, open_words, version_for
from campaigns.projection.names import own_notes, readable_pages
from campaigns.projection.page_versions import find_save
from campaigns.projection.sight import Sight
from rules.moves import Args, Id, Name, Who, tidy
from rules.refusal import Forbidden, Refusal, Stale

MOST_PAGES = 2000
LONGEST_TEXT = 50_000

Text = Annotated[str, Field(max_length=LONGEST_TEXT), BeforeValidator(tidy)]
Kind = Literal["person", "place", "faction", "quest", "lore"]


class NewPage(Args):
    name: Name
    kind: Kind = "lore"
    text: Text = ""
    secret: Text = ""
    readers: Literal["table", "referee", "me"] = "table"


class OnPage(Args):
    page: Id


class Rewrite(OnPage):
    name: Name | None = None
    kind: Kind | None = None
    text: Text | None = None
    secret: Text | None = None
    readers: Literal["table", "referee"] | None = None
    version: Id | None = None


class Earlier(OnPage):
    number: int


@command(Who.ANYONE)
def write_page(act: Act, args: NewPage) -> Done:
    """Begin a page of the journal. With `readers` "me" it is a private note, and is not logged."""
    sight, campaign = Sight(act.state, act.member), act.state.campaign
    private = args.readers == "me"
    _refuse_secrets(act, args, private=private)
    _refuse_namesake(sight, args.name, private=private)
    if (own_notes if private else readable_pages)(sight).count() >= MOST_PAGES:
        raise Refusal(f"A journal holds at most {MOST_PAGES:,} pages.")
    writing = {"name": args.name, "text": args.text, "links": bind(sight, args.text)}
    if private:
        account = act.member.account_id
        _keep_version(
            act, PrivateNote.objects.create(campaign=campaign, account_id=account, **writing)
        )
        return Done(())
    page = Page(campaign=campaign, kind=args.kind, by=act.member, **writing)
    page.secret, page.secret_links = args.secret, bind(sight, args.secret)
    page.hidden = args.readers == "referee"
    _keep_version(act, act.ledger.add(page))
    tie_loose_links(campaign, "page", page.id, page.name)
    return said(f"The journal has a new page: {page.name}.", secret=page.hidden, page=page.id)


@command(Who.ANYONE)
def edit_page(act: Act, args: Rewrite) -> Done:
    """Change a page or a private note. What is left out stays as it is."""
    sight = Sight(act.state, act.member)
    row = find(sight, args.page)
    private = isinstance(row, PrivateNote)
    _refuse_secrets(act, args, private=private)
    values = _rewritten(sight, row, args)
    if values and args.version not in (None, version_for(sight, row)):
        raise Stale(as_typed(sight, row.text, row.links, own=private), version_for(sight, row))
    return _save(act, sight, row, values)


@command(Who.ANYONE)
def restore_version(act: Act, args: Earlier) -> Done:
    """Put back a page's earlier name and text, as a new version. The first has `number` 1."""
    sight = Sight(act.state, act.member)
    row = find(sight, args.page)
    saved = find_save(sight, row, args.number)
    columns = ["name", "text", "links"]
    if isinstance(saved, PageVersion) and act.member.referee:
        columns += ["secret", "secret_links"]
    return _save(act, sight, row, {column: getattr(saved, column) for column in columns})


@command(Who.ANYONE)
def remove_page(act: Act, args: OnPage) -> Done:
    """Take a page out of the journal. A player can remove one that they began."""
    row = own_page(act, args.page, removed=False)
    _mark(act, row, removed=True)
    return _told(row, f"The page {row.name} is taken out of the journal.")


@command(Who.ANYONE)
def restore_page(act: Act, args: OnPage) -> Done:
    """Bring back a page that was removed."""
    row = own_page(act, args.page, removed=True)
    _mark(act, row, removed=False)
    # Undoing the writing of a page took its one version too.
    if not row.versions.filter(removed=False).exists():
        _keep_version(act, row)
    return _told(row, f"The page {row.name} is back in the journal.")


def _rewritten(sight: Sight, row: Page | PrivateNote, args: Rewrite) -> dict[str, object]:
    """Only what differs from the editor's own text, so that saving a page unchanged is nothing."""
    private = isinstance(row, PrivateNote)

    def edited(text: str | None, was: str, bound: Bound) -> bool:
        return text not in (None, as_typed(sight, was, bound, own=private))

    values: dict[str, object] = {}
    if args.name not in (None, row.name):
        values["name"] = args.name
    if edited(args.text, row.text, row.links):
        text = args.text or ""
        text = text if private else with_unseen_names(sight, text, row.text, row.links)
        values |= {"text": text, "links": bind(sight, text, row.links)}
    if isinstance(row, PrivateNote):
        return values
    if args.kind not in (None, row.kind):
        values["kind"] = args.kind
    if sight.member.referee and edited(args.secret, row.secret, row.secret_links):
        links = bind(sight, args.secret or "", row.secret_links)
        values |= {"secret": args.secret, "secret_links": links}
    if args.readers and row.hidden != (args.readers == "referee"):
        values["hidden"] = not row.hidden
    return values


def _save(act: Act, sight: Sight, row: Page | PrivateNote, values: dict[str, object]) -> Done:
    was, face = row.name, _face(row)
    changed = {column for column, value in values.items() if getattr(row, column) != value}
    if not changed:
        return Done(())
    if key_of(name := str(values.get("name", was))) != key_of(was):
        _refuse_namesake(sight, name, private=isinstance(row, PrivateNote))
    _ledger(act, row).set(row, **values)
    if changed != {"kind"}:
        _keep_version(act, row)
    if isinstance(row, PrivateNote):
        if name != was:
            tie_loose_links(act.state.campaign, "note", row.id, was)
        return Done(())
    if "hidden" in changed:
        hidden = f"The page {name} is now for the referee alone."
        return _told(row, hidden if row.hidden else f"The journal has a new page: {name}.")
    if name != was:
        return _told(row, f"The page {was} is now called {name}.")
    return said(
        f"The page {name} is rewritten.", secret=row.hidden or face == _face(row), page=row.id
    )


def _face(row: Page | PrivateNote) -> object:
    """What a player could notice a change in."""
    return (row.kind, open_words(row.text)) if isinstance(row, Page) else None


def _keep_version(act: Act, row: Page | PrivateNote) -> None:
    kept = {"name": row.name, "text": row.text, "links": row.links}
    number = row.versions.count() + 1
    if isinstance(row, PrivateNote):
        PrivateNoteVersion.objects.create(note=row, number=number, **kept)
    else:
        kept |= {"secret": row.secret, "secret_links": row.secret_links, "hidden": row.hidden}
        act.ledger.add(PageVersion(page=row, number=number, by=act.member, **kept))


def _mark(act: Act, row: Page | PrivateNote, *, removed: bool) -> None:
    values: dict[str, object] = {"removed": removed}
    if isinstance(row, PrivateNote):
        values["removed_at"] = timezone.now() if removed else None
    _ledger(act, row).set(row, **values)


def _ledger(act: Act, row: Page | PrivateNote) -> Ledger:
    """A private note's is thrown away: the referee reads the log, and can undo what is in it."""
    return act.ledger if isinstance(row, Page) else Ledger()


def _told(row: Page | PrivateNote, text: str) -> Done:
    return said(text, secret=row.hidden, page=row.id) if isinstance(row, Page) else Done(())


def own_page(act: Act, page: str, *, removed: bool) -> Page | PrivateNote:
    row = find(Sight(act.state, act.member), page, removed=removed)
    if isinstance(row, Page) and not (act.member.referee or row.by_id == act.member.id):
        raise Forbidden("Only the referee, or whoever began this page, can do that.")
    return row


def _refuse_secrets(act: Act, args: NewPage | Rewrite, *, private: bool) -> None:
    if not (args.secret or args.readers == "referee"):
        return
    field = "secret" if args.secret else "readers"
    if not act.member.referee:
        raise Forbidden("Only the referee can keep a page, or a part, from the table.", field=field)
    if private:
        raise Refusal("A private note has no referee’s part. Move it into the text.", field=field)


def _refuse_namesake(sight: Sight, name: str, *, private: bool) -> None:
    """Only among those that the writer can read, or the refusal would give a secret away."""
    taken = (own_notes if private else readable_pages)(sight).values_list("name", flat=True)
    if key_of(name) in map(key_of, taken):
        what = "a private note" if private else "a page"
        raise Refusal(f"There is already {what} called {name}.", field="name")
