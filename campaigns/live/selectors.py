"""The note form, the game's name, the log's authors, and the viewers that streams render for."""

from pydantic_core import to_json

from campaigns.engine.selectors.portraits import log_portraits
from campaigns.engine.selectors.public import public_viewer
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer, all_viewers, once_per_viewer
from campaigns.models import Campaign
from rules.controls import Choice, Form, Input, primary, tap
from rules.homemade import homemade


def note_form(viewer: Viewer) -> Form:
    """A choice named `tap` adds its own arguments, as the pressed button does."""
    choices = [Choice("audience=table", "The table")]
    if viewer.referee:
        choices.append(Choice("audience=secret", "Referee only"))
        players = (member for member in viewer.members if not member.referee)
        choices += [Choice(f"to={member.id}", f"Whisper to {member.name}") for member in players]
    else:
        choices.append(Choice("audience=private", "Me and the referee"))
        choices.append(Choice("audience=blind", "The referee only"))
    inputs = (
        Input("text", "Note", "lines", required=True),
        Input("tap", "Who reads it", "one", "audience=table", tuple(choices)),
    )
    return Form("Write a note", inputs, (primary(tap("Add to the log", "note")),))


def game_name(viewer: Viewer) -> str:
    """A home-made game goes by the name that its referee gave it."""
    own = homemade(viewer.game, viewer.table).design.name if viewer.game.homemade else ""
    return str(own or viewer.game.name)


@once_per_viewer
def authors(viewer: Viewer) -> str:
    """All that bears on how old entries read: names, portraits, and who may undo them."""
    members = viewer.state.members.values()
    people = [(m.name, m.referee, m.removed or m.account_id) for m in members]
    return to_json([people, log_portraits(viewer)]).decode()


def campaign_of(viewer: Viewer) -> Campaign:
    """For its stamps, by which what is drawn for the viewer is kept."""
    return viewer.state.campaign


def viewers_of(campaign: Campaign) -> dict[str, Viewer]:
    """By the id of the member, sharing one reading of the state. The public's is under ""."""
    state = State(campaign)
    return all_viewers(state) | {"": public_viewer(state)}
