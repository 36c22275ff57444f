// Package checkup holds the commands that say whether all is well. They never change the index.
package checkup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// The states of an index.
const (
	healthy    = "healthy"
	catchingUp = "catching_up"
	stale      = "stale"
	unknown    = "unknown" // it is damaged
	noIndex    = "no_index"
)

// The verdicts of a check.
const (
	ok   = "ok"
	warn = "warn"
	fail = "fail"
)

const (
	// failingShare is the part of the files that may be missing or gone before the index fails its check.
	failingShare = 0.1
	namedPaths   = 3
	seenName     = "drift_seen.json"
)

// allowance is the flag that says how long the index may lag.
type allowance struct {
	StaleAfter string `long:"stale-after" value-name:"DURATION" description:"How long the index may lag, such as 30m (default: stale_after in .neuralmind.yaml)"`
}

// freshness compares the index with the files. The keys are the Python NeuralMind's.
type freshness struct {
	Status         string    `json:"status"`
	GraphPath      string    `json:"graph_path"`
	Source         string    `json:"source"`
	GraphDate      time.Time `json:"graph_date"`
	NodeCount      int       `json:"node_count"`
	IndexableCount int       `json:"indexable_count"`
	Missing        []string  `json:"missing_from_graph"`
	Gone           []string  `json:"gone_from_disk"`
	Changed        []string  `json:"changed_since_graph"`
	ChangedMethod  string    `json:"changed_method"`
	NewestMissing  *float64  `json:"newest_missing_mtime"`
	NewestChanged  *float64  `json:"newest_changed_mtime"`
	OldestChange   *float64  `json:"oldest_change_mtime"`
	BehindSeconds  *float64  `json:"behind_seconds"`
	// These describe faults that this index cannot have: its paths always use
	// forward slashes, and it is never committed or built apart from its graph.
	ForeignSeparators     int    `json:"foreign_separators"`
	ForeignSeparatorFiles int    `json:"foreign_separator_files"`
	GraphAgeCommits       *int   `json:"graph_age_commits"`
	AgeNote               string `json:"age_note"`
	IndexMismatch         string `json:"index_mismatch"`
}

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

func (a allowance) limit(s *command.Session) (limit time.Duration, bad string, err error) {
	if a.StaleAfter != "" {
		limit, valid := settings.ParseAge(a.StaleAfter)
		if !valid {
			err = cli.Usagef("--stale-after %q is not a duration; give a number with s, m, h or d, such as 30m", a.StaleAfter)
		}
		return limit, "", err
	}
	config, err := settings.LoadProject(s.Project)
	for _, d := range config.Diagnostics {
		if strings.Contains(d.Reason, "stale_after") {
			bad = command.Describe(d)
		}
	}
	return config.StaleAfter, bad, err
}

func (c *condition) compare(s *command.Session, changes indexing.Changes) {
	f := freshness{
		Status: ok, GraphPath: c.summary.DBPath, Source: c.summary.GraphSource, GraphDate: c.summary.BuiltAt, NodeCount: c.summary.Nodes(),
		Missing: []string{}, Gone: []string{}, Changed: []string{}, ChangedMethod: "hash",
	}
	since := map[string]float64{}
	for _, file := range changes.Files {
		paths, newest := &f.Changed, &f.NewestChanged
		if file.New {
			paths, newest = &f.Missing, &f.NewestMissing
		}
		*paths, since[file.Path] = append(*paths, file.Path), file.Modified
		keep(newest, file.Modified, math.Max)
	}
	for _, file := range changes.Removed {
		f.Gone = append(f.Gone, file.Path)
	}
	if c.limit > 0 {
		rememberFirstSeen(s, since, c.summary.BuiltAt)
	}
	for _, modified := range since {
		// A file that was moved or unpacked keeps an old time, but cannot have been waiting since before the build.
		keep(&f.OldestChange, max(modified, command.UnixSeconds(c.summary.BuiltAt)), math.Min)
	}
	if f.OldestChange != nil {
		f.BehindSeconds = new(max(0, math.Round(command.UnixSeconds(time.Now())-*f.OldestChange)))
	}
	f.IndexableCount = c.summary.Files + len(f.Missing) - len(f.Gone)
	c.freshness = f
	c.judge()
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

func (c *condition) overLimit() bool {
	return c.limit > 0 && c.freshness.BehindSeconds != nil && *c.freshness.BehindSeconds > c.limit.Seconds()
}

// rememberFirstSeen keeps a file that is rewritten while it waits from restarting the clock.
func rememberFirstSeen(s *command.Session, since map[string]float64, built time.Time) {
	path := filepath.Join(s.Project.StateDir(), seenName)
	var earlier map[string]float64
	if info, err := os.Lstat(path); err == nil && info.ModTime().After(built) {
		data, _ := safefile.Read(path)
		_ = json.Unmarshal(data, &earlier) // without it, the clock starts at the last write
	}
	for file, modified := range since {
		if first, seen := earlier[file]; seen {
			since[file] = min(first, modified)
		}
	}
	if data, err := json.Marshal(since); len(since) == 0 || errors.Join(err, safefile.Write(path, data)) != nil {
		os.Remove(path)
	}
}

func keep(best **float64, value float64, pick func(a, b float64) float64) {
	if *best != nil {
		value = pick(**best, value)
	}
	*best = &value
}

func hoursSince(t time.Time) float64 { return command.Round(time.Since(t).Hours(), 2) }

func megabytes(bytes int64) float64 { return math.Round(float64(bytes)/1e4) / 100 }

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
