"""The `kiwf` command. Importing it loads no Django, so that `roll` and `odds` start at once."""

import sys

import click

from kiwf_site import console
from kiwf_site.commands import accounts, backup, dice, preview, serve
from rules.refusal import Refusal


@click.group(
    commands=[
        serve.serve,
        accounts.login,
        accounts.token,
        accounts.allow,
        backup.backup,
        backup.restore,
        dice.roll,
        dice.odds,
        preview.preview,
    ]
)
@click.version_option(package_name="kiwf-table")
def kiwf() -> None:
    """Live character sheets and a campaign record for rules-light games."""


def main() -> None:
    console.write_any_character()
    if sys.argv[1:2] == ["serve"]:
        console.stop_when_closed()
    try:
        # On Windows, Click would take the * of a roll for the names of files.
        kiwf(prog_name="kiwf", standalone_mode=False, windows_expand_args=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        _refuse(error.format_message())
    except Refusal as refusal:
        _refuse(refusal.sentence)
    except click.Abort:
        sys.exit(130)


def _refuse(sentence: str) -> None:
    click.echo(" ".join(sentence.split()), err=True)
    sys.exit(2)
