package checkup

import (
	"context"
	"fmt"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Status declares the command.
var Status = cli.Verb{
	Name:    "status",
	Usage:   "[PATH]",
	Summary: "Show at a glance what is indexed and how current it is",
	Example: "neuralmind status",
	New:     command.New[status],
}

type status struct{ command.WithPath }

// statusView has the Python NeuralMind's keys. Those under "content" stay
// empty: ingested documents are counted with the index's other files.
type statusView struct {
	Status     string           `json:"status"`
	Project    string           `json:"project"`
	Message    string           `json:"message"`
	IsLearning bool             `json:"is_learning"`
	Diagnosis  string           `json:"diagnosis"`
	Namespace  string           `json:"namespace"`
	Stats      learned.Synapses `json:"stats"`
	TopHubs    []record.Hub     `json:"top_hubs"`
	History    record.History   `json:"history"`
	Index      struct {
		Exists   bool       `json:"exists"`
		Path     string     `json:"path"`
		Nodes    *int       `json:"nodes"`
		Edges    *int       `json:"edges"`
		BuiltAt  *time.Time `json:"built_at"`
		AgeHours *float64   `json:"age_hours"`
		DiskMB   float64    `json:"disk_mb"`
		Health   string     `json:"health"`
	} `json:"index"`
	Content struct {
		Files         int        `json:"files"`
		Chunks        int        `json:"chunks"`
		Nodes         int        `json:"nodes"`
		LastIndexedAt *time.Time `json:"last_indexed_at"`
		Tracked       bool       `json:"tracked"`
	} `json:"content"`
	state  condition
	memory learned.State
}

func (c *status) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	remembered := learned.Start(ctx, s)
	state, err := allowance{}.examine(ctx, s)
	memory := remembered()
	if err != nil {
		return nil, err
	}
	view := &statusView{
		Status: memory.Stage(), Project: s.Project.Name(), Message: state.describe(), state: state, memory: memory,
		IsLearning: memory.Learned(), Diagnosis: memory.Describe(), Namespace: memory.Synapses.Namespace,
		Stats: memory.SynapsesView(), TopHubs: append([]record.Hub{}, memory.Synapses.Hubs...), History: memory.History,
	}
	index := &view.Index
	index.Path, index.Health = s.Project.StateDir(), state.status
	if summary := state.summary; state.problem == "" {
		index.Exists, index.Nodes, index.Edges, index.DiskMB = true, new(summary.Nodes()), &summary.Edges, megabytes(summary.DiskBytes)
		index.BuiltAt, index.AgeHours = &summary.BuiltAt, new(hoursSince(summary.BuiltAt))
	}
	return view, nil
}

func (v *statusView) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Project  %s\nIndex    %s: %s\n", v.Project, strings.ReplaceAll(v.state.status, "_", " "), v.Message)
	if summary := v.state.summary; v.Index.Exists {
		fmt.Fprintf(w, "Graph    %s, %s\n", command.Plural(summary.Nodes(), "node"), command.Plural(summary.Edges, "edge"))
		fmt.Fprintf(w, "Updated  %v ago\n", time.Since(summary.BuiltAt).Round(time.Second))
		fmt.Fprintf(w, "Vectors  %s\nDisk     %.1f MB\n", summary.Vectors.Describe(), v.Index.DiskMB)
	}
	w.WriteString(v.memory.Lines())
}
