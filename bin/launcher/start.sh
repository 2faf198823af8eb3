# Finds a Python that is new enough. This is shell because an older one cannot parse the launcher.
# On a Mac, python3 is often Apple's 3.9, and the folders of Homebrew and python.org not on PATH.
found=""
for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python py \
    /opt/homebrew/bin/python3 /Library/Frameworks/Python.framework/Versions/Current/bin/python3; do
    # Without Apple's developer tools, its python3 only opens a window that offers them.
    if [ "$(command -v "$python")" = /usr/bin/python3 ] && command -v xcode-select >/dev/null; then
        xcode-select --print-path >/dev/null 2>&1 || continue
    fi
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" "$(dirname "$0")/../launch.py" "$@"
    fi
    [ -n "$found" ] || found=$("$python" --version 2>/dev/null)
done
echo "KIWF Table needs Python 3.11 or newer, and found ${found:-none}. Get it at https://www.python.org/downloads/" >&2
exit 2
