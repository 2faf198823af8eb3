"""bin/kiwf and bin/serve: the `kiwf` command, with or without the persistent local cluster."""

import os
import subprocess
from pathlib import Path

from launcher import processes, virtualenv
from launcher.messages import SetupError, notify, refuse_on_windows

# Not the script `kiwf`, which Windows could not replace for an upgrade while it runs.
KIWF: processes.Command = [virtualenv.PYTHON, "-P", "-m", "kiwf_site"]


def run(arguments: list[str]) -> int:
    own = [argument for argument in arguments if argument != "--postgres"]
    if own == arguments:
        virtualenv.prepare("run")
        processes.become([*KIWF, *own])

    refuse_on_windows("--postgres")
    from launcher import cluster

    if os.environ.get("DATABASE_URL"):
        raise SetupError("Both --postgres and DATABASE_URL choose a database. Use one of them.")
    virtualenv.prepare("run")
    folder = _data_folder() / "postgres"
    with cluster.running(folder) as url:
        if own[:1] == ["serve"]:
            notify(f"PostgreSQL is running from {folder}")
            notify("Other commands reach it like this: bin/kiwf --postgres login NAME")
        return processes.run([*KIWF, *own], env={**os.environ, "DATABASE_URL": url})


def _data_folder() -> Path:
    """Asked of the product, so that the two cannot disagree."""
    question = "from kiwf_site.data_folder import data_folder; print(data_folder())"
    answer = subprocess.run(
        [virtualenv.PYTHON, "-P", "-c", question], capture_output=True, text=True
    )
    if answer.returncode:
        reason = answer.stderr.strip().rpartition("\n")[2]
        raise SetupError(f"Cannot use the data folder: {reason}. Set KIWF_DATA to another.")
    return Path(answer.stdout.removesuffix("\n"))
