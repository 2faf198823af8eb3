"""The routes that take more than an ordinary request's body."""

from dataclasses import dataclass

from campaigns.registry import Registry

MEGABYTE = 1_000_000
# Room for 10 MB in Base64 or with escapes. The view refuses more than 10 MB of content itself.
WITH_A_FILE = 16 * MEGABYTE


@dataclass(frozen=True)
class BodyLimit:
    max_bytes: int
    # What the sender of a larger one is told.
    sentence: str
    # By name. The limit holds for their POST requests.
    routes: tuple[str, ...] = ()


BODY_LIMITS: Registry[BodyLimit] = Registry()
