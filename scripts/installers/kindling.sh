#!/bin/sh
# The installed `kindling` command. See main/installed/entry.ts.
here=$(dirname -- "$(readlink -f -- "$0")")
app=$here/kindling-app
# On macOS this file is in Contents/Resources.
[ -e "$app" ] || app=$here/../MacOS/Kindling

# A command shows no page, so it has nothing to sandbox. To open a window it starts afresh, with none of these.
exec "$app" --kindling-command --no-sandbox --no-zygote --log-level=3 -- "$@"
