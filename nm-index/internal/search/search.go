// Package search is "nm-index search": it gathers the evidence for a question.
//
// Files are scored as wholes, because a question's words spread over a file far
// more often than they meet in one symbol. Each hit carries its file's signals
// and, under names that start with "span_", its own. Weighing them is left to
// "nm-select rank".
package search

import (
	"context"

	"neuralmind/nm-index/internal/keep"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "search",
	Summary: "Find the symbols that may answer a query",
	Details: `
Reads one query record, with or without a vector, and passes it on. Produces a
searched record, then hit records with their signals, unranked and without text.
With --names the query is a half-typed name, and the hits come scored, best first.
Only the files that the query's filter keeps are searched; if there are none, it exits 66.`,
	Example: `echo '{"type":"query","text":"where are retries limited?"}' | nm-embed | nm-index search`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Files int `long:"files" value-name:"N" default:"40" description:"Take hits from this many files"`
	Spans int `long:"spans" value-name:"N" default:"4" description:"Take this many hits from each file"`
	Names int `long:"names" value-name:"N" description:"Instead, take the N symbols and files whose names hold the text"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	if c.Files < 1 || c.Spans < 1 {
		return cli.Usagef("--files and --spans must be at least 1")
	}
	pipe, query, err := stream.OpenQuery(std.In, std.Out)
	if err != nil {
		return err
	}
	pipe.Flush() // later stages can work on the query meanwhile; Close reports any error
	// The index opens only now, so a caller may refresh it while the pipeline starts.
	return store.Read(pipe, 0, func(snapshot *store.Snapshot) error {
		kept, err := keep.Select(snapshot, query.Filter, pipe)
		if err != nil {
			return err
		}
		if c.Names > 0 {
			for _, hit := range complete(snapshot, kept, query.Text, c.Names) {
				pipe.Emit(hit)
			}
		} else if err := c.search(snapshot, kept, query, pipe); err != nil {
			return err
		}
		return pipe.Close()
	})
}

func (c *command) search(snapshot *store.Snapshot, kept keep.Files, query record.Query, pipe *stream.Pipe) error {
	places, text := readTrace(snapshot, query.Text)
	s := newScores(snapshot, kept, parse(text, emphasise(snapshot, text)))
	if s.isProse(query.Mode) {
		s.question.wants |= segment.FileDocument
	}
	s.question.prefer(query.Prefer)
	if err := s.keepToChapter(query.Chapter); err != nil {
		return err
	}
	s.markPlaces(places)
	s.markControls()
	s.scoreText()
	s.scoreNames()
	searched := record.Searched{Generation: snapshot.Manifest.Generation, Files: len(s.files), Bytes: s.bytes}
	if len(query.Vector) > 0 {
		var problem *record.Diagnostic
		if searched.Vectors, problem = s.scoreMeaning(query.Embedding); problem != nil {
			pipe.Emit(problem)
		}
		defer s.vectors.Close()
	}
	files := s.candidates(c.Files)
	searched.Evidence = s.evidence(files)
	pipe.Emit(searched)
	for _, file := range files {
		for _, hit := range s.hits(file, c.Spans) {
			pipe.Emit(hit)
		}
	}
	return nil
}
