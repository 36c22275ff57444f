#!/bin/sh
# Fuzzes every target in turn, each for the time given, and goes on after a failure.
# A second argument keeps the targets whose "FOLDER NAME" matches it. "make fuzz" runs this from the project's root.
set -eu

git grep --untracked -o '^func Fuzz[A-Za-z0-9_]*' -- '*_test.go' ':!:*/testdata/*' |
	sed 's|/[^/]*:func | |' | grep -E -e "${2:-.}" | {
	count=0 failed=
	while read -r folder name; do
		echo "$folder $name"
		count=$((count + 1))
		go test -trimpath -run '^$' -fuzz "^$name\$" -fuzztime "$1" -fuzzminimizetime 100x "./$folder" </dev/null || failed="$failed $name"
	done
	if [ "$count" = 0 ]; then
		echo "No fuzz target matches ${2:-}." >&2
		exit 1
	elif [ -n "$failed" ]; then
		echo "Failed:$failed. Go saved each input in testdata/fuzz; commit it with the fix." >&2
		exit 1
	fi
}
