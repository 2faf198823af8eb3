"""The filter through which a member sees a campaign. Every selector starts from one."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast
from weakref import proxy

from campaigns.engine.state import State
from campaigns.models import Member
from campaigns.web.routing import url_for
from rules.game import AnyTable
from rules.refusal import Forbidden, NotFound

P = ParamSpec("P")
T = TypeVar("T")


class Viewer:
    """One member looking at one campaign at one moment.

    All who have one role know the same table, so a viewer may share the work of a `peer`.
    """

    def __init__(self, state: State, member: Member, peer: "Viewer | None" = None) -> None:
        self.state = state
        self.member = member
        self.game = state.game
        self.selected: dict[Hashable, object] = {}
        self._peer = peer if peer and peer.member.referee == member.referee else None

    @cached_property
    def table(self) -> AnyTable:
        """The table without what is hidden from this member."""
        if self._peer:
            return self._peer.table.seen_by(self.state.rights_of(self.member))
        unfiltered = self.state.table(self.member)
        if self.member.referee:
            return unfiltered
        visible = {key: c for key, c in unfiltered.creatures.items() if unfiltered.viewer.sees(c)}
        open_shelves = frozenset(shelf.key for shelf in self.game.shelves if not shelf.secret)
        # To a player, every card is just what its holder takes it for.
        hands = {
            key: tuple(replace(held, true=held.believed) for held in hand)
            for key, hand in unfiltered.hands.items()
            if key in visible
        }
        library = self.state.library(only=open_shelves)
        return replace(unfiltered, creatures=visible, library=library, hands=hands)

    @property
    def anonymous(self) -> "Viewer":
        """Someone with this role and nothing of their own. Their member is never saved."""
        return self._peer.anonymous if self._peer else self._anonymous

    @cached_property
    def _anonymous(self) -> "Viewer":
        member = Member(campaign_id=self.campaign_id, referee=self.referee)
        # A cycle would keep the whole state in memory until the next collection.
        return Viewer(self.state, member, proxy(self))

    @cached_property
    def members(self) -> list[Member]:
        return [member for member in self.state.members.values() if not member.removed]

    @property
    def referee(self) -> bool:
        return self.member.referee

    @property
    def cache_key(self) -> str | bool:
        """Whose a kept value is: this member's own, or for an anonymous viewer their role's."""
        return self.member.id if self.member.account_id else self.referee

    @property
    def plays(self) -> frozenset[str]:
        """The ids of their own and borrowed characters."""
        return self.table.viewer.plays

    def runs(self, character: str) -> bool:
        """Whether they may act for a character. A referee may for anyone."""
        return self.table.viewer.runs(character)

    @property
    def campaign_id(self) -> str:
        return self.state.campaign.id

    @property
    def campaign_name(self) -> str:
        return self.state.campaign.name

    @property
    def solo(self) -> bool:
        """Whether the campaign only holds one person's character that has no table yet."""
        return self.state.campaign.solo

    def url(self, route: str, /, *ids: object, **query: object) -> str:
        """The address of a named route of this campaign."""
        return url_for(route, self.campaign_id, *ids, **query)

    def refuse_players(self, doing: str = "do that") -> None:
        if not self.member.referee:
            raise Forbidden(f"Only the referee can {doing}.")

    def hide_from_players(self) -> None:
        if not self.member.referee:
            raise NotFound("There is no such page.")


def once_per_viewer(
    select: Callable[Concatenate[Viewer, P], T],
) -> Callable[Concatenate[Viewer, P], T]:
    """For a selector that several others call."""

    @wraps(select)
    def remembering(viewer: Viewer, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if (key := (select, args, *kwargs.items())) not in viewer.selected:
            viewer.selected[key] = select(viewer, *args, **kwargs)
        return cast(T, viewer.selected[key])

    return remembering


def all_viewers(state: State) -> dict[str, Viewer]:
    """By the id of the member."""
    players = (Viewer(state, member) for member in state.members.values() if not member.referee)
    first = next(players, None)
    return {key: Viewer(state, member, peer=first) for key, member in state.members.items()}
