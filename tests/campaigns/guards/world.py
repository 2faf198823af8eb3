"""A campaign with a real id for every blank in a route or a command, and a person in every role."""

import re
from base64 import b64encode
from contextlib import contextmanager
from http.cookies import SimpleCookie
from unittest.mock import patch

from django.conf import settings
from django.db import connection, transaction
from django.test import Client

from campaigns.accounts import one_time_links, ownership, tokens
from campaigns.accounts.commands.membership import join, open_campaign
from campaigns.archives.backups import backup_folder
from campaigns.archives.commands.deletion import delete_campaign
from campaigns.displays.tv_keys import tv_key
from campaigns.engine.db.stamps import Stamper
from campaigns.models import PagePicture
from rules.cards.starter import starter_pack
from sheets.models import Goal
from tests.campaigns.archives.everything import everything, in_days, webp
from tests.cast import Person
from tests.factories import AccountFactory

ROLES = ("referee", "player", "other", "removed", "outsider", "signed out")
PICTURE = b64encode(webp()).decode()
_ANY = {"integer": 1, "number": 1, "boolean": True, "object": {}, "array": []}
_WRITE = re.compile(
    r'(?:INSERT INTO|DELETE FROM|UPDATE(?! "campaigns_token" SET "used_at")) "(\w+)"'
)
_BOOKKEEPING = ("django_session", "campaigns_attempt")
_OF_NO_SNAPSHOT = [f"campaigns_{name}" for name in ("account", "campaign", "onetimelink", "token")]
MISSING = "z" * 12
FORM = "application/x-www-form-urlencoded"


