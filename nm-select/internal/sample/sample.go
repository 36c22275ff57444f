// Package sample is "nm-select sample": questions with known answers, made from a project's own symbols.
package sample

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "sample",
	Summary: "Make questions with known answers from symbols",
	Details: `
Consumes symbol and edge records, reads file records, and produces trial records
for functions and types outside tests, examples, generated and vendored code.

  all           by the doc comment, or else the name; chosen by a hash of seed and id
  undocumented  the same, for the functions that have no doc comment
  drafts        one question a file, about its most used documented symbol`,
	Example: "nm-index dump --graph | nm-select sample --size 20",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Of   string `long:"of" choices:"all undocumented drafts" default:"all" description:"Which questions"`
	Size int    `long:"size" value-name:"N" description:"The most to produce (default: all)"`
	Seed int    `long:"seed" value-name:"N" description:"Another seed gives another sample"`
}

// code is the part of a project that can be asked for.
type code struct {
	own     map[string]bool
	symbols []record.Symbol
	// local holds the ids of functions and of what is defined inside them.
	local map[string]bool
	// uses counts the edges that reach a symbol from other files.
	uses map[string]int
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	if c.Size < 0 {
		return cli.Usagef("--size must be at least 0")
	}
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	in := code{own: map[string]bool{}, local: map[string]bool{}, uses: map[string]int{}}
	if err := pipe.Each(func(line stream.Line) error { return in.take(line, pipe) }); err != nil {
		return err
	}
	var trials []record.Trial
	if c.Of == "drafts" {
		trials = in.drafts()
	} else {
		trials = shuffled(in.probes(c.Of == "undocumented"), c.Seed)
	}
	if c.Size > 0 {
		trials = trials[:min(len(trials), c.Size)]
	}
	for _, trial := range trials {
		pipe.Emit(trial)
	}
	return pipe.Close()
}

func (c *code) take(line stream.Line, pipe *stream.Pipe) error {
	switch line.Type {
	case record.TypeSymbol:
		return stream.Apply(line, func(s record.Symbol) error {
			c.local[s.ID] = c.local[s.Parent] || s.Kind.IsCallable()
			if c.own[s.Path] && !c.local[s.Parent] && !s.Test && !s.Declaration && (s.Kind.IsCallable() || s.Kind.IsType()) {
				c.symbols = append(c.symbols, s)
			}
			return nil
		})
	case record.TypeEdge:
		return stream.Apply(line, func(e record.Edge) error {
			if c.own[e.Path] && e.Path != e.TargetPath {
				c.uses[e.Target]++
			}
			return nil
		})
	}
	if pipe.Pass(line); line.Type != record.TypeFile {
		return nil
	}
	return stream.Apply(line, func(f record.File) error {
		c.own[f.Path] = f.Kind == record.FileCode && f.Role == ""
		return nil
	})
}

// shuffled orders by a hash, so a symbol keeps its place whatever else is added or removed.
func shuffled(trials []record.Trial, seed int) []record.Trial {
	keys := map[string][]byte{}
	for _, t := range trials {
		sum := sha256.Sum256(fmt.Append(nil, seed, ":", t.ID))
		keys[t.ID] = sum[:]
	}
	slices.SortFunc(trials, func(a, b record.Trial) int { return bytes.Compare(keys[a.ID], keys[b.ID]) })
	return trials
}
