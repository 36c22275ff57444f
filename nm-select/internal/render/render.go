// Package render is "nm-select render": it writes hits as text that fits a budget.
package render

import (
	"context"
	"io"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// MinBudget leaves room for one hit and for saying what was cut.
const MinBudget = 50

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "render",
	Summary: "Write hits as a context that fits a token budget",
	Details: `
Produces one context record. What it reads depends on the view:

  answer    ranked hit records with text; they pass on with "shown", without text
  prompt    the same, as a short list of places and one snippet; empty without hits
  wakeup    a stats record and hits, from "nm-index dump --stats --overview | nm-index get"
  skeleton  file and symbol records, from "nm-index dump --path FILE"
  notes     note records, and any events and symbols that say which lines matter

An answer and a prompt begin with the active notes that match the question or are
about the best hits. Only the notes that are shown pass on.`,
	Example: `echo '{"type":"query","text":"retry limit"}' |
  nm-index search | nm-select rank | nm-index get | nm-select render --budget 600 --text`,
	New: func() cli.Command { return new(command) },
}

type command struct {
	View   string `long:"view" choices:"answer prompt wakeup skeleton notes" default:"answer" description:"What to write"`
	Budget *int   `long:"budget" value-name:"TOKENS" description:"The most to write (default 1200; prompt 400; wakeup and notes 500; skeleton 4000)"`
	Text   bool   `long:"text" description:"Print only the context's text, not records"`
}

// input is the records that views read.
type input struct {
	root    string
	queries []record.Query
	stats   []record.Stats
	hits    []record.Hit
	files   []record.File
	symbols []record.Symbol
	events  []record.Event
	// shown is those of the notes that were written.
	notes, shown []record.Note
	// dropped counts the definitions of the exact name that ranking did not keep.
	dropped int
}

// view writes at most room weight of text; see package tokens.
type view struct {
	write  func(in *input, room int) string
	budget int
}

var views = map[string]view{
	"answer":   {answer, 1200},
	"prompt":   {prompt, 400},
	"wakeup":   {wakeup, 500},
	"skeleton": {skeleton, 4000},
	"notes":    {noted, 500},
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	view := views[c.View]
	if c.Budget != nil {
		view.budget = *c.Budget
	}
	if view.budget < MinBudget {
		return cli.Usagef("--budget must be at least %d tokens", MinBudget)
	}
	records := std.Out
	if c.Text {
		records = io.Discard
	}
	pipe, err := stream.Open(std.In, records)
	if err != nil {
		return err
	}
	in := input{root: pipe.Header.Root}
	if err := pipe.Each(func(line stream.Line) error { return in.take(line, pipe) }); err != nil {
		return err
	}
	text := view.write(&in, min(view.budget, 1<<24)*tokens.PerToken)
	if c.Text {
		_, err := io.WriteString(std.Out, cli.Printable(text))
		return err
	}
	for _, hit := range in.hits {
		hit.Text, hit.TextLines = "", record.Span{}
		pipe.Emit(hit)
	}
	for _, n := range in.shown {
		pipe.Emit(n)
	}
	pipe.Emit(record.Context{Tokens: tokens.Count(text), Text: text})
	return pipe.Close()
}

func (in *input) take(line stream.Line, pipe *stream.Pipe) error {
	switch line.Type {
	case record.TypeHit:
		return stream.Collect(line, &in.hits)
	case record.TypeNote:
		return stream.Collect(line, &in.notes)
	}
	pipe.Pass(line)
	switch line.Type {
	case record.TypeQuery:
		return stream.Collect(line, &in.queries)
	case record.TypeRanked:
		return stream.Apply(line, func(r record.Ranked) error { in.dropped = r.ExactDropped; return nil })
	case record.TypeStats:
		return stream.Collect(line, &in.stats)
	case record.TypeEvent:
		return stream.Collect(line, &in.events)
	case record.TypeFile:
		return stream.Collect(line, &in.files)
	case record.TypeSymbol:
		return stream.Collect(line, &in.symbols)
	}
	return nil
}
