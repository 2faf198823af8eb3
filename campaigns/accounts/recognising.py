"""Django's sessions and sign-in, with the two reads that every request makes prepared."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.models import Account
from campaigns.prepared import Prepared

_SESSION = Prepared(lambda key: Session.objects.filter(session_key=key))
_ACCOUNT = Prepared(lambda key: Account.objects.filter(id=key))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        stored = _SESSION.first(key) if key.isascii() and key.isalnum() else None
        if stored and stored.expire_date > timezone.now():
            return self.decode(stored.session_data)
        self._session_key = None
        return {}


class Backend(ModelBackend):
    def get_user(self, user_id: str) -> Account | None:
        account = _ACCOUNT.first(user_id)
        return account if self.user_can_authenticate(account) else None
