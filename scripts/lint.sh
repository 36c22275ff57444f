#!/bin/sh
# Checks every source file. The arguments are the tools that must compile
# without cgo for other systems. "make lint" runs this from the project's root.
set -eu

# check runs a linter over the files that match some patterns. CI needs every
# linter; elsewhere a missing one is skipped.
check() {
	command=$1
	shift
	[ -n "$(sources "$@" | tr -d '\0')" ] || return 0
	if [ -z "${CI:-}" ] && ! command -v "${command%% *}" >/dev/null; then
		echo "Skipped ${command%% *}: it is not installed."
		return 0
	fi
	echo "$command"
	# shellcheck disable=SC2086 # The command's words are meant to be split.
	sources "$@" | xargs -0 $command
}

# sources lists files other than test inputs, some of which are broken on purpose.
sources() {
	git ls-files -z --cached --others --exclude-standard -- "$@" ':!:*/testdata/*'
}

echo gofmt
unformatted=$(sources '*.go' | xargs -0 gofmt -l)
if [ -n "$unformatted" ]; then
	printf 'Run gofmt -w on:\n%s\n' "$unformatted" >&2
	exit 1
fi

echo go vet
go vet -tags=install,ui,postgres work

echo staticcheck
.cache/tools/staticcheck -tags=install,ui,postgres work

for platform in windows/amd64 darwin/arm64; do
	echo "go build for $platform"
	for tool; do
		CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/} go build -o /dev/null "$tool"
	done
done

scripts/pagelint/run.sh

check shellcheck '*.sh' .ci/run
check "ruff check --no-cache --line-length=120 --select=ANN,B,E,F,I,UP" '*.py'
check "ruff format --no-cache --line-length=120 --check" '*.py'
check "mypy --strict --no-namespace-packages --ignore-missing-imports --cache-dir=.cache/mypy" '*.py'
