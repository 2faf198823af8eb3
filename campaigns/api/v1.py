"""The API put together: its routes, how it refuses, and the document that describes it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationErrorContext
from ninja.operation import Operation

from campaigns.api.asking import Token
from campaigns.api.orders import order_schemas
from campaigns.api.refusals import not_let_in, refused
from campaigns.api.routes import (
    archives,
    campaigns,
    commands,
    games,
    journal,
    library,
    log,
    odds,
    table,
)
from campaigns.gate.arguments import as_refusal
from rules.refusal import Refusal

_REFUSAL = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {"type": "string", "description": "A sentence that a player can read."},
        "field": {"type": "string", "description": "The argument at fault."},
        "need": {"type": "object", "description": "The dice that `faces` lacked."},
        "theirs": {"type": "string", "description": "The text that an edit would have replaced."},
        "version": {"type": "string", "description": "Send this to replace `theirs` after all."},
    },
}


class Api(NinjaAPI):
    def validation_error_from_error_contexts(
        self, error_contexts: "list[ValidationErrorContext[Any]]"
    ) -> Any:
        """A bad query is refused in the same words as a bad argument."""
        refusal = as_refusal(error_contexts[0].pydantic_validation_error)
        return Refusal(refusal.sentence, field=refusal.field.rpartition(".")[2])

    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


api = Api(
    title="KIWF Table",
    version="1",
    description="Lists are paged by a Link header. What you may not see is 404.",
    urls_namespace="api",
    auth=Token(),
    openapi_url=None,
    docs_url=None,
)
# Archives stand before campaigns, or `/campaigns/import` would be read as an id.
for routes in (games, archives, campaigns, commands, table, log, library, journal, odds):
    api.add_router("", routes.router)


@api.exception_handler(Refusal)
def _refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refused(refusal)


@api.exception_handler(AuthenticationError)
def _turn_away(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return not_let_in(request)


@api.get("/openapi.json", auth=None, include_in_schema=False)
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_document())


@cache
def _document() -> dict[str, Any]:
    document = api.get_openapi_schema()
    document["components"]["schemas"] |= order_schemas() | {"Refusal": _REFUSAL}
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    for path in document["paths"].values():
        for operation in path.values():
            operation["responses"]["4XX"] = {"description": "Refused", "content": content}
    return document
