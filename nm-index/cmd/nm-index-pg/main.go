// Command nm-index-pg is nm-index for a team: it keeps a snapshot per repository and commit in PostgreSQL.
package main

import (
	"strings"

	"neuralmind/nm-index/internal/census"
	"neuralmind/nm-index/internal/dump"
	"neuralmind/nm-index/internal/get"
	"neuralmind/nm-index/internal/grep"
	"neuralmind/nm-index/internal/keep"
	"neuralmind/nm-index/internal/picture"
	"neuralmind/nm-index/internal/probe"
	"neuralmind/nm-index/internal/search"
	"neuralmind/nm-index/internal/shared/manage"
	"neuralmind/nm-index/internal/shared/publish"
	"neuralmind/nm-index/internal/shared/remote"
	"neuralmind/nm-index/internal/store"
	"neuralmind/nm-index/internal/walk"
	"neuralmind/schema/cli"
)

var tool = cli.Tool{
	Name: "nm-index-pg",
	Summary: `Keep a snapshot of the index per repository and commit in PostgreSQL, and search it.

$NEURALMIND_SHARED_URL names the database. Reading takes the snapshot of HEAD, else
of its nearest published ancestor, and says which files differ. Without a checkout,
set $NEURALMIND_SHARED_REPOSITORY, and _COMMIT or _BRANCH.`,
	Example: `NEURALMIND_STAGE_INDEX=nm-index-pg neuralmind query "where are retries limited?"
nm-index-pg snapshots`,
	Verbs: append([]cli.Verb{publish.Publish, manage.Pull, manage.Snapshots, manage.Prune, publish.Write},
		borrowed(search.Verb, get.Verb, walk.Verb, probe.Verb, keep.Verb, picture.Verb, grep.Verb, census.Largest, census.Unreferenced, dump.Verb, dump.Check)...),
}

// borrowed makes the examples of nm-index's verbs name this program.
func borrowed(verbs ...cli.Verb) []cli.Verb {
	for i := range verbs {
		verbs[i].Example = strings.ReplaceAll(verbs[i].Example, "nm-index ", "nm-index-pg ")
	}
	return verbs
}

func main() {
	store.Elsewhere = remote.Read
	tool.Main()
}
