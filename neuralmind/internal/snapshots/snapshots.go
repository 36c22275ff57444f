// Package snapshots holds the commands for a team's shared index.
package snapshots

import (
	"fmt"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Verb declares the commands.
var Verb = cli.Verb{
	Name:    "snapshot",
	Summary: "Share indexes through PostgreSQL",
	Details: `
The address is $NEURALMIND_SHARED_URL, or shared.url in your own settings. With
it, a clone that was never built is answered from the snapshot nearest to HEAD.`,
	Example: "neuralmind snapshot publish\nneuralmind snapshot pull",
	Verbs:   []cli.Verb{publishVerb, pullVerb, listVerb, pruneVerb},
}

// target is what every command takes.
type target struct {
	Repository string `long:"repository" value-name:"NAME" description:"The repository's name in the shared index (default: origin, as host/path)"`
	command.WithPath
}

// stage starts a verb of nm-index-pg for the project.
func (t target) stage(s *command.Session, verb string) pipeline.Stage {
	return pipeline.SharedIndex.With(verb, s.Project.Root).Option("--repository", t.Repository)
}

// revision is what publishing and pulling take.
type revision struct {
	Commit string `long:"commit" value-name:"HASH" description:"The snapshot's commit (default: HEAD)"`
	Branch string `long:"branch" value-name:"NAME" description:"The snapshot's branch"`
}

func (r revision) of(stage pipeline.Stage) pipeline.Pipeline {
	return pipeline.Of(stage.Option("--commit", r.Commit).Option("--branch", r.Branch))
}

func label(s record.Snapshot) string {
	text := fmt.Sprintf("%s at %.12s", s.Repository, s.Commit)
	if s.Branch != "" {
		text += " on " + s.Branch
	}
	if s.Dirty {
		text += ", with uncommitted changes"
	}
	return text
}

func megabytes(size int64) string { return fmt.Sprintf("%.2f MB", float64(size)/1e6) }
