"""Throttles on guessing, and on making accounts and campaigns, counted in the database."""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import ip_address, ip_network

from django.http import HttpRequest
from django.utils import timezone

from campaigns.accounts.one_time_links import digest
from campaigns.models import Attempt
from campaigns.web.http import TooManyRequests

WINDOW = timedelta(minutes=15)


class TooMany(TooManyRequests):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what}. Wait a quarter of an hour, then try again.")


@dataclass(frozen=True)
class Limit:
    name: str
    maximum: int
    # What is counted, where a refusal may give the figure. A guesser is not told it.
    noun: str = ""

    def count(self, *who: str) -> Attempt:
        """Count an attempt before it is checked, so that concurrent ones cannot all slip through.

        The caller deletes the attempt if it succeeds.
        """
        Attempt.objects.filter(made_at__lt=timezone.now() - WINDOW).delete()
        attempt = Attempt.objects.create(bucket=digest("\0".join((self.name, *who))))
        if Attempt.objects.filter(bucket=attempt.bucket).count() > self.maximum:
            attempt.delete()
            named = f"The most is {self.maximum} {self.noun} in a row"
            raise TooMany(named if self.noun else "Too many tries")
        return attempt


# A stranger's guesses at one name lock only the stranger out, unless they come from many addresses.
PASSWORD_FROM_ONE_PLACE = Limit("name and address", 8)
PASSWORD_FROM_ANYWHERE = Limit("name", 100)
PASSWORDS_OF_ANYONE = Limit("address", 50)
INVITES_AND_LINKS = Limit("codes", 20)
NEW_ACCOUNTS = Limit("accounts", 100)
SEAT_REQUESTS = Limit("seats", 100, "requests for seats")
PASSWORD_WHEN_SIGNED_IN = Limit("account", 8)
IMPORTS = Limit("imports", 500, "imports")
NEW_CAMPAIGNS = Limit("campaigns", 100, "new campaigns")


def address(request: HttpRequest) -> str:
    """One IPv6 home has a whole /64 to choose from."""
    remote = str(request.META.get("REMOTE_ADDR", ""))
    try:
        found = ip_address(remote)
    except ValueError:
        return remote
    if found.version == 6 and found.ipv4_mapped is None:
        return str(ip_network((found, 64), strict=False))
    return remote
