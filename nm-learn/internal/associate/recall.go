// Package associate is "nm-learn next", "spread", "digest", "pairs" and "links",
// which tell what goes with what, from agents' work and git's history.
package associate

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"io"
	"slices"
	"strings"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/history"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/spell"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// recall is one run of a command. Its paths start at the project's root.
type recall struct {
	pipe    *stream.Pipe
	project project.Project
	past    *history.History
	view    synapse.View
	// committed holds the paths in history by their ids in the memory, once it is needed.
	committed map[string]string
}

func newRecall(pipe *stream.Pipe) (*recall, error) {
	p, err := pipe.Project()
	if err != nil {
		return nil, err
	}
	return &recall{pipe: pipe, project: p, past: history.Load(p), view: synapse.Merged(synapse.Active(p, pipe.Header))}, nil
}

// recallAt starts the run of a command that reads no input.
func recallAt(path string, out io.Writer) (*recall, error) {
	p, err := project.Find(path)
	if err != nil {
		return nil, err
	}
	return newRecall(stream.Begin(out, p))
}

// consult reads the memory. If that fails it says why, and history answers alone.
func (r *recall) consult(ctx context.Context, read func(synapse.Store) error) {
	err := activity.Survey(ctx, r.project, func(tx *sql.Tx) error { return read(synapse.In(tx)) })
	if err != nil {
		r.pipe.Emit(record.Diagnostic{Code: "memory", Reason: err.Error()})
	}
}

// present reports whether a path is a file in the project now.
func (r *recall) present(path string) bool { return lesson.Present(r.project, path) }

// locate returns the path of a file in the memory, which may know only its id. It is empty if nothing knows.
func (r *recall) locate(id, stored string) string {
	if stored != "" {
		return memory.Local(r.project, stored)
	}
	if r.committed == nil {
		r.committed = map[string]string{}
		for _, path := range r.past.Paths {
			r.committed[synapse.FileID(memory.Stored(r.project, path))] = path
		}
	}
	return r.committed[id]
}

// partners returns the files that were committed with one, each with the share of its commits.
func (r *recall) partners(path string) (found []record.Association) {
	for _, partner := range r.past.Partners(path) {
		found = append(found, record.Association{
			Path: partner.Path, Tie: record.TieWith, Other: path, Source: record.FromHistory,
			Strength: float64(partner.Together) / float64(partner.Of), Observations: partner.Of,
			Reason: fmt.Sprintf("changed with %s in %d of %s", path, partner.Together, spell.Count(partner.Of, "commit")),
		})
	}
	return found
}

// emit writes the first associations whose files are still there.
func (r *recall) emit(associations []record.Association, most int) {
	for _, a := range associations {
		if most > 0 && r.present(a.Path) {
			a.ID, a.Strength = synapse.FileID(a.Path), spell.Round(a.Strength, 4)
			r.pipe.Emit(a)
			most--
		}
	}
}

func strongestFirst(associations []record.Association) []record.Association {
	slices.SortFunc(associations, func(a, b record.Association) int {
		return cmp.Or(cmp.Compare(b.Strength, a.Strength), strings.Compare(a.Path, b.Path), strings.Compare(a.Other, b.Other))
	})
	return associations
}
