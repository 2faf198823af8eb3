"""Who is signed in, kept apart from the secret key.

A guest's cookie is their only key. A backup notes its digest and whose it is, and a restore signs
that afresh, so guests stay in on a server with another key and no backup holds a key or a cookie.
"""

from datetime import datetime

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import Model

from campaigns.accounts.sessions import DIGEST_MARK, SessionStore, stored_key
from campaigns.models import Account


def digest_of(session: Session) -> str:
    """A database that is backed up before it is migrated may hold the cookie itself."""
    key = session.session_key
    return key if key.startswith(DIGEST_MARK) else stored_key(key)


def account_id_of(session: Session, accounts: type[Model]) -> str | None:
    """None if it signs nobody in, as after a change of password."""
    data = session.get_decoded()
    account = data.get(SESSION_KEY)
    auth_hash = _auth_hash(account, accounts) if account else None
    return account if auth_hash and auth_hash == data.get(HASH_SESSION_KEY) else None


def is_unreadable(session: Session) -> bool:
    """Whether another secret key signed it."""
    store = SessionStore()
    empty = store.encode({}).partition(":")[0]
    return not session.get_decoded() and session.session_data.partition(":")[0] != empty


def restore_session(key: str, account: str, until: datetime, accounts: type[Model]) -> None:
    data = {
        SESSION_KEY: account,
        BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
        HASH_SESSION_KEY: _auth_hash(account, accounts),
    }
    Session(key, SessionStore().encode(data), until).save()


def _auth_hash(account: str, accounts: type[Model]) -> str | None:
    found = accounts._base_manager.filter(pk=account).values_list("password", flat=True).first()
    return None if found is None else Account(password=found).get_session_auth_hash()
