// Command nm-graph turns a working tree into a stream of files, symbols and edges.
package main

import (
	"neuralmind/nm-graph/internal/analyze"
	"neuralmind/nm-graph/internal/anchor"
	"neuralmind/nm-graph/internal/annotation"
	"neuralmind/nm-graph/internal/diff"
	"neuralmind/nm-graph/internal/doccomment"
	"neuralmind/nm-graph/internal/drift"
	"neuralmind/nm-graph/internal/export"
	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/files"
	"neuralmind/nm-graph/internal/history"
	"neuralmind/nm-graph/internal/importing"
	"neuralmind/nm-graph/internal/ingest"
	"neuralmind/nm-graph/internal/ir"
	"neuralmind/nm-graph/internal/link"
	"neuralmind/nm-graph/internal/merged"
	"neuralmind/nm-graph/internal/routes"
	"neuralmind/nm-graph/internal/scan"
	"neuralmind/nm-graph/internal/watch"
	"neuralmind/schema/cli"
)

func main() {
	cli.Tool{
		Name:    "nm-graph",
		Summary: "Turn a working tree into a stream of files, symbols and edges.",
		Example: "nm-graph files . | nm-graph extract | nm-graph link",
		Verbs:   []cli.Verb{files.Verb, ingest.Verb, extract.Verb, extract.Bare, link.Verb, importing.Verb, analyze.Verb, ir.Verb, export.Verb, watch.Verb, history.Verb, history.Churn, merged.Verb, diff.Verb, diff.Changed, routes.Verb, scan.Verb, drift.Verb, annotation.Verb, doccomment.Verb, anchor.Verb, anchor.Trailers, anchor.Why},
	}.Main()
}
