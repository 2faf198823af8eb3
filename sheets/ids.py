"""Random ids, which reveal neither how many rows exist nor their order."""

import secrets

from django.db import models

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
LENGTH = 12


def new_id() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


class Opaque(models.Model):
    id = models.CharField(primary_key=True, max_length=LENGTH, default=new_id, editable=False)

    class Meta:
        abstract = True


class Removable(Opaque):
    """Soft deletion: play only marks a row removed, so that undo can bring it back."""

    created_at = models.DateTimeField(auto_now_add=True)
    removed = models.BooleanField(default=False)

    class Meta:
        abstract = True
