package mapping

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/neuralmind/internal/wiring"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Show declares the command.
var Show = cli.Verb{
	Name:    "show",
	Usage:   "[PATH] SYMBOL",
	Summary: "Show a symbol or file with its callers, callees, partners and notes",
	Details: "Gives the source, the edges, the files that change with it, and its decisions\nand lessons. Nothing is learned from looking.\n" + wiring.SymbolHelp,
	Example: "neuralmind show Cart.total\nneuralmind show src/auth.py --json",
	New:     command.New[show],
}

// fewPartners is what the text keeps of a long list of partners, whose tail is mere chance.
const fewPartners = 5

type show struct {
	Limit int `short:"n" long:"limit" value-name:"N" default:"20" description:"The most rows in each list; 0 for all"`
	indexing.Reader
	command.Common
	Args struct{ Words []string } `positional-args:"yes"`
}

func (c *show) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.Limit < 0 {
		return nil, cli.Usagef("--limit may not be negative")
	}
	symbol, err := wiring.Open(s, "", c.Args.Words)
	if err != nil {
		return nil, err
	}
	scanning.Refresh(ctx, s)
	walk := pipeline.Index.With("walk", "--hit", "--direction", "both")
	for _, relation := range append(slices.Clone(wiring.Dependencies), record.Contains) {
		walk = walk.And("--relation", string(relation))
	}
	records, err := c.Read(ctx, s, pipeline.Pipeline{Input: s.Request(record.Query{Text: symbol}), Stages: []pipeline.Stage{
		walk, pipeline.Index.With("get"), pipeline.Learn.With("about", "--exact"), pipeline.Learn.With("spread", "--depth", "1", "--top", fmt.Sprint(math.MaxInt32)),
	}})
	if err != nil || s.Printing() {
		return nil, err
	}
	resolved, err := command.Last[record.Resolved](records)
	if err != nil {
		return nil, err
	}
	panel := &Panel{Symbol: symbol, Resolution: resolved.Resolution, Diagnostics: s.Told(), Stale: c.Stale}
	switch resolved.Resolution {
	case record.ResolvedExact:
		panel.Node = &resolved.Nodes[0]
	case record.ResolvedAmbiguous:
		panel.Candidates = resolved.Nodes
	default:
		panel.NearMisses = resolved.Nodes
	}
	return panel, cmp.Or(panel.fill(records, c.Limit), wiring.Unresolved(symbol, resolved))
}

func (p *Panel) fill(records command.Records, limit int) error {
	hit, hitErr := command.Last[record.Hit](records)
	neighbors, neighborsErr := command.All[record.Neighbor](records)
	partners, partnersErr := command.All[record.Association](records)
	notes, notesErr := command.All[record.Note](records)

	var callers, callees, possible []record.Neighbor
	var members []record.Node
	for _, n := range neighbors {
		switch {
		case n.Possible:
			possible = append(possible, n)
		case n.Relation == record.Contains:
			if n.Direction == record.Outward {
				members = append(members, n.Node)
			}
		case n.Direction == record.Inward:
			callers = append(callers, n)
		default:
			callees = append(callees, n)
		}
	}
	p.Source = Source{Language: hit.Language, Signature: hit.Signature, Doc: hit.Doc, Lines: hit.TextLines, Text: hit.Text}
	p.Callers, p.Callees, p.Possible = listOf(callers, limit), listOf(callees, limit), listOf(possible, limit)
	p.Members, p.ChangesWith = listOf(members, limit), listOf(partners, limit)
	p.Decisions = listOf(where(notes, func(n record.Note) bool { return n.Kind == record.NoteDecision }), limit)
	p.Lessons = listOf(where(notes, func(n record.Note) bool { return n.Kind == record.NoteLesson }), limit)
	return errors.Join(hitErr, neighborsErr, partnersErr, notesErr)
}

func listOf[T any](all []T, limit int) List[T] {
	return List[T]{Items: append([]T{}, command.First(all, limit)...), Total: len(all)}
}

// Text writes the source, and then each list that holds something.
func (p *Panel) Text(w *strings.Builder) {
	if p.Node == nil {
		writeList(w, "Candidates", listOf(p.Candidates, 0), place)
		writeList(w, "Near misses", listOf(p.NearMisses, 0), place)
		return
	}
	fmt.Fprintf(w, "%s (%s)\n\n%s", place(*p.Node), p.Node.Kind, p.Source.Text)
	if left := p.Node.Lines.Last() - p.Source.Lines.Last(); left > 0 && p.Source.Text != "" {
		fmt.Fprintf(w, "… and %s more\n", command.Plural(left, "line"))
	}
	neighbor := func(n record.Neighbor) string { return fmt.Sprintf("%-10s  %s", n.Relation, place(n.Node)) }
	note := func(n record.Note) string {
		text := n.ID + "  " + cli.OneLine(cmp.Or(n.Title, n.Text))
		if n.Status == record.NoteStale {
			text += " [stale]"
		}
		return text
	}
	writeList(w, "Used by", p.Callers, neighbor)
	writeList(w, "Possible callers, not proven", p.Possible, func(n record.Neighbor) string { return place(n.Node) })
	writeList(w, "Uses", p.Callees, neighbor)
	writeList(w, "Members", p.Members, place)
	partners := p.ChangesWith
	if len(partners.Items) < partners.Total {
		partners.Items = partners.Items[:min(len(partners.Items), fewPartners)]
	}
	writeList(w, "Changes with", partners, func(a record.Association) string { return a.Path + "  (" + a.Reason + ")" })
	writeList(w, "Decisions", p.Decisions, note)
	writeList(w, "Lessons", p.Lessons, note)
}

func place(n record.Node) string {
	if n.Kind == record.KindFile {
		return n.Path
	}
	return fmt.Sprintf("%s:%d %s", n.Path, n.Lines.First(), n.Label)
}

func writeList[T any](w *strings.Builder, heading string, list List[T], row func(T) string) {
	if list.Total == 0 {
		return
	}
	fmt.Fprintf(w, "\n%s (%s):\n", heading, command.Count(list.Total))
	for _, item := range list.Items {
		fmt.Fprintf(w, "  %s\n", row(item))
	}
	wiring.WriteCut(w, len(list.Items), list.Total)
}
