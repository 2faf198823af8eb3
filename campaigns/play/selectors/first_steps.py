"""What leads a new referee from an empty table to the first evening."""

from dataclasses import dataclass, replace

from django.urls import reverse

from campaigns.engine.viewer import Viewer
from rules.controls import Tap
from sheets.models import Card


@dataclass(frozen=True)
class FirstSteps:
    invite: str
    players: tuple[str, ...]
    # Makes a character in one tap, in a game that can.
    quick_start: Tap | None
    has_party: bool
    has_cards: bool
    has_library: bool
    started: bool


def first_steps(viewer: Viewer, origin: str) -> FirstSteps | None:
    """Until there has been both a session and a character."""
    state = viewer.state
    if not viewer.referee or state.campaign.solo:
        return None
    has_party = any(not seat.character.foe for seat in state.seats.values())
    if has_party and (state.campaign.session_id or state.last_sessions):
        return None
    quickest = None if has_party else viewer.game.creation(viewer.table)[0]
    return FirstSteps(
        invite=origin + reverse("join", args=[state.campaign.invite]),
        players=tuple(member.name for member in viewer.members if not member.referee),
        quick_start=replace(quickest, hint="") if isinstance(quickest, Tap) else None,
        has_party=has_party,
        has_cards=Card.objects.filter(deck=state.campaign.deck_id, removed=False).exists(),
        has_library=bool(viewer.game.shelves),
        started=bool(state.last_sessions),
    )
