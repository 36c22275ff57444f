package associate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/spell"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Next declares the command.
var Next = cli.Verb{
	Name:    "next",
	Summary: "Say which files are likely to be worked on after one",
	Details: `
Reads one query record, whose text is a path or a node id, and produces
associations. First come the files that followed it in agents' work, whose
strengths add up to 1. Then come those that were committed with it, each with
the share of its commits.`,
	Example: `echo '{"type":"query","text":"shop/cart.py"}' | nm-learn next`,
	New:     func() cli.Command { return new(next) },
}

type next struct {
	Top       int    `short:"n" long:"top" also:"limit" value-name:"N" default:"5" description:"The most files to name"`
	Namespace string `long:"namespace" value-name:"NAME" description:"Read this namespace alone, and no history"`
}

func (c *next) Run(ctx context.Context, std cli.IO) error {
	pipe, query, err := stream.OpenQuery(std.In, std.Out)
	if err != nil {
		return err
	}
	r, err := newRecall(pipe)
	if err != nil {
		return err
	}
	if c.Namespace != "" {
		r.view = synapse.Only(c.Namespace)
	}
	path := r.fileOf(query.Text, r.past.Paths)
	var found []record.Association
	r.consult(ctx, func(store synapse.Store) (err error) {
		if path, err = r.workedFileOf(store, path); err == nil {
			found, err = r.successors(store, path)
		}
		return err
	})
	if c.Namespace == "" {
		found = append(found, slices.DeleteFunc(r.partners(path), func(partner record.Association) bool {
			return slices.ContainsFunc(found, func(a record.Association) bool { return a.Path == partner.Path })
		})...)
	}
	if len(found) == 0 && !r.present(path) {
		pipe.Emit(record.Diagnostic{Code: "unknown_node", Reason: fmt.Sprintf("%q is no file here, nor the id of one that is remembered", query.Text)})
	}
	r.emit(found, c.Top)
	return pipe.Close()
}

// fileOf returns the one of paths that a node id is in. Anything else is returned as it is.
func (r *recall) fileOf(node string, paths []string) string {
	if r.present(node) {
		return node
	}
	for _, path := range paths {
		if id := synapse.FileID(path); id == node || strings.HasPrefix(node, id+"__") {
			return path
		}
	}
	return node
}

// workedFileOf is like fileOf, for the files that the memory knows.
func (r *recall) workedFileOf(store synapse.Store, node string) (string, error) {
	paths, err := memory.Strings(store.Tx, "SELECT path FROM file_ids ORDER BY path")
	for i, stored := range paths {
		paths[i] = memory.Local(r.project, stored)
	}
	return r.fileOf(node, paths), err
}

func (r *recall) successors(store synapse.Store, path string) (found []record.Association, err error) {
	neighbours, err := store.Neighbours(synapse.Transition, r.view, memory.Stored(r.project, path))
	total, moves := 0.0, 0
	for _, n := range neighbours {
		if next := r.locate(n.File, n.Path); r.present(next) && n.Weight > 0 {
			total, moves = total+n.Weight, moves+n.Count
			found = append(found, record.Association{
				Path: next, Tie: record.TieAfter, Other: path, Source: record.FromWork, Strength: n.Weight,
				Reason: fmt.Sprintf("worked on after %s %s", path, spell.Count(n.Count, "time")),
			})
		}
	}
	for i := range found {
		found[i].Strength, found[i].Observations = found[i].Strength/total, moves
	}
	return found, err
}
