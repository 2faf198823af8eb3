"""What a viewer can export, restore or delete."""

from dataclasses import dataclass

from campaigns.archives.selectors.deletion import DeletedItem, recently_deleted
from campaigns.engine.viewer import Viewer


@dataclass(frozen=True)
class Exports:
    referee: bool
    # The campaign's name, for the one person who may delete it.
    deletable: str
    solo: bool
    deleted: tuple[DeletedItem, ...]


def exports(viewer: Viewer) -> Exports:
    return Exports(
        referee=viewer.referee,
        deletable=viewer.campaign_name if viewer.member.founder else "",
        solo=viewer.solo,
        deleted=tuple(recently_deleted(viewer)),
    )