class World:
    """In `ids` is what `player` owns or may see, and in `hidden` what they may not know of."""

    def __init__(self):
        self.cast = cast = everything()
        referee, player = cast.referee, cast.player
        ownership.make_owner(referee.account)
        removed = Person(AccountFactory(), cast.campaign)
        join(cast.campaign, removed.account, name="Gone")
        self.people = dict(
            zip(ROLES, (referee, player, cast.other, removed, cast.outsider), strict=False)
        )
        self.homemade = self._second_campaign("fkr")
        self.deleted = self._second_campaign("kiwf")
        delete_campaign(self.deleted)
        referee.do("remove_member", member=removed.member.id)
        self.tokens = {r: tokens.issue(p.account, name="Tests") for r, p in self.people.items()}
        self.ids, self.hidden = self._visible(), self._hidden()
        self.session = cast.campaign.sessions.get(number=1).id
        self.client = Client(raise_request_exception=False)
        self._sessions = {
            role: person.client.cookies[settings.SESSION_COOKIE_NAME].value
            for role, person in self.people.items()
        }

    def _second_campaign(self, game):
        founder = open_campaign(self.cast.referee.account, name="Another", game=game)
        for role in ("player", "other", "removed"):
            member = join(founder.campaign, self.people[role].account, name=role)
        Person(founder.account, founder.campaign).do("remove_member", member=member.id)
        return founder

    def _visible(self):
        cast = self.cast
        cast.campaign.refresh_from_db()
        proposal = cast.player.do("propose_for_library", shelf="abilities", thing={"name": "Hum"})
        return {
            **{
                name: getattr(cast, name) for name in ("adventure", "area", "map", "pin", "tracker")
            },
            "map_id": cast.map,
            "part": cast.adit,
            "place": cast.adit,
            "showing": cast.campaign.showings.get().id,
            "campaign": cast.campaign.id,
            "card": cast.sword,
            "character": cast.wren,
            "date": cast.date,
            "deleted": self.deleted.campaign_id,
            "entry": cast.player.do("add_gold", character=cast.wren, amount=1)["entry"],
            "game": "kiwf",
            "gear": cast.player.do("add_gear", character=cast.wren, name="Rope")["gear"],
            "goal": Goal.objects.get(character=cast.wren).id,
            "invite": cast.campaign.invite,
            "key": proposal["id"],
            "kind": "items",
            "member": cast.other.member.id,
            "number": "1",
            "page": cast.quest,
            "picture": PagePicture.objects.get(page=cast.quest).id,
            "shelf": "abilities",
            "table": cast.referee.do("save_table", name="Weather", lines="Rain\nSun")["table"],
            "thing": cast.wren,
            "token": cast.player.account.tokens.get().id,
            "link": one_time_links.issue(member=cast.other.member).rpartition("/")[2],
        }

    def _hidden(self):
        do = self.cast.referee.do
        do("add_foes", monster="goblin", count=1, hidden=True)
        foe = self.cast.campaign.seats.get(character__hidden=True).character_id
        do("set_portrait", character=foe, picture=PICTURE)
        card = do("create_card", kind="ritual", name="Undealt")["card"]
        do("set_card_picture", card=card, picture=PICTURE)
        picture = do("add_page_picture", page=self.cast.quest, picture=PICTURE, secret=True)
        page = do("write_page", name="Plot", kind="quest", readers="referee", text="Soon.")["page"]
        do("add_goal", character=foe, text="Lurk")
        proposal = self.cast.other.do(
            "propose_for_library", shelf="abilities", thing={"name": "Hop"}
        )
        chart = do("add_map", name="Below", picture=PICTURE)["map"]
        return {
            "adventure": self.cast.adventure,
            "map": chart,
            "map_id": chart,
            "pin": do("add_pin", map=self.cast.map, x=0, y=0, text="Gold")["pin"],
            "card": card,
            "character": foe,
            "entry": do("note", text="Unseen", secret=True)["entry"],
            "gear": do("add_gear", character=foe, name="Poison")["gear"],
            "goal": Goal.objects.get(character=foe).id,
            "key": proposal["id"],
            "page": page,
            "picture": picture["picture"],
            "shelf": "monsters",
            "table": do("save_table", name="Ambush", lines="Wolves")["table"],
            "thing": page,
        }

    def ids_for(self, route):
        """Some blanks mean another thing in some routes."""
        if route.startswith("/enter/"):
            return self.ids | {"token": self.ids["link"]}
        if route.startswith("/tv/"):
            return self.ids | {"key": tv_key(self.cast.campaign, inviting=False)}
        if "/adventures/pictures/" in route:
            return self.ids | {"picture": self.cast.plate}
        if route.startswith("/server/backups/"):
            backup = backup_folder.path_before_upgrade("tests")
            backup.write_bytes(b"PK")
            return self.ids | {"backup": backup.name}
        if "/builder" in route:
            return self.ids | {"campaign": self.homemade.campaign_id}
        return self.ids

    def order_for(self, command):
        """With every argument that it needs, naming real things."""
        ids, schema = self.ids, command.args.model_json_schema()
        known = ids | {"id": ids["key"], "to": self.cast.oak, "cards": [ids["card"]]}
        known |= {"source": self.homemade.campaign_id, "session": self.session, "picture": PICTURE}
        order = {"command": command.name}
        for name in schema.get("required", ()):
            described = schema["properties"][name]
            if "enum" in described:
                order[name] = described["enum"][0]
            else:
                order[name] = known.get(name, _ANY.get(described.get("type"), "d6"))
        return order | self._particulars().get(command.name, {})

    def _particulars(self):
        return {
            "add_starter_cards": {"cards": [min(starter_pack())]},
            "add_to_library": {"thing": {"name": "New"}},
            "give_card": {"character": self.cast.oak},
            "import_file": {"text": "Name,Gold\nRope,1"},
            "plan_session": {"starts": [in_days(2)]},
            "propose_for_library": {"thing": {"name": "New"}},
            "remove_page_picture": {"picture": self.ids["picture"]},
            "reveal": {"entry": self.hidden["entry"]},
            "save_table": {"name": "New", "lines": "Fog"},
        }

    def ask(self, role, method, path, body=b"", kind=FORM, cookies="", **headers):
        """One request, after which everything is as it was. The response says if it `wrote`."""
        self.client.cookies = SimpleCookie()
        if role in self.people and path.startswith("/api/"):
            headers.setdefault("Authorization", f"Bearer {self.tokens[role]}")
        elif role in self.people:
            cookies = f"{settings.SESSION_COOKIE_NAME}={self._sessions[role]}; {cookies}"
        writes = []

        def noting(execute, sql, values, many, context):
            result = execute(sql, values, many, context)
            if (write := _WRITE.match(sql)) and write[1] not in _BOOKKEEPING:
                writes.append(sql.startswith("INSERT") or context["cursor"].rowcount)
                is_locked = any(isinstance(one, Stamper) for one in connection.execute_wrappers)
                assert is_locked or not _changes_a_campaign(sql, write[1]), f"Unstamped: {sql}"
            return result

        # A process of its own would not see this transaction. tests/campaigns/hosting runs them.
        no_backups = patch("campaigns.hosting.backups._kiwf")
        with undone(), connection.execute_wrapper(noting), no_backups:
            response = self.client.generic(
                method, path, body, kind, headers={"Cookie": cookies, **headers}
            )
        response.wrote = any(writes)
        return response


def _changes_a_campaign(sql, table):
    """Other than its own row, which is always read afresh. A new campaign is in no cache."""
    ours = table.startswith(("campaigns_", "sheets_")) and table not in _OF_NO_SNAPSHOT
    return ours and not sql.startswith("INSERT")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
