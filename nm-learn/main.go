// Command nm-learn keeps what is remembered about a repository.
package main

import (
	"neuralmind/nm-learn/internal/boost"
	"neuralmind/nm-learn/internal/history"
	"neuralmind/nm-learn/internal/observe"
	"neuralmind/nm-learn/internal/related"
	"neuralmind/nm-learn/internal/session"
	"neuralmind/schema/cli"
)

var tool = cli.Tool{
	Name:    "nm-learn",
	Summary: "Remember what agents did in a repository, and bring it back.",
	Example: "nm-learn session recap",
	Verbs:   []cli.Verb{observe.Verb, session.Verb, history.Verb, boost.Verb, related.Verb},
}

func main() { tool.Main() }
