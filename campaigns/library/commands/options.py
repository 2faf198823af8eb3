"""Changing a campaign's options, which are its house rules."""

from collections import defaultdict

from pydantic import Field, JsonValue

from campaigns.engine.command import CommandContext, CommandResult, command
from campaigns.live.forms.descriptions import Describer
from campaigns.live.forms.schema import FormField
from campaigns.live.forms.validation import data_of, load_validated
from rules.log import LogLine
from rules.moves import Args, Who
from rules.refusal import Refusal, Stale


class Settings(Args):
    options: dict[str, object]
    # Options as the sender last saw them. Changing one that has moved on since is refused.
    was: dict[str, object] = Field(default_factory=dict)


@command(Who.REFEREE)
def set_options(ctx: CommandContext, args: Settings) -> CommandResult:
    """Change some of the campaign's options. Those left out stay as they are."""
    game, library = ctx.state.game, ctx.table.library
    if game.homemade:
        raise Refusal("This game is changed in its builder, or by the command set_design.")
    codec, describer = game.options, Describer(game, library)
    schema = describer.schema(codec.type)
    chosen = load_validated(
        codec, args.options, over=ctx.table.options, library=library, argument="options"
    )
    if unasked := next((name for name in args.options if not schema.field(name)), None):
        raise Refusal(f"There is no option “{unasked}”.", field=f"options.{unasked}")
    before, after = data_of(codec, ctx.table.options), data_of(codec, chosen)
    changed = [field for field in schema.fields if before[field.name] != after[field.name]]
    if not changed:
        return CommandResult(())
    if stale := [s for s in changed if args.was.get(s.name, before[s.name]) != before[s.name]]:
        raise Stale(
            "\n".join(_sentence(describer, field, before[field.name]) for field in stale), ""
        )

    ctx.ledger.set(ctx.state.campaign, options=codec.dump(chosen))
    secret = {shelf.key for shelf in game.shelves if shelf.secret}
    sentences: dict[bool, list[str]] = defaultdict(list)
    for field in changed:
        sentences[field.names_any(secret)].append(_sentence(describer, field, after[field.name]))
    lines = (LogLine(" ".join(sentences[hidden]), secret=hidden) for hidden in sorted(sentences))
    return CommandResult(tuple(lines))


def _sentence(describer: Describer, field: FormField, value: JsonValue) -> str:
    words = describer.words(field, value)
    bare = field.kind in ("tick", "number") or words == "nothing"
    return f"The option “{field.spec.label}” is now {words if bare else f'“{words}”'}."
