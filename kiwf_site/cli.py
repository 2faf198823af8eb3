"""The `kiwf` command. Importing it loads no Django, so that `roll` and `odds` start at once."""

import sys

import click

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
    try:
        kiwf(standalone_mode=False)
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
