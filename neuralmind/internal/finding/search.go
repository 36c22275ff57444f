package finding

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/narrowing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const (
	maxResults = 10000
	// searchSpread is high, because a list is for seeing which places there are.
	searchSpread = "5"
	// noCommunity marks a node that is in no community.
	noCommunity = -1
	maxDocument = 1000
	maxPreview  = 160
)

// CodeMore is the diagnostic for what did not fit the list.
const CodeMore = "more"

// Search declares the command.
var Search = cli.Verb{
	Name:    "search",
	Usage:   "[PATH] TEXT",
	Summary: "List the symbols that match a name or a description",
	Details: `
Every definition of an exactly named symbol comes first; the rest are spread
over files, four from each at most unless -n is above 20. The index is brought
up to date first, or built if missing.`,
	Example: `neuralmind search Session.request
neuralmind search ~/src/app "database connection pool" --n 5 --json`,
	New: command.New[search],
}

type search struct {
	N    int    `short:"n" long:"n" also:"limit" value-name:"N" default:"10" description:"The most hits to list"`
	Mode string `long:"mode" choices:"text names" default:"text" description:"With names, complete a half-typed name of a symbol or file, and remember nothing"`
	asking
}

type result struct {
	hit
	// Document is the signature and doc comment, or the lines of a hit that is no symbol.
	Document string   `json:"document"`
	Metadata metadata `json:"metadata"`
	Distance float64  `json:"distance"`
}

// metadata repeats the hit where the Python NeuralMind's clients look for it.
type metadata struct {
	Label           string `json:"label"`
	FileType        string `json:"file_type"`
	SourceFile      string `json:"source_file"`
	Community       int    `json:"community"`
	NodeID          string `json:"node_id"`
	ContentCategory string `json:"content_category"`
	Tags            string `json:"tags"`
}

type results []result

func (c *search) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.N < 1 {
		return nil, cli.Usagef("--n must be at least 1")
	}
	text, err := c.open(s)
	if err != nil {
		return nil, err
	}
	if c.Mode == "names" {
		return c.complete(ctx, s, text)
	}
	records, err := c.ask(ctx, s, text, wanted{top: min(c.N, maxResults), rank: []string{"--spread", searchSpread}, origin: "search"})
	if err != nil {
		return nil, err
	}
	hits, hitsErr := command.All[record.Hit](records)
	ranked, rankedErr := command.Last[record.Ranked](records)
	if err := errors.Join(hitsErr, rankedErr); err != nil {
		return nil, err
	}
	if ranked.ExactDropped > 0 {
		s.Report(record.Diagnostic{Code: CodeMore, Reason: "this name has " + command.Plural(ranked.ExactDropped, "more definition"), Remedy: "raise --n"})
	}
	view := newResults(hits, c.Explain)
	if file, crowded := view.crowded(); crowded && c.N <= fewHits {
		s.Report(record.Diagnostic{
			Code: CodeMore, Path: file, Reason: fmt.Sprintf("more may match, since a short list takes %d hits from a file", HitsPerFile),
			Remedy: fmt.Sprintf("-n %d or more lifts that limit", fewHits+1),
		})
	}
	return view, nil
}

// crowded returns the best hit's file, if it gave as many hits as a short list takes from one.
// What a weaker file lost is not worth a note.
func (v results) crowded() (file string, found bool) {
	hits := 0
	for _, r := range v {
		if r.SourceFile == v[0].SourceFile {
			file, hits = r.SourceFile, hits+1
		}
	}
	return file, hits == HitsPerFile
}

// complete matches names alone, so it needs neither the model nor the memory.
func (c *search) complete(ctx context.Context, s *command.Session, text string) (command.View, error) {
	if c.Several() {
		return nil, cli.Usagef("--mode names completes within one project; leave it out to search several")
	}
	records, err := c.Read(ctx, s, pipeline.Pipeline{
		Input:  s.Request(record.Query{Text: text, Filter: c.filter}),
		Stages: append(narrowing.Complete(c.filter), pipeline.Index.With("search", "--names", fmt.Sprint(min(c.N, maxResults))), pipeline.Index.With("get")),
	})
	if err != nil {
		return nil, narrowing.Explain(c.filter, err)
	}
	hits, err := command.All[record.Hit](records)
	return newResults(hits, false), err
}

func newResults(hits []record.Hit, explain bool) results {
	view := results{}
	for _, h := range hits {
		view = append(view, newResult(h, explain))
	}
	return view
}

func newResult(h record.Hit, explain bool) result {
	r := result{hit: newHit(h, explain), Distance: command.Round(1-h.Score, 3)}
	if r.Document = strings.TrimSpace(h.Signature + "\n" + h.Doc); r.Document == "" {
		r.Document = strings.ToValidUTF8(strings.TrimSpace(h.Text[:min(len(h.Text), maxDocument)]), "")
	}
	r.Metadata = metadata{
		Label: r.Label, FileType: r.FileType, SourceFile: r.SourceFile, Community: noCommunity,
		NodeID: r.ID, ContentCategory: string(h.FileKind), Tags: string(h.Role),
	}
	if h.Community != nil {
		r.Metadata.Community = *h.Community
	}
	return r
}

func (v results) Text(w *strings.Builder) {
	if len(v) == 0 {
		w.WriteString("No match. Try other words, or the name of a symbol or file.\n")
	}
	for _, r := range v {
		kind := strings.TrimSpace(fmt.Sprint(r.Role, " ", r.Kind))
		fmt.Fprintf(w, "%s  %s  (%s, %.2f)\n", r.place(), r.Label, kind, r.Score)
		preview := []rune(cli.OneLine(strings.Replace(r.Document, "\n", " -- ", min(1, len(r.Signature)))))
		if len(preview) > maxPreview {
			preview = append(preview[:maxPreview], '…')
		}
		fmt.Fprintf(w, "    %s\n", string(preview))
		if r.Signals != nil {
			w.WriteString(r.explanation("    "))
		}
	}
}
