"""`kiwf` in a window that is closed once the file `close` appears. This runs on Windows.

Wine has no window to close, so this does as Windows would: it runs the process's handlers of
console events in a new thread, and ends the process as soon as they return.
"""

import ctypes
import os
import threading
import time
from pathlib import Path

from kiwf_site.cli import main

CTRL_CLOSE_EVENT = 2


def close():
    while not Path(os.environ["KIWF_DATA"], "close").exists():
        time.sleep(0.1)
    ctypes.windll.kernelbase.CtrlRoutine(ctypes.c_void_p(CTRL_CLOSE_EVENT))
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=close, daemon=True).start()
    main()
