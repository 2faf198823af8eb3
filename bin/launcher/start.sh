# Finds a Python that is new enough. This is shell because an older one cannot parse the launcher.
for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" "$(dirname "$0")/../launch.py" "$@"
    fi
done
found=$(python3 --version 2>/dev/null) || found="none"
echo "KIWF Table needs Python 3.11 or newer, and found $found. See https://www.python.org/downloads/" >&2
exit 2
