package finding

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

// briefTrace is how many hits an event lists without --trace-verbose.
const briefTrace = 8

// trace is what each stage did with a question. Its keys are the Python NeuralMind's, whose layers are our stages.
type trace struct {
	Query   string  `json:"query"`
	Verbose bool    `json:"verbose"`
	Events  []event `json:"events"`
}

type event struct {
	Layer   string    `json:"layer"`
	Kind    string    `json:"kind"`
	Summary string    `json:"summary"`
	Data    eventData `json:"data"`
}

type eventData struct {
	Vectors        *record.Coverage `json:"vectors,omitempty"`
	Evidence       record.Signals   `json:"evidence,omitempty"`
	Candidates     []tracedHit      `json:"candidates,omitzero"`
	Hits           []tracedHit      `json:"hits,omitzero"`
	LayersUsed     []string         `json:"layers_used,omitempty"`
	Tokens         *spending        `json:"tokens,omitempty"`
	ReductionRatio *float64         `json:"reduction_ratio,omitempty"`
}

type tracedHit struct {
	hit
	SynapseBoost    float64 `json:"synapse_boost"`
	SynapseRecalled bool    `json:"synapse_recalled"`
}

// spending is how the budget was used. An answer holds only hits, which are the layer L3.
type spending struct {
	L0    int `json:"l0"`
	L1    int `json:"l1"`
	L2    int `json:"l2"`
	L3    int `json:"l3"`
	Total int `json:"total"`
	Limit int `json:"limit"`
}

// outcome is the records of an answered question.
type outcome struct {
	notes    []record.Note
	searched record.Searched
	ranked   record.Ranked
	hits     []record.Hit
	context  record.Context
	budget   int
}

func (o outcome) spending() *spending {
	return &spending{L3: o.context.Tokens, Total: o.context.Tokens, Limit: o.budget}
}

func helpedByMemory(hits []record.Hit) []record.Hit {
	return slices.DeleteFunc(slices.Clone(hits), func(h record.Hit) bool { return !slices.ContainsFunc(strongestFirst(h.Points), fromMemory) })
}

func traced(hits []record.Hit) []tracedHit {
	list := []tracedHit{}
	for _, h := range hits {
		list = append(list, tracedHit{newHit(h, true), memoryBoost(h), recalled(h)})
	}
	return list
}

func newTrace(v *answer, o outcome, verbose bool) *trace {
	list := func(hits []record.Hit) []tracedHit {
		if !verbose {
			hits = hits[:min(len(hits), briefTrace)]
		}
		return traced(hits)
	}
	candidates, remembered := o.ranked.Candidates, helpedByMemory(o.ranked.Candidates)
	shown := map[record.Shown]int{}
	for _, h := range o.hits {
		shown[h.Shown]++
	}
	return &trace{Query: v.Query, Verbose: verbose, Events: []event{
		{"embed", "vectors", describeVectors(o.searched.Vectors), eventData{Vectors: o.searched.Vectors}},
		{"search", "candidates",
			fmt.Sprintf("%s from %s", command.Plural(len(candidates), "candidate"), command.Plural(o.searched.Files, "indexed file")),
			eventData{Evidence: o.searched.Evidence, Candidates: list(candidates)}},
		{"boost", "synapse_boost", "memory gave points to " + command.Plural(len(remembered), "candidate"), eventData{Hits: list(remembered)}},
		{"rank", "hits", "kept " + command.Plural(len(o.hits), "hit"), eventData{Hits: list(o.hits)}},
		{"render", "budget",
			fmt.Sprintf("%d of %d tokens: %d as source, %d as signatures, %d cut",
				v.Tokens, o.budget, shown[record.ShownSource], shown[record.ShownSignature], shown[record.ShownNothing]),
			eventData{LayersUsed: v.Layers, Tokens: o.spending(), ReductionRatio: &v.ReductionRatio}},
	}}
}

func describeVectors(c *record.Coverage) string {
	if c == nil {
		return "no vector, so words alone"
	}
	return fmt.Sprintf("%s of %s cards and chunks have vectors from %s", command.Count(c.Embedded), command.Count(c.Total), c.Model)
}

func (t *trace) write(w *strings.Builder) {
	w.WriteString("\nTrace:\n")
	for _, e := range t.Events {
		fmt.Fprintf(w, "%-7s %s\n", e.Layer, e.Summary)
		if !t.Verbose {
			continue
		}
		for _, h := range slices.Concat(e.Data.Candidates, e.Data.Hits) {
			fmt.Fprintf(w, "        %.3f %s %s", h.Score, h.place(), h.Label)
			if h.SynapseBoost != 0 {
				fmt.Fprintf(w, " (memory %+.3f)", h.SynapseBoost)
			}
			w.WriteString("\n")
		}
	}
}

// breakdown is the Python NeuralMind's "explain" object.
type breakdown struct {
	Budget *spending `json:"budget"`
	Layers []string  `json:"layers"`
	// Intent is the value of --type.
	Intent string `json:"intent"`
	// CommunitiesLoaded is empty, since hits are never fetched community by community.
	CommunitiesLoaded []int       `json:"communities_loaded"`
	TopHits           []tracedHit `json:"top_hits"`
	SynapsesFired     []tracedHit `json:"synapses_fired"`
}

func newBreakdown(v *answer, o outcome, intent string) *breakdown {
	const topHits = 5
	return &breakdown{
		Budget: o.spending(), Layers: v.Layers, Intent: intent, CommunitiesLoaded: []int{},
		TopHits: traced(o.hits[:min(len(o.hits), topHits)]), SynapsesFired: traced(helpedByMemory(o.hits)),
	}
}
