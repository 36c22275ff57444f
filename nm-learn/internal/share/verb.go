// Package share is "nm-learn share", which moves memory between machines: by
// bundles, by the file that a team commits, and from the Python NeuralMind.
package share

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the commands.
var Verb = cli.Verb{
	Name:    "share",
	Summary: "Export, import, publish and review what was learned",
	Details: `
Each verb consumes file records, or known ones, which tell what path an id stands for.`,
	Example: "nm-graph files | nm-learn share publish",
	Verbs: []cli.Verb{
		verb[export]("export", "", "Make a bundle of one namespace", "a bundle record"),
		verb[importFile]("import", "FILE", "Merge a bundle or a synapses.db", "a merged record"),
		verb[publish]("publish", "", "Add what was learned to the team's file", "a bundle record"),
		verb[inherit]("inherit", "", "Merge the team's file and the Python NeuralMind's memory, once each", "a merged record for each"),
		verb[list]("list", "", "List the shared synapses, strongest first", "shared_edge records"),
		verb[approve]("approve", "SOURCE TARGET", "Share a synapse that waits for review", "its shared_edge record"),
		verb[reject]("reject", "SOURCE TARGET", "Drop a synapse that waits for review", "its shared_edge record"),
		verb[retract]("retract", "SOURCE TARGET", "Withdraw an association from the whole team", "a forgotten record"),
		verb[reset]("reset", "NAMESPACE", "Empty one namespace", "a forgotten record"),
	},
}

// action is the flags of one verb. It returns the records to produce.
type action interface {
	act(r request) ([]record.Record, error)
}

// samples are the arguments of the examples, by usage.
var samples = map[string]string{"FILE": "baseline.json", "SOURCE TARGET": "shop/cart.py shop/tax.py", "NAMESPACE": "branch:vat"}

func verb[A action](name, usage, summary, produces string) cli.Verb {
	example := fmt.Sprint("nm-graph files | nm-learn share ", name, " ", samples[usage])
	if name == "retract" {
		example += " --admin self"
	}
	return cli.Verb{
		Name: name, Usage: usage, Summary: summary,
		Details: "\nConsumes file or known records, and produces " + produces + ".",
		Example: example,
		New:     func() cli.Command { return new(command[A]) },
	}
}

type command[A action] struct{ Flags A }

// request is one run of a verb.
type request struct {
	names
	ctx    context.Context
	header record.Stream
}

func (c *command[A]) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	r := request{newNames(p), ctx, pipe.Header}
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeFile && line.Type != record.TypeKnown {
			pipe.Pass(line)
			return nil
		}
		return stream.Apply(line, func(file record.Known) error {
			if file.ID != "" && file.Skipped == "" {
				r.add(file.Path, file.ID)
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	if !pipe.Ended() {
		return stream.Unended(cli.ExitTruncated)
	}
	results, err := c.Flags.act(r)
	if err != nil {
		return err
	}
	for _, result := range results {
		pipe.Emit(result)
	}
	return pipe.Close()
}

// update changes the memory, which need not wait for a build.
func (r request) update(work func(synapse.Store) error) error {
	if err := r.project.Prepare(); err != nil {
		return err
	}
	return activity.Update(r.ctx, r.project, activity.CommandPatience, func(tx *sql.Tx) error {
		store := synapse.In(tx)
		if err := work(store); err != nil {
			return err
		}
		return r.resolve(store)
	})
}

func (r request) consult(work func(synapse.Store) error) error {
	return activity.Consult(r.ctx, r.project, activity.CommandPatience, func(tx *sql.Tx) error { return work(synapse.In(tx)) })
}

// expectMemory keeps a command that was run in the wrong folder from passing for a success.
func (r request) expectMemory() error {
	if r.project.ID() == "" {
		return fmt.Errorf(`nothing was learned in %s yet; run "neuralmind init" there, or name the project's folder`, r.project.Root)
	}
	return nil
}

func checkNamespace(name string) error {
	if !synapse.ValidNamespace(name) || name != cli.Printable(name) {
		return fmt.Errorf("%.80q is no namespace; use one word, such as personal, shared or branch:NAME", name)
	}
	return nil
}

type reset struct {
	Args struct{ Namespace string } `positional-args:"yes" required:"yes"`
}

func (c reset) act(r request) ([]record.Record, error) {
	if err := cmp.Or(checkNamespace(c.Args.Namespace), r.expectMemory()); err != nil {
		return nil, err
	}
	var held synapse.Counts
	err := r.update(func(store synapse.Store) (err error) {
		held, err = store.Reset(c.Args.Namespace)
		return err
	})
	return []record.Record{record.Forgotten{Namespace: c.Args.Namespace, Edges: held.Edges, Transitions: held.Transitions, Lessons: held.Lessons}}, err
}
