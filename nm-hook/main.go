// Command nm-hook speaks each coding agent's hook protocol.
package main

import (
	"neuralmind/nm-hook/internal/configure"
	"neuralmind/nm-hook/internal/decode"
	"neuralmind/nm-hook/internal/encode"
	"neuralmind/nm-hook/internal/githook"
	"neuralmind/nm-hook/internal/guard"
	"neuralmind/nm-hook/internal/install"
	"neuralmind/nm-hook/internal/markers"
	"neuralmind/nm-hook/internal/redirect"
	"neuralmind/nm-hook/internal/transcript"
	"neuralmind/nm-hook/internal/trusting"
	"neuralmind/schema/cli"
)

var tool = cli.Tool{
	Name:    "nm-hook",
	Summary: "Turn a coding agent's hook payloads into events, and replies into what that agent expects.",
	Example: "nm-hook install --dry-run",
	Verbs:   []cli.Verb{decode.Verb, guard.Verb, encode.Verb, markers.Verb, redirect.Verb, trusting.Verb, install.Verb, install.SkipOwn, githook.Verb, configure.Verb, transcript.Verb},
}

func main() { tool.Main() }
