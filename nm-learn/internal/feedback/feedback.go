// Package feedback is "nm-learn feedback", which takes a verdict on the last answer.
package feedback

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/feed"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	// judgedFiles is how many of an answer's first files a verdict on all of it is about.
	judgedFiles = 3
	edgeGain    = 0.3
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "feedback",
	Usage:   "good|bad [PATH]",
	Summary: "Take a verdict on the last answer",
	Details: `
Reads nothing, and produces a feedback record. The verdict is about the first
three files of the last answer in the project at PATH, or about --node.`,
	Example: "nm-learn feedback good --node shop/tax.py",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Node string   `long:"node" value-name:"FILE|ID" description:"Judge this file or symbol instead"`
	With []string `long:"with" value-name:"FILE|ID" description:"Also link a good --node to this; may be repeated"`
	Args struct {
		Verdict string `positional-arg-name:"good|bad" required:"yes"`
		Path    string
	} `positional-args:"yes"`
}

var errNoQuestion = errors.New(`no question has been remembered here; ask one with "neuralmind query", without --no-learn`)

func (c *command) Run(ctx context.Context, std cli.IO) error {
	if c.Args.Verdict != record.Good && c.Args.Verdict != record.Bad {
		return cli.Usagef("the verdict must be good or bad, not %q", c.Args.Verdict)
	}
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	if !activity.Exists(p) && c.Node == "" {
		return errNoQuestion
	}
	v := verdict{command: c, project: p, Feedback: record.Feedback{Signal: c.Args.Verdict, Namespace: synapse.Active(p, record.Stream{}), Files: []string{}}}
	var refusal error // is not the memory's fault, so must not be told as its error
	err = activity.Update(ctx, p, activity.CommandPatience, func(tx *sql.Tx) (err error) {
		if v.question, err = activity.LastQuestion(tx, p); err != nil {
			return err
		}
		v.Store = synapse.In(tx)
		if refusal = v.choose(); refusal != nil {
			return nil
		}
		return errors.Join(v.teach(), v.link())
	})
	if err = errors.Join(err, refusal); err != nil {
		return err
	}
	v.tell()
	pipe := stream.Begin(std.Out, p)
	pipe.Emit(v.Feedback)
	return pipe.Close()
}

// verdict is one run of the command.
type verdict struct {
	*command
	synapse.Store
	record.Feedback
	project  project.Project
	question activity.Question
	// judged is what the verdict is about, and context what a good one is linked to.
	judged, context []activity.Shown
}

// tell adds the verdict to the activity feed, if it taught anything about a question.
func (v *verdict) tell() {
	a := record.Activity{ID: feed.ID(v.Now), Kind: record.ActivityLift, Source: "feedback", Text: "ranks higher for: " + v.Query}
	if v.Signal == record.Bad {
		a.Kind, a.Text = record.ActivityLower, "ranks lower for: "+v.Query
	}
	for _, path := range v.Files {
		a.Paths = append(a.Paths, memory.Stored(v.project, path))
	}
	if a.Paths != nil {
		feed.Tell(v.project, a)
	}
}

func (v *verdict) choose() error {
	if v.Node == "" {
		return v.chooseFromAnswer()
	}
	for _, name := range append([]string{v.Node}, v.With...) {
		node, ok := v.find(name)
		if !ok {
			return cli.Usagef(`%q is neither a file of this project nor a node id; "neuralmind search --json" gives both`, name)
		}
		v.context = append(v.context, node)
	}
	v.judged = v.context[:1]
	return nil
}

func (v *verdict) chooseFromAnswer() error {
	for _, hit := range v.question.Hits {
		if len(v.judged) < judgedFiles && !slices.ContainsFunc(v.judged, func(h activity.Shown) bool { return h.Path == hit.Path }) {
			v.judged = append(v.judged, hit)
		}
	}
	switch v.context = v.judged; {
	case v.question.ID == 0:
		return errNoQuestion
	case len(v.judged) == 0:
		return fmt.Errorf(`the last question, %q, had no answer; name the right file with "feedback good --node FILE"`, v.question.Text)
	}
	return nil
}

// find takes a name for a file's path or else a node id, which has a path only if the last answer held its file.
func (v *verdict) find(name string) (node activity.Shown, ok bool) {
	if lesson.Present(v.project, name) {
		return activity.Shown{Path: memory.Stored(v.project, path.Clean(name))}, true
	}
	for _, hit := range v.question.Hits {
		if synapse.FileOf(hit.ID) == synapse.FileOf(name) {
			node.Path = hit.Path
		}
	}
	node.ID = name
	return node, synapse.FileID(name) != "" && !strings.ContainsAny(name, "./ ")
}

func (v *verdict) teach() error {
	var outcomes []lesson.Outcome
	for _, node := range v.judged {
		if node.Path != "" && v.question.ID != 0 {
			outcomes = append(outcomes, lesson.Outcome{Path: node.Path, Kind: v.Signal, Node: node.ID})
			v.Files = append(v.Files, memory.Local(v.project, node.Path))
		}
	}
	if outcomes == nil {
		return nil
	}
	v.Query, v.AskedAt = v.question.Text, activity.Timestamp(time.UnixMicro(v.question.At))
	return lesson.Teach(v.Tx, v.Namespace, v.question.Cause(v.Now), outcomes...)
}

// link joins the first good node to the rest, or weakens all that leads to a named bad one.
func (v *verdict) link() (err error) {
	id := func(node activity.Shown) string {
		if node.Path == "" {
			return node.ID
		}
		return synapse.FileID(node.Path)
	}
	first := v.context[0]
	if v.Signal == record.Bad {
		if v.Node != "" {
			v.Edges, err = v.Weaken(v.Namespace, id(first))
		}
		return err
	}
	for _, other := range v.context[1:] {
		if id(other) != id(first) {
			v.Edges++
			err = errors.Join(err, v.Strengthen(synapse.Link{
				Kind: synapse.Edge, Namespace: v.Namespace, Source: id(first), Target: id(other), SourcePath: first.Path, TargetPath: other.Path,
			}, edgeGain))
		}
	}
	return err
}
