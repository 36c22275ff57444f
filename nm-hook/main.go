// Command nm-hook speaks each coding agent's hook protocol.
package main

import (
	"neuralmind/schema/cli"
)

var tool = cli.Tool{
	Name:    "nm-hook",
	Summary: "Turn a coding agent's hook payloads into events, and replies into what that agent expects.",
	Verbs:   []cli.Verb{},
}

func main() { tool.Main() }
