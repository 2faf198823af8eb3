"""Bringing back what was deleted, however much has been played since."""

from campaigns.archives.selectors.recently_deleted import recently_deleted
from campaigns.engine.command import Act, Done, command, said
from campaigns.engine.game_moves import MOST_CREATURES
from campaigns.engine.viewer import Sight
from rules.moves import Args, Id, Who
from rules.refusal import NotFound, Refusal
from sheets.models import Card, Character


class RemovedCharacter(Args):
    removed: Id


class RemovedCard(Args):
    card: Id


@command(Who.ANYONE)
def restore_character(act: Act, args: RemovedCharacter) -> Done:
    """Bring back the character with the id `removed`. A player can if they removed it."""
    _refuse_unless_listed(act, args.removed, "restore_character")
    if len(act.table.creatures) >= MOST_CREATURES:
        raise Refusal(f"A campaign holds at most {MOST_CREATURES} characters and foes.")
    game, character = act.state.game, Character.objects.get(id=args.removed)
    # Whatever fight it was in has gone on without it.
    sheet = game.sheet.dump(game.for_transfer(game.sheet.load(character.sheet)))
    act.ledger.set(character, removed=False, sheet=sheet)
    return said(f"{character.name} is back at the table.", secret=character.hidden)


@command(Who.REFEREE, topic="cards")
def restore_card(act: Act, args: RemovedCard) -> Done:
    """Bring back a discarded card, to where it was."""
    _refuse_unless_listed(act, args.card, "restore_card")
    card = Card.objects.get(id=args.card)
    act.ledger.set(card, removed=False)
    unseen = not act.state.in_the_open(card)
    return said(f"The card {card.name} is back.", secret=unseen, card=card.id)


def _refuse_unless_listed(act: Act, key: str, name: str) -> None:
    listed = recently_deleted(Sight(act.state, act.member))
    if not any(one.id == key and one.restore.command == name for one in listed):
        raise NotFound("That is not among the things deleted in the last 30 days.")
