from django.db import models

from campaigns.models.accounts import Account
from sheets.ids import Opaque


class Token(Opaque):
    """Lets a script act as an account. Only its digest is kept, and revoking deletes it."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="tokens")
    name = models.TextField()
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name
