// Package watching holds the commands that have the index updated as files
// change, so that the next question does not wait for it.
package watching

import (
	"context"
	"fmt"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// maxNamed is how many of a batch's files its line names.
const maxNamed = 3

// Watch declares the command.
var Watch = cli.Verb{
	Name:    "watch",
	Usage:   "[PATH]",
	Summary: "Update the index, and learn, as files change",
	Details: `
Runs until Ctrl-C, and prints a line for each batch of changes. Answers are
current without it; it moves the work of updating out of their way.
Files that are saved together, or one after another, are linked in the memory.`,
	Example: "neuralmind watch\nneuralmind watch ~/src/app --quiet &",
	New:     command.NewLasting[watch],
}

type watch struct {
	Debounce      float64 `long:"debounce" value-name:"SECONDS" default:"0.75" description:"How long the files must rest before an update"`
	Quiet         bool    `short:"q" long:"quiet" description:"Print only problems and the closing summary"`
	Poll          bool    `long:"poll" description:"Compare the files at intervals, as on a network drive"`
	Reindex       bool    `long:"reindex" description:"Accepted for compatibility: changes are always indexed"`
	DecayInterval float64 `long:"decay-interval" value-name:"SECONDS" default:"600" description:"How often what has faded is removed from the memory; 0 for never"`
	command.WithPath
}

// follower updates the index for each record of the watching stage.
type follower struct {
	*command.Session
	tell  func(command.View) error
	quiet bool
	total stopped
}

func (c *watch) Follow(ctx context.Context, s *command.Session, tell func(command.View) error) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	s.Mute(record.CodeSyntax) // code that is being typed is often broken
	if err := buildIfMissing(ctx, s); err != nil {
		return nil, err
	}
	stage := pipeline.Graph.With("watch", fmt.Sprint("--debounce=", c.Debounce)).If(c.Poll, "--poll").And(s.Project.Root)
	if s.Printing() {
		_, err := s.Run(ctx, pipeline.Of(stage))
		if err == nil {
			_, err = indexing.Update(ctx, s)
		}
		return nil, err
	}
	running, err := s.Tools.Start(pipeline.Of(stage))
	if err != nil {
		return nil, err
	}
	f := follower{Session: s, tell: tell, quiet: c.Quiet, total: stopped{Event: "stopped"}}
	defer decayEvery(ctx, s.Fork(), c.DecayInterval)()
	err = running.Finish(ctx, func(line stream.Line) error { return f.take(ctx, line) })
	if ended := command.Plainly(err); ended != err && ctx.Err() == nil { // a killed watcher still gets its summary
		return nil, ended
	}
	return &f.total, err
}

// buildIfMissing builds as a first question would, and so refuses the same folders.
func buildIfMissing(ctx context.Context, s *command.Session) error {
	if s.Project.Built() {
		return nil
	}
	_, err := new(indexing.Reader).Read(ctx, s, pipeline.Of(indexing.DumpStats(s)))
	return err
}

func (f *follower) take(ctx context.Context, line stream.Line) error {
	switch line.Type {
	case record.TypeDiagnostic:
		return stream.Apply(line, func(d record.Diagnostic) error { f.Report(d); return f.tell(nil) })
	case record.TypeWatching:
		return stream.Apply(line, func(watching record.Watching) error {
			f.update(ctx) // for what changed while nothing watched
			return f.log(&started{Event: "watching", Project: f.Project.Root, Watching: watching})
		})
	case record.TypeChanged:
		return stream.Apply(line, func(changed record.Changed) error { return f.batch(ctx, changed) })
	}
	return nil
}

func (f *follower) batch(ctx context.Context, changed record.Changed) error {
	f.learn(ctx, changed)
	start := time.Now()
	if !f.update(ctx) {
		return f.tell(nil)
	}
	f.total.Batches++
	f.total.Changes += len(changed.Paths)
	return f.log(&indexed{Event: "indexed", Time: start, Paths: changed.Paths, Seconds: command.SecondsSince(start)})
}

// update reports a failure, such as a full disk, and leaves the next batch to try again.
func (f *follower) update(ctx context.Context) (ok bool) {
	_, err := indexing.Update(ctx, f.Session)
	if err != nil && ctx.Err() == nil {
		f.total.Failures++
		f.Report(record.Diagnostic{Code: "not_refreshed", Reason: "the index could not be updated: " + err.Error()})
	}
	return err == nil
}

func (f *follower) log(view command.View) error {
	if f.quiet {
		return f.tell(nil)
	}
	return f.tell(view)
}

type started struct {
	Event   string `json:"event"`
	Project string `json:"project"`
	record.Watching
}

func (v *started) Text(w *strings.Builder) {
	how := "in " + command.Plural(v.Folders, "folder")
	if v.Polling {
		how = "by polling"
	}
	fmt.Fprintf(w, "Watching %s: %s %s. Ctrl-C stops.\n", v.Project, command.Plural(v.Files, "file"), how)
}

type indexed struct {
	Event   string    `json:"event"`
	Time    time.Time `json:"time"`
	Paths   []string  `json:"paths"`
	Seconds float64   `json:"duration_seconds"`
}

func (v *indexed) Text(w *strings.Builder) {
	fmt.Fprintf(w, "%s %s", v.Time.Format(time.TimeOnly), strings.Join(v.Paths[:min(len(v.Paths), maxNamed)], ", "))
	if more := len(v.Paths) - maxNamed; more > 0 {
		fmt.Fprintf(w, " and %s more", command.Count(more))
	}
	fmt.Fprintf(w, " (%.2f s)\n", v.Seconds)
}

type stopped struct {
	Event    string `json:"event"`
	Batches  int    `json:"batches"`
	Changes  int    `json:"changes"`
	Failures int    `json:"failures"`
}

func (v *stopped) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Stopped after %s in %s", command.Plural(v.Changes, "file change"), command.Plural(v.Batches, "update"))
	if v.Failures > 0 {
		fmt.Fprintf(w, "; %s failed", command.Plural(v.Failures, "other"))
	}
	w.WriteString(".\n")
}
