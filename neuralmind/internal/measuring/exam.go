// Package measuring holds the commands that measure retrieval on the user's own
// project. None of them writes to the memory.
package measuring

import (
	"context"
	"fmt"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/finding"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// bytesPerToken sizes the files that are not read.
const bytesPerToken = 4

// common is the flags of all these commands.
type common struct {
	indexing.VectorsFlag
	command.WithPath
}

// exam puts questions to one project's index.
type exam struct {
	s      *command.Session
	reader indexing.Reader
	// files holds what is indexed, by path.
	files map[string]record.File
	// vectors is how much of the index had vectors, if the questions had any.
	vectors *record.Coverage
}

func (c *common) open(s *command.Session) (*exam, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	if !s.Project.Built() && !s.Printing() && !s.Tools.Replaced(pipeline.Index) {
		return nil, cli.Usagef(`%s has no index to measure; run "neuralmind build --vectors wait" first`, s.Project.Root)
	}
	return &exam{s: s, reader: indexing.Reader{VectorsFlag: c.VectorsFlag, NoLearn: true}, files: map[string]record.File{}}, nil
}

// sample brings the index up to date, notes its files, and makes questions from its symbols.
func (e *exam) sample(ctx context.Context, flags ...string) ([]record.Trial, error) {
	records, err := e.reader.Read(ctx, e.s, pipeline.Of(pipeline.Index.With("dump", "--graph", e.s.Project.Root), pipeline.Select.With("sample").And(flags...)))
	if err != nil {
		return nil, err
	}
	files, err := command.All[record.File](records)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		e.files[file.Path] = file
	}
	if e.s.Printing() {
		return []record.Trial{{ID: "ID", Text: "QUESTION", Gold: []string{"FILE"}}}, nil
	}
	return command.All[record.Trial](records)
}

// embed returns a query for each trial, loading the model once for all.
func (e *exam) embed(ctx context.Context, trials []record.Trial) ([]record.Query, error) {
	var queries []record.Query
	var input []record.Record
	for _, trial := range trials {
		query := record.Query{Text: trial.Text}
		queries, input = append(queries, query), append(input, query)
	}
	if !e.reader.InUse() || e.s.Printing() || len(trials) == 0 {
		return queries, nil
	}
	records, err := e.s.Run(ctx, pipeline.Pipeline{Input: e.s.Request(input...), Stages: e.reader.QueryEmbedder()})
	if err == nil {
		queries, err = command.All[record.Query](records)
	}
	if err == nil && len(queries) != len(trials) {
		err = fmt.Errorf("the embedder returned %d of %d questions; it must write a line for each line that it reads", len(queries), len(trials))
	}
	return queries, err
}

// ask puts every trial through each list of stages, and returns a run for each list.
func (e *exam) ask(ctx context.Context, trials []record.Trial, variants ...[]pipeline.Stage) ([][]record.Scored, error) {
	queries, err := e.embed(ctx, trials)
	if err != nil {
		return nil, err
	}
	runs := make([][]record.Scored, len(variants))
	for i, trial := range trials {
		e.s.Progress.Show(record.Progress{Task: "questions", Done: i, Total: len(trials)})
		for v, stages := range variants {
			if e.s.Printing() {
				stages = append(e.reader.QueryEmbedder(), stages...)
			}
			scored, err := e.run(ctx, pipeline.Pipeline{Input: e.s.Request(queries[i], trial), Stages: stages}, i+v == 0)
			if err != nil {
				return nil, err
			}
			runs[v] = append(runs[v], scored)
		}
	}
	return runs, nil
}

// run asks one question. The first is a read like any other, so it sees to missing vectors.
func (e *exam) run(ctx context.Context, p pipeline.Pipeline, first bool) (record.Scored, error) {
	if !first || e.s.Printing() {
		return command.RunFor[record.Scored](ctx, e.s, p)
	}
	records, err := e.reader.Read(ctx, e.s, p)
	if err != nil {
		return record.Scored{}, err
	}
	searched, err := command.Last[record.Searched](records)
	if err != nil {
		return record.Scored{}, err
	}
	if e.vectors = searched.Vectors; e.vectors != nil && indexing.WithBudget(e.s, *e.vectors).Unfinished() {
		e.s.Report(record.Diagnostic{
			Code: "vectors_partial", Reason: "some vectors are still missing, so these figures will change", Remedy: "add --vectors wait",
		})
	}
	return command.Last[record.Scored](records)
}

// answering is "query", scored against the known answer and against grep.
func (e *exam) answering(budget int) ([]pipeline.Stage, error) {
	stages, err := finding.AnswerStages(e.s, budget)
	return append(stages, pipeline.Index.With("grep"), pipeline.Select.With("score")), err
}

// listing is "search", scored to a depth of so many files.
func (e *exam) listing(hits, depth int) []pipeline.Stage {
	return append(finding.ListStages(e.s, hits), pipeline.Select.With("score", "--depth", fmt.Sprint(depth)))
}

func withoutMemory(stages []pipeline.Stage) []pipeline.Stage {
	return slices.DeleteFunc(slices.Clone(stages), func(s pipeline.Stage) bool { return s.Tool == pipeline.Learn })
}

// summary is the means of a run.
type summary struct {
	record.Scores
	bySource []record.Scores
	compared record.Compared
}

func (e *exam) summarise(ctx context.Context, run, control []record.Scored) (summary, error) {
	if e.s.Printing() {
		return summary{}, nil
	}
	var input []record.Record
	for i, scored := range slices.Concat(run, control) {
		scored.Control = i >= len(run)
		input = append(input, scored)
	}
	records, err := e.s.Run(ctx, pipeline.Pipeline{Input: e.s.Request(input...), Stages: []pipeline.Stage{pipeline.Select.With("score", "--summary")}})
	if err != nil {
		return summary{}, err
	}
	scores, err := command.All[record.Scores](records)
	if err != nil || len(scores) == 0 {
		return summary{}, err
	}
	compared, err := command.Last[record.Compared](records)
	return summary{scores[len(scores)-1], scores[:len(scores)-1], compared}, err
}

// wholeProject is the size of everything that an agent could be given instead.
type wholeProject struct {
	Tokens int    `json:"tokens"`
	Source string `json:"source"`
	Files  int    `json:"files"`
	Scope  string `json:"scope"`
	Label  string `json:"label"`
}

// whole measures the indexed code, or every file where there is no code.
func (e *exam) whole() wholeProject {
	bytes, files := map[string]int64{}, map[string]int{}
	for _, file := range e.files {
		for _, scope := range []string{"all", string(file.Kind)} {
			bytes[scope] += file.Size
			files[scope]++
		}
	}
	scope, noun := string(record.FileCode), "indexed code file"
	if files[scope] == 0 {
		scope, noun = "all", "indexed file"
	}
	w := wholeProject{Tokens: int(bytes[scope] / bytesPerToken), Source: "measured", Files: files[scope], Scope: scope}
	w.Label = fmt.Sprintf("measured: %s in %s", command.Plural(w.Tokens, "token"), command.Plural(w.Files, noun))
	return w
}
