#!/bin/sh
# Checks the types and the style of the page's script. It runs from the
# project's root, and keeps the pinned checkers in .cache.
set -eu

if [ -z "${CI:-}" ] && ! command -v npm >/dev/null; then
	echo "Skipped tsc and ESLint: Node is not installed."
	exit 0
fi

here=scripts/pagelint
tools=.cache/pagelint
if ! cmp -s $here/package-lock.json $tools/installed; then
	mkdir -p $tools
	cp $here/package.json $here/package-lock.json $tools
	npm ci --prefix $tools --ignore-scripts --no-audit --no-fund --loglevel=error
	cp $here/package-lock.json $tools/installed
fi

echo tsc
$tools/node_modules/.bin/tsc --project $here

echo eslint
# The configuration finds its imports only from beside them.
cp $here/eslint.config.js $tools
$tools/node_modules/.bin/eslint --config $tools/eslint.config.js --max-warnings 0 neuralmind/internal/page
