"""Tying the links in a text to what they mean, so that they outlast a change of name."""

from collections.abc import Iterator
from functools import cache, partial

from django.db.models import Model

from campaigns.engine.command import CommandContext
from campaigns.engine.registries import LINK_KINDS
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.journal.links import (
    Link,
    LinkBindings,
    distinct_links,
    key_of,
    links_in,
    open_words,
    rewrite_links,
)
from campaigns.journal.selectors.link_targets import handles, link_targets
from campaigns.journal.selectors.text import renamed_in_secret, unknown_link
from campaigns.models import Campaign, Entry, Member


def bind(
    writer: Viewer, text: str, before: LinkBindings | None = None, *, private: bool = False
) -> dict[str, list[str]]:
    """The `links` to store beside a text. `before` is what was stored beside its last version."""
    known, before = link_targets(writer), before or {}
    bound = {}
    for link in (Link(typed.name) for typed in distinct_links(text)):
        thing = known.meant_by(link, before)
        # The editor gave the new name if it could, so whoever typed the old one means a namesake.
        renamed = thing and key_of(thing.name) != link.key
        if thing and renamed and (private or not renamed_in_secret(writer, link, thing)):
            thing = known.called(link) or thing
        # What a player cannot see is not theirs to unlink.
        earlier = () if writer.referee else before.get(link.key, ())
        unseen = [key for key in earlier if key not in known.by_id]
        if meant := [*unseen, *([thing.id] if thing else ())]:
            bound[link.key] = meant
    return bound


def with_unseen_names(writer: Viewer, text: str, was: str, before: LinkBindings) -> str:
    """Put back the names that `as_typed` kept from this writer's editor."""
    kept: dict[Link, list[Link]] = {}
    for link in links_in(was):
        if link_targets(writer).meant_by(link, before) is None:
            kept.setdefault(unknown_link(writer, link), []).append(link)
    named = rewrite_links(text, lambda link: kept[link].pop(0) if kept.get(link) else link)
    # A backtick in a name can pair with one of the writer's, and turn the link into plain text.
    return named if open_words(named) == open_words(text) else text


def follow_renamings(ctx: CommandContext, entry: Entry) -> None:
    state, sorts = ctx.state, {kind.label: kind.sort for kind in LINK_KINDS}
    for change in ctx.ledger.changes:
        if change.field == "name" and change.model in sorts:
            tie_loose_links(state.campaign, sorts[change.model], change.row, change.images[0])


def tie_loose_links(campaign: Campaign, sort: str, thing: str, name: str) -> None:
    """A link typed before its thing existed has only the name to go by, until this ties it.

    It is outside the ledger: nobody's text changes, and the tie is still right after an undo.
    """
    keys = {key_of(handle) for handle in handles(sort, name)}
    # Read afresh, since a command's own state remembers the old name.
    state = State(campaign)
    viewer_for = cache(partial(Viewer, state))
    for row, text, column, writer in _linking_texts(state):
        bound = getattr(row, column)
        for key in keys & {link.key for link in distinct_links(text)}:
            known, meant = link_targets(viewer_for(writer)), bound.get(key, ())
            namesake = known.called(Link(key))
            loose = known.by_id.keys().isdisjoint(meant) and (not namesake or namesake.id == thing)
            if loose and thing in known.by_id:
                bound[key] = [*meant, thing]
                row.save(update_fields=[column])


def _linking_texts(state: State) -> Iterator[tuple[Model, str, str, Member]]:
    """Each with the column of its links, and the reader who knows the most."""
    campaign, members = state.campaign, state.members.values()
    founder = next(member for member in members if member.founder)
    for page in campaign.pages.filter(text__contains="[["):
        yield page, page.text, "links", founder
    for page in campaign.pages.filter(secret__contains="[["):
        yield page, page.secret, "secret_links", founder
    for session in campaign.sessions.filter(recap__contains="[["):
        yield session, session.recap, "links", founder
    for session in campaign.sessions.filter(new_draft__contains="[["):
        yield session, session.new_draft, "new_draft_links", founder
    seated = {member.account_id: member for member in members}
    for note in campaign.private_notes.filter(text__contains="[[", account__in=seated):
        yield note, note.text, "links", seated[note.account_id]
