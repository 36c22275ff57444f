package deciding

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// trial is a question and, once asked, its outcome. One without gold should find nothing.
type trial struct {
	ID             string   `json:"id"`
	Kind           string   `json:"kind"`
	Query          string   `json:"query"`
	Gold           []string `json:"gold"`
	Returned       []string `json:"returned"`
	Recall         *float64 `json:"recall"`
	ReciprocalRank *float64 `json:"reciprocal_rank"`
	right, stale   int
}

func (t trial) answered(found []record.Decision) trial {
	t.Returned, t.Kind = []string{}, cmp.Or(t.Kind, "question")
	var reciprocal float64
	for rank, d := range found {
		if t.Returned = append(t.Returned, d.ID); slices.Contains(t.Gold, d.ID) {
			t.right, reciprocal = t.right+1, cmp.Or(reciprocal, share(1, rank+1))
		}
		if d.Status != record.NoteActive {
			t.stale++
		}
	}
	if len(t.Gold) > 0 {
		t.Recall, t.ReciprocalRank = new(share(t.right, len(t.Gold))), &reciprocal
	}
	return t
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

type replayed struct {
	Project string `json:"project_path"`
	Tasks   int    `json:"task_count"`
	On      replay `json:"memory_on"`
	Off     replay `json:"memory_off"`
}

type replay struct {
	Trials []trial `json:"per_task"`
	Totals struct {
		Tasks     int     `json:"total_tasks"`
		Recall    float64 `json:"recall_rate"`
		Precision float64 `json:"precision"`
		Stale     float64 `json:"stale_influence_rate"`
	} `json:"aggregate"`
}

func replayOf(trials []trial) (r replay) {
	var right, stale, wanted, returned int
	for _, t := range trials {
		right, stale, wanted, returned = right+t.right, stale+t.stale, wanted+len(t.Gold), returned+len(t.Returned)
	}
	r.Trials, r.Totals.Tasks = trials, len(trials)
	r.Totals.Recall, r.Totals.Precision, r.Totals.Stale = share(right, wanted), share(right, returned), share(stale, returned)
	return r
}

func (r replayed) Text(w *strings.Builder) {
	fmt.Fprintf(w, "# %d sample questions, by keyword\n\n| Stale decisions | Recall | Precision | Stale results |\n|---|--:|--:|--:|\n", r.Tasks)
	row := func(name string, of replay) {
		fmt.Fprintf(w, "| %s | %.2f | %.2f | %.2f |\n", name, of.Totals.Recall, of.Totals.Precision, of.Totals.Stale)
	}
	row("hidden", r.On)
	row("shown", r.Off)
}

type scores struct {
	Set    string `json:"query_set"`
	Limit  int    `json:"limit"`
	Corpus struct {
		Decisions int `json:"decisions"`
		Active    int `json:"active"`
	} `json:"corpus"`
	Modes  map[string]modeScores `json:"modes"`
	NotRun map[string]string     `json:"not_run"`
}

type modeScores struct {
	ByKind map[string]*summary `json:"summary"`
	Trials []trial             `json:"per_query"`
}

type summary struct {
	Queries        int      `json:"queries"`
	Recall         spread   `json:"recall,omitzero"`
	MRR            spread   `json:"mrr,omitzero"`
	Misses         []string `json:"misses"`
	NotFirst       []string `json:"not_ranked_first"`
	FalsePositives []string `json:"false_positives"`
}

type spread struct {
	Mean  float64 `json:"mean"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	count int
}

func (s *spread) add(value float64) {
	if s.count++; s.count == 1 {
		s.Min = value
	}
	s.Mean, s.Min, s.Max = s.Mean+(value-s.Mean)/float64(s.count), min(s.Min, value), max(s.Max, value)
}

func summarize(trials []trial) map[string]*summary {
	kinds := map[string]*summary{}
	for _, t := range trials {
		kinds[t.Kind] = cmp.Or(kinds[t.Kind], &summary{Misses: []string{}, NotFirst: []string{}, FalsePositives: []string{}})
		kinds[t.Kind].add(t)
	}
	return kinds
}

func (s *summary) add(t trial) {
	if s.Queries++; t.Recall == nil {
		if len(t.Returned) > 0 {
			s.FalsePositives = append(s.FalsePositives, t.ID)
		}
		return
	}
	if s.Recall.add(*t.Recall); *t.Recall < 1 {
		s.Misses = append(s.Misses, t.ID)
	}
	if s.MRR.add(*t.ReciprocalRank); *t.ReciprocalRank < 1 {
		s.NotFirst = append(s.NotFirst, t.ID)
	}
}

func (r scores) Text(w *strings.Builder) {
	fmt.Fprintf(w, "# %s\n\n| Mode | Kind | Queries | Recall@%d | MRR | Missed | False positives |\n|---|---|--:|--:|--:|---|---|\n", r.Set, r.Limit)
	for _, mode := range slices.Sorted(maps.Keys(r.Modes)) {
		for _, kind := range slices.Sorted(maps.Keys(r.Modes[mode].ByKind)) {
			s := r.Modes[mode].ByKind[kind]
			fmt.Fprintf(w, "| %s | %s | %d | %.2f | %.2f | %s | %s |\n", mode, kind, s.Queries, s.Recall.Mean, s.MRR.Mean,
				strings.Join(s.Misses, ", "), strings.Join(s.FalsePositives, ", "))
		}
	}
	for _, mode := range slices.Sorted(maps.Keys(r.NotRun)) {
		fmt.Fprintf(w, "\n%s was not run: %s.\n", mode, r.NotRun[mode])
	}
}
