"""The entry point of the scripts in bin/, once they have found a Python."""

import sys
from importlib import import_module

from launcher import processes
from launcher.messages import SetupError, notify, refuse_on_windows

# Imported only when chosen, since most of them need modules that Windows lacks.
MODULES = {"kiwf": "kiwf", "test": "checks", "bench": "benchmarks", "wheel": "wheel"}

if __name__ == "__main__":
    processes.exit_on_signals()
    command, *arguments = sys.argv[1:]
    try:
        if command != "kiwf":
            refuse_on_windows(f"bin/{command}")
        sys.exit(import_module(f"launcher.{MODULES[command]}").run(arguments))
    except (SetupError, OSError) as error:
        notify(str(error))
        sys.exit(2)
