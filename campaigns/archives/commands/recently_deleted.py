"""Bringing back what was deleted, however much has been played since."""

from campaigns.archives.selectors.recently_deleted import recently_deleted
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.game_moves import MAX_CREATURES
from rules.moves import Args, Id, Who
from rules.refusal import NotFound, Refusal
from sheets.models import Card, Character


class RemovedCharacter(Args):
    removed: Id


class RemovedCard(Args):
    card: Id


@command(Who.ANYONE)
def restore_character(ctx: CommandContext, args: RemovedCharacter) -> CommandResult:
    """Bring back the character with the id `removed`. A player can if they removed it."""
    _refuse_unless_listed(ctx, args.removed, "restore_character")
    if len(ctx.table.creatures) >= MAX_CREATURES:
        raise Refusal(f"A campaign holds at most {MAX_CREATURES} characters and foes.")
    game, character = ctx.state.game, Character.objects.get(id=args.removed)
    # Whatever fight it was in has gone on without it.
    sheet = game.sheet.dump(game.for_transfer(game.sheet.load(character.sheet)))
    ctx.ledger.set(character, removed=False, sheet=sheet)
    return logged(f"{character.name} is back at the table.", secret=character.hidden)


@command(Who.REFEREE, topic="cards")
def restore_card(ctx: CommandContext, args: RemovedCard) -> CommandResult:
    """Bring back a discarded card, to where it was."""
    _refuse_unless_listed(ctx, args.card, "restore_card")
    card = Card.objects.get(id=args.card)
    ctx.ledger.set(card, removed=False)
    secret = not ctx.state.in_the_open(card)
    return logged(f"The card {card.name} is back.", secret=secret, card=card.id)


def _refuse_unless_listed(ctx: CommandContext, key: str, name: str) -> None:
    listed = recently_deleted(ctx.viewer)
    if not any(one.id == key and one.restore.command == name for one in listed):
        raise NotFound("That is not among the things deleted in the last 30 days.")
