// Command nm-table loads files of data and answers exact questions about them.
// It is a program of its own so that nm-index starts no slower for it.
package main

import (
	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/nm-index/internal/table/run"
	"neuralmind/nm-index/internal/table/sources"
	"neuralmind/schema/cli"
)

var tool = cli.Tool{
	Name:    "nm-table",
	Summary: "Load files of data, and answer exact questions about them.",
	Example: "nm-table load orders.csv",
	Verbs:   []cli.Verb{sources.Load, sources.List, sources.Remove, catalog.Verb, run.Verb, run.Scrub},
}

func main() { tool.Main() }
