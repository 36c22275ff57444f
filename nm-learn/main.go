// Command nm-learn keeps what is remembered about a repository.
package main

import (
	"neuralmind/nm-learn/internal/asked"
	"neuralmind/nm-learn/internal/associate"
	"neuralmind/nm-learn/internal/auditlog"
	"neuralmind/nm-learn/internal/bank"
	"neuralmind/nm-learn/internal/boost"
	"neuralmind/nm-learn/internal/branches"
	"neuralmind/nm-learn/internal/data"
	"neuralmind/nm-learn/internal/decision"
	"neuralmind/nm-learn/internal/fact"
	"neuralmind/nm-learn/internal/feedback"
	"neuralmind/nm-learn/internal/governance"
	"neuralmind/nm-learn/internal/history"
	"neuralmind/nm-learn/internal/note"
	"neuralmind/nm-learn/internal/notice"
	"neuralmind/nm-learn/internal/observe"
	"neuralmind/nm-learn/internal/related"
	"neuralmind/nm-learn/internal/report"
	"neuralmind/nm-learn/internal/session"
	"neuralmind/nm-learn/internal/share"
	"neuralmind/nm-learn/internal/transcript"
	"neuralmind/nm-learn/internal/upkeep"
	"neuralmind/schema/cli"
)

var tool = cli.Tool{
	Name:    "nm-learn",
	Summary: "Remember what agents did in a repository, and bring it back.",
	Example: "nm-learn session recap",
	Verbs: []cli.Verb{observe.Verb, notice.Verb, notice.About, session.Verb, history.Verb, boost.Verb, asked.Verb, report.Ledger, report.Price, report.Activity, feedback.Verb, branches.List, branches.Adopt, related.Verb, share.Verb, governance.Verb,
		note.Verb, associate.Next, associate.Spread, associate.Digest, associate.Pairs, associate.Links, transcript.Verb, fact.Verb, data.Verb, auditlog.Verb, bank.Verb, upkeep.Stats, upkeep.Tend, upkeep.Unlink, decision.Verb},
}

func main() { tool.Main() }
