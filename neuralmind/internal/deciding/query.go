package deciding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

const (
	keyword  = "keyword"
	semantic = "semantic"
	hybrid   = "hybrid"

	// maxEmbeddedNow is how many of the newest notes a search waits to have vectors.
	maxEmbeddedNow = 200
)

var errNoVectors = errors.New(`search by meaning needs the model and vectors that "neuralmind build" sets up`)

// Query declares "decisions query".
var Query = cli.Verb{
	Name:    "query",
	Usage:   "TEXT [PATH]",
	Summary: "Find decisions by their words and meaning",
	Details: "It never downloads the model. Without one, hybrid is keyword, and semantic fails.",
	Example: `neuralmind decisions query "where do sessions live?"`,
	New:     command.New[query],
}

type query struct {
	Mode   string `long:"mode" choices:"hybrid semantic keyword" description:"Compare words, meaning or both (default: $NEURALMIND_DECISION_SEARCH, or hybrid)"`
	Limit  int    `short:"n" long:"limit" value-name:"N" default:"5" description:"The most to show"`
	Status string `long:"status" value-name:"STATUS" default:"ACTIVE" description:"ACTIVE, STALE, INVALIDATED or ALL"`
	command.Common
	Args struct {
		Text string `required:"yes"`
		Path string
	} `positional-args:"yes"`
}

// Found is the answer to a query. In JSON it is the array of decisions.
type Found struct {
	listing
	// Mode is the one that ran, and Notice says why if another was asked for.
	Mode, Notice string
}

// Decisions returns what was found, the best first.
func (f Found) Decisions() []Decision { return f.decisions }

func (c *query) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	command.Arrange(&c.Args.Path, &c.Args.Text)
	status, err := statusOf(c.Status)
	if err == nil && (c.Limit < 1 || strings.TrimSpace(c.Args.Text) == "") {
		err = cli.Usagef("give some words to look for, and a --limit of at least 1")
	}
	if err != nil {
		return nil, err
	}
	if err := open(ctx, s, c.Args.Path); err != nil {
		return nil, err
	}
	found := Found{Mode: cmp.Or(c.Mode, s.Setting(settings.DecisionSearch).Text)}
	q := question{c.Args.Text, found.Mode, status, c.Limit}
	decisions, err := q.ask(ctx, s)
	if errors.Is(err, errNoVectors) && found.Mode == hybrid {
		found.Mode, found.Notice, err = keyword, err.Error(), nil
	}
	if err != nil {
		return nil, err
	}
	if c.JSON || found.Notice != "" && indexing.DefaultVectors().InUse() {
		s.Report(record.Diagnostic{Code: "search_mode", Reason: "search mode: " + found.Mode, Remedy: found.Notice})
	}
	found.listing = listing{viewsOf(decisions), fmt.Sprintf("Decisions for %q (%s)", q.text, found.Mode), fmt.Sprintf("No decisions found for: %s (%s search)", q.text, found.Mode)}
	return found, nil
}

type question struct {
	text, mode string
	status     record.NoteStatus
	limit      int
}

// ask returns what words alone find, with errNoVectors, if the mode needs vectors and there are none.
func (q question) ask(ctx context.Context, s *command.Session) ([]record.Decision, error) {
	s.Mute(record.CodeNoModel)
	comparing := map[string]string{keyword: "words", semantic: "vectors", hybrid: "both"}[q.mode]
	search := pipeline.Of(scanning.Stage("query", "--mode="+comparing, fmt.Sprint("--limit=", q.limit)).If(q.status != "", "--status="+string(q.status)))
	if search.Input = s.Request(record.Query{Text: q.text}); q.mode == semantic || q.mode == hybrid && indexing.DefaultVectors().InUse() {
		search.Stages = append([]pipeline.Stage{pipeline.EmbedOffline}, search.Stages...)
	}
	records, err := s.Run(ctx, search)
	asked, queryErr := command.Last[record.Query](records)
	census, censusErr := command.Last[record.Notes](records)
	if err = cmp.Or(err, queryErr, censusErr); err == nil && len(asked.Vector) > 0 && census.Embedded < census.Total && !s.On(settings.NoLearn) {
		if err = embedNewest(ctx, s, asked.Model); err == nil {
			records, err = s.Run(ctx, pipeline.Pipeline{Input: s.Request(asked), Stages: search.Stages[1:]})
		}
	}
	if err != nil {
		return nil, plainly(err)
	}
	decisions, err := command.All[record.Decision](records)
	if err == nil && q.mode != keyword && len(asked.Vector) == 0 && !s.Printing() {
		err = errNoVectors
	}
	return decisions, err
}

func embedNewest(ctx context.Context, s *command.Session, model string) error {
	missing := pipeline.Learn.With("note", "unembedded", s.Project.Root, "--model="+model, fmt.Sprint("--limit=", maxEmbeddedNow))
	_, err := s.Run(ctx, pipeline.Of(missing, pipeline.EmbedOffline, pipeline.Learn.With("note", "vectors")))
	return err
}
