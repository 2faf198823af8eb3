"""A home-made game's design as JSON data, and back."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from campaigns.live.forms.schema import schema_of
from campaigns.live.forms.validation import data_of, load_validated
from rules.codec import Codec, Stored
from rules.homemade import Homemade
from rules.refusal import Refusal, version_of

ARGUMENT = "design"


@cache
def codec_of(kind: type) -> Codec[Any]:
    return Codec(kind)


def design_data(design: object) -> Stored:
    """Only the parts that the form asks for. The rest is the campaign's own memory."""
    kind: type = type(design)
    data = data_of(codec_of(kind), design)
    return {slot.name: data[slot.name] for slot in schema_of(kind).fields}


def design_version(design: object) -> str:
    return version_of(repr(design_data(design)))


def read_design(options: Homemade, sent: Mapping[str, object]) -> Any:
    """What `sent` leaves out stays as it is. The design may still have faults."""
    kind: type = type(options.design)
    if unasked := next((name for name in sent if not schema_of(kind).field(name)), None):
        raise Refusal(f"A design has no part {unasked[:60]!r}.", field=ARGUMENT)
    return load_validated(codec_of(kind), sent, over=options.design, library={}, argument=ARGUMENT)


def errors_of(options: Homemade) -> Iterator[Refusal]:
    return (Refusal(f.sentence, field=f"{ARGUMENT}.{f.field}") for f in options.errors())
