// Command nm-hook speaks each coding agent's hook protocol.
package main

import (
	"neuralmind/nm-hook/internal/decode"
	"neuralmind/nm-hook/internal/encode"
	"neuralmind/nm-hook/internal/install"
	"neuralmind/schema/cli"
)

var tool = cli.Tool{
	Name:    "nm-hook",
	Summary: "Turn a coding agent's hook payloads into events, and replies into what that agent expects.",
	Example: "nm-hook install --dry-run",
	Verbs:   []cli.Verb{decode.Verb, encode.Verb, install.Verb},
}

func main() { tool.Main() }
