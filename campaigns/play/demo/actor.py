from random import Random
from typing import Any

from campaigns.accounts.commands.membership import join
from campaigns.accounts.users import make_guest
from campaigns.engine.execution import execute_command
from campaigns.models import Member
from rules.table import Status
from sheets.models import Character


class Actor:
    """Someone at the sample table. The story gives the faces it needs; the rest are rolled."""

    def __init__(self, member: Member) -> None:
        self.member = member
        self.character = ""
        self.goal = ""

    def __call__(self, command: str, /, *faces: int, **args: object) -> Any:
        request = {"command": command, **args}
        entry = execute_command(self.member, request, generator=_LoadedDice(faces)).entry
        return {**entry.answer, "entry": entry.id} if entry else {}

    def acts(self, command: str, /, *faces: int, **args: object) -> Any:
        return self(command, *faces, character=self.character, **args)

    def fells(self, foe: str) -> None:
        """Attack until the foe is down, whatever armor and dice the bestiary gives it."""
        while Character.objects.get(id=foe).status == Status.ALIVE:
            self.acts("attack", 6, 5, 6, 5, 5, 5, target=foe)

    def invites(self, name: str) -> "Actor":
        return Actor(join(self.member.campaign, make_guest(name), name=name))


class _LoadedDice(Random):
    def __init__(self, faces: tuple[int, ...]) -> None:
        super().__init__(sum(faces))
        self._faces = list(faces)

    def randint(self, a: int, b: int) -> int:
        return min(b, self._faces.pop(0)) if self._faces else super().randint(a, b)
