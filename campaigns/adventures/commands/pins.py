"""Commands that pin notes to a map."""

from pydantic import Field

from campaigns.adventures.commands.maps import AtPoint, find_map, is_known
from campaigns.adventures.files.manifest import MAX_PINS
from campaigns.adventures.models import Pin
from campaigns.adventures.selectors.maps import readable_maps
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from rules.moves import Args, Id, Line, Who
from rules.refusal import Forbidden, NotFound, Refusal


class NewPin(AtPoint):
    text: Line
    hidden: bool | None = Field(None, description="A referee's is, unless this is false.")


class OnPin(Args):
    pin: Id


class Showing(OnPin):
    hidden: bool = False


@command(Who.ANYONE)
def add_pin(ctx: CommandContext, args: NewPin) -> CommandResult:
    """Pin a note to a map. The whole table sees a player's."""
    row, member = find_map(ctx, args.map), ctx.member
    if not args.text:
        raise Refusal("Write a few words for the pin.", field="text")
    if args.hidden and not member.referee:
        raise Forbidden("Only the referee can hide a pin.", field="hidden")
    if row.pins.filter(by=member, removed=False).count() >= MAX_PINS:
        raise Refusal(f"You have {MAX_PINS} pins on this map. Remove one first.")
    hidden = member.referee if args.hidden is None else args.hidden
    pin = ctx.ledger.add(Pin(map=row, by=member, x=args.x, y=args.y, text=args.text, hidden=hidden))
    return _pinned(pin)


def _pinned(pin: Pin) -> CommandResult:
    secret = pin.hidden or not is_known(pin.map)
    return logged(f"A note is pinned to {pin.map.name}: {pin.text}", secret=secret, pin=pin.id)


def _find_pin(ctx: CommandContext, key: str) -> Pin:
    pins = Pin.objects.filter(map__in=readable_maps(ctx.viewer), removed=False, id=key)
    if (pin := pins.first()) is None or (pin.hidden and not ctx.member.referee):
        raise NotFound("There is no such pin.", field="pin")
    return pin


@command(Who.REFEREE)
def show_pin(ctx: CommandContext, args: Showing) -> CommandResult:
    """Let the table see a pin, or make it `hidden`."""
    pin = _find_pin(ctx, args.pin)
    if pin.hidden == args.hidden:
        return CommandResult(())
    ctx.ledger.set(pin, hidden=args.hidden)
    return logged(f"A pin is hidden: {pin.text}", secret=True) if pin.hidden else _pinned(pin)


@command(Who.ANYONE)
def remove_pin(ctx: CommandContext, args: OnPin) -> CommandResult:
    """Take a pin off its map. A player can remove their own."""
    pin = _find_pin(ctx, args.pin)
    if not (ctx.member.referee or pin.by_id == ctx.member.id):
        raise Forbidden("Only the referee, or whoever pinned it, can remove a pin.")
    ctx.ledger.remove(pin)
    secret = pin.hidden or not is_known(pin.map)
    return logged(f"A pin is taken off {pin.map.name}.", secret=secret)
