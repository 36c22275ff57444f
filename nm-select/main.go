// Command nm-select decides which hits matter, which fit, and how they read.
package main

import (
	"neuralmind/nm-select/internal/gate"
	"neuralmind/nm-select/internal/merge"
	"neuralmind/nm-select/internal/pick"
	"neuralmind/nm-select/internal/rank"
	"neuralmind/nm-select/internal/render"
	"neuralmind/nm-select/internal/risk"
	"neuralmind/nm-select/internal/route"
	"neuralmind/nm-select/internal/sample"
	"neuralmind/nm-select/internal/sarif"
	"neuralmind/nm-select/internal/score"
	"neuralmind/schema/cli"
)

var tool = cli.Tool{
	Name:    "nm-select",
	Summary: "Rank hits, and write the best as a context that fits a token budget.",
	Example: `echo '{"type":"query","text":"retry limit"}' |
  nm-index search | nm-select rank | nm-index get | nm-select render --text`,
	Verbs: []cli.Verb{gate.Verb, merge.Verb, pick.Verb, rank.Verb, render.Verb, risk.Verb, route.Verb, sample.Verb, sarif.Verb, score.Verb},
}

func main() { tool.Main() }
