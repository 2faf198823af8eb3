"""bin/bench: the benchmarks, on a passing cluster that commits to disk like any other."""

import os
import tempfile
from pathlib import Path

from launcher import cluster, environment, processes, system_packages
from launcher.checks import scratch_settings


def run(arguments: list[str]) -> int:
    environment.prepare("dev")
    with (
        tempfile.TemporaryDirectory(prefix="kiwf-bench-") as scratch,
        cluster.running(Path(scratch) / "postgres") as url,
    ):
        env = scratch_settings(os.environ, Path(scratch) / "data") | {"DATABASE_URL": url}
        env["KIWF_CHROMIUM"] = system_packages.chromium() or ""
        command = [str(environment.PYTHON), "-m", "tests.bench", *arguments]
        return processes.run(command, env=env, cwd=environment.CHECKOUT)
