"""Accounts and their credentials."""

import unicodedata
from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from sheets.ids import Opaque


def as_handle(name: str) -> str:
    """Sam, SAM and ｓａｍ are one account."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Account(Opaque, AbstractBaseUser):
    """A person. A guest has a made-up handle and no password until they choose their own."""

    handle = models.TextField(unique=True)
    name = models.TextField()
    # Counts only where sign-up is closed: whether this person may open campaigns even so.
    may_referee = models.BooleanField(default=False)
    # Whoever runs the server. Its backups show them everything, so only its terminal confers this.
    is_owner = models.BooleanField(default=False)

    USERNAME_FIELD = "handle"
    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["is_owner"], condition=models.Q(is_owner=True), name="one_owner"
            ),
        )

    def __str__(self) -> str:
        return self.name


class OneTimeLink(models.Model):
    """Signs into an account, or hands a member's place at one table to whoever opens it."""

    digest = models.CharField(primary_key=True, max_length=64)
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="+")
    member = models.ForeignKey("Member", models.CASCADE, null=True, related_name="+")
    # Printed in a terminal, where no chat program will fetch it for a preview.
    from_shell = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = (
            models.CheckConstraint(
                name="link_has_one_use", condition=models.Q(account=None) ^ models.Q(member=None)
            ),
        )

    def __str__(self) -> str:
        return f"Link until {self.expires_at}"


class Attempt(models.Model):
    """One try at something guessable. In the database, so that every process counts together."""

    bucket = models.CharField(max_length=64, db_index=True)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Attempt at {self.made_at}"


class Token(Opaque):
    """Lets a script act as an account. Only its digest is kept, and revoking deletes it."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="tokens")
    name = models.TextField()
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name
