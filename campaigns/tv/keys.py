"""The keys in a TV's link.

They are derived from the invite, so whatever resets that (the referee, or sending someone from the
table) also closes every TV. The invite cannot be worked out from a key.
"""

from base64 import b32encode

from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Campaign
from rules.refusal import NotFound

BAD_LINK = "This TV link does not work. The referee’s TV page has the current one."


def key_of(campaign: Campaign, *, inviting: bool) -> str:
    """Sixty bits: too many to guess, and few enough to type with a remote control."""
    digest = salted_hmac(f"tv/{inviting}", campaign.invite, algorithm="sha256").digest()
    return b32encode(digest).decode().lower()[:12]


def shows_invite(campaign: Campaign, key: str) -> bool:
    """Which of the campaign's two keys this is. Any other is refused."""
    for inviting in (False, True):
        if not campaign.solo and constant_time_compare(key, key_of(campaign, inviting=inviting)):
            return inviting
    raise NotFound(BAD_LINK)
