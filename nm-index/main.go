// Command nm-index stores a project so that it can be searched.
package main

import (
	"neuralmind/nm-index/internal/census"
	"neuralmind/nm-index/internal/dump"
	"neuralmind/nm-index/internal/get"
	"neuralmind/nm-index/internal/grep"
	"neuralmind/nm-index/internal/keep"
	"neuralmind/nm-index/internal/picture"
	"neuralmind/nm-index/internal/probe"
	"neuralmind/nm-index/internal/search"
	"neuralmind/nm-index/internal/walk"
	"neuralmind/nm-index/internal/write"
	"neuralmind/schema/cli"
)

var tool = cli.Tool{
	Name:    "nm-index",
	Summary: "Store a project's symbols, text, edges and vectors, and search them.",
	Example: `echo '{"type":"query","text":"retry limit"}' | nm-index search | nm-select rank | nm-index get`,
	Verbs:   []cli.Verb{write.Verb, search.Verb, get.Verb, walk.Verb, probe.Verb, keep.Verb, picture.Verb, grep.Verb, census.Largest, census.Unreferenced, dump.Verb, dump.Check},
}

func main() { tool.Main() }
