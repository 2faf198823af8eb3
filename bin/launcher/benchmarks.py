"""bin/bench: the benchmarks, on a temporary cluster that commits to disk like any other."""

import os
import tempfile
from pathlib import Path

from launcher import cluster, processes, system_packages, virtualenv
from launcher.checks import isolated_environment


def run(arguments: list[str]) -> int:
    virtualenv.prepare("dev")
    with (
        tempfile.TemporaryDirectory(prefix="kiwf-bench-") as scratch,
        cluster.running(Path(scratch) / "postgres") as url,
    ):
        env = isolated_environment(os.environ, Path(scratch) / "data") | {"DATABASE_URL": url}
        env["KIWF_CHROMIUM"] = system_packages.chromium() or ""
        command = [str(virtualenv.PYTHON), "-m", "tests.bench", *arguments]
        return processes.run(command, env=env, cwd=virtualenv.CHECKOUT)
