from campaigns.models.accounts import Account, Attempt, OneTimeLink, Token
from campaigns.models.discord import Outgoing, Webhook
from campaigns.models.journal import (
    Page,
    PagePicture,
    PageVersion,
    PrivateNote,
    PrivateNoteVersion,
    QuestGoal,
)
from campaigns.models.log import Audience, Change, Entry, GameSession
from campaigns.models.table import Campaign, Handover, Member, Seat, SeatRequest, Shelved

__all__ = [
    "Account",
    "Attempt",
    "Audience",
    "Campaign",
    "Change",
    "Entry",
    "GameSession",
    "Handover",
    "Member",
    "OneTimeLink",
    "Outgoing",
    "Page",
    "PagePicture",
    "PageVersion",
    "PrivateNote",
    "PrivateNoteVersion",
    "QuestGoal",
    "Seat",
    "SeatRequest",
    "Shelved",
    "Token",
    "Webhook",
]
