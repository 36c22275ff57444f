#!/bin/sh
# Prints the folder of PostgreSQL's programs, from an installation that has pgvector.
# If there is none, it installs Debian's packages, or else conda-forge's in the folder named.
set -eu

has_vector() {
	[ -x "$1/initdb" ] && [ -f "$("$1/pg_config" --sharedir 2>/dev/null)/extension/vector.control" ]
}

# offer ends the script with the first of some folders that will do.
offer() {
	for folder; do
		if has_vector "$folder"; then
			cd "$folder" && pwd -P
			exit
		fi
	done
}

# open_to_all succeeds if every account can reach a folder.
open_to_all() {
	[ -n "$(find "$1" -prune -perm -001)" ] && { [ "$1" = / ] || open_to_all "$(dirname "$1")"; }
}

if [ -n "${NEURALMIND_TEST_POSTGRES:-}" ]; then
	offer "$NEURALMIND_TEST_POSTGRES"
	echo "NEURALMIND_TEST_POSTGRES must name the bin folder of a PostgreSQL that has pgvector." >&2
	exit 1
fi

mkdir -p "$(dirname "$1")"
prefix=$(cd "$(dirname "$1")" && pwd -P)/$(basename "$1")
# Root's server runs under another account, and conda-forge's build cannot be moved for it.
if [ "$(id -u)" = 0 ] && ! open_to_all "$(dirname "$prefix")"; then
	prefix=/var/cache/neuralmind-postgres
fi
offer "$(pg_config --bindir 2>/dev/null)" /usr/lib/postgresql/*/bin "$prefix/bin"

package=$(apt-cache search --names-only '^postgresql-[0-9]+-pgvector$' 2>/dev/null | sed -n '$s/ .*//p')
if [ -n "$package" ] && [ "$(id -u)" = 0 ]; then
	DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$package" >&2
elif command -v micromamba >/dev/null; then
	micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge postgresql=18 pgvector=0.8 >&2
fi
offer /usr/lib/postgresql/*/bin "$prefix/bin"

echo "No PostgreSQL with pgvector was found. Install ${package:-both}, or micromamba, and try again." >&2
exit 1
