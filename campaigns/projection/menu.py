"""The way to every page of a campaign, the same on each of them."""

from dataclasses import dataclass

from campaigns.builder.homemade import homemade
from campaigns.library import stock
from campaigns.projection.characters import own_characters
from campaigns.projection.sight import Sight


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    # What is there, for someone who has never been.
    about: str = ""
    # How many things there wait for this viewer's answer.
    waiting: int = 0


@dataclass(frozen=True)
class Nav:
    campaign: str
    first: tuple[Link, ...]
    # Beside the first ones where the screen has room.
    second: tuple[Link, ...]
    # All the rest, under headings.
    more: tuple[tuple[str, tuple[Link, ...]], ...]
    here: str

    @property
    def waiting(self) -> int:
        return sum(link.waiting for _, links in self.more for link in links)


def game_name(sight: Sight) -> str:
    """A home-made game goes by the name that its referee gave it."""
    own = homemade(sight.game, sight.table).design.name if sight.game.homemade else ""
    return str(own or sight.game.name)


def nav(sight: Sight, here: str) -> Nav:
    game, referee, solo = sight.game, sight.member.referee, sight.state.campaign.solo
    proposals = _proposals(sight)

    def links(*pages: tuple[str, str, str, object]) -> tuple[Link, ...]:
        return tuple(
            Link(label, sight.root + path, about, proposals if path == "/library" else 0)
            for label, path, about, shown in pages
            if shown
        )

    sheets = tuple(Link(c.name, sight.sheet_url(c.id), "Sheet") for c in own_characters(sight))
    first = links(
        ("Table", "", "", not solo),
        ("Log", "/log", "", True),
        ("Cards", "/cards", "", referee and not solo),
    )
    if sheets and (solo or not referee):
        first, sheets = (Link("Sheet", sheets[0].url), *first), sheets[1:]
    more = {
        "At the table": sheets
        + links(
            ("Cards", "/cards", "Your items and rituals", solo or not referee),
            ("Treasure", "/treasure", "Loot, stash and shop", not solo),
            ("People", "/people", "Invite and seats" if referee else "Who plays whom", not solo),
            ("New character", "/characters/new", "Roll or type one in", not solo),
            ("Print", "/print", "Sheets and cards", True),
        ),
        "The story": links(
            ("Journal", "/journal", "People, places, quests", True),
            ("Search", "/search", "Everything written", True),
            ("Timeline", "/timeline", "The story by date", not solo),
            ("The hall", "/hall", "The dead and retired", not solo),
            ("Export and restore", "/keeping", "Copies, deleted things", True),
        ),
        game_name(sight): links(
            ("Rules", "/rules", "How to play", True),
            ("Library", "/library", "What the game is made of", game.shelves),
            ("Options", "/options", "House rules", not game.homemade),
            ("Odds", "/odds", "The chances of any roll", True),
            ("Luck", "/luck", "Whose dice run hot", True),
        ),
    }
    refereeing = links(
        ("Game builder", "/builder", "Change the rules", referee and game.homemade),
        ("Random tables", "/tables", "Names, rumours, finds", referee),
        ("Forecast", "/forecast", "How deadly a fight is", referee and game.forecaster),
        ("TV", "/tv", "The table, without secrets", referee and not solo),
        ("Import", "/import", "Spreadsheets, pasted text", referee),
        ("Discord", "/discord", "Post the log to a channel", referee and not solo),
    )
    second = links(
        ("Treasure", "/treasure", "", not solo),
        ("Journal", "/journal", "", True),
        ("People", "/people", "", not solo),
        ("Search", "/search", "", True),
    )
    groups = tuple(group for group in (*more.items(), ("For the referee", refereeing)) if group[1])
    return Nav(sight.state.campaign.name, first, second, groups, here)


def _proposals(sight: Sight) -> int:
    if not sight.member.referee or not any(shelf.proposals for shelf in sight.game.shelves):
        return 0
    return stock.proposals_waiting(sight.state.campaign)
