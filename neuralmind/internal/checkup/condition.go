package checkup

import (
	"context"
	"fmt"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
)

// The states of an index.
const (
	healthy    = "healthy"
	catchingUp = "catching_up"
	stale      = "stale"
	unknown    = "unknown" // it is damaged
	noIndex    = "no_index"
)

const (
	// failingShare is the part of the files that may be missing or gone before the index fails its check.
	failingShare = 0.1
	namedPaths   = 3
)

// condition is all that is known of the index's state.
type condition struct {
	status string
	// problem says why there is no usable index.
	problem   string
	summary   indexing.Summary
	freshness freshness
	limit     time.Duration
	// badLimit describes a stale_after setting that was not understood.
	badLimit string
}

func (a allowance) examine(ctx context.Context, s *command.Session) (c condition, err error) {
	if c.limit, c.badLimit, err = a.limit(s); err != nil {
		return c, err
	}
	c.summary, err = indexing.Verify(ctx, s)
	for code, status := range map[int]string{cli.ExitNoIndex: noIndex, cli.ExitDamaged: unknown} {
		if failure, failed := pipeline.FailedWith(err, code); failed {
			c.status, c.problem = status, failure.LastWords
			return c, nil
		}
	}
	if err != nil {
		return c, err
	}
	changes, err := indexing.ListChanges(ctx, s)
	if err != nil || s.Printing() {
		return c, err
	}
	c.compare(s, changes)
	return c, nil
}

func (c *condition) judge() {
	f := &c.freshness
	switch {
	case len(f.Missing)+len(f.Gone)+len(f.Changed) == 0:
		c.status = healthy
		return
	case c.limit > 0 && len(f.Gone) == 0 && !c.overLimit():
		c.status = catchingUp
	default:
		c.status = stale
	}
	f.Status = warn
	if c.overLimit() || float64(len(f.Missing)+len(f.Gone)) > failingShare*float64(f.IndexableCount) {
		f.Status = fail
	}
}

// drift says in one line how the files differ from the index.
func (c *condition) drift() string {
	var parts []string
	for _, kind := range []struct {
		name  string
		paths []string
	}{{"new", c.freshness.Missing}, {"changed", c.freshness.Changed}, {"deleted", c.freshness.Gone}} {
		if names := strings.Join(kind.paths[:min(len(kind.paths), namedPaths)], ", "); names != "" {
			if len(kind.paths) > namedPaths {
				names += ", …"
			}
			parts = append(parts, fmt.Sprintf("%s %s (%s)", command.Count(len(kind.paths)), kind.name, names))
		}
	}
	text := strings.Join(parts, ", ")
	if behind := c.freshness.BehindSeconds; behind != nil {
		text += fmt.Sprintf("; behind for %v", time.Duration(*behind)*time.Second)
	}
	if c.overLimit() {
		text += fmt.Sprintf(", over stale_after %v", c.limit)
	}
	return text
}

func (c *condition) describe() string {
	switch c.status {
	case healthy:
		return fmt.Sprintf("the index is whole, and matches all %s", command.Plural(c.summary.Files, "file"))
	case stale, catchingUp:
		return c.drift() + `; the next query updates it, as does "neuralmind build"`
	}
	return c.problem
}
