"""The API put together: its routers, its exception handlers and its OpenAPI document."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from django.apps import apps
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.module_loading import module_has_submodule
from ninja import NinjaAPI, Router
from ninja.errors import AuthenticationError, ValidationErrorContext
from ninja.operation import Operation

from campaigns.api import routes
from campaigns.api.command_schemas import command_schemas
from campaigns.api.errors import error_response, unauthorized
from campaigns.api.requests import Token
from campaigns.engine.validation import as_refusal
from campaigns.registry import instances_in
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


def _routers() -> Iterator[Router]:
    """Ours, and those in each app's `api` module or package.

    The highest app comes first, or the archives' `/campaigns/import` would be read as an id.
    """
    yield from instances_in(routes, Router)
    for app in reversed(list(apps.get_app_configs())):
        if app.name != "campaigns" and module_has_submodule(app.module, "api"):
            yield from instances_in(import_module(f"{app.name}.api"), Router)


for router in _routers():
    api.add_router("", router)


@api.exception_handler(Refusal)
def _refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return error_response(refusal)


@api.exception_handler(AuthenticationError)
def _unauthorized(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return unauthorized(request)


@api.get("/openapi.json", auth=None, include_in_schema=False)
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_document())


@cache
def _document() -> dict[str, Any]:
    document = api.get_openapi_schema()
    document["components"]["schemas"] |= command_schemas() | {"Refusal": _REFUSAL}
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    for path in document["paths"].values():
        for operation in path.values():
            operation["responses"]["4XX"] = {"description": "Refused", "content": content}
    return document
