"""Where the scripts in bin/ arrive once they have found a Python."""

import sys

from launcher import benchmarks, checks, kiwf, processes
from launcher.messages import SetupError, say

COMMANDS = {"kiwf": kiwf.run, "test": checks.run, "bench": benchmarks.run}

if __name__ == "__main__":
    processes.unwind_on_signals()
    try:
        sys.exit(COMMANDS[sys.argv[1]](sys.argv[2:]))
    except (SetupError, OSError) as error:
        say(str(error))
        sys.exit(2)
