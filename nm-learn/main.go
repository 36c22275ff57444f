// Command nm-learn keeps what is remembered about a repository.
package main

import (
	"neuralmind/schema/cli"
)

var tool = cli.Tool{
	Name:    "nm-learn",
	Summary: "Remember what agents did in a repository, and bring it back.",
	Verbs:   []cli.Verb{},
}

func main() { tool.Main() }
