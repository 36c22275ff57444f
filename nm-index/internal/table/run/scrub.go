package run

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

// Scrub declares the command.
var Scrub = cli.Verb{
	Name:    "scrub",
	Summary: "Delete the cached answers that hold secrets or personal data",
	Details: `Produces: an "exposure", which counts them by kind.`,
	Example: "nm-table scrub --dry-run",
	New:     func() cli.Command { return new(scrub) },
}

type scrub struct {
	DryRun  bool   `long:"dry-run" description:"Count, and change nothing"`
	Purge   bool   `long:"purge" description:"Delete every cached answer"`
	Project string `long:"project" value-name:"PATH" description:"The project (default: the one around here)"`
}

func (c *scrub) Run(_ context.Context, std cli.IO) error {
	p, err := project.Find(c.Project)
	if err != nil {
		return err
	}
	found := record.Exposure{Place: "cache", Kinds: map[string]int{}, Action: "none"}
	for _, path := range cachedAnswers(p) {
		kinds := exposedIn(path)
		for _, kind := range kinds {
			found.Kinds[kind]++
		}
		switch {
		case c.DryRun && len(kinds) > 0:
			found.Remedy = "run again without --dry-run"
		case !c.DryRun && (c.Purge || len(kinds) > 0):
			if err := os.Remove(path); err != nil && !os.IsNotExist(err) {
				return err
			}
			found.Action = "purged"
		}
	}
	pipe := stream.Begin(std.Out, p)
	pipe.Emit(found)
	return pipe.Close()
}

// cachedAnswers lists those of every source and worktree. It follows no link.
func cachedAnswers(p project.Project) (paths []string) {
	_ = filepath.WalkDir(p.TablesDir(), func(path string, entry fs.DirEntry, err error) error { // there may be no source
		within, _ := filepath.Rel(p.TablesDir(), path)
		if cached, _ := filepath.Match(filepath.Join("*", "*", "answers", "*"), within); err == nil && cached && entry.Type().IsRegular() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func exposedIn(path string) (kinds []string) {
	var kept safeAnswer
	data, _ := safefile.Read(path)
	if json.Unmarshal(data, &kept) != nil {
		_, kinds = redact.MaskPersonal(string(data))
		return kinds
	}
	texts := kept.Answer.Notes
	for _, cell := range slices.Concat(kept.Answer.Rows...) {
		if text, ok := cell.(string); ok {
			texts = append(texts, text)
		}
	}
	for _, text := range texts {
		_, found := redact.MaskPersonal(text)
		kinds = append(kinds, found...)
	}
	return kinds
}
