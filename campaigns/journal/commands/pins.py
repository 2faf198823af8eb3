"""Pinning a page to the referee's stage."""

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.viewer import Viewer
from campaigns.journal.commands.pages import OnPage
from campaigns.journal.selectors.pages import find_page
from campaigns.journal.selectors.pins import MAX_PINNED, pinned_rows
from campaigns.models import Page
from rules.moves import Who
from rules.refusal import Refusal


class Pinning(OnPage):
    pinned: bool = True


@command(Who.REFEREE)
def pin_page(ctx: CommandContext, args: Pinning) -> CommandResult:
    """Keep a journal page in view on Run, until `pinned` is false. Players are not told."""
    viewer = Viewer(ctx.state, ctx.member)
    page = find_page(viewer, args.page)
    if not isinstance(page, Page):
        raise Refusal("A private note cannot be pinned, since every referee sees Run.")
    if page.pinned == args.pinned:
        return CommandResult(())
    if args.pinned and pinned_rows(viewer).count() >= MAX_PINNED:
        raise Refusal(f"Run holds {MAX_PINNED} pinned pages. Unpin one first.")
    ctx.ledger.set(page, pinned=args.pinned)
    text = f"{page.name} is {'pinned to' if args.pinned else 'unpinned from'} Run."
    return logged(text, secret=True, page=page.id)
