//go:build unix

package main

import (
	"slices"
	"strings"
	"testing"

	"neuralmind/schema/cli"
)

// withoutJSON lists the driver's commands that take neither --json nor --print-pipeline.
var withoutJSON = map[string]string{
	"neuralmind completion": "its output is a shell script",
	"neuralmind mcp":        "its output is the protocol",
	"neuralmind serve":      "it prints one address, and serves JSON there",
}

// ideas gives, for each idea that commands share, the spellings that must all work wherever it appears.
var ideas = []struct {
	long, short string
	// older are the other names that it goes by.
	older []string
}{
	{"limit", "n", []string{"n", "top", "top-k", "max-findings", "last"}},
	{"project", "", []string{"project-path"}},
	{"base", "", []string{"diff"}},
	{"agent", "", []string{"client"}},
	{"output", "o", []string{"out"}},
	{"yes", "y", nil},
	{"force", "f", nil},
	{"quiet", "q", []string{"silent"}},
	{"days", "d", nil},
	{"dry-run", "", []string{"dry", "dryrun", "preview"}},
	{"format", "", []string{"output-format"}},
}

// ownLimit has a --limit that counts the commits it reads, beside a --top for what it lists.
const ownLimit = "nm-graph churn"

func takes(d cli.Declaration, long string) bool {
	return slices.ContainsFunc(d.Flags, func(f cli.Flag) bool { return f.Long == long || slices.Contains(f.Aliases, long) })
}

func TestFlagsAreConsistent(t *testing.T) {
	h := newHome(t)
	for _, d := range commands(h.programs...) {
		for _, flag := range d.Flags {
			if flag.Description == "" {
				t.Errorf("%s --%s has no description", d.Name, flag.Long)
			}
			for _, idea := range ideas {
				meant := flag.Long == idea.long || slices.Contains(idea.older, flag.Long)
				if meant && d.Name != ownLimit && (!takes(d, idea.long) || idea.short != "" && flag.Short != idea.short) {
					t.Errorf(`%s --%s needs the tags also:%q and short:%q`, d.Name, flag.Long, idea.long, idea.short)
				}
			}
		}
	}
	for _, d := range commands(h.programs[0]) {
		if _, excepted := withoutJSON[d.Name]; excepted == (takes(d, "json") && takes(d, "print-pipeline")) {
			t.Errorf("%s must take --json and --print-pipeline, or else be listed with a reason", d.Name)
		}
	}
}

func TestSlipsSuggestTheNearest(t *testing.T) {
	h := newHome(t)
	doubled := func(word string) string { return word[:1] + word }
	for _, d := range commands(h.programs...) {
		words := strings.Fields(d.Name)
		if len(words) > 1 && words[0] != "nm-embed" { // which takes a word that is no verb for an argument
			slip := append(slices.Clone(words[:len(words)-1]), doubled(d.Word()))
			if o := h.run(t, call{args: slip}); o.code != cli.ExitUsage || !strings.Contains(o.stderr, `did you mean "`+d.Name+`"`) {
				t.Errorf("%v", o)
			}
		}
		if i := slices.IndexFunc(d.Flags, func(f cli.Flag) bool { return len(f.Long) > 2 }); i >= 0 {
			long := d.Flags[i].Long
			if o := h.run(t, call{args: append(words, "--"+doubled(long))}); o.code != cli.ExitUsage || !strings.Contains(o.stderr, "did you mean --"+long+"?") {
				t.Errorf("%v", o)
			}
		}
	}
}
