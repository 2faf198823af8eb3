"""Commands for running an adventure: reading, entering, showing and ticking."""

from typing import Annotated

from pydantic import Field

from campaigns.adventures.commands.maps import put_marker
from campaigns.adventures.commands.writing import OnAdventure
from campaigns.adventures.document import marks
from campaigns.adventures.document.outline import Part
from campaigns.adventures.maps.shapes import middle_of, size_of
from campaigns.adventures.models import Area, Bookmark, Place, Showing, Tick
from campaigns.adventures.selectors.adventures import (
    adventure_rows,
    all_adventures,
    find_adventure,
    find_part,
    find_place,
)
from campaigns.adventures.selectors.links import marks_of
from campaigns.adventures.selectors.showings import block_on_show, deck_pictures, showings_of
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.journal.markdown import to_plain_text
from rules.log import LogLine
from rules.moves import Args, Id, Who
from rules.refusal import NotFound


class Running(OnAdventure):
    on_run: bool = True


class OnPart(Args):
    part: Id


class Entering(Args):
    place: Id
    show: bool = Field(False, description="Show its first boxed text too.")


class OnBlock(OnAdventure):
    block: Id


class Ticking(OnAdventure, OnPart):
    number: Annotated[int, Field(ge=0)]
    ticked: bool = True


@command(Who.REFEREE)
def run_adventure(ctx: CommandContext, args: Running) -> CommandResult:
    """Put an adventure on Run in place of any other, or take it off."""
    adventure = find_adventure(ctx.viewer, args.adventure)
    if args.on_run or adventure.on_run:
        _put_on_run(ctx, adventure.id if args.on_run else None)
    text = f"{adventure.name} is {'on' if args.on_run else 'off'} Run."
    return logged(text, secret=True) if ctx.ledger.changes else CommandResult(())


def _put_on_run(ctx: CommandContext, key: str | None) -> None:
    for row in adventure_rows(ctx.state.campaign.id).only("on_run"):
        ctx.ledger.set(row, on_run=row.id == key)


@command(Who.REFEREE)
def read_part(ctx: CommandContext, args: OnPart) -> CommandResult:
    """Open a place or a section on your own Run. The party stays where it is."""
    if not any(args.part in one.by_id for one in all_adventures(ctx.viewer).values()):
        raise NotFound("That part is no longer in the adventure.", field="part")
    Bookmark.objects.update_or_create(member=ctx.member, defaults={"part": args.part})
    return CommandResult(())


@command(Who.REFEREE, topic="story")
def enter_place(ctx: CommandContext, args: Entering) -> CommandResult:
    """Move the party into a place. It counts as visited, and its areas are revealed.

    The table is told its name, without whatever stands in brackets.
    """
    adventure, part = find_place(ctx.viewer, args.place)
    boxed = [m for m in marks_of(ctx.viewer, adventure, part) if isinstance(m, marks.Boxed)]
    place, lines = Place.objects.get(id=part.id), []
    if not place.here:
        lines.append(
            LogLine(
                f"The party {'returns to' if place.visited else 'reaches'} “{part.public_name}”."
            )
        )
        take_down(ctx)
    for former in Place.objects.filter(adventure__campaign=ctx.state.campaign, here=True).exclude(
        id=part.id
    ):
        ctx.ledger.set(former, here=False)
    ctx.ledger.set(place, visited=True, here=True)
    _put_on_run(ctx, adventure.id)
    _reveal(ctx, place)
    if args.show and boxed:
        lines += _show(ctx, part, boxed[0])
    Bookmark.objects.filter(member=ctx.member).delete()
    if ctx.ledger.changes and not lines:
        lines.append(LogLine(f"The party is still at “{part.public_name}”.", secret=True))
    return CommandResult(tuple(lines))


def _reveal(ctx: CommandContext, place: Place) -> None:
    areas = Area.objects.filter(place=place, removed=False, map__removed=False)
    for area in areas:
        ctx.ledger.set(area, revealed=True)
    largest_last = sorted(areas, key=lambda area: (size_of(area.points), area.id))
    put_marker(ctx, {area.map_id: middle_of(area.points) for area in largest_last})


@command(Who.REFEREE, topic="story")
def show_block(ctx: CommandContext, args: OnBlock) -> CommandResult:
    """Show boxed text or a picture on every phone and the TV. It stays in the players' record."""
    adventure = find_adventure(ctx.viewer, args.adventure)
    part = find_part(adventure, args.block.partition("-")[0])
    for mark in marks_of(ctx.viewer, adventure, part):
        if (
            isinstance(mark, marks.Boxed | marks.Picture)
            and marks.block_id(part.id, mark) == args.block
        ):
            return CommandResult(_show(ctx, part, mark))
    raise NotFound("That has been rewritten since. Read it again, then show it.", field="block")


def _show(
    ctx: CommandContext, part: Part, mark: marks.Boxed | marks.Picture
) -> tuple[LogLine, ...]:
    block = marks.block_id(part.id, mark)
    if block == block_on_show(ctx.viewer):
        return ()
    take_down(ctx)
    showing = Showing(campaign_id=ctx.state.campaign.id, block=block)
    if isinstance(mark, marks.Boxed):
        showing.text = mark.text
        words = to_plain_text(mark.text) or mark.text
    elif deck_pictures(ctx.viewer).filter(id=mark.id).exists():
        showing.text, showing.picture_id = mark.caption, mark.id
        words = f"The party sees a picture{f': {mark.caption}' if mark.caption else '.'}"
    else:
        raise NotFound("That picture is no longer in the campaign.", field="block")
    ctx.ledger.add(showing)
    return (LogLine(words),)


def take_down(ctx: CommandContext) -> None:
    for showing in showings_of(ctx.viewer).filter(up=True):
        ctx.ledger.set(showing, up=False)


@command(Who.REFEREE)
def put_away(ctx: CommandContext, args: Args) -> CommandResult:
    """Take what is on show off the screens. It stays in the players' record."""
    take_down(ctx)
    text = "What was on show is put away."
    return logged(text, secret=True) if ctx.ledger.changes else CommandResult(())


@command(Who.REFEREE)
def tick_box(ctx: CommandContext, args: Ticking) -> CommandResult:
    """Tick or untick a box. Its `number` counts from 0 within its place or section."""
    adventure = find_adventure(ctx.viewer, args.adventure)
    found = marks_of(ctx.viewer, adventure, find_part(adventure, args.part))
    box = next((m for m in found if isinstance(m, marks.Box) and m.number == args.number), None)
    if box is None:
        raise NotFound("That box is no longer in the adventure.", field="number")
    where = {"adventure_id": adventure.id, "part": args.part, "number": args.number}
    tick = Tick.objects.filter(**where, removed=False).order_by("created_at").last()
    if args.ticked == (tick or box).ticked:
        return CommandResult(())
    if tick:
        ctx.ledger.set(tick, ticked=args.ticked)
    else:
        ctx.ledger.add(Tick(**where, ticked=args.ticked))
    return logged(f"{'Ticked' if args.ticked else 'Unticked'}: {box.words[:200]}", secret=True)
