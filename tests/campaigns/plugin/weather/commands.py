from campaigns.engine.command import CommandContext, command, logged
from rules.moves import Args, Name, Who
from tests.campaigns.plugin.weather.models import Storm


class NewStorm(Args):
    name: Name
    hidden: bool = False


@command(Who.REFEREE)
def brew_storm(ctx: CommandContext, args: NewStorm):
    """Put a storm in the sky."""
    ctx.ledger.add(Storm(campaign=ctx.state.campaign, name=args.name, hidden=args.hidden))
    return logged(f"{args.name} gathers.", secret=args.hidden)
