"""Binding the links in a text to the ids of their targets, so that they survive a rename."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from django.db.models import Model

from campaigns.engine.command import CommandContext
from campaigns.engine.registries import LINK_KINDS
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.journal.hooks import LINKING_TEXTS
from campaigns.journal.links import (
    Link,
    LinkBindings,
    distinct_links,
    links_in,
    name_key,
    rewrite_links,
    visible_text,
)
from campaigns.journal.selectors.link_targets import gives_way, handles, link_targets
from campaigns.journal.selectors.text import renamed_in_secret, unknown_link
from campaigns.library.selectors.link_targets import target_id
from campaigns.models import Campaign, Entry, Member, Shelved


def bind_links(
    writer: Viewer, text: str, before: LinkBindings | None = None, *, private: bool = False
) -> dict[str, list[str]]:
    """The `links` to store beside a text. `before` is what was stored beside its last version."""
    targets, before = link_targets(writer), before or {}
    bindings = {}
    for link in (Link(typed.name) for typed in distinct_links(text)):
        target = targets.resolve(link, before)
        # The editor showed the new name if it could, so the old one now means another target.
        renamed = target and name_key(target.name) != link.key
        if target and renamed and (private or not renamed_in_secret(writer, link, target)):
            target = targets.named(link) or target
        if target and gives_way(target) and link.name == link.label and link.key not in before:
            target = None
        # What a player cannot see is not theirs to unlink.
        earlier = () if writer.referee else before.get(link.key, ())
        hidden_ids = [key for key in earlier if key not in targets.by_id]
        if ids := [*hidden_ids, *([target.id] if target else ())]:
            bindings[link.key] = ids
    return bindings


def with_hidden_names(writer: Viewer, text: str, old_text: str, before: LinkBindings) -> str:
    """Put back the names that `as_typed` kept from this writer's editor."""
    hidden: dict[Link, list[Link]] = {}
    for link in links_in(old_text):
        if link_targets(writer).resolve(link, before) is None:
            hidden.setdefault(unknown_link(writer, link), []).append(link)
    named = rewrite_links(text, lambda link: hidden[link].pop(0) if hidden.get(link) else link)
    # A backtick in a name can pair with one of the writer's, and turn the link into plain text.
    return named if visible_text(named) == visible_text(text) else text


def bind_after_rename(ctx: CommandContext, entry: Entry) -> None:
    state, sorts = ctx.state, {kind.label: kind.sort for kind in LINK_KINDS}
    for change in ctx.ledger.changes:
        if change.field == "name" and change.model in sorts:
            bind_dangling_links(state.campaign, sorts[change.model], change.row, change.images[0])
        elif change.field == "data" and change.images[0].get("name") != change.images[1].get(
            "name"
        ):
            row = Shelved.objects.get(id=change.row)
            if target := link_targets(ctx.viewer).by_id.get(target_id(row.shelf, row.key)):
                bind_dangling_links(
                    state.campaign, target.sort, target.id, change.images[0]["name"]
                )


def bind_dangling_links(campaign: Campaign, sort: str, target: str, name: str) -> None:
    """A link typed before its target existed has only the name to go by, until this binds it.

    It is outside the ledger: nobody's text changes, and the binding is still right after an undo.
    """
    keys = {name_key(handle) for handle in handles(sort, name)}
    # Read afresh, since a command's own state remembers the old name.
    state = State(campaign)
    viewer_for = cache(partial(Viewer, state))
    for row, links, column, writer in _texts_with_links(state):
        bindings = getattr(row, column)
        for key in keys & {link.key for link in links}:
            targets, ids = link_targets(viewer_for(writer)), bindings.get(key, ())
            namesake = targets.named(Link(key))
            is_free = not namesake or namesake.id == target or gives_way(namesake)
            dangling = targets.by_id.keys().isdisjoint(ids)
            if dangling and target in targets.by_id and is_free:
                bindings[key] = [*ids, target]
                row.save(update_fields=[column])


def _texts_with_links(state: State) -> Iterator[tuple[Model, Iterable[Link], str, Member]]:
    """Each with the column of its links, and the reader who knows the most."""
    campaign, members = state.campaign, state.members.values()
    founder = next(member for member in members if member.founder)
    for page in campaign.pages.filter(text__contains="[["):
        yield page, distinct_links(page.text), "links", founder
    for page in campaign.pages.filter(secret__contains="[["):
        yield page, distinct_links(page.secret), "secret_links", founder
    for session in campaign.sessions.filter(recap__contains="[["):
        yield session, distinct_links(session.recap), "links", founder
    for session in campaign.sessions.filter(new_draft__contains="[["):
        yield session, distinct_links(session.new_draft), "new_draft_links", founder
    for kind in LINKING_TEXTS:
        for row in kind.model.objects.filter(campaign=campaign, text__contains="[["):
            yield row, kind.links_in(row.text), "links", founder
    seated = {member.account_id: member for member in members}
    for note in campaign.private_notes.filter(text__contains="[[", account__in=seated):
        yield note, distinct_links(note.text), "links", seated[note.account_id]
