"""Commands that write, rewrite and remove an adventure, and add a picture for one."""

from dataclasses import replace
from functools import cache
from typing import Annotated

from pydantic import Base64Bytes, BeforeValidator, Field

from campaigns.adventures.document import marks
from campaigns.adventures.document.matching import renumbered, with_old_ids
from campaigns.adventures.document.outline import (
    MAX_LENGTH,
    OUTLINE,
    Outline,
    Part,
    outline_of,
)
from campaigns.adventures.models import Adventure, Place
from campaigns.adventures.selectors.adventures import (
    Listed,
    Writing,
    adventure_rows,
    all_adventures,
    find_adventure,
    on_run,
)
from campaigns.adventures.selectors.links import bind, current_bindings
from campaigns.engine.command import (
    CommandContext,
    CommandResult,
    command,
    logged,
    two_step_command,
)
from campaigns.engine.db.bulk import Batch
from campaigns.engine.jobs import run_in_subprocess
from campaigns.engine.pictures import convert_picture
from campaigns.engine.viewer import Viewer
from rules.moves import Args, Id, Line, Who, clean_text
from rules.refusal import Refusal, refuse_if_stale
from rules.words import counted
from sheets.ids import new_id
from sheets.models import Picture

MAX_ADVENTURES = 100
# A longer text is parsed in a worker process.
_MAX_LENGTH_IN_PROCESS = 10_000


class NewAdventure(Args):
    text: Annotated[str, Field(max_length=MAX_LENGTH), BeforeValidator(clean_text)]
    name: Line = Field("", description="For a text that has no title.")


class OnAdventure(Args):
    adventure: Id


class Rewrite(NewAdventure, OnAdventure):
    version: Id | None = None


class NewPicture(Args):
    picture: Base64Bytes


def _outline(viewer: Viewer, args: NewAdventure) -> Outline:
    if not args.text:
        raise Refusal("Write something first, if only a title.", field="text")
    if len(args.text) <= _MAX_LENGTH_IN_PROCESS:
        return outline_of(args.text)
    return run_in_subprocess(outline_of, args.text, account=viewer.member.account_id)


@two_step_command(Who.REFEREE, _outline)
def write_adventure(ctx: CommandContext, args: NewAdventure, outline: Outline) -> CommandResult:
    """Write an adventure, which only referees read. It goes on Run if no other is there."""
    row = new_adventure(ctx, args.text, outline, args.name)
    ctx.ledger.set(row, links=bind(ctx.viewer, find_adventure(ctx.viewer, row.id), row.text))
    return _written(row, "written")


def new_adventure(ctx: CommandContext, text: str, outline: Outline, name: str) -> Adventure:
    """Its links are not bound yet."""
    if len(all_adventures(ctx.viewer)) >= MAX_ADVENTURES:
        raise Refusal(f"A campaign keeps at most {MAX_ADVENTURES} adventures. Remove one first.")
    parts = [replace(part, id=part.id or new_id()) for part in outline.parts]
    row = Adventure(campaign_id=ctx.state.campaign.id, text=text, outline=_stored(parts))
    row.name, row.on_run = (
        outline.title or name[:80] or "Untitled adventure",
        not on_run(ctx.viewer),
    )
    ctx.ledger.add(row)
    _update_places(ctx, row, parts, {})
    return row


def _new_outline(viewer: Viewer, args: Rewrite) -> Outline:
    find_adventure(viewer, args.adventure)
    return _outline(viewer, args)


@two_step_command(Who.REFEREE, _new_outline)
def edit_adventure(ctx: CommandContext, args: Rewrite, outline: Outline) -> CommandResult:
    """Replace an adventure's text. Places keep their visits and areas, and boxes their ticks."""
    before, row = find_adventure(ctx.viewer, args.adventure), adventure_row(ctx, args.adventure)
    name = outline.title or args.name[:80] or row.name
    if (args.text, name) == (row.text, row.name):
        return CommandResult(())
    refuse_if_stale(args.version, row.text)
    # The editor gave the links their present names, but may have been opened before a rename.
    bindings = current_bindings(ctx.viewer, before, Writing(row.text, row.links))
    places = {place.id: place for place in row.places.all()}
    parts = with_old_ids(before.parts, row.text, outline.parts, args.text)
    taken = {part.id for part in parts}
    cut = {place.heading: key for key, place in places.items() if key not in taken}
    parts = [replace(p, id=p.id or cut.pop(p.heading, "") or new_id()) for p in parts]
    _move_ticks(ctx, row, before, parts, args.text)
    _update_places(ctx, row, parts, places)
    ctx.ledger.set(row, name=name, text=args.text, outline=_stored(parts))
    ctx.ledger.set(
        row,
        links=bind(ctx.viewer, find_adventure(ctx.viewer, row.id), row.text, bindings, row.links),
    )
    return _written(row, "rewritten")


def adventure_row(ctx: CommandContext, key: str) -> Adventure:
    return adventure_rows(ctx.state.campaign.id).get(id=find_adventure(ctx.viewer, key).id)


def _stored(parts: list[Part]) -> object:
    return OUTLINE.dump_python(tuple(parts), mode="json", exclude_defaults=True)


def _written(row: Adventure, done: str) -> CommandResult:
    places = counted(row.places.filter(removed=False).count(), "place")
    return logged(
        f"The adventure {row.name} is {done}, with {places}.", secret=True, adventure=row.id
    )


def _update_places(
    ctx: CommandContext, row: Adventure, parts: list[Part], places: dict[str, Place]
) -> None:
    headings = {part.id: part.heading for part in parts if part.is_place}
    for key, place in places.items():
        if key in headings:
            ctx.ledger.set(place, removed=False, heading=headings[key])
        else:
            ctx.ledger.set(place, removed=True, here=False)
    fresh = (key for key in headings if key not in places)
    ctx.ledger.add_all(
        Batch([Place(id=key, adventure=row, heading=headings[key]) for key in fresh])
    )


def _move_ticks(
    ctx: CommandContext, row: Adventure, before: Listed, parts: list[Part], text: str
) -> None:
    def boxes(part: Part, whole: str) -> list[str]:
        found = marks.marked(whole[part.start : part.end], part.is_place)
        return [mark.words for mark in found if isinstance(mark, marks.Box)]

    after = {part.id: part for part in parts}
    numbers = cache(
        lambda key: renumbered(boxes(before.by_id[key], row.text), boxes(after[key], text))
    )
    for tick in row.ticks.filter(removed=False, part__in=after.keys() & before.by_id.keys()):
        if tick.number in numbers(tick.part):
            ctx.ledger.set(tick, number=numbers(tick.part)[tick.number])
        else:
            ctx.ledger.remove(tick)


@command(Who.REFEREE)
def remove_adventure(ctx: CommandContext, args: OnAdventure) -> CommandResult:
    """Remove an adventure. Its maps stay, and undo brings it back."""
    row = adventure_row(ctx, args.adventure)
    ctx.ledger.remove(row)
    return logged(f"The adventure {row.name} is removed.", secret=True)


def _convert(viewer: Viewer, args: NewPicture) -> Picture:
    return convert_picture(viewer, args.picture)


@two_step_command(Who.REFEREE, _convert)
def add_picture(ctx: CommandContext, args: NewPicture, picture: Picture) -> CommandResult:
    """Store a picture, in base 64. The answer's `markdown` puts it into an adventure's text."""
    key = ctx.ledger.add(picture).id
    markdown = f"![]({marks.PICTURE}{key})"
    return logged(
        "A picture is added for an adventure.", secret=True, picture=key, markdown=markdown
    )
