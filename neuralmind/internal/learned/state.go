// Package learned describes the memory, for the commands that report on it and for SYNAPSE_MEMORY.md.
package learned

import (
	"context"
	"fmt"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

// The fewest edges, and transitions, that are more than a beginning.
const (
	fewEdges       = 10
	fewTransitions = 5
)

// State is what has been learned.
type State struct{ record.Memory }

// Read asks for the state. It cannot fail: what went wrong is the state's Problem.
func Read(ctx context.Context, s *command.Session, flags ...string) State {
	memory, err := command.RunFor[record.Memory](ctx, s, pipeline.Of(pipeline.Learn.With("stats", s.Project.Root).And(flags...)))
	if err != nil {
		memory = record.Memory{Problem: err.Error(), Synapses: record.Synapses{Namespaces: map[string]record.Namespace{}}}
	}
	return State{memory}
}

// Start is like [Read], but lets the caller do something else until it calls the result, once.
func Start(ctx context.Context, s *command.Session, flags ...string) (wait func() State) {
	if s.Printing() {
		return func() State { return Read(ctx, s, flags...) }
	}
	state, fork := make(chan State, 1), s.Fork()
	go func() { state <- Read(ctx, fork, flags...) }()
	return func() State { return <-state }
}

// Learned reports whether work has taught anything.
func (m State) Learned() bool {
	return m.Synapses.Edges+m.Synapses.Transitions+m.Learning.Lessons > 0
}

// Stage names how far learning from work has come, as the Python NeuralMind does.
func (m State) Stage() string {
	switch s := m.Synapses; {
	case m.Problem != "":
		return "error"
	case !m.Exists:
		return "no_store"
	case !m.Learned():
		return "dormant"
	case s.Edges < fewEdges:
		return "warming_up"
	case s.LongTerm == 0:
		return "learning"
	case s.Transitions < fewTransitions:
		return "partially_active"
	}
	return "active"
}

// Describe puts what work has taught on one line.
func (m State) Describe() string {
	switch {
	case m.Problem != "":
		return "cannot be read: " + m.Problem
	case !m.Learned():
		return "nothing learned from work yet; agents' reads and edits, and feedback, teach it"
	}
	return fmt.Sprintf("%s (%s long-term), %s, %s", command.Plural(m.Synapses.Edges, "edge"), command.Count(m.Synapses.LongTerm),
		command.Plural(m.Synapses.Transitions, "transition"), command.Plural(m.Learning.Lessons, "learned prompt"))
}

// DescribeHistory puts what commits have taught on one line.
func (m State) DescribeHistory() string {
	if m.History.Commits == 0 {
		return "no commits learned from"
	}
	return fmt.Sprintf("%s over %s, up to %.10s", command.Plural(m.History.Commits, "commit"), command.Plural(m.History.Files, "file"), m.History.Head)
}

// Lines is both descriptions, as "stats" and "status" print them.
func (m State) Lines() string {
	return fmt.Sprintf("Memory   %s\nHistory  %s\n", m.Describe(), m.DescribeHistory())
}

// Synapses adds the keys that the Python NeuralMind spells in its own way.
type Synapses struct {
	record.Synapses
	// TopHubs holds pairs of a node and its degree.
	TopHubs   [][2]any `json:"top_hubs"`
	Protected int      `json:"ltp_protected"`
	Problem   string   `json:"problem,omitempty"`
}

// SynapsesView returns the "synapses" of "stats".
func (m State) SynapsesView() Synapses {
	view := Synapses{Synapses: m.Synapses, TopHubs: [][2]any{}, Protected: m.Synapses.LongTerm, Problem: m.Problem}
	for _, hub := range m.Synapses.Hubs {
		view.TopHubs = append(view.TopHubs, [2]any{hub.Node, hub.Degree})
	}
	return view
}

// Learning likewise has a null for a time that never was, and Builds, which is 0 because they are not logged.
type Learning struct {
	record.Learning
	LastQuery *float64 `json:"last_query_ts"`
	Builds    int      `json:"builds"`
}

// LearningView returns the "learning" of "stats".
func (m State) LearningView() Learning {
	view := Learning{Learning: m.Learning}
	if m.Learning.LastQuery > 0 {
		view.LastQuery = &m.Learning.LastQuery
	}
	return view
}
