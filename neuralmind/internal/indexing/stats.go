package indexing

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// plainBits is the bit_width of an index that names none, or of no index.
const plainBits = 8

// Stats declares the command.
var Stats = cli.Verb{
	Name:    "stats",
	Usage:   "[PATH]",
	Summary: "Describe the index and the memory as they stand",
	Example: "neuralmind stats\nneuralmind stats --skipped",
	New:     command.New[stats],
}

type stats struct {
	Skipped bool `long:"skipped" description:"List each file that was left out, and why"`
	command.WithPath
}

type statsView struct {
	Built      bool `json:"built"`
	TotalNodes int  `json:"total_nodes"`
	Summary
	CommunityDistribution map[string]int    `json:"community_distribution"`
	BitWidth              int               `json:"bit_width"`
	Synapses              *learned.Synapses `json:"synapses,omitempty"`
	Learning              *learned.Learning `json:"learning,omitempty"`
	History               *record.History   `json:"history,omitempty"`
	SkippedFiles          []record.Skipped  `json:"skipped_files,omitempty"`
	memory                learned.State
}

func (c *stats) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	view := &statsView{CommunityDistribution: map[string]int{}, BitWidth: plainBits}
	var err error
	view.Summary, err = Summarise(ctx, s)
	if _, missing := pipeline.FailedWith(err, cli.ExitNoIndex); missing {
		return view, nil
	}
	if err == nil && c.Skipped {
		view.SkippedFiles, err = skippedFiles(ctx, s)
	}
	if err != nil {
		return nil, err
	}
	view.Built, view.TotalNodes, view.BitWidth = true, view.Nodes(), cmp.Or(view.vectorBits, plainBits)
	view.memory = learned.Read(ctx, s)
	view.Synapses, view.Learning, view.History = new(view.memory.SynapsesView()), new(view.memory.LearningView()), &view.memory.History
	for id, size := range view.communitySizes {
		view.CommunityDistribution[strconv.Itoa(id)] = size
	}
	return view, nil
}

func skippedFiles(ctx context.Context, s *command.Session) ([]record.Skipped, error) {
	records, err := s.Run(ctx, pipeline.Of(pipeline.Index.With("dump", "--skipped", s.Project.Root)))
	if err != nil {
		return nil, err
	}
	skipped, err := command.All[record.Skipped](records)
	for i := range skipped {
		skipped[i].Stat, skipped[i].Extractor = "", ""
	}
	return skipped, err
}

func (v *statsView) Text(w *strings.Builder) {
	if !v.Built {
		fmt.Fprintf(w, "%s has no index; run \"neuralmind build\".\n", v.Project)
		return
	}
	fmt.Fprintf(w, "Project  %s, indexed %s\n", v.Project, v.BuiltAt.Local().Format(time.DateTime))
	fmt.Fprintf(w, "Files    %s (%s): %s\n", command.Count(v.Files), command.Plural(v.Lines, "line"), command.Tally(v.Languages))
	fmt.Fprintf(w, "Skipped  %s\n", v.skippedText())
	fmt.Fprintf(w, "Graph    %s, %s, communities: %d\n", command.Plural(v.Symbols, "symbol"), command.Plural(v.Edges, "edge"), v.Communities)
	fmt.Fprintf(w, "Vectors  %s\n", v.Vectors.Describe())
	if v.Vectors.Model != "" {
		fmt.Fprintf(w, "Model    %s\n", v.Vectors.Model)
	}
	fmt.Fprintf(w, "Disk     %.1f MB\n", float64(v.DiskBytes)/1e6)
	w.WriteString(v.memory.Lines())
	if len(v.SkippedFiles) > 0 {
		w.WriteString("\n")
	}
	for _, file := range v.SkippedFiles {
		fmt.Fprintln(w, command.Describe(record.Diagnostic{Path: file.Path, Reason: file.Reason, Remedy: file.Remedy}))
	}
}
