# private-system.sh FOLDER COMMAND...
# In a mount namespace of its own, runs a command whose changes to the system go to memory, at FOLDER.
set -eu
export KINDLING_CHANGES="$1"
shift
mkdir -p "$KINDLING_CHANGES"
mount -t tmpfs changes "$KINDLING_CHANGES"
for part in etc opt usr var; do
  mkdir -m 755 "$KINDLING_CHANGES/$part" "$KINDLING_CHANGES/$part.work"
  # The options could not hold a path with a comma.
  (cd "$KINDLING_CHANGES" && mount -t overlay -o "lowerdir=/$part,upperdir=$part,workdir=$part.work" overlay "/$part")
done
# Not exec: the namespace's first process inherits every orphan, and a shell clears them away.
"$@"
