package finding

import (
	"context"
	"fmt"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/narrowing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/projects"
	"neuralmind/schema/record"
)

// wanted is how a command would have its hits.
type wanted struct {
	top int
	// rank and merge are further arguments for those stages.
	rank, merge []string
	// then follows the hits, and origin is what the memory calls the command.
	then   []pipeline.Stage
	origin string
}

// ask runs a question in the session's project, or in the several that were chosen.
func (a *asking) ask(ctx context.Context, s *command.Session, question string, w wanted) (command.Records, error) {
	if !a.Several() {
		p := a.find(s, question, w.top, w.rank...)
		p.Stages = append(append(p.Stages, w.then...), a.Asked(w.origin)...)
		records, err := a.Read(ctx, s, p)
		return records, narrowing.Explain(a.filter, err)
	}
	merge := pipeline.Select.With("merge", "--top", fmt.Sprint(w.top)).And(w.merge...).If(!s.Served(), "--from", ".")
	answer, err := a.Ask(ctx, s, projects.Question{
		Text: question, Reader: a.Reader, Merge: append([]pipeline.Stage{merge}, w.then...),
		Search: func(own *command.Session) (query record.Query, stages []pipeline.Stage, err error) {
			a.filter, err = a.Flags.Filter(own, true)
			return a.request(own, question), a.stages(w.top, w.rank), err
		},
	})
	a.answered = answer.Answered
	return answer.Records, err
}
