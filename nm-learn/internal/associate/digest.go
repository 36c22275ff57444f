package associate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"neuralmind/nm-learn/internal/history"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const (
	digestRows = 8
	// The rows are chosen from this many edits, and links of each kind.
	digestEdits = 40
	digestLinks = 200
	// maxRowsOfFile is how many rows of a list one file may be in.
	maxRowsOfFile = 2
	// lately is how many commits count as recent.
	lately = 50
)

// Digest declares the command.
var Digest = cli.Verb{
	Name:    "digest",
	Usage:   "[PATH]",
	Summary: "Tell the strongest things that were learned",
	Details: `
Reads nothing. Produces a few associations of each tie and source, and a hit for
each of the places that prompts lately led agents to edit.`,
	Example: "nm-learn digest | nm-index get",
	New:     func() cli.Command { return new(digest) },
}

type digest struct {
	Args struct{ Path string } `positional-args:"yes"`
}

func (c *digest) Run(ctx context.Context, std cli.IO) error {
	r, err := recallAt(c.Args.Path, std.Out)
	if err != nil {
		return err
	}
	r.emitVaried(r.committedPairs())
	r.emit(r.active(), digestRows)
	var edges, transitions []record.Association
	var edits []record.Hit
	r.consult(ctx, func(store synapse.Store) error {
		var edgesErr, transitionsErr, editsErr error
		edges, edgesErr = r.workedPairs(store, synapse.Edge, record.TieWith, digestLinks)
		transitions, transitionsErr = r.workedPairs(store, synapse.Transition, record.TieAfter, digestLinks)
		edits, editsErr = r.latestEdits(store)
		return errors.Join(edgesErr, transitionsErr, editsErr)
	})
	r.emitVaried(edges)
	r.emitVaried(transitions)
	for _, hit := range edits {
		r.pipe.Emit(hit)
	}
	return r.pipe.Close()
}

// emitVaried writes the strongest pairs, and keeps one group of files from filling the list.
func (r *recall) emitVaried(pairs []record.Association) {
	var chosen []record.Association
	rows, met := map[string]int{}, map[[2]string]bool{}
	for _, a := range strongestFirst(pairs) {
		pair := [2]string{a.Other, a.Path}
		if len(chosen) < digestRows && a.Path != a.Other && !met[pair] &&
			rows[a.Path] < maxRowsOfFile && rows[a.Other] < maxRowsOfFile && r.present(a.Path) && r.present(a.Other) {
			chosen, met[pair] = append(chosen, a), true
			rows[a.Path]++
			rows[a.Other]++
		}
	}
	r.emit(chosen, digestRows)
}

func (r *recall) active() (files []record.Association) {
	latest := history.History{Paths: r.past.Paths, Commits: r.past.Commits[:min(len(r.past.Commits), lately)]}
	for path, commits := range commitCounts(&latest) {
		if commits > 1 {
			files = append(files, record.Association{
				Path: path, Tie: record.TieActive, Source: record.FromHistory, Strength: float64(commits) / float64(len(latest.Commits)),
				Reason: fmt.Sprintf("%d of the last %d commits", commits, len(latest.Commits)),
			})
		}
	}
	return strongestFirst(files)
}

// latestEdits returns the places that are still there, newest first.
func (r *recall) latestEdits(store synapse.Store) (hits []record.Hit, err error) {
	namespaces, err := json.Marshal(r.view)
	if err != nil {
		return nil, err
	}
	edits, err := memory.Select(store.Tx, func(o *lesson.Outcome) []any { return []any{&o.Path, &o.Anchor} }, `
		SELECT path, anchor FROM outcomes JOIN lessons ON lessons.id = lesson
		WHERE kind = 'edit' AND anchor != 0 AND namespace IN (SELECT key FROM json_each(?))
		ORDER BY at DESC, path, anchor LIMIT ?`, string(namespaces), digestEdits)
	places := map[string]map[lesson.Anchor]lesson.Place{}
	for _, edit := range edits {
		path := memory.Local(r.project, edit.Path)
		if _, read := places[path]; !read {
			places[path] = lesson.Places(r.project, path)
		}
		if place, found := places[path][edit.Anchor]; found {
			hits = append(hits, record.Hit{Path: path, Focus: record.Span{place.Line, place.Line}})
		}
	}
	return hits, err
}
