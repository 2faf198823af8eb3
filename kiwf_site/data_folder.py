"""The folder that holds this server's secret key and, without PostgreSQL, its database."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("KIWF_DATA") or user_data_path("kiwf-table")).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key() -> str:
    path = data_folder() / "secret-key"
    if not path.exists():
        _make_key(path)
    return path.read_text("utf-8").strip()


def _make_key(path: Path) -> None:
    """Whole or not at all, and once, though two processes start together. Not every disk links."""
    # Imported here, so that `kiwf roll` does not wait for it.
    from filelock import FileLock

    with FileLock(path.with_suffix(".lock")):
        if path.exists():
            return
        draft = path.with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(secrets.token_urlsafe(50))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def remember_address(address: str) -> None:
    (data_folder() / "address").write_text(address, "utf-8")


def last_address() -> str:
    """Where the server was last started, for links that are printed from another process."""
    path = data_folder() / "address"
    return path.read_text("utf-8") if path.exists() else "http://127.0.0.1:8000"
