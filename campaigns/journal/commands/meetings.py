"""Putting on record that the party has met someone."""

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.journal.commands.pages import OnPage
from campaigns.journal.selectors.pages import find_page, kind_of
from campaigns.models import Page
from rules.moves import Who
from rules.refusal import Refusal


@command(Who.REFEREE, topic="story")
def meet_person(ctx: CommandContext, args: OnPage) -> CommandResult:
    """Tell the table and the recap whom the party meets. A page for referees stays so."""
    page = find_page(ctx.viewer, args.page)
    if kind_of(page) != Page.Kind.PERSON:
        raise Refusal("Only a person can be met.", field="page")
    return logged(f"The party meets {page.name}.")
