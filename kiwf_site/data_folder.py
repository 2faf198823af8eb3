"""The folder that holds this server's secret key and, without PostgreSQL, its database."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("KIWF_DATA") or user_data_path("kiwf-table")).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key() -> str:
    path = data_folder() / "secret-key"
    if not path.exists():
        # Written whole and then linked, so that two processes starting at once agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def remember_address(address: str) -> None:
    (data_folder() / "address").write_text(address)


def last_address() -> str:
    """Where the server was last started, for links that are printed from another process."""
    path = data_folder() / "address"
    return path.read_text() if path.exists() else "http://127.0.0.1:8000"
