"""The entry point of the scripts in bin/, once they have found a Python."""

import sys

from launcher import benchmarks, checks, kiwf, processes, wheel
from launcher.messages import SetupError, notify

COMMANDS = {"kiwf": kiwf.run, "test": checks.run, "bench": benchmarks.run, "wheel": wheel.run}

if __name__ == "__main__":
    processes.exit_on_signals()
    try:
        sys.exit(COMMANDS[sys.argv[1]](sys.argv[2:]))
    except (SetupError, OSError) as error:
        notify(str(error))
        sys.exit(2)
