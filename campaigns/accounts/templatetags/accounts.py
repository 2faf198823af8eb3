"""Template tags for the pages that stand outside any table: the welcome, home and refusals."""

from urllib.parse import urlsplit

from django import template
from django.template import Context

from campaigns.accounts.selectors.campaigns import HomeLink, campaigns_of
from campaigns.models import Account
from campaigns.web import network
from campaigns.web.http import status_of
from rules.game import AnyGame
from rules.games import all_games
from rules.log import Die, Look

register = template.Library()
register.filter("status_of", status_of)


@register.filter
def at_public_address(link: str) -> str:
    """Empty if the server has no such address, or the link has it already."""
    public = network.public_url()
    return "" if link.startswith(f"{public}/") or not public else public + urlsplit(link).path


@register.simple_tag
def games() -> list[AnyGame]:
    return list(all_games().values())


@register.filter
def as_dice(digits: int | str, look: Look = "hit") -> list[Die]:
    """A die for each digit. A nought is a lost one."""
    faces = map(int, str(digits))
    return [Die(face, look=look) if face else Die(None, look=look, mark="lost") for face in faces]


@register.simple_tag(takes_context=True)
def table_in_address(context: Context) -> HomeLink | None:
    """The user's own campaign, if the address that failed lies under it."""
    request = getattr(context, "request", None)
    account = getattr(request, "user", None)
    if request is None or not isinstance(account, Account):
        return None
    parts = request.path.split("/")
    return next((place for place in campaigns_of(account) if place.id in parts), None)
