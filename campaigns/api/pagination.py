"""Cursor pagination. A page goes on from an id, so new items shift nothing."""

from collections.abc import Sequence
from typing import Annotated, Protocol, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja import Schema
from pydantic import Field

from rules.refusal import NotFound


class Paging(Schema):
    limit: Annotated[int, Field(ge=1, le=500)] = 100
    past: Annotated[str | None, Field(description="The id of the last thing already read.")] = None


class HasId(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=HasId)


def paginate(
    request: HttpRequest, response: HttpResponse, things: Sequence[T], paging: Paging
) -> list[T]:
    ids = [thing.id for thing in things]
    if paging.past is not None and paging.past not in ids:
        raise NotFound("The list has no such thing to go on from. Start again.", field="past")
    start = 0 if paging.past is None else ids.index(paging.past) + 1
    end = start + paging.limit
    if end < len(things):
        add_next_link(request, response, past=ids[end - 1])
    return list(things[start:end])


def add_next_link(request: HttpRequest, response: HttpResponse, *, past: str) -> None:
    query = request.GET.copy()
    query["past"] = past
    origin = settings.KIWF_URL or f"{request.scheme}://{request.get_host()}"
    response["Link"] = f'<{origin}{request.path}?{query.urlencode()}>; rel="next"'
