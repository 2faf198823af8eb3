"""The environment variables that configure a server. docs/hosting.md says what each means.

`data_folder.py` reads KIWF_DATA, which commands need before any settings are loaded.
"""

import os
from ipaddress import ip_network
from typing import Annotated, Any, Literal

import environ
from pydantic import BaseModel, BeforeValidator, Field, ValidationError
from pydantic_core import PydanticUseDefault

from campaigns.web.origins import as_origin
from rules.refusal import Refusal


def _text(value: str) -> str:
    """`$NAME` stands for the value of that variable."""
    return _text(os.environ.get(value.lstrip("$"), "")) if value.startswith("$") else value


def _secret(value: str) -> str:
    if not (key := _text(value)):
        raise ValueError
    return key


def _flag(value: str) -> bool:
    return bool(environ.Env.parse_value(_text(value), bool))


def _keyword(value: str) -> str:
    if not value.strip():
        raise PydanticUseDefault
    return value.strip().lower()


def _digits(value: str) -> int:
    if not _keyword(value).isdecimal():
        raise ValueError
    return int(value)


def _origin(value: str) -> str:
    return as_origin(_keyword(value.strip().rstrip("/")))


def _origins(value: str) -> list[str]:
    return [origin.strip().rstrip("/") for origin in _text(value).split(",") if origin]


def _networks(value: str) -> list[str]:
    return [str(ip_network(one.strip(), strict=False)) for one in value.split(",") if one.strip()]


def _database(value: str) -> dict[str, Any]:
    if not (url := value.strip()):
        raise PydanticUseDefault
    if not url.startswith(("postgres://", "postgresql://")):
        raise Refusal("DATABASE_URL must begin with postgresql://. Leave it unset for SQLite.")
    return dict(environ.Env.db_url_config(url))


class Environment(BaseModel, frozen=True):
    """A field's description ends the sentence that refuses a wrong value: "KIWF_LOG must ..."."""

    KIWF_DEBUG: Annotated[bool, BeforeValidator(_flag)] = False
    KIWF_SECRET_KEY: Annotated[str, BeforeValidator(_secret)] = Field(
        default="",
        description="not begin with $, unless it names another variable that is set. "
        "Leave it unset for the key in the data folder",
    )
    KIWF_BACKUPS: Annotated[str, BeforeValidator(_text)] = ""
    KIWF_BACKUP_MB: Annotated[int, BeforeValidator(_digits)] = Field(
        default=2000, description="be a whole number, such as 2000"
    )
    KIWF_URL: Annotated[str, BeforeValidator(_origin)] = Field(
        default="", description="be a scheme and host alone, such as https://table.example.org"
    )
    KIWF_PROXIES: Annotated[list[str] | None, BeforeValidator(_networks)] = Field(
        default=None, description="list addresses or networks, such as 10.0.0.5,172.16.0.0/12"
    )
    KIWF_SIGN_UP: Annotated[
        Literal["open", "invited", "closed"] | None, BeforeValidator(_keyword)
    ] = Field(default=None, description="be open, invited or closed")
    KIWF_WEBHOOK_ORIGINS: Annotated[list[str], BeforeValidator(_origins)] = []
    DATABASE_URL: Annotated[dict[str, Any], BeforeValidator(_database)] = Field(
        default={},
        description="look like postgresql://user:password@host:5432/name, "
        "with any / written as %2F",
    )
    KIWF_LOG: Annotated[Literal["problems", "requests"], BeforeValidator(_keyword)] = Field(
        default="problems", description="be problems or requests"
    )

    # Set by `kiwf serve` when it listens on more than this computer's own loopback.
    KIWF_REACHABLE: Annotated[bool, BeforeValidator(_flag)] = False
    # Set by `kiwf serve --host`, which answers to that address too.
    KIWF_HOST_URL: str = ""
    # Set by `kiwf serve` on a laptop: phones join by the owner's switch, or always with `--lan`.
    KIWF_PHONES: Literal["", "switch", "always"] = ""
    KIWF_PORT_SERVED: int = 8000


def read_environment() -> Environment:
    """An empty variable counts as unset."""
    given = {name: value for name in Environment.model_fields if (value := os.environ.get(name))}
    try:
        return Environment.model_validate(given)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        # Not chained, since pydantic's error quotes the value, which may hold a password.
        raise Refusal(f"{name} must {Environment.model_fields[name].description}.") from None
