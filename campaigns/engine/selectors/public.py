"""What may be shown or told outside the table: what every player knows, and no more."""

from copy import copy
from dataclasses import dataclass

from campaigns.engine.selectors.log import amended_by, lines_for, may_read
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.models import Entry, Member
from rules.log import LogLine

# Never saved, so no entry is theirs and nobody whispers to them.
_PUBLIC = Member(referee=False)


@dataclass(frozen=True)
class PublicEntry:
    by: str
    lines: tuple[LogLine, ...]
    real_dice: bool


def public_viewer(state: State) -> Viewer:
    return Viewer(state, Member(campaign_id=state.campaign.id, referee=False))


def public_entry(entry: Entry) -> PublicEntry | None:
    if not may_read(entry, _PUBLIC):
        return None
    typed = any(throw.get("typed") for throw in entry.throws)
    return PublicEntry(entry.member.name, lines_for(entry, _PUBLIC), typed)


def retracted_by(entry: Entry) -> list[PublicEntry]:
    """What the public read until this entry undid it, and may read no more."""
    found = []
    for older in amended_by(entry) if entry.is_undo else ():
        before = copy(older)
        before.undone = False
        if (public := public_entry(before)) and public != public_entry(older):
            found.append(public)
    return found
