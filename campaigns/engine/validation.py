"""Validating input with pydantic, and wording its first error as a refusal."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.refusal import Refusal

ModelT = TypeVar("ModelT", bound=BaseModel)

_MESSAGES = {
    "missing": "is needed",
    "extra_forbidden": "is not something that this takes",
    "unexpected_keyword_argument": "is not something that this takes",
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "int_from_float": "must be a whole number",
    "int_parsing_size": "is too large",
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
    "string_type": "must be text",
    "string_unicode": "holds a character that cannot be shown",
    "string_too_short": "cannot be empty",
    "string_too_long": "can be at most {max_length:,} characters long",
    "greater_than_equal": "must be at least {ge:,}",
    "greater_than": "must be more than {gt:,}",
    "less_than_equal": "can be at most {le:,}",
    "less_than": "must be less than {lt:,}",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "tuple_type": "must be a list",
    "list_type": "must be a list",
    "too_short": "needs at least {min_length}",
    "too_long": "can hold at most {max_length}",
    "value_error": "{error}",
}


def validated(model: type[ModelT], raw: object) -> ModelT:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise as_refusal(error) from error


def as_refusal(error: ValidationError) -> Refusal:
    first = error.errors()[0]
    return Refusal(_sentence(first), field=".".join(map(str, first["loc"])))


def _sentence(error: ErrorDetails) -> str:
    names = [part for part in error["loc"] if isinstance(part, str)]
    template = _MESSAGES.get(error["type"])
    complaint = template.format(**error.get("ctx", {})) if template else ""
    # A check across several fields words its own whole sentence.
    if complaint[:1].isupper():
        return complaint
    subject = names[-1][:60].replace("_", " ").capitalize() if names else "That"
    return f"{subject} {complaint}." if complaint else f"{subject}: {error['msg']}."
