"""Bearer authentication, and parsing a request's JSON body."""

import re
from typing import Any

from django.http import HttpRequest
from ninja.security import HttpBearer
from pydantic import BaseModel
from pydantic_core import from_json

from campaigns.accounts import tokens
from campaigns.accounts.selectors.viewer import viewer_for
from campaigns.engine.viewer import Viewer
from campaigns.models import Account
from campaigns.web.http import Unreadable
from campaigns.web.request_limits import check_rate_limit

# JSON has one way to write it: this escape, after an even number of backslashes.
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")


class Token(HttpBearer):
    """The only way in. A cookie is never looked at, which is why no CSRF check is needed."""

    def authenticate(self, request: HttpRequest, token: str) -> Account | None:
        account = tokens.account_for(token.strip())
        if account and request.method == "POST":
            check_rate_limit(account.id)
        return account


def caller(request: HttpRequest) -> Account:
    account = getattr(request, "auth", None)
    assert isinstance(account, Account), "the route must require a token"
    return account


def viewer_of(request: HttpRequest, campaign: str) -> Viewer:
    return viewer_for(caller(request), campaign)


def json_body(request: HttpRequest) -> dict[str, object]:
    """Read as JSON whatever its Content-Type says, since `curl -d` calls everything a form."""
    body = request.read()
    try:
        # Unlike the standard parser, this one refuses lone surrogates and unbounded nesting.
        value = from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise Unreadable(f"The body is not valid JSON: {error}.") from error
    if not isinstance(value, dict):
        raise Unreadable("The body must be a JSON object, in braces.")
    if _NUL.search(body):
        raise Unreadable("The body holds a NUL character, which no text here may.")
    return value


def openapi_body(body: type[BaseModel] | dict[str, Any]) -> dict[str, Any]:
    """Describe, for the OpenAPI document, a body that the route reads with `json_body`."""
    schema = body if isinstance(body, dict) else body.model_json_schema()
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}
