"""What an undo may not do to the journal, and the versions that it leaves."""

from collections import defaultdict
from collections.abc import Iterable

from campaigns.engine.command import CommandContext
from campaigns.engine.ledger import ChangeRecord
from campaigns.journal.commands.versions import name_keys, save_version
from campaigns.journal.links import name_key, visible_text
from campaigns.journal.selectors.pages import removed_by_referee
from campaigns.journal.selectors.versions import table_has_read
from campaigns.models import Audience, Entry, Page, PagePicture
from rules.refusal import Refusal

_ASK_THE_REFEREE = "That can no longer be undone from here. Ask the referee."
_WOULD_SHOW = (
    "That would show the table what was written for referees only. Edit the page {} instead."
)


def after_undo(ctx: CommandContext, entry: Entry) -> None:
    """The ledger holds what the undo has put back. A Refusal leaves all as it was."""
    changes = ctx.ledger.changes
    restored = [change for change in changes if change.field == "removed" and not change.images[1]]
    # Of any kind of row: a player's old undo must not overrule a referee's removal.
    if not ctx.member.referee and removed_by_referee([change.row for change in restored]):
        raise Refusal(_ASK_THE_REFEREE)
    if entry.audience != Audience.TABLE:
        _refuse_secret_pictures(restored)
    replaced: dict[str, dict[str, object]] = defaultdict(dict)
    for change in changes:
        if change.model == Page._meta.label_lower:
            replaced[change.row][change.field] = change.images[0]
    for page in Page.objects.filter(id__in=replaced):
        if page.hidden and not ctx.member.referee:
            raise Refusal(_ASK_THE_REFEREE)
        if not (page.hidden or page.removed):
            _check_public_page(page, entry, replaced[page.id].keys())
        if not page.removed:
            _update_versions(ctx, page, replaced[page.id])


def _refuse_secret_pictures(restored: list[ChangeRecord]) -> None:
    keys = [change.row for change in restored if change.model == PagePicture._meta.label_lower]
    if placed := PagePicture.objects.filter(id__in=keys, secret=False, page__hidden=False).first():
        raise Refusal(_WOULD_SHOW.format(placed.page.name))


def _check_public_page(page: Page, entry: Entry, changed: Iterable[str]) -> None:
    fields = set(changed)
    pictures = page.pictures.filter(removed=False, secret=False, created_at__gt=entry.made_at)
    if fields & {"name", "text", "hidden", "removed"} and not table_has_read(page, page):
        raise Refusal(_WOULD_SHOW.format(page.name))
    if "hidden" in fields and pictures.exists():
        raise Refusal(_WOULD_SHOW.format(page.name))
    if fields & {"name", "hidden", "removed"}:
        others = Page.objects.filter(campaign=page.campaign_id, removed=False, hidden=False)
        if name_key(page.name) in name_keys(others.exclude(id=page.id)):
            raise Refusal(f"There is already a page called {page.name}. Rename that one first.")


def _update_versions(ctx: CommandContext, page: Page, replaced: dict[str, object]) -> None:
    """A later save of something else made a version that still holds what is now undone."""
    versions = page.versions.filter(removed=False).order_by("-number")
    content, newest = (page.name, visible_text(page.text)), versions.first()
    if newest is None or (newest.name, visible_text(newest.text)) == content:
        return
    undone = {column: replaced[column] for column in ("name", "text") if column in replaced}
    for saved in versions.filter(**undone) if undone else ():
        ctx.ledger.set(saved, hidden=True)
    save_version(ctx, page)
