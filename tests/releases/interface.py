"""The names that scripts rely on. A release may add to them, and never takes one away."""

from django.test import Client

from campaigns.engine.catalogue import shared_commands
from kiwf_site.cli import kiwf
from rules.games import all_games


def public_names():
    """Each `kiwf` command, route and game's command, with its flags, parameters or arguments."""
    names = {}
    for name, command in kiwf.commands.items():
        flags = (flag for option in command.params for flag in option.opts)
        names[f"kiwf {name}"] = [flag for flag in flags if flag.startswith("-")]
    document = Client().get("/api/v1/openapi.json").json()
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            asked = (one["name"] for one in route["parameters"] if one["in"] == "query")
            names[f"{method.upper()} {path}"] = list(asked)
    for name, command in shared_commands().items():
        names[f"every game: {name}"] = list(command.args.model_fields)
    for game in all_games().values():
        names |= {f"{game.key}: {move.name}": list(move.args.model_fields) for move in game.moves}
    return {name: sorted(parts) for name, parts in sorted(names.items())}
