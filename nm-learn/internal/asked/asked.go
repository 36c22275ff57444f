// Package asked is "nm-learn asked", which remembers a question and its answer.
package asked

import (
	"context"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// maxShown is how many of an answer's hits are remembered.
const maxShown = 20

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "asked",
	Summary: "Remember a question and what it was answered with",
	Details: `
Passes everything on, and queues the query, its hits and the size of its context.
That alone changes no ranking: it is what feedback and later edits are put down
to. Where the memory cannot be written, the question is forgotten.`,
	Example: `echo '{"type":"query","text":"retry limit"}' | nm-index search | nm-select rank | nm-learn asked`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Origin  string `long:"origin" value-name:"NAME" default:"query" description:"What answered it: query, search or prompt"`
	Session string `long:"id" value-name:"SESSION" description:"The agent's id for the session"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	start := time.Now()
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	var query record.Query
	var block record.Context
	var hits []record.Hit
	err = pipe.Each(func(line stream.Line) (err error) {
		switch pipe.Pass(line); line.Type {
		case record.TypeQuery:
			query, err = stream.Decode[record.Query](line)
		case record.TypeContext:
			block, err = stream.Decode[record.Context](line)
		case record.TypeHit:
			err = stream.Collect(line, &hits)
		}
		return err
	})
	if err != nil {
		return err
	}
	q := activity.NewQuestion(p, pipe.Header, query)
	q.Origin, q.Session, q.Tokens, q.Millis = c.Origin, c.Session, block.Tokens, time.Since(start).Milliseconds()
	for _, hit := range hits {
		if hit.Shown != record.ShownNothing && len(q.Hits) < maxShown {
			q.Hits = append(q.Hits, activity.Shown{Path: memory.Stored(p, hit.Path), ID: hit.ID})
		}
	}
	if _, stops := settings.StopsLearning(p); !stops && q.Text != "" && pipe.Ended() && p.ID() != "" {
		_ = activity.Leave(ctx, p, activity.Batch{Questions: []activity.Question{q}}) // the answer matters more
	}
	return pipe.Close()
}
