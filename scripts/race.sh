#!/bin/sh
# Runs tests under the race detector, against the programs in a folder, which were built with it too.
# The other arguments are for "go test". "make race" runs this from the project's root.
set -eu

NEURALMIND_TEST_BIN=$PWD/$1
shift
reports=$NEURALMIND_TEST_BIN/reports
rm -rf "$reports"
mkdir "$reports"

# Hooks and detached jobs have no standard error that is read, so every process reports to a file.
# Left alone, the detector would also hold each one for a second as it exits.
export GORACE="log_path='$reports/race' atexit_sleep_ms=0"
export NEURALMIND_TEST_BIN

status=0
go test -race -trimpath -count=1 -timeout=2h "$@" || status=$?
if [ -n "$(ls "$reports")" ]; then
	cat "$reports"/* >&2
	echo "The race detector's reports are in $reports." >&2
	exit 1
fi
exit "$status"
