#!/bin/sh
# Double-click this on a Mac. The window stays open after a failure, so that it can be read.
sh "$(dirname "$0")/bin/serve"
status=$?
# Above 128, it was stopped on purpose.
if [ "$status" -ne 0 ] && [ "$status" -le 128 ]; then
    printf 'Press Return to close this window. '
    read -r _
fi
exit "$status"
