package measuring

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/doccomment"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

const (
	judgingQuestions = 3
	// maxOverlap is the share of a question's words that a comment may repeat, and still be judged by it.
	maxOverlap = 0.8

	questionsPrompt = "A developer who has not seen this function is searching for it. Write %d different questions that they might ask, " +
		"in plain English, without its name. One a line, and nothing else.\n\n%s"
	commentsPrompt = "Write %d different one-sentence doc comments that say what this function does. Use plain English words, commas and " +
		"full stops, under %d characters, without code, quotes or comment marks. One a line, and nothing else.%s\n\n%s"
)

// improve tries comments for each blind spot, and adds the best where it helps.
func (c *optimizeDocs) improve(ctx context.Context, e *exam, attempts []attempt) error {
	private, err := newScratch(ctx, e)
	if err != nil {
		return err
	}
	defer private.remove()
	for i := range attempts {
		e.s.Progress.Show(record.Progress{Task: "comments", Done: i, Total: len(attempts)})
		err := c.document(ctx, e, private, &attempts[i])
		if refusal, ok := errors.AsType[doccomment.Refusal](err); ok {
			attempts[i].Reason = refusal.Error()
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (c *optimizeDocs) document(ctx context.Context, e *exam, private *scratch, a *attempt) error {
	file, err := doccomment.Open(e.s.Project, e.files[a.File])
	if err != nil {
		return err
	}
	before, err := private.load(ctx, a.File, file.Bytes)
	if err != nil {
		return err
	}
	symbol, source, ok := before.find(a.trial.ID)
	if !ok {
		return doccomment.Refusal("the function is no longer there")
	}
	a.Line = symbol.Lines.First() // comments added above have moved it
	judges, err := e.judges(ctx, a, source)
	if err != nil {
		return err
	}
	if a.Before, err = private.fitness(ctx, judges); err != nil {
		return err
	}
	a.Fitness = a.Before
	best, err := c.evolve(ctx, a, &patient{private, file, before, symbol, source, judges})
	if best == nil {
		best = file.Bytes
	} else if err == nil {
		if err = file.Replace(best); err == nil {
			a.Promoted = true
		}
	}
	_, restoreErr := private.load(ctx, a.File, best)
	return errors.Join(err, restoreErr)
}

// judges has questions written from the source alone, and checks that they fail as things are.
func (e *exam) judges(ctx context.Context, a *attempt, source string) ([]record.Trial, error) {
	var err error
	if a.Questions, err = complete(ctx, e.s, fmt.Sprintf(questionsPrompt, judgingQuestions, source), judgingQuestions); err != nil {
		return nil, err
	}
	if len(a.Questions) == 0 {
		return nil, doccomment.Refusal("the model wrote no question to judge comments by")
	}
	var judges []record.Trial
	for _, question := range a.Questions {
		trial := a.trial
		trial.Text = question
		judges = append(judges, trial)
	}
	runs, err := e.ask(ctx, judges, withoutMemory(e.listing(symbolDepth, symbolDepth)))
	if err == nil && !slices.ContainsFunc(runs[0], func(s record.Scored) bool { return s.SymbolRank == 0 }) {
		err = doccomment.Refusal("questions about it find it already")
	}
	return judges, err
}

// patient is a function that comments are tried on.
type patient struct {
	scratch *scratch
	file    *doccomment.File
	before  parsed
	symbol  record.Symbol
	source  string
	judges  []record.Trial
}

// evolve returns the file with the best comment. The model never sees the questions that judge it.
func (c *optimizeDocs) evolve(ctx context.Context, a *attempt, p *patient) (best []byte, err error) {
	why := error(doccomment.Refusal("the model wrote no comment"))
	for round, hint, gained := 0, "", true; round < c.Generations && gained && a.Fitness < 1; round++ {
		comments, err := complete(ctx, p.scratch.s, fmt.Sprintf(commentsPrompt, c.Population, doccomment.MaxLength, hint, p.source), c.Population)
		if err != nil {
			return nil, err
		}
		gained = false
		for _, comment := range comments {
			edited, fitness, err := p.try(ctx, comment)
			switch _, refused := errors.AsType[doccomment.Refusal](err); {
			case refused:
				why = err
			case err != nil:
				return nil, err
			case fitness > a.Fitness && fitness-a.Fitness >= c.Hysteresis:
				best, a.Fitness, a.Comment, gained = edited, fitness, &comment, true
				hint = " Improve on this one: " + comment
			default:
				why = doccomment.Refusal("no comment helped")
			}
		}
	}
	if best == nil {
		return nil, why
	}
	return best, nil
}

func (p *patient) try(ctx context.Context, comment string) (edited []byte, fitness float64, err error) {
	if slices.ContainsFunc(p.judges, func(t record.Trial) bool { return repeats(comment, t.Text) }) {
		return nil, 0, doccomment.Refusal("the comment only repeats a question that would judge it")
	}
	if edited, err = p.file.With(p.symbol, comment); err != nil {
		return nil, 0, err
	}
	after, err := p.scratch.load(ctx, p.symbol.Path, edited)
	if err != nil {
		return nil, 0, err
	}
	if !after.onlyDocuments(p.before, p.symbol.ID) {
		return nil, 0, doccomment.Refusal("the file would not parse as before")
	}
	fitness, err = p.scratch.fitness(ctx, p.judges)
	return edited, fitness, err
}

func repeats(comment, question string) bool {
	said := map[string]bool{}
	for _, part := range words.Parts(comment) {
		said[words.Stem(part)] = true
	}
	asked := slices.DeleteFunc(words.Parts(question), words.IsStop)
	total := len(asked)
	repeated := slices.DeleteFunc(asked, func(part string) bool { return !said[words.Stem(part)] })
	return float64(len(repeated)) > maxOverlap*float64(total)
}

// complete returns the first lines of the model's answer, without the marks of a list.
func complete(ctx context.Context, s *command.Session, prompt string, most int) (lines []string, err error) {
	answer, err := command.RunFor[record.Completion](ctx, s, pipeline.Pipeline{
		Input: s.Request(record.Completion{Prompt: prompt}), Stages: []pipeline.Stage{pipeline.Embed.With("complete")},
	})
	for line := range strings.Lines(answer.Text) {
		line = strings.Join(strings.Fields(strings.TrimLeft(line, "0123456789.)-* \t")), " ")
		if strings.Contains(line, " ") && !strings.HasSuffix(line, ":") && len(lines) < most {
			lines = append(lines, strings.ReplaceAll(strings.Trim(line, `"`), "`", ""))
		}
	}
	return lines, err
}
