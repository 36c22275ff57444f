package rules

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/trust"
)

// Trust declares the command. No server may offer it.
var Trust = cli.Verb{
	Name:    "trust",
	Usage:   "[PATH]",
	Summary: "Let a repository's redirects and menus take effect, until they change",
	Details: `
Prints the files, and records their hashes in your data folder. Any change to
a file makes it inert again. Your own rules need no trust.`,
	Example: "neuralmind trust --dry-run\nneuralmind trust",
	New:     command.New[trusting],
}

type trusting struct {
	DryRun bool `long:"dry-run" description:"Show what would be trusted"`
	Revoke bool `long:"revoke" description:"Take back all trust in the project"`
	List   bool `long:"list" description:"List what was trusted, in every project"`
	command.WithPath
}

type trusted struct {
	Files []record.Trust `json:"files"`
	none  string
}

func (c *trusting) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	stage := pipeline.Hook.With("trust", s.Project.Root).If(c.DryRun, "--dry-run").If(c.Revoke, "--revoke").If(c.List, "--list")
	records, err := s.Run(ctx, pipeline.Of(stage))
	if err != nil {
		return nil, command.Plainly(err)
	}
	v := &trusted{none: "Nothing was trusted."}
	if v.Files, err = command.ListOf[record.Trust](records); err == nil && !c.List && !c.Revoke {
		v.none = "Nothing needs trust: the project has no " + strings.Join(trust.RedirectFiles, " or ") + ", and no menu in " + trust.MenuFolder + "."
		_, err = Read(ctx, s) // which reports the rules that are wrong
	}
	return v, err
}

func (v *trusted) Text(w *strings.Builder) {
	for _, file := range v.Files {
		for line := range strings.Lines(file.Text) {
			fmt.Fprintln(w, strings.TrimRight("  | "+line, " \r\n"))
		}
		fmt.Fprintf(w, "%s %s.\n", filepath.Join(file.Root, file.Path), standing(file.State))
	}
	if len(v.Files) == 0 {
		fmt.Fprintln(w, v.none)
	}
}

func standing(state record.TrustState) string {
	return map[record.TrustState]string{
		record.Trusted:     "is trusted",
		record.Untrusted:   "is not trusted",
		record.TrustLapsed: "has changed since it was trusted",
		record.TrustUnused: "was trusted, and is gone",
	}[state]
}
