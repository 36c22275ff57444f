package checkup

import (
	"math"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
)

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
		keepExtreme(newest, file.Modified, math.Max)
	}
	for _, file := range changes.Removed {
		f.Gone = append(f.Gone, file.Path)
	}
	if c.limit > 0 {
		rememberFirstSeen(s, since, c.summary.BuiltAt)
	}
	for _, modified := range since {
		// A file that was moved or unpacked keeps an old time, but cannot have been waiting since before the build.
		keepExtreme(&f.OldestChange, max(modified, command.UnixSeconds(c.summary.BuiltAt)), math.Min)
	}
	if f.OldestChange != nil {
		f.BehindSeconds = new(max(0, math.Round(command.UnixSeconds(time.Now())-*f.OldestChange)))
	}
	f.IndexableCount = c.summary.Files + len(f.Missing) - len(f.Gone)
	c.freshness = f
	c.judge()
}

func keepExtreme(best **float64, value float64, pick func(a, b float64) float64) {
	if *best != nil {
		value = pick(**best, value)
	}
	*best = &value
}
