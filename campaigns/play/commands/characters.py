"""Commands that rename, remove, assign, lend and bring in a character."""

from dataclasses import replace

from campaigns.accounts.selectors.campaigns import solo_seats
from campaigns.cards.commands.transfer import copy_card, move_card
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.game_moves import save_table_changes
from campaigns.engine.pictures import in_this_deck
from campaigns.models import Member, Seat
from campaigns.play.selectors.characters import owns
from rules.homemade import homemade
from rules.moves import Args, Id, Name, OnCharacter, Who
from rules.refusal import Forbidden, NotFound, Refusal, refuse_if_stale
from rules.words import listed
from sheets.creatures import as_creature
from sheets.ids import new_id
from sheets.inventory import load_inventory
from sheets.models import Character, Goal, Portrait


class Renaming(OnCharacter):
    name: Name
    version: Id | None = None


@command(Who.OWNER)
def rename_character(ctx: CommandContext, args: Renaming) -> CommandResult:
    """Change a character's name."""
    character = ctx.seat(args.character).character
    was = character.name
    if args.name == was:
        return CommandResult(())
    refuse_if_stale(args.version, was)
    ctx.ledger.set(character, name=args.name)
    return logged(f"{was} is now called {args.name}.", secret=character.hidden)


@command(Who.OWNER)
def remove_character(ctx: CommandContext, args: OnCharacter) -> CommandResult:
    """Take a character or a foe off the table. Undo brings it back."""
    character = _own_seat(ctx, args.character).character
    save_table_changes(ctx, ctx.state.game.dismiss(ctx.table, character.id))
    return logged(f"{character.name} leaves the table.", secret=character.hidden)


class Handover(OnCharacter):
    member: Id | None = None


@command(Who.REFEREE)
def assign_character(ctx: CommandContext, args: Handover) -> CommandResult:
    """Give a character to another member for good. With no member, the referee runs it."""
    seat = ctx.seat(args.character)
    player = _player_for(ctx, seat, args.member)
    ctx.ledger.set(seat, member_id=player and player.id, lent_to_id=None)
    name = player.name if player else "The referee"
    return logged(f"{name} now plays {seat.character.name}.", secret=seat.character.hidden)


@command(Who.OWNER)
def lend_character(ctx: CommandContext, args: Handover) -> CommandResult:
    """Let another member run a character too. With no member, the loan ends."""
    if args.member is None:
        seat = ctx.seat(args.character)
        if seat.lent_to_id is None:
            raise Refusal(f"{seat.character.name} is not on loan.")
        ctx.ledger.set(seat, lent_to_id=None)
        return logged(f"{seat.character.name} is no longer on loan.")
    seat = _own_seat(ctx, args.character)
    borrower = ctx.member_by_id(args.member)
    if _player_for(ctx, seat, borrower.id) == ctx.state.members.get(seat.member_id or ""):
        raise Refusal(f"{borrower.name} already plays {seat.character.name}.")
    ctx.ledger.set(seat, lent_to_id=borrower.id)
    return logged(f"{seat.character.name} is lent to {borrower.name}.")


def _player_for(ctx: CommandContext, seat: Seat, member: str | None) -> Member | None:
    if member and seat.character.foe:
        raise Refusal("Foes stay with the referee.")
    return ctx.member_by_id(member) if member else None


def _own_seat(ctx: CommandContext, character: str) -> Seat:
    seat = ctx.seat(character)
    if not owns(ctx.viewer, seat.character_id):
        raise Forbidden(f"{seat.character.name} is only lent to you.")
    return seat


class Arrival(Args):
    solo: Id


@command(Who.ANYONE)
def bring_character(ctx: CommandContext, args: Arrival) -> CommandResult:
    """Bring to this table a character that you made without one. `solo` is its id."""
    # It is copied, so that each campaign's log and undo go on touching only their own rows.
    game, campaign = ctx.state.game, ctx.state.campaign
    waiting = solo_seats(ctx.member.account_id).filter(campaign__game=game.key)
    seat = waiting.filter(character=args.solo).first()
    if seat is None or campaign.solo:
        raise NotFound(f"You have no such {game.name} character waiting for a table.")
    row = seat.character
    creature = as_creature(row, game.sheet.load(row.sheet), load_inventory(row.gear))
    sheet = game.for_transfer(creature.sheet)
    text = f"{ctx.member.name} brings {creature.name} to the table."
    if game.homemade:
        origin = game.options.load(seat.campaign.options).design
        sheet, unmatched = homemade(game, ctx.table).imported(sheet, origin)
        if unmatched:
            text += f" With no field here, these are kept on the sheet: {listed(unmatched)}."
    creature = replace(creature, id=new_id(), sheet=sheet)
    save_table_changes(ctx, ctx.table.with_creature(creature))
    Seat.objects.filter(character=creature.id).update(came_from=seat.character)
    Character.objects.filter(id=creature.id).update(notes=seat.character.notes)
    for goal in seat.character.goals.filter(removed=False).order_by("created_at"):
        ctx.ledger.add(Goal(character_id=creature.id, text=goal.text, met=goal.met))
    if portrait := row.portraits.filter(removed=False).order_by("created_at").last():
        picture = in_this_deck(ctx, portrait.picture)
        ctx.ledger.add(Portrait(character_id=creature.id, picture=picture))
    arrived = Character.objects.get(id=creature.id)
    for card in seat.character.cards.filter(removed=False).order_by("created_at"):
        move_card(ctx, copy_card(ctx, card), holder=arrived)
    return logged(text, character=creature.id)
