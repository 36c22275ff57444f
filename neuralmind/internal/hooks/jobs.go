package hooks

import (
	"context"
	"errors"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

// job is one thing that a hook may do once its payload is decoded. It returns at once from a call that is not for it.
type job func(*call, context.Context, *command.Session) (speech, error)

// jobs run beside each other. What they say is sent in this order, so the last is the first to be cut.
var jobs = []job{
	(*call).applyRules,
	(*call).recall,
	(*call).notice,
	(*call).scanDecisions,
	(*call).rewritePage,
	(*call).tendTranscripts,
}

// speech is what a job has to tell the agent.
type speech struct {
	records []record.Record
	// sent runs once the agent has been told.
	sent func(context.Context) error
}

func saying(block record.Context) speech {
	if block.Text == "" {
		return speech{}
	}
	return speech{records: []record.Record{block}}
}

// event returns the call's first event of one of the kinds.
func (c *call) event(kinds ...record.EventKind) (record.Event, bool) {
	at := slices.IndexFunc(c.events, func(e record.Event) bool { return slices.Contains(kinds, e.Kind) })
	if at < 0 {
		return record.Event{}, false
	}
	return c.events[at], true
}

// start runs a job beside the others. Its problems go to the journal.
func (c *call) start(ctx context.Context, work job) <-chan speech {
	result, s := make(chan speech, 1), c.session.Fork()
	go func() {
		var said speech
		c.note(guard(func() (err error) {
			said, err = work(c, ctx, s)
			return err
		}))
		for _, d := range s.Diagnostics {
			if d.Code != record.CodeSyntax && d.Code != record.CodeNoModel { // these last, and "doctor" tells of them
				c.note(errors.New(command.Describe(d)))
			}
		}
		result <- said
	}()
	return result
}

// gather returns, in order, what the jobs have to say by the time that ctx ends.
func gather(ctx context.Context, running []<-chan speech) (speeches []speech) {
	for _, result := range running {
		select {
		case said := <-result:
			speeches = append(speeches, said)
		case <-ctx.Done():
			if len(result) > 0 {
				speeches = append(speeches, <-result)
			}
		}
	}
	return speeches
}
