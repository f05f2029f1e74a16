# These functions start Wine for the other scripts. Under qemu, a prefix's first program sometimes deadlocks.

# start_wine LOG COMMAND... runs the command in $WINEPREFIX with a time limit, up to three times.
start_wine() {
  local log=$1 limit=${WINE_START_LIMIT:-150} status
  shift
  for _ in 1 2 3; do
    timeout --foreground --signal KILL "$limit" "$@" > "$log" 2>&1 < /dev/null && return || status=$?
    wineserver -k || true
    wineserver -w
    [ "$status" = 137 ] || { cat "$log" >&2; return 1; }
    echo "Wine did not start within $limit s, and has been stopped." >&2
  done
  echo "That was the third try. On a slow machine, set WINE_START_LIMIT to more seconds." >&2
  return 1
}

# make_prefix FOLDER makes a Wine prefix unless the folder exists.
# The prefix is built in a temporary folder and then renamed, so a failure leaves no partial prefix.
make_prefix() (
  [ ! -e "$1" ] || exit 0
  echo "Making a Wine prefix in $1. This takes up to a minute." >&2
  mkdir -p "$(dirname "$1")"
  temporary=$(mktemp -d "$1.XXXXXX")
  trap 'rm -rf "$temporary"' EXIT
  export WINEPREFIX="$temporary/prefix"
  start_wine "$temporary/log" sh -c 'rm -rf "$WINEPREFIX" && wine wineboot --init' || exit
  wineserver -k || true
  wineserver -w
  mv -T "$WINEPREFIX" "$1" || [ -d "$1" ]
)
