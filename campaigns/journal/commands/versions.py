"""What every save of a page or a private note needs: a version, and a name of its own."""

from itertools import count

from django.db.models import QuerySet

from campaigns.engine.command import CommandContext
from campaigns.journal.links import name_key
from campaigns.models import Page, PageVersion, PrivateNote, PrivateNoteVersion

_MAX_NAME_LENGTH = 80


def save_version(ctx: CommandContext, row: Page | PrivateNote) -> None:
    content = {"name": row.name, "text": row.text, "links": row.links}
    number = row.versions.count() + 1
    if isinstance(row, PrivateNote):
        PrivateNoteVersion.objects.create(note=row, number=number, **content)
    else:
        content |= {"secret": row.secret, "secret_links": row.secret_links, "hidden": row.hidden}
        ctx.ledger.add(PageVersion(page=row, number=number, by=ctx.member, **content))


def name_keys(rows: QuerySet[Page] | QuerySet[PrivateNote]) -> set[str]:
    return set(map(name_key, rows.values_list("name", flat=True)))


def unique_name(name: str, taken: set[str]) -> str:
    """The name itself, or else the first of "Name (2)", "Name (3)"… whose key is not taken."""
    suffixes = (f" ({number})" if number > 1 else "" for number in count(1))
    candidates = (name[: _MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(candidate for candidate in candidates if name_key(candidate) not in taken)
