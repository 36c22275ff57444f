package deciding

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// sample is a model-labelled query set about a made-up shop, in which some decisions have stale forerunners.
//
//go:embed sample.json
var sample []byte

var evalVerb = cli.Verb{
	Name:    "eval",
	Usage:   "[PATH]",
	Summary: "Measure the search for decisions, in a scratch memory",
	Details: `
Without --queries it replays a small built-in sample, with and without the filter
that hides stale decisions. The project's own decisions are never read.`,
	Example: "neuralmind decisions eval --queries queries.json --format md",
	New:     command.New[eval],
}

type eval struct {
	Tasks   int    `long:"tasks" value-name:"N" default:"10" description:"How many of the sample's questions to replay"`
	Queries string `long:"queries" value-name:"FILE" description:"JSON with extra_decisions, and queries of id, kind, query and gold"`
	Limit   int    `short:"n" long:"limit" value-name:"N" default:"5" description:"Results for each question"`
	Mode    string `long:"mode" choices:"all keyword semantic hybrid" default:"all" description:"The modes to score with --queries"`
	Format  string `long:"format" choices:"json md" default:"json" description:"The report's format"`
	Output
	command.WithPath
}

type querySet struct {
	Decisions []Decision `json:"extra_decisions"`
	Queries   []trial    `json:"queries"`
}

func (c *eval) Plan(ctx context.Context, s *command.Session) (view command.View, err error) {
	if c.Tasks < 1 || c.Limit < 1 {
		return nil, cli.Usagef("--tasks and --limit must be at least 1")
	}
	set, err := c.load()
	if err = cmp.Or(s.Open(c.Args.Path), err); err != nil {
		return nil, err
	}
	root := s.Project.Root
	remove, err := openScratch(s)
	defer remove()
	if err == nil {
		_, err = addAll(ctx, s, scanning.Stage("add"), set.Decisions)
	}
	if err == nil && c.Queries == "" {
		view, err = c.replay(ctx, s, set, root)
	} else if err == nil {
		view, err = c.score(ctx, s, set)
	}
	if err != nil {
		return nil, err
	}
	asJSON := c.JSON || c.Format == "json"
	if c.File == "" {
		c.JSON = asJSON
	}
	return c.deliver(s, view, asJSON)
}

func (c *eval) load() (set querySet, err error) {
	data := sample
	if c.Queries != "" {
		if data, err = os.ReadFile(c.Queries); err != nil {
			return set, err
		}
	}
	if err := json.Unmarshal([]byte(settings.Text(data)), &set); err != nil {
		return set, fmt.Errorf("%s is not a query set: %s", c.Queries, jsonCause(err))
	}
	for _, q := range set.Queries {
		for _, id := range q.Gold {
			if !slices.Contains(set.active(), id) {
				return set, fmt.Errorf("the query %q wants %q, which is no active decision among extra_decisions", q.ID, id)
			}
		}
	}
	return set, nil
}

func (set querySet) active() (ids []string) {
	for _, d := range set.Decisions {
		if cmp.Or(d.Status, record.NoteActive) == record.NoteActive {
			ids = append(ids, d.ID)
		}
	}
	return ids
}

// openScratch moves the session to an empty project. Looking like a checkout keeps its memory inside it.
func openScratch(s *command.Session) (remove func(), err error) {
	folder, err := os.MkdirTemp("", "neuralmind-decisions-")
	if err != nil {
		return func() {}, err
	}
	gitDir := filepath.Join(folder, ".git")
	return func() { os.RemoveAll(folder) }, cmp.Or(os.Mkdir(gitDir, 0o700), os.WriteFile(filepath.Join(gitDir, "HEAD"), nil, 0o600), s.Open(folder))
}

// try asks each question, and notes what came back.
func (c *eval) try(ctx context.Context, s *command.Session, trials []trial, mode string, status record.NoteStatus) ([]trial, error) {
	trials = slices.Clone(trials)
	for i, t := range trials {
		found, err := question{t.Query, mode, status, c.Limit}.ask(ctx, s)
		if err != nil {
			return nil, err
		}
		trials[i] = t.answered(found)
	}
	return trials, nil
}

func (c *eval) replay(ctx context.Context, s *command.Session, set querySet, root string) (command.View, error) {
	tasks := set.Queries[:min(c.Tasks, len(set.Queries))]
	current, err := c.try(ctx, s, tasks, keyword, record.NoteActive)
	if err != nil {
		return nil, err
	}
	all, err := c.try(ctx, s, tasks, keyword, "")
	return replayed{root, len(tasks), replayOf(current), replayOf(all)}, err
}

func (c *eval) score(ctx context.Context, s *command.Session, set querySet) (command.View, error) {
	report := scores{Set: c.Queries, Limit: c.Limit, Modes: map[string]modeScores{}, NotRun: map[string]string{}}
	report.Corpus.Decisions, report.Corpus.Active = len(set.Decisions), len(set.active())
	for _, mode := range []string{keyword, semantic, hybrid} {
		if c.Mode != "all" && c.Mode != mode {
			continue
		}
		switch trials, err := c.try(ctx, s, set.Queries, mode, record.NoteActive); {
		case errors.Is(err, errNoVectors):
			report.NotRun[mode] = err.Error()
		case err != nil:
			return nil, err
		default:
			report.Modes[mode] = modeScores{summarize(trials), trials}
		}
	}
	return report, nil
}
