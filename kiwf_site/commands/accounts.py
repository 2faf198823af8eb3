"""Getting into an account from the server's own shell."""

import click

from kiwf_site.commands.start import start_django
from kiwf_site.data_folder import last_address


@click.command()
@click.argument("name")
def login(name: str) -> None:
    """Print a one-time sign-in link for NAME, making the account if need be."""
    start_django()
    from django.conf import settings

    from campaigns.accounts import links, people

    path = links.issue(account=people.find_or_make(name), from_shell=True)
    click.echo(f"{settings.KIWF_URL or last_address()}{path}")


@click.command()
@click.argument("name")
def token(name: str) -> None:
    """Print a new API token for NAME, making the account if need be."""
    start_django()
    from campaigns.accounts import people
    from campaigns.api import tokens

    click.echo(tokens.issue(people.find_or_make(name), name="From the command line"))


@click.command()
@click.argument("name")
@click.option("--no-longer", is_flag=True, help="Take it back. Their campaigns stay theirs.")
def allow(name: str, no_longer: bool) -> None:
    """Let NAME open campaigns although sign-up is closed."""
    start_django()
    from campaigns.accounts import people

    account = people.let_referee(name, allowed=not no_longer)
    may = "may" if account.may_referee else "may not"
    click.echo(f"{account.name} {may} open campaigns while sign-up is closed.")
