// Command nm-report sets annotations as a PDF. It is a program of its own, so that
// searches and hooks do not pay for the start-up of its library.
package main

import (
	"neuralmind/nm-graph/internal/report"
	"neuralmind/schema/cli"
)

func main() {
	cli.Tool{
		Name:    "nm-report",
		Summary: "Write compliance annotations as a PDF.",
		Example: report.Verb.Example,
		Verbs:   []cli.Verb{report.Verb},
	}.Main()
}
