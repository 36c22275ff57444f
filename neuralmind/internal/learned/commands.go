package learned

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// SynapseStats declares the command.
var SynapseStats = cli.Verb{
	Name:    "stats",
	Usage:   "[PATH]",
	Summary: "Count the links, and name the files that have the most",
	Example: "neuralmind synapse stats --json",
	New:     command.New[synapseStats],
}

// Inspect declares the command, which belongs to the "memory" family.
var Inspect = cli.Verb{
	Name:    "inspect",
	Usage:   "[PATH]",
	Summary: "Show what each namespace holds",
	Example: "neuralmind memory inspect\nneuralmind memory inspect --namespace shared",
	New:     command.New[inspect],
}

// SelfImprove declares the family of commands.
var SelfImprove = cli.Verb{
	Name:    "self-improve",
	Summary: "Show what adapts to this project",
	Example: "neuralmind self-improve status",
	Verbs: []cli.Verb{{
		Name:    "status",
		Usage:   "[PATH]",
		Summary: "Show what commits, prompts, feedback and use have taught",
		Example: "neuralmind self-improve status",
		New:     command.New[improvement],
	}},
}

// report is the flags that these commands share.
type report struct{ command.WithPath }

// read fails for a memory that cannot be read, since these commands have nothing else to tell.
func (c *report) read(ctx context.Context, s *command.Session) (State, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return State{}, err
	}
	state := Read(ctx, s)
	if state.Problem != "" {
		return state, fmt.Errorf("the memory %s", state.Describe())
	}
	return state, nil
}

type synapseStats struct{ report }

type synapsesView struct {
	Synapses
	History record.History `json:"history"`
	state   State
}

func (c *synapseStats) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	state, err := c.read(ctx, s)
	if err != nil {
		return nil, err
	}
	return &synapsesView{state.SynapsesView(), state.History, state}, nil
}

func (v *synapsesView) Text(w *strings.Builder) {
	if w.WriteString(v.state.Lines()); v.Edges == 0 {
		return
	}
	fmt.Fprintf(w, "Weight   %.2f over %s\n", v.TotalWeight, command.Plural(v.Nodes, "node"))
	fmt.Fprintf(w, "Idle     %s unused for 30 days, %s used only once\n", command.Plural(v.Stale, "edge"), command.Count(v.Dormant))
	w.WriteString("\nMost linked:\n")
	for _, hub := range v.Hubs {
		fmt.Fprintf(w, "%5d  %s\n", hub.Degree, cmp.Or(hub.Path, hub.Node))
	}
}

type inspect struct {
	Namespace string `long:"namespace" value-name:"NAME" description:"Show only this one"`
	report
}

type inspected struct {
	DBPath        string                      `json:"db_path"`
	Active        string                      `json:"active_namespace"`
	SchemaVersion int                         `json:"schema_version"`
	Namespaces    map[string]record.Namespace `json:"namespaces"`
	History       record.History              `json:"history"`
	state         State
}

func (c *inspect) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	state, err := c.read(ctx, s)
	if err != nil {
		return nil, err
	}
	held := state.Synapses
	if c.Namespace != "" {
		held.Namespaces = map[string]record.Namespace{c.Namespace: held.Namespaces[c.Namespace]}
	}
	return &inspected{held.DBPath, held.Namespace, held.SchemaVersion, held.Namespaces, state.History, state}, nil
}

func (v *inspected) Text(w *strings.Builder) {
	fmt.Fprintf(w, "File     %s\nActive   %s\n%s", v.DBPath, v.Active, v.state.Lines())
	if len(v.Namespaces) == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nNamespace\tEdges\tWeight\tNodes\tTransitions\tLessons")
	for _, name := range slices.Sorted(maps.Keys(v.Namespaces)) {
		n := v.Namespaces[name]
		fmt.Fprintf(table, "%s\t%d\t%.2f\t%d\t%d\t%d\n", name, n.Edges, n.Weight, n.Nodes, n.Transitions, n.Lessons)
	}
	table.Flush()
}

type improvement struct{ report }

type improved struct {
	// The Python NeuralMind tunes how many community summaries a query shows. Ours shows none.
	RecallDepth *int    `json:"l2_recall_k"`
	TunedAt     *string `json:"l2_recall_k_tuned_at"`
	Autotune    bool    `json:"autotune_enabled"`

	TotalEvents    int              `json:"total_events"`
	WindowedEvents int              `json:"windowed_events"`
	RepeatRate     float64          `json:"re_query_rate"`
	WarmedUp       bool             `json:"warmed_up"`
	History        record.History   `json:"history"`
	Learning       Learning         `json:"learning"`
	HalfLives      record.HalfLives `json:"learned_half_lives"`
	state          State
}

func (c *improvement) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	state, err := c.read(ctx, s)
	if err != nil {
		return nil, err
	}
	return &improved{
		TotalEvents: state.Learning.TotalQueries, WindowedEvents: state.Learning.Queries, RepeatRate: state.Learning.RepeatRate,
		WarmedUp: state.Learned() || state.History.Commits > 0,
		History:  state.History, Learning: state.LearningView(), HalfLives: state.Synapses.HalfLives, state: state,
	}, nil
}

func (v *improved) Text(w *strings.Builder) {
	l, lives := v.Learning, "none yet; an edge learns its own once it is used again a day or more later"
	if h := v.HalfLives; h.Edges > 0 {
		lives = fmt.Sprintf("%s, from %.0f to %.0f days, median %.0f", command.Plural(h.Edges, "edge"), h.Shortest, h.Longest, h.Median)
	}
	fmt.Fprintf(w, "History     %s\n", v.state.DescribeHistory())
	fmt.Fprintf(w, "Lessons     %s from prompts and questions that led to a file\n", command.Count(l.Lessons))
	fmt.Fprintf(w, "Feedback    %d good, %d bad\n", l.Good, l.Bad)
	fmt.Fprintf(w, "Links       %s and %s; %s and %s are new in %d days\n", command.Plural(l.Edges, "edge"), command.Plural(l.Transitions, "transition"),
		command.Count(l.EdgesDelta), command.Count(l.TransitionsDelta), l.Days)
	fmt.Fprintf(w, "Half-lives  %s\n", lives)
	fmt.Fprintf(w, "Questions   %s in %d days; %.0f%% led to the same file as the one before\n", command.Count(l.Queries), l.Days, 100*l.RepeatRate)
}
