// Package drift is "nm-graph drift": it finds the new and edited functions that skip what their peers do.
//
// It reads both versions of the code from git and the working tree, never from the index,
// so what is staged can be judged while the index follows the tree.
package drift

import (
	"cmp"
	"context"

	"neuralmind/nm-graph/internal/diff"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "drift",
	Summary: "Find changed functions that skip what their peers do",
	Details: `
Reads change records, and produces a finding record for each omission that the
change brings, gravest first, and then one drift record. Give it the same --base
and --staged as "diff". It needs no index.`,
	Example: "nm-graph diff --staged | nm-graph drift --staged",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Base     string  `long:"base" value-name:"REF" description:"The change starts at this commit, or where this branch left that one (default: HEAD)"`
	Staged   bool    `long:"staged" description:"Judge the staged text, not the working tree"`
	Cohesion float64 `long:"cohesion" value-name:"SHARE" default:"0.6" description:"The share of a group that must agree"`
	MinPeers int     `long:"min-peers" value-name:"N" default:"3" description:"The fewest peers that must agree"`
	Top      int     `short:"n" long:"top" also:"limit" value-name:"N" default:"10" description:"Keep this many findings"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	if !(c.Cohesion >= 0 && c.Cohesion <= 1) || c.MinPeers < 1 || c.Top < 1 {
		return cli.Usagef("--cohesion must be between 0 and 1, and --min-peers and --top at least 1")
	}
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	var changes []record.Change
	err = pipe.Each(func(line stream.Line) error {
		if pipe.Pass(line); line.Type == record.TypeChange {
			return stream.Collect(line, &changes)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if p.Git == nil {
		return cli.Usagef("%s is not in a git repository, so there is no change to judge", p.Root)
	}
	chosen, err := settings.LoadProject(p)
	if err != nil {
		return err
	}
	versions, err := diff.OpenVersions(ctx, p, c.Base, c.Staged)
	if err != nil {
		return err
	}
	code := newCodebase(versions, chosen)
	result := judge{codebase: code, cohesion: c.Cohesion, minPeers: c.MinPeers}.changes(ctx, changes)
	if err := cmp.Or(code.err, versions.Close()); err != nil {
		return err
	}
	kept := min(c.Top, len(result.Omissions))
	result.Omissions, result.Unlisted = result.Omissions[:kept], len(result.Omissions)-kept
	for _, omission := range result.Omissions {
		pipe.Emit(finding(omission))
	}
	pipe.Emit(result)
	return pipe.Close()
}

func finding(o record.Omission) record.Finding {
	rule, title := "skipped-pattern", "A new function skips what its peers do"
	if o.Removed {
		rule, title = "removed-pattern", "An edit removes what the function's peers do"
	}
	return record.Finding{
		Check: "drift", Rule: rule, Title: title, Level: record.LevelWarning,
		Path: o.File, Lines: record.Span{o.Line, o.Line}, Message: o.Message, Related: o.Evidence,
		Help:        `Do as the peers do or, if the difference is meant, write "neuralmind:allow-drift" in a comment in the function.`,
		Fingerprint: record.Fingerprint("drift", o.File, o.Label, o.SkipsLabel),
	}
}
