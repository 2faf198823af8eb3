"""`kiwf login`, `kiwf token` and `kiwf allow`: managing accounts from the server's shell."""

from typing import TYPE_CHECKING

import click

from kiwf_site.commands.startup import start_django
from kiwf_site.data_folder import last_address
from rules.refusal import Refusal

if TYPE_CHECKING:
    from campaigns.models import Account

_MAX_LINKS = 10
_new = click.option("--new", is_flag=True, help="Make an account, although a guest goes by NAME.")


@click.command()
@click.argument("name", required=False)
@_new
@click.option("--owner", is_flag=True, help="Make NAME the server’s owner. Alone: for its owner.")
def login(name: str | None, new: bool, owner: bool) -> None:
    """Print a one-time sign-in link for NAME, making the account if need be."""
    if name is None and not owner:
        raise Refusal("Say whom the link is for, as in `kiwf login Sam`.")
    start_django()
    from django.conf import settings

    from campaigns.accounts import one_time_links, ownership

    account = ownership.owner() if name is None else _find_or_create(name, new=new)
    if account is None:
        raise Refusal("This server has no owner yet. Name one: `kiwf login --owner Sam`.")
    if owner:
        ownership.make_owner(account)
    path = one_time_links.issue(account=account, from_shell=True)
    click.echo(f"{settings.KIWF_URL or last_address()}{path}")


@click.command()
@click.argument("name")
@_new
def token(name: str, new: bool) -> None:
    """Print a new API token for NAME, making the account if need be."""
    start_django()
    from campaigns.accounts import tokens

    click.echo(tokens.issue(_find_or_create(name, new=new), name="From the command line"))


@click.command()
@click.argument("name", required=False)
@click.option("--no-longer", is_flag=True, help="Take it back. Their campaigns stay theirs.")
def allow(name: str | None, no_longer: bool) -> None:
    """Let NAME open campaigns although sign-up is closed. With no NAME, list who may."""
    start_django()
    from campaigns.accounts import users

    if name is None:
        if no_longer:
            raise Refusal("Say whose right to take back. `kiwf allow` lists them.")
        allowed = map(users.described, users.allowed_referees())
        click.echo("\n".join(allowed) or "Nobody may open campaigns yet.")
        return
    account = _find(name)
    if account is None:
        raise Refusal(f"Nobody here goes by {name}. `kiwf login` makes a new account.")
    users.let_referee(account, allowed=not no_longer)
    may = "may" if account.may_referee else "may not"
    click.echo(f"{account.name} {may} open campaigns while sign-up is closed.")


def print_sign_in_links(address: str, *, local: str, moved: bool) -> None:
    """For those whom nobody else can let in. A browser keeps its cookie for one address only."""
    from campaigns.accounts import one_time_links, ownership, users

    if path := ownership.claim_path():
        click.echo(f"\nThe server has no owner yet. This is the owner’s link:\n  {local}{path}")
    if moved and (referees := users.founders_without_password()[:_MAX_LINKS]):
        click.echo("\nThe address is new. Each link signs in a referee who has no password, once.")
        for account in referees:
            path = one_time_links.issue(account=account, from_shell=True)
            click.echo(f"  {account.name}: {address}{path}")


def _find_or_create(name: str, *, new: bool) -> "Account":
    from campaigns.accounts import users

    if new and users.signs_in_as(name):
        raise Refusal(f"Somebody already signs in as {name}. Leave out --new, or use another name.")
    return (None if new else _find(name)) or users.find_or_make(name)


def _find(name: str) -> "Account | None":
    """Whatever it has to say goes to standard error, since scripts read the link or the token."""
    from campaigns.accounts import users

    match = users.look_up(name)
    if match.namesakes:
        whom = "; ".join(match.namesakes)
        said = f"This is for the only {name} here: {whom}."
        if users.signs_in_as(name):
            said = f"This is for whoever signs in as {name}. For a namesake, give the id: {whom}."
        click.echo(said, err=True)
    return match.account
