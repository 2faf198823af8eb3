"""Who is at the table. Accounts stay out of it: a table knows only its own names for people."""

from dataclasses import dataclass

from campaigns.accounts.users import VACANT
from campaigns.engine.viewer import Viewer
from campaigns.models import Member
from campaigns.web.routing import url_for
from rules.controls import Control, Form, Input, primary, tap, version_input


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    role: str
    me: bool
    # The seat came in an archive, and waits for its player.
    vacant: bool
    characters: tuple[str, ...]
    controls: tuple[Control, ...]
    # Where a referee asks for a link that gives this seat to a new device.
    reissue_url: str


@dataclass(frozen=True)
class Invite:
    code: str
    link: str
    reset: Form


def people(viewer: Viewer) -> tuple[Person, ...]:
    waiting = viewer.state.campaign.members.filter(account__handle__regex=f"^{VACANT}")
    vacant = set(waiting.values_list("id", flat=True))
    return tuple(_person(viewer, m, vacant=m.id in vacant) for m in viewer.members)


def invite(viewer: Viewer, origin: str = "") -> Invite | None:
    if not viewer.referee or viewer.solo:
        return None
    reset = Form(
        "Reset the invite",
        (),
        (primary(tap("Make a new invite", "reset_invite", keep_tv=True)),),
        hint="The old link and code stop working. The TV and all who have joined stay.",
    )
    code = viewer.state.campaign.invite
    return Invite(code, origin + url_for("join", code), reset)


def _person(viewer: Viewer, member: Member, *, vacant: bool) -> Person:
    me = member.id == viewer.member.id
    managed = viewer.referee and not member.founder and not me
    controls: list[Control] = []
    if me:
        name = Input("name", "Your name at this table", value=member.name, required=True)
        controls.append(Form("Change my name", (name,), (primary(tap("Save", "rename_me")),)))
    if managed:
        controls += [_role_control(member), _removal(member)]
    seats = viewer.state.seats
    return Person(
        id=member.id,
        name=member.name,
        role="referee" if member.referee else "player",
        me=me,
        vacant=vacant,
        characters=tuple(c.name for c in viewer.table.party if seats[c.id].member_id == member.id),
        controls=tuple(controls),
        reissue_url=viewer.url("reissue", member.id) if managed else "",
    )


def _role_control(member: Member) -> Control:
    if member.referee:
        return tap("Make a player", "set_role", member=member.id, referee=False)
    promote = tap(f"Make {member.name} a co-referee", "set_role", member=member.id, referee=True)
    hint = "A co-referee runs everything and reads every secret, past ones too."
    return Form("Make co-referee", (), (primary(promote),), hint=hint)


def _removal(member: Member) -> Form:
    remove = primary(tap(f"Remove {member.name}", "remove_member", member=member.id))
    hint = (
        "Their screens go dark at once and their characters stay. The invite is reset too. "
        "The TV stays on: if they know its link, reset that in Settings."
    )
    return Form("Remove", (), (remove,), title=f"Remove {member.name}?", hint=hint)


def rename_campaign_form(viewer: Viewer) -> Form | None:
    name = viewer.campaign_name
    inputs = (Input("name", "Name", value=name, required=True), version_input(name))
    form = Form("Rename the campaign", inputs, (primary(tap("Save", "rename_campaign")),))
    return form if viewer.referee else None
