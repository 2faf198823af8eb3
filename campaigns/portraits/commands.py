"""The command that sets a creature's portrait."""

from pydantic import Base64Bytes

from campaigns.engine.command import CommandContext, CommandResult, logged, two_step_command
from campaigns.engine.pictures import convert_portrait
from campaigns.engine.viewer import Viewer
from rules.foe_groups import like_foes, name_of
from rules.moves import OnCharacter, Who
from rules.refusal import Refusal
from sheets.models import Picture, Portrait


class Likeness(OnCharacter):
    picture: Base64Bytes | None = None
    group: bool = False


def _converted(viewer: Viewer, args: Likeness) -> Picture | None:
    return convert_portrait(viewer, args.picture)


@two_step_command(Who.OWNER, _converted)
def set_portrait(ctx: CommandContext, args: Likeness, picture: Picture | None) -> CommandResult:
    """Set a portrait from a picture file in base 64. With none, take it off.

    It is cut to a square. With `group`, a foe shares it with the others of its kind.
    """
    creature = ctx.table.named(args.character)
    groups = like_foes(ctx.table.creatures.values()) if args.group else []
    sitters = next((group for group in groups if creature in group), [creature])
    name = name_of(sitters) if sitters[1:] else creature.name
    had = {one.id: ctx.state.portraits.get(one.id) for one in sitters}
    if picture is None:
        if not any(had.values()):
            raise Refusal(f"{creature.name} has no portrait.", field="picture")
        for portrait in filter(None, had.values()):
            ctx.ledger.remove(portrait)
        return logged(f"The portrait of {name} is taken down.", secret=creature.hidden)
    ctx.ledger.add(picture)
    for key, old in had.items():
        if old:
            ctx.ledger.set(old, picture_id=picture.id)
        else:
            ctx.ledger.add(Portrait(character_id=key, picture=picture))
    return logged(f"There is a new portrait of {name}.", secret=creature.hidden)
