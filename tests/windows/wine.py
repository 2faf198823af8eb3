"""A Windows of sorts: a Wine prefix, conda-forge's Python, and a console to type into."""

import os
import pty
import subprocess
import threading
import time
from contextlib import contextmanager

from launcher import pythons

# Whatever would lead a Windows program to this machine's Python, data or screen.
_NOT_PASSED = ("PYTHON", "KIWF", "DJANGO", "DATABASE", "WINE", "LC_", "DISPLAY", "WAYLAND")
# Wine before 8.15 lacks this library, which everything written in Rust asks for random bytes.
_RANDOM_BYTES = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# What libpq prints when it looks for a function that Wine 8 lacks.
_LIBPQ_ON_WINE = "unrecognized win32 error code: 127"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder):
        self.python = folder / "python"
        oldest, _ = pythons.oldest_and_newest()
        installed = pythons.from_conda_forge(oldest, self.python, "--platform", "win-64")
        assert installed, "Windows' Python comes from conda-forge, which needs micromamba."
        kept = {name: text for name, text in os.environ.items() if not name.startswith(_NOT_PASSED)}
        self.env = kept | {
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEPATH": windows_path(self.python),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        }
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=self.env, check=True)
        library = folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            (folder / "exports.def").write_text(_RANDOM_BYTES)
            link = ["ld", "-m", "i386pep", "--shared", "-e", "0", "exports.def", "-o", library]
            subprocess.run(link, cwd=folder, check=True)

    def shut_down(self):
        """Only the programs of this prefix."""
        subprocess.run(["wineserver", "--kill"], env=self.env)
        subprocess.run(["wineserver", "--wait"], env=self.env)

    def run(self, *words, cwd, **env):
        """In cmd.exe, with its output piped and a key pressed for any pause."""
        with self.console(*words, cwd=cwd, **env) as console:
            console.type(b"\r")
            console.wait()
        return console

    @contextmanager
    def console(self, *words, cwd, before=(), **env):
        keyboard, terminal = pty.openpty()
        # Wine's cmd.exe ends at Ctrl-C, and Linux would then hang up on the program that it ran.
        in_terminal = ["setsid", "--ctty", "env", "--ignore-signal=HUP"]
        command = [*before, *in_terminal, "wine", "cmd", "/c", *map(str, words)]
        pipes = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = subprocess.Popen(command, cwd=cwd, env=self.env | env, **pipes)
        console = Console(process, keyboard)
        try:
            yield console
        finally:
            if console.running:
                self.shut_down()
                process.kill()
            process.wait()
            os.close(keyboard)
            os.close(terminal)


class Console:
    def __init__(self, process, keyboard):
        self._process, self._keyboard, self._piped = process, keyboard, b""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def output(self):
        text = self._piped.decode(errors="replace").replace("\r\n", "\n")
        return text.replace(_LIBPQ_ON_WINE, "")

    @property
    def running(self):
        return self._process.poll() is None

    @property
    def status(self):
        return self._process.returncode

    @property
    def in_its_network(self):
        """What goes before a command of this machine's, to run it there."""
        target = ["--target", str(self._process.pid)]
        return ["nsenter", *target, "--user", "--net", "--preserve-credentials"]

    def type(self, keys):
        os.write(self._keyboard, keys)

    def wait(self):
        self._process.wait(timeout=900)
        # Wine's own services hold the pipe for a while longer.
        self._reader.join(1)

    def expect(self, words):
        deadline = time.monotonic() + 180
        while words not in self.output:
            assert time.monotonic() < deadline, self.output
            time.sleep(0.1)

    def _read(self):
        while chunk := self._process.stdout.read1():
            self._piped += chunk
