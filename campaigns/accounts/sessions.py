"""Django's session store and auth backend with prepared queries, and the sign-out notification."""

from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.accounts.one_time_links import digest
from campaigns.engine.db.notifications import notify
from campaigns.engine.db.prepared import Prepared
from campaigns.models import Account

_SESSION = Prepared(lambda key: Session.objects.filter(session_key=key))
_ACCOUNT = Prepared(lambda key: Account.objects.filter(id=key))

# No cookie has this in it, so no release takes a digest for a cookie.
DIGEST_MARK = "#"
# The start of the notification that ends an account's streams.
SIGNED_OUT = "out:"


def stored_key(cookie: str) -> str:
    """As much of its digest as Django's column holds."""
    return DIGEST_MARK + digest(cookie)[:39]


class SessionStore(db.SessionStore):
    """Only a cookie's digest is stored, so a copy of the database holds no credential."""

    def load(self) -> dict[str, Any]:
        stored = _SESSION.first(stored_key(self.session_key or ""))
        if stored and stored.expire_date > timezone.now():
            data = self.decode(stored.session_data)
            # Django signs a session out if the path that it holds names no backend. There is only
            # one, so the stored path is not trusted, and moving the class locks no guest out.
            return data and data | {BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0]}
        self._session_key = None
        return {}

    def exists(self, session_key: str) -> bool:
        return super().exists(stored_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session = super().create_model_instance(data)
        session.session_key = stored_key(session.session_key)
        return session

    def delete(self, session_key: str | None = None) -> None:
        super().delete(stored_key(session_key or self.session_key or ""))


class Backend(ModelBackend):
    def get_user(self, user_id: str) -> Account | None:
        account = _ACCOUNT.first(user_id)
        return account if self.user_can_authenticate(account) else None


def close_streams_of(account: str) -> None:
    """End an account's streams in every process. Devices still signed in connect again."""
    notify(f"{SIGNED_OUT}{account}")
