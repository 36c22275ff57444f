// Package finding holds the commands that find code and show it.
package finding

import (
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/narrowing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/projects"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Up to fewHits, "nm-index search" keeps to its defaults: twice as many files, and HitsPerFile from each.
const (
	fewHits     = 20
	HitsPerFile = 4
)

// asking is what "query" and "search" share.
type asking struct {
	Explain bool   `long:"explain" description:"Show the signals behind each hit"`
	Type    string `long:"type" choices:"code docs auto" default:"auto" description:"The kind of file to rank first; auto goes by the question"`
	narrowing.Flags
	projects.Choice
	indexing.Reader
	command.Common
	Args struct{ Words []string } `positional-args:"yes"`

	withNotes bool
	// unified ranks documents level with code, and chapter keeps the hits to one.
	unified bool
	chapter string
	filter  record.FileFilter
	// answered holds the roots of those that answered, when several projects are asked.
	answered []string
}

// open reads the arguments as [PATH] QUESTION.
func (a *asking) open(s *command.Session) (question string, err error) {
	args, path := a.Args.Words, ""
	if len(args) == 2 {
		path, args = command.PathFirst(args)
	}
	switch {
	case len(args) > 1:
		return "", cli.Usagef("expected [PATH] and one question; put the question in quotes")
	case len(args) == 0 || strings.TrimSpace(args[0]) == "" || path == "" && command.LooksLikeProject(args[0]):
		return "", cli.Usagef(`the question is missing; give one in quotes, such as "where are retries limited?"`)
	case a.Changed != nil && *a.Changed == "HEAD" && path != "" && !command.IsFolder(path):
		return "", cli.Usagef("%s is not a folder; to compare with that commit, write --changed=%[1]s", path)
	case path != "" && !strings.ContainsAny(path, `./\`) && !command.IsFolder(path):
		return "", cli.Usagef("the project path %s does not exist; if it is a word of the question, put the question in quotes", path)
	case a.Several() && path != "":
		return "", cli.Usagef("give PATH or several projects, not both; --projects takes paths too")
	case a.Several():
		return args[0], nil
	}
	if err = s.Open(path); err == nil {
		a.filter, err = a.Flags.Filter(s, path != "")
	}
	return args[0], err
}

// find returns the pipeline that ends in the top hits with their text.
func (a *asking) find(s *command.Session, question string, top int, rankFlags ...string) pipeline.Pipeline {
	return pipeline.Pipeline{Routine: true, Input: s.Request(a.request(s, question)), Stages: append(a.QueryEmbedder(), a.stages(top, rankFlags)...)}
}

func (a *asking) request(s *command.Session, question string) record.Query {
	query := record.Query{Text: question, Mode: indexing.Mode(s), Chapter: a.chapter, Filter: a.filter}
	if a.unified {
		query.Mode = record.ModeProse
	}
	if a.Type != "auto" {
		query.Prefer = record.Preference(a.Type)
	}
	return query
}

// stages take a query that has its vector.
func (a *asking) stages(top int, rankFlags []string) []pipeline.Stage {
	stages := append(narrowing.Complete(a.filter), pipeline.Index.With("search").If(top > fewHits, "--files", fmt.Sprint(2*top), "--spans", fmt.Sprint(top)))
	if a.chapter == "" { // the memory offers files from anywhere
		stages = append(stages, a.Boost().If(a.withNotes, "--notes"))
	}
	return append(stages,
		pipeline.Select.With("rank", "--top", fmt.Sprint(top)).And(rankFlags...).If(a.Explain, "--explain"),
		pipeline.Index.With("get"),
	)
}
