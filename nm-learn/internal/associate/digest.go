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
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	digestRows = 8
	// The rows are chosen from this many edits, and links of each kind.
	digestEdits = 40
	digestLinks = 200
	// minTogether is the fewest commits that make two files a pair.
	minTogether = 3
	// maxPairs is how many rows of a list one file may be in.
	maxPairs = 2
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
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	r, err := newRecall(stream.Begin(std.Out, p))
	if err != nil {
		return err
	}
	r.emitPairs(r.committedPairs())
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
	r.emitPairs(edges)
	r.emitPairs(transitions)
	for _, hit := range edits {
		r.pipe.Emit(hit)
	}
	return r.pipe.Close()
}

// emitPairs writes the strongest pairs, and keeps one group of files from filling the list.
func (r *recall) emitPairs(pairs []record.Association) {
	var chosen []record.Association
	rows, met := map[string]int{}, map[[2]string]bool{}
	for _, a := range strongestFirst(pairs) {
		pair := [2]string{a.Other, a.Path}
		if len(chosen) < digestRows && a.Path != a.Other && !met[pair] &&
			rows[a.Path] < maxPairs && rows[a.Other] < maxPairs && r.present(a.Path) && r.present(a.Other) {
			chosen, met[pair] = append(chosen, a), true
			rows[a.Path]++
			rows[a.Other]++
		}
	}
	r.emit(chosen, digestRows)
}

// committedPairs favours files that change together often and lately, and seldom apart.
func (r *recall) committedPairs() (pairs []record.Association) {
	together, recent := map[[2]uint32]int{}, map[[2]uint32]float64{}
	for position, commit := range r.past.Commits {
		recency := history.Recency(position)
		for i, a := range commit.Files {
			for _, b := range commit.Files[:i] {
				pair := [2]uint32{min(a, b), max(a, b)}
				together[pair]++
				recent[pair] += recency
			}
		}
	}
	commits := commitCounts(r.past)
	for pair, both := range together {
		if both < minTogether {
			continue
		}
		a, b := r.past.Paths[pair[0]], r.past.Paths[pair[1]]
		either := commits[a] + commits[b] - both
		pairs = append(pairs, record.Association{
			Path: max(a, b), Tie: record.TieWith, Other: min(a, b), Source: record.FromHistory,
			Strength: recent[pair] * float64(both) / float64(either), Reason: fmt.Sprintf("%d of their %d commits", both, either),
		})
	}
	return pairs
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

func (r *recall) workedPairs(store synapse.Store, kind synapse.Kind, tie record.Tie, most int) (pairs []record.Association, err error) {
	links, err := store.Strongest(kind, r.view, most)
	for _, l := range links {
		pairs = append(pairs, record.Association{
			Path: r.locate(synapse.FileOf(l.Target), l.TargetPath), Other: r.locate(synapse.FileOf(l.Source), l.SourcePath),
			Tie: tie, Source: record.FromWork, Strength: l.Weight, Reason: count(l.Count, "time"),
		})
	}
	return pairs, err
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
