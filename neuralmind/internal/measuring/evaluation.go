package measuring

import (
	"cmp"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// maxListed bounds a list for people. JSON has all of it.
const maxListed = 20

// row is one run, as the history keeps it. It names no question.
type row struct {
	Project string `json:"project"`
	Date    string `json:"date"`
	Commit  string `json:"git_sha"`
	Version string `json:"version"`
	Nodes   int    `json:"node_count"`
	// Vectors is absent for a run by words alone.
	Vectors     *record.Coverage `json:"vectors,omitempty"`
	Questions   int              `json:"n_questions"`
	Hit1        float64          `json:"hit_at_1"`
	Hit5        float64          `json:"hit_at_5"`
	MRR         float64          `json:"mrr"`
	Tokens      float64          `json:"avg_context_tokens"`
	GoldRatio   float64          `json:"ratio_vs_gold"`
	WholeRatio  float64          `json:"ratio_vs_indexed"`
	WholeTokens int              `json:"baseline_tokens"`
	WholeSource string           `json:"baseline_source"`
	savings
	SynapseAB *synapseAB `json:"synapse_ab,omitempty"`
}

// synapseAB is the same run without memory and history, and what those held.
type synapseAB struct {
	Hit1        float64 `json:"off_hit_at_1"`
	Hit5        float64 `json:"off_hit_at_5"`
	MRR         float64 `json:"off_mrr"`
	Tokens      float64 `json:"off_avg_context_tokens"`
	Better      int     `json:"better"`
	Worse       int     `json:"worse"`
	Same        int     `json:"same"`
	Wins        int     `json:"hit5_wins"`
	Losses      int     `json:"hit5_losses"`
	PValue      float64 `json:"p_value"`
	Edges       int     `json:"edges"`
	LongTerm    int     `json:"ltp_edges"`
	Transitions int     `json:"transitions"`
	Commits     int     `json:"commits"`
}

type evaluation struct {
	row
	Method      string              `json:"grep_method"`
	Misses      []miss              `json:"misses"`
	Results     []result            `json:"results,omitempty"`
	Unmet       []string            `json:"thresholds_unmet"`
	Diagnostics []record.Diagnostic `json:"diagnostics"`
}

// miss is a question whose answer did not rank first, known by its line in the file.
type miss struct {
	Line int `json:"line"`
	// Rank is null when no gold file was found.
	Rank  *int   `json:"rank"`
	First string `json:"first"`
}

type result struct {
	Question string   `json:"q"`
	Gold     []string `json:"gold"`
	miss
	Files      []string `json:"files"`
	Tokens     int      `json:"tokens"`
	GoldTokens int      `json:"gold_tokens"`
	GrepTokens int      `json:"grep_tokens"`
	Saved      int      `json:"saved_tokens"`
}

func (v *evaluation) addResults(e *exam, q *questions, run []record.Scored) {
	for i, s := range run {
		r := result{Question: s.Text, Gold: s.Gold, miss: miss{Line: q.lines[i], First: s.First}, Files: s.Files, Tokens: s.Tokens, GrepTokens: s.GrepTokens, Saved: s.Saved}
		if s.Rank > 0 {
			r.Rank = &s.Rank
		}
		if s.Rank != 1 {
			v.Misses = append(v.Misses, r.miss)
		}
		for _, gold := range s.Gold {
			r.GoldTokens += int(e.files[gold].Size / bytesPerToken)
		}
		v.Results, v.GoldRatio = append(v.Results, r), v.GoldRatio+reduction(r.GoldTokens, s)
	}
	v.GoldRatio, v.WholeRatio = command.Round(v.GoldRatio/float64(len(run)), 2), reduction(v.WholeTokens, run...)
}

func scoreLine(hit1, hit5, mrr float64) string {
	return fmt.Sprintf("hit@1 %.0f%% · hit@5 %.0f%% · MRR %.2f", 100*hit1, 100*hit5, mrr)
}

func (v *evaluation) Text(w *strings.Builder) {
	fmt.Fprintf(w, "%s, %s%s: %s\n", v.Project, command.Plural(v.Questions, "question"), byWords(v.Vectors), scoreLine(v.Hit1, v.Hit5, v.MRR))
	if ab := v.SynapseAB; ab != nil {
		fmt.Fprintf(w, "  memory off: %s\n", scoreLine(ab.Hit1, ab.Hit5, ab.MRR))
		fmt.Fprintf(w, "  memory moved %d up, %d down, %d unchanged · hit@5 %d won, %d lost (exact McNemar p = %.2f)\n", ab.Better, ab.Worse, ab.Same, ab.Wins, ab.Losses, ab.PValue)
		fmt.Fprintf(w, "  memory holds %s, %s and %s\n\n", command.Plural(ab.Commits, "commit"), command.Plural(ab.Edges, "edge"), command.Plural(ab.Transitions, "transition"))
	}
	v.savings.write(w, v.Questions, v.Tokens, v.WholeTokens, v.WholeRatio)
	if writeResults(w, v.Results); len(v.Results) > 0 || len(v.Misses) == 0 {
		return
	}
	w.WriteString("\nNot ranked first (--show-questions adds the questions):\n")
	writeSome(w, v.Misses, func(m miss) string { return fmt.Sprintf("line %d: %s", m.Line, m.outcome()) })
}

func byWords(vectors *record.Coverage) string {
	if vectors == nil {
		return ", by words alone"
	}
	return ""
}

func (m miss) outcome() string {
	switch {
	case m.Rank == nil:
		return "missed; first was " + cmp.Or(m.First, "nothing")
	case *m.Rank > 1:
		return fmt.Sprintf("rank %d; first was %s", *m.Rank, m.First)
	}
	return "rank 1"
}

func writeResults(w *strings.Builder, results []result) {
	for _, r := range results {
		fmt.Fprintf(w, "\n- %s\n  gold: %s\n  %s\n  files: %s\n", cli.OneLine(r.Question),
			strings.Join(r.Gold, ", "), r.outcome(), strings.Join(r.Files[:min(len(r.Files), 5)], ", "))
	}
}

func writeSome[T any](w *strings.Builder, items []T, line func(T) string) {
	for _, item := range items[:min(len(items), maxListed)] {
		fmt.Fprintf(w, "  %s\n", line(item))
	}
	if len(items) > maxListed {
		fmt.Fprintf(w, "  (%d more; --json lists all)\n", len(items)-maxListed)
	}
}
