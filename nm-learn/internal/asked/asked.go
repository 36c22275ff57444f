// Package asked is "nm-learn asked", which remembers a question and its answer, and counts the use.
package asked

import (
	"cmp"
	"context"
	"slices"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/feed"
	"neuralmind/nm-learn/internal/ledger"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// maxShown is how many of an answer's hits are remembered.
const maxShown = 20

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "asked",
	Summary: "Remember a question and what it was answered with, and count the use",
	Details: `
Passes everything on, and queues the query, its hits and the size of its context.
That alone changes no ranking: it is what feedback and later edits are put down
to. It also makes an entry in the ledger, even without a query, and one in the
activity feed. Where the memory cannot be written, the question is forgotten.`,
	Example: `echo '{"type":"query","text":"retry limit"}' | nm-index search | nm-select rank | nm-learn asked`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Origin    string `long:"origin" value-name:"NAME" default:"query" description:"What answered it: query, search, prompt, wakeup or build"`
	Session   string `long:"id" value-name:"SESSION" description:"The agent's id for the session"`
	Since     int64  `long:"since" value-name:"MICROSECONDS" description:"The Unix time at which the work began (default: now)"`
	CountOnly bool   `long:"count-only" description:"Keep nothing of the question"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	c.Since = cmp.Or(c.Since, time.Now().UnixMicro())
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	var a answer
	err = pipe.Each(func(line stream.Line) (err error) {
		switch pipe.Pass(line); line.Type {
		case record.TypeQuery:
			a.query, err = stream.Decode[record.Query](line)
		case record.TypeSearched:
			a.searched, err = stream.Decode[record.Searched](line)
		case record.TypeTopic:
			a.topic, err = stream.Decode[record.Topic](line)
		case record.TypeContext:
			a.block, err = stream.Decode[record.Context](line)
		case record.TypeHit:
			err = stream.Collect(line, &a.hits)
		}
		return err
	})
	if err != nil {
		return err
	}
	a.hits = slices.DeleteFunc(a.hits, func(hit record.Hit) bool { return hit.Shown == record.ShownNothing })
	if _, stops := settings.StopsLearning(p); !stops && pipe.Ended() && p.ID() != "" {
		_ = activity.Leave(ctx, p, c.note(p, pipe.Header, a)) // the answer matters more
	}
	return pipe.Close()
}

// note tells the feed of an answer, and returns what the memory is to keep of it.
func (c *command) note(p project.Project, header record.Stream, a answer) (batch activity.Batch) {
	if c.CountOnly {
		a.query = record.Query{}
	}
	q := activity.NewQuestion(p, header, a.query)
	micros := max(0, q.At-c.Since)
	q.Origin, q.Session, q.Tokens, q.Millis = c.Origin, c.Session, a.block.Tokens, micros/1000
	for _, hit := range a.hits[:min(len(a.hits), maxShown)] {
		q.Hits = append(q.Hits, activity.Shown{Path: memory.Stored(p, hit.Path), ID: hit.ID})
	}
	if q.Text != "" {
		batch.Questions = []activity.Question{q}
	}
	if use, known := a.use(p, c.Origin); known {
		use.Identity, use.At, use.Micros = q.Identity, q.At, micros
		batch.Counted = []ledger.Use{use}
		tell(p, q, use)
		_ = ledger.Enlist(p) // only "savings --global" would miss it
	}
	return batch
}

// tell leaves out the prompts that got no context, since most are not about the code.
func tell(p project.Project, q activity.Question, use ledger.Use) {
	a := record.Activity{
		ID: feed.ID(use.Identity), Kind: record.ActivityQuestion, Source: string(use.Kind), Text: q.Text,
		Tokens: use.Tokens, Millis: float64(use.Micros) / 1000,
	}
	for _, hit := range q.Hits {
		if !slices.Contains(a.Paths, hit.Path) {
			a.Paths = append(a.Paths, hit.Path)
		}
	}
	switch {
	case use.Kind == record.UseBuild:
		a.Kind, a.Source, a.Text = record.ActivityBuild, "", "the index is up to date"
	case use.Kind == record.UseWakeup:
		a.Text = "an overview of the project"
	case use.Kind == record.UseRecall && use.Outcome != record.UseInjected:
		return
	}
	feed.Tell(p, a)
}
