package measuring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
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
		if refusal, ok := errors.AsType[refusal](err); ok {
			attempts[i].Reason = refusal.Error()
		} else if err != nil {
			return err
		}
	}
	return nil
}

// refusal is why a comment was not added. Work on other symbols can go on.
type refusal string

func (r refusal) Error() string { return string(r) }

// commented runs a pipeline that has "nm-graph comment" in it.
func commented(ctx context.Context, s *command.Session, p pipeline.Pipeline) (record.Comment, error) {
	comment, err := command.RunFor[record.Comment](ctx, s, p)
	if err == nil && comment.Refusal != "" {
		err = refusal(comment.Refusal)
	}
	return comment, err
}

func (c *optimizeDocs) document(ctx context.Context, e *exam, private *scratch, a *attempt) error {
	bare := record.Comment{Path: a.File, FileID: e.files[a.File].ID, ID: a.trial.ID}
	found, err := private.load(ctx, bare)
	if err != nil {
		return err
	}
	a.Line = found.Line // comments added above have moved it
	p := &candidate{scratch: private, comment: found, source: a.File + ", " + a.Name + ":\n" + found.Source}
	if p.judges, err = e.judges(ctx, a, p.source); err != nil {
		return err
	}
	if a.Before, err = private.fitness(ctx, p.judges); err != nil {
		return err
	}
	a.Fitness = a.Before
	if err = c.evolve(ctx, a, p); err == nil {
		_, err = commented(ctx, e.s, pipeline.Pipeline{Input: e.s.Request(p.saying(*a.Comment)), Stages: []pipeline.Stage{pipeline.Graph.With("comment")}})
		a.Promoted = err == nil
	}
	if _, restoreErr := private.load(ctx, bare); !errors.As(restoreErr, new(refusal)) {
		err = cmp.Or(restoreErr, err)
	}
	return err
}

// judges has questions written from the source alone, and checks that they fail as things are.
func (e *exam) judges(ctx context.Context, a *attempt, source string) ([]record.Trial, error) {
	var err error
	if a.Questions, err = complete(ctx, e.s, fmt.Sprintf(questionsPrompt, judgingQuestions, source), judgingQuestions); err != nil {
		return nil, err
	}
	if len(a.Questions) == 0 {
		return nil, refusal("the model wrote no question to judge comments by")
	}
	var judges []record.Trial
	for _, question := range a.Questions {
		trial := a.trial
		trial.Text = question
		judges = append(judges, trial)
	}
	runs, err := e.ask(ctx, judges, withoutMemory(e.listing(symbolDepth, symbolDepth)))
	if err == nil && !slices.ContainsFunc(runs[0], func(s record.Scored) bool { return s.SymbolRank == 0 }) {
		err = refusal("questions about it find it already")
	}
	return judges, err
}

// candidate is a function that comments are tried on.
type candidate struct {
	scratch *scratch
	// comment has the hash of the file that the model was shown.
	comment record.Comment
	source  string
	judges  []record.Trial
}

func (p *candidate) saying(text string) record.Comment {
	comment := p.comment
	comment.Text = text
	return comment
}

// evolve notes the best comment in the attempt, or says why there is none. The model never sees the questions that judge it.
func (c *optimizeDocs) evolve(ctx context.Context, a *attempt, p *candidate) error {
	why := error(refusal("the model wrote no comment"))
	for round, hint, gained := 0, "", true; round < c.Generations && gained && a.Fitness < 1; round++ {
		comments, err := complete(ctx, p.scratch.s, fmt.Sprintf(commentsPrompt, c.Population, record.MaxComment, hint, p.source), c.Population)
		if err != nil {
			return err
		}
		gained = false
		for _, comment := range comments {
			fitness, err := p.try(ctx, comment)
			switch _, refused := errors.AsType[refusal](err); {
			case refused:
				why = err
			case err != nil:
				return err
			case fitness > a.Fitness && fitness-a.Fitness >= c.Hysteresis:
				a.Fitness, a.Comment, gained = fitness, &comment, true
				hint = " Improve on this one: " + comment
			default:
				why = refusal("no comment helped")
			}
		}
	}
	if a.Comment == nil {
		return why
	}
	return nil
}

func (p *candidate) try(ctx context.Context, comment string) (fitness float64, err error) {
	if slices.ContainsFunc(p.judges, func(t record.Trial) bool { return repeats(comment, t.Text) }) {
		return 0, refusal("the comment only repeats a question that would judge it")
	}
	if _, err := p.scratch.load(ctx, p.saying(comment)); err != nil {
		return 0, err
	}
	return p.scratch.fitness(ctx, p.judges)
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
		line = cli.OneLine(strings.TrimLeft(line, "0123456789.)-* \t"))
		if strings.Contains(line, " ") && !strings.HasSuffix(line, ":") && len(lines) < most {
			lines = append(lines, strings.ReplaceAll(strings.Trim(line, `"`), "`", ""))
		}
	}
	return lines, err
}
